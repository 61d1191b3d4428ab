from __future__ import annotations

import inspect
from typing import Any

import torch
from torch import nn


class OptimizerPlan:
    """A file's optimizer, by the names of its parameters, so that it can be made anew wherever the model has moved."""

    def __init__(self, optimizer: torch.optim.Optimizer, model: nn.Module) -> None:
        names = {id(parameter): name for name, parameter in model.named_parameters()}
        self.kind = type(optimizer)
        self.accepted = inspect.signature(self.kind).parameters
        self.defaults = {key: value for key, value in optimizer.defaults.items() if key in self.accepted}
        self.groups = [
            {**group, "params": [names[id(each)] for each in group["params"] if id(each) in names]}
            for group in optimizer.param_groups
        ]
        self.has_others = any(id(each) not in names for group in optimizer.param_groups for each in group["params"])
        self.groups = [group for group in self.groups if group["params"]]
        self.rate = float(optimizer.param_groups[0]["lr"])

    def parameters_of(self, model: nn.Module) -> list[nn.Parameter]:
        parameters = dict(model.named_parameters())
        return [parameters[name] for group in self.groups for name in group["params"]]

    def make(self, model: nn.Module, rate: float, **forms: Any) -> torch.optim.Optimizer:
        """`rate` is the first group's, and the others keep their ratios to it."""
        parameters = dict(model.named_parameters())
        forms = {key: value for key, value in forms.items() if key in self.accepted}
        groups = []
        for group in self.groups:
            own_rate = rate if group["lr"] == self.rate or not self.rate else group["lr"] * (rate / self.rate)
            settings = {key: value for key, value in group.items() if key != "param_names"}
            groups.append({**settings, **forms, "lr": own_rate, "params": [parameters[n] for n in group["params"]]})
        return self.kind(groups, **{**self.defaults, **forms})
