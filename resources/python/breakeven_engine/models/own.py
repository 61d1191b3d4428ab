from __future__ import annotations

import contextlib
import os
import random
import sys
import types
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from .own_feeding import Fed, tensors_of
from .own_imports import sparing_imports
from .own_losses import class_loss, value_loss
from .own_optimizer import OptimizerPlan


@contextlib.contextmanager
def as_its_own_program(file: str, folder: str) -> Iterator[None]:
    """But nothing is saved: a checkpoint of random weights would replace a trained one."""
    before = os.getcwd(), sys.argv, sys.dont_write_bytecode, torch.save
    try:
        os.chdir(folder)
        sys.argv = [file]
        sys.dont_write_bytecode = True
        torch.save = lambda *_, **__: None
        with sparing_imports():
            yield
    finally:
        for relative in [entry for entry in sys.path if entry and not os.path.isabs(entry)]:
            sys.path[sys.path.index(relative)] = os.path.abspath(relative)
            sys.path_importer_cache.pop(relative, None)
        folder, sys.argv, sys.dont_write_bytecode, torch.save = before
        os.chdir(folder)
        torch.set_default_dtype(torch.float32)


class Own:
    """Builds a model from the part of its file that defines it."""

    def __init__(self, code: types.CodeType, facts: dict[str, Any], device: torch.device, seed: int) -> None:
        self.code, self.facts, self.device, self.seed = code, facts, device, seed
        self.PURPOSE = facts["purpose"]

    def reseed(self) -> None:
        torch.manual_seed(self.seed)
        random.seed(self.seed)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(self.seed % 2**32)

    def point_at(self, device: torch.device) -> None:
        """.cuda(), and the `device` of a sibling file, mean the device of this race."""
        for kind in (Tensor, nn.Module):
            setattr(kind, "cuda", lambda self, *_, **__: self.to(device))  # noqa: B010
        for module in list(sys.modules.values()) if self.facts["folder"] else []:
            names = getattr(module, "__dict__", {})
            if (
                os.path.dirname(names.get("__file__") or "").startswith(self.facts["folder"])
                and "site-packages" not in names["__file__"]
            ):
                names.update(
                    {name: device for name in ("device", "DEVICE") if isinstance(names.get(name), (str, torch.device))}
                )

    def execute(self, device: torch.device, width: int) -> types.SimpleNamespace:
        """Returns what the code has left in its global BREAKEVEN."""

        def seed() -> None:
            self.point_at(device)
            self.reseed()

        race = types.SimpleNamespace(device=device, width=width, seed=seed)
        module = sys.modules["your_model"] = types.ModuleType("your_model")
        folder = self.facts["folder"] or os.getcwd()
        vars(module).update(BREAKEVEN=race, __file__=self.code.co_filename, __package__="your_model", __path__=[folder])
        for root in (self.facts["start"], self.facts["folder"]):
            if root and root not in sys.path[:2]:
                sys.path.insert(0, root)
        self.point_at(device)
        with as_its_own_program(self.code.co_filename, self.facts["start"] or folder):
            exec(self.code, vars(module))
            if hasattr(race, "model") and callable(race.model) and not isinstance(race.model, nn.Module):
                race.model = race.model()
            race.default_type = torch.get_default_dtype()
        return race

    def run(self, device: torch.device, width: int) -> Fed:
        self.race = self.execute(device, width)
        model = self.race.model
        if not isinstance(model, nn.Module):
            raise TypeError(f"the model is a {type(model).__name__}, not a torch.nn.Module")
        model = model.module if isinstance(model, nn.DataParallel) else model
        self.plan = self.optimizer_plan(model) if self.facts["with_optimizer"] else None
        self.fed = Fed(model, self.facts, self.race.default_type)
        return self.fed.train()

    def optimizer_plan(self, model: nn.Module) -> OptimizerPlan | None:
        made = getattr(self.race, "optimizer", None)
        if made is None and hasattr(model, "configure_optimizers"):
            made = vars(type(model)).get("configure_optimizers", lambda _: None)(model)
        while isinstance(made, (list, tuple, dict)) and made:
            made = made.get("optimizer") if isinstance(made, dict) else made[0]
        plan = OptimizerPlan(made, model) if isinstance(made, torch.optim.Optimizer) else None
        return plan if plan and plan.groups else None

    def build(self, width: int, rows: int, columns: int, classes: int, channels: int) -> nn.Module:
        """The weights are drawn on the CPU, so that every device starts from the same."""
        weights = None
        for device in dict.fromkeys([torch.device("cpu"), self.device]):
            self.run(device, width).to(device)
            if any(nn.parameter.is_lazy(value) for value in self.fed.state_dict().values()):
                with torch.no_grad():
                    self.fed.train(False)(torch.zeros(2, channels, rows, columns, device=device))
            if weights is not None:
                self.fed.load_state_dict(weights)
            weights = self.fed.state_dict()
        return self.fed.train()

    def trained_parameters(self) -> list[nn.Parameter]:
        given = self.plan.parameters_of(self.fed.model) if self.plan else self.fed.parameters()
        return [parameter for parameter in given if parameter.requires_grad]

    def files_optimizer(self, rate: float, **forms: Any) -> torch.optim.Optimizer | None:
        """None if the file has none, or if the user chose another."""
        return self.plan.make(self.fed.model, rate, **forms) if self.plan and not self.facts["algorithm"] else None

    def output_of(self, outputs: Any) -> Tensor:
        output: Tensor = tensors_of(outputs)[self.facts["output"]]
        return output

    def loss_of(self, outputs: Any, inputs: Tensor, targets: Tensor) -> Tensor:
        if 0 < self.facts["outputs"] < self.facts["classes"]:  # random labels may name more classes than it knows
            targets = targets.remainder(self.facts["outputs"])
        if self.facts["loss"] == "file":
            loss: Tensor = self.race.loss(outputs, self.fed.shaped(inputs), targets)
            return loss
        compare = class_loss if self.facts["loss"] == "cross-entropy" else value_loss
        return compare(self.facts, self.output_of(outputs), self.fed, inputs, targets)
