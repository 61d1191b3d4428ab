"""What the training loop needs for a user's model."""

from __future__ import annotations

import ast
import json
import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from ..models.own import Own
from ..models.own_optimizer import OptimizerPlan
from .choosing import choose
from .files import refuse_edits
from .guard import Origin


class WithoutDropout(TorchFunctionMode):
    """For the pass in which devices are compared: each draws other masks from the same seed."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        for module in model.modules():
            drops = any(word in type(module).__name__ for word in ("Drop", "StochasticDepth"))
            for name in ("dropout", *(("p", "drop_prob") if drops else ())):
                if isinstance(vars(module).get(name), float):
                    setattr(module, name, 0.0)

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = {**(kwargs or {})}
        if "dropout" in getattr(function, "__name__", ""):
            return args[0] if args else kwargs["input"]
        if "dropout_p" in kwargs:
            kwargs["dropout_p"] = 0.0
        return function(*args, **kwargs)


class StandIn:
    """As many weight tensors as the model has, with next to no arithmetic: the model itself cannot be made small."""

    PURPOSE = "none"

    def __init__(self, tensors: int, facts: dict[str, Any]) -> None:
        self.layers, self.facts = math.ceil(tensors / 2), facts

    def build(self, width: int, rows: int, columns: int, classes: int, channels: int) -> nn.Module:
        size = rows * columns * channels
        self.model = nn.Sequential(
            nn.Flatten(), *(part for _ in range(self.layers) for part in (nn.Linear(size, size), nn.ReLU()))
        )
        for parameter in list(self.model.parameters())[: self.facts["frozen_tensors"]]:
            parameter.requires_grad = False
        return self.model

    def trained_parameters(self) -> list[nn.Parameter]:
        return list(self.model.parameters())[-self.facts["updated_tensors"] :]

    def files_optimizer(self, rate: float, **forms: Any) -> torch.optim.Optimizer | None:
        """One of the same class and arguments, if PyTorch has that."""
        name, arguments = self.facts["optimizer"]
        if self.facts["algorithm"] or not hasattr(torch.optim, name) or name in ("SparseAdam", "Muon"):
            return None
        alike = getattr(torch.optim, name)(self.trained_parameters(), lr=rate, **arguments)
        return OptimizerPlan(alike, self.model).make(self.model, rate, **forms)

    def loss_of(self, outputs: Tensor, inputs: Tensor, targets: Tensor) -> Tensor:
        return nn.functional.cross_entropy(outputs, targets)


def sizes_of(shape: dict[str, int]) -> dict[str, int]:
    values = shape["channels"] * shape["height"] * shape["width"]
    return {"classes": shape["classes"] or 10, "channels": shape["channels"], "values": values}


def own_from(tree: ast.Module, facts: dict[str, Any], origin: Origin, device: torch.device, seed: int) -> Own:
    return Own(compile(tree, str(origin.path or "<call>"), "exec"), facts, device, seed)


def workload_of(work: dict[str, Any], origin: Origin, device: torch.device) -> Own | StandIn:
    model = work["own"]
    facts = json.loads(model["local"]["facts"])
    if work["pass"] == "stand-in":
        return StandIn(model["tensors"], facts)
    refuse_edits(facts["digests"])
    chosen = choose(model, facts["data_sizes"], origin, facts["with_optimizer"])
    return own_from(chosen.tree, facts, origin, device, work["seed"])
