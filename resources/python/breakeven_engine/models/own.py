from __future__ import annotations

import os
import random
import sys
import types
from typing import Any

import torch
from torch import Tensor, nn


def first_tensor(output: Any) -> Tensor:
    """The logits of (logits, features), and the reconstruction of (reconstruction, mean, log_variance)."""
    parts = list(output.values()) if isinstance(output, dict) else output
    if isinstance(parts, (tuple, list)) and parts:
        return first_tensor(parts[0])
    if not isinstance(output, Tensor):
        raise TypeError(f"the model returns {type(output).__name__}, not a tensor")
    return output


class Fed(nn.Module):
    """The model behind the form of input that it takes."""

    def __init__(self, model: nn.Module, facts: dict[str, Any]) -> None:
        super().__init__()
        self.model, self.facts = model, facts

    def shaped(self, inputs: Tensor) -> Tensor:
        form, sizes = self.facts["form"], self.facts["sizes"]
        if form == "flat":
            return inputs.flatten(1)
        if form == "rows":
            return inputs.transpose(1, 2).flatten(2)
        if form == "colour":
            return inputs.expand(-1, 3, -1, -1)
        shaped = inputs.view(-1, *sizes) if sizes else inputs
        return (shaped * 255).round().long().remainder(self.facts["vocabulary"]) if form == "tokens" else shaped

    def forward(self, inputs: Tensor) -> Any:
        return self.model(self.shaped(inputs))

    def train(self, mode: bool = True) -> Fed:
        """Some classes have a training loop under this name."""
        for module in self.modules():
            module.training = mode
        return self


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

    def run(self, device: torch.device, width: int) -> nn.Module:
        def seed() -> None:
            self.point_at(device)
            self.reseed()

        self.race = types.SimpleNamespace(device=device, width=width, seed=seed)
        module = sys.modules["your_model"] = types.ModuleType("your_model")
        folder = self.facts["folder"] or os.getcwd()
        vars(module).update(
            BREAKEVEN=self.race, __file__=self.code.co_filename, __package__="your_model", __path__=[folder]
        )
        if self.facts["folder"] and folder not in sys.path[:1]:
            sys.path.insert(0, folder)
        before, arguments, sys.argv = os.getcwd(), sys.argv, [self.code.co_filename]
        self.point_at(device)
        try:
            os.chdir(folder)
            exec(self.code, vars(module))
            model = self.race.model
            model = model() if callable(model) and not isinstance(model, nn.Module) else model
        finally:
            os.chdir(before)
            sys.argv = arguments
        if not isinstance(model, nn.Module):
            raise TypeError(f"the model is a {type(model).__name__}, not a torch.nn.Module")
        return model.module if isinstance(model, nn.DataParallel) else model

    def build(self, width: int, rows: int, columns: int, classes: int, channels: int) -> nn.Module:
        """The weights are drawn on the CPU, so that every device starts from the same."""
        weights = None
        for device in dict.fromkeys([torch.device("cpu"), self.device]):
            self.fed = Fed(self.run(device, width), self.facts).to(device)
            if any(nn.parameter.is_lazy(value) for value in self.fed.state_dict().values()):
                with torch.no_grad():
                    self.fed.train(False)(torch.zeros(2, channels, rows, columns, device=device))
            if weights is not None:
                self.fed.load_state_dict(weights)
            weights = self.fed.state_dict()
        return self.fed.train()

    def loss_of(self, outputs: Any, inputs: Tensor, targets: Tensor) -> Tensor:
        if 0 < self.facts["outputs"] < self.facts["classes"]:  # random labels may name more classes than it knows
            targets = targets.remainder(self.facts["outputs"])
        if self.facts["loss"] == "file":
            loss: Tensor = self.race.loss(outputs, self.fed.shaped(inputs), targets)
            return loss
        output = first_tensor(outputs)
        if self.facts["loss"] == "cross-entropy":
            return nn.functional.cross_entropy(output.flatten(1), targets)
        wanted = targets.float() if output.numel() == len(targets) else self.fed.shaped(inputs)
        return nn.functional.mse_loss(output, wanted.reshape(output.shape))
