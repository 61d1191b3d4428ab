"""What the training loop needs for a user's model."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from ..models.own import Own
from .choosing import Chosen, choose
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

    def __init__(self, tensors: int) -> None:
        self.layers = math.ceil(tensors / 2)

    def build(self, width: int, rows: int, columns: int, classes: int, channels: int) -> nn.Module:
        size = rows * columns * channels
        return nn.Sequential(
            nn.Flatten(), *(part for _ in range(self.layers) for part in (nn.Linear(size, size), nn.ReLU()))
        )

    def loss_of(self, outputs: Tensor, inputs: Tensor, targets: Tensor) -> Tensor:
        return nn.functional.cross_entropy(outputs, targets)


def sizes_of(shape: dict[str, int]) -> dict[str, int]:
    values = shape["channels"] * shape["height"] * shape["width"]
    return {"classes": shape["classes"] or 10, "channels": shape["channels"], "values": values}


def own_from(
    chosen: Chosen, model: dict[str, Any], shape: dict[str, int], origin: Origin, device: torch.device, seed: int
) -> Own:
    facts = {key: model[key] for key in ("form", "loss", "purpose", "outputs", "vocabulary")}
    facts.update(
        sizes=model["local"]["input"], classes=shape["classes"], folder=str(origin.path.parent) if origin.path else ""
    )
    return Own(compile(chosen.tree, str(origin.path or "<call>"), "exec"), facts, device, seed)


def workload_of(work: dict[str, Any], shape: dict[str, int], origin: Origin, device: torch.device) -> Own | StandIn:
    model = work["own"]
    if work["pass"] == "stand-in":
        return StandIn(model["tensors"])
    return own_from(choose(model, sizes_of(shape), origin), model, shape, origin, device, work["seed"])
