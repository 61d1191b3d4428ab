"""PyTorch's optimizers, and what two of its devices need in their place."""

from __future__ import annotations

from typing import Any

import torch
from torch import nn


class AdamWithoutLerp(torch.optim.Optimizer):
    """Adam from plain operations. PyTorch's own uses lerp and foreach, which DirectML hands to the CPU."""

    def __init__(self, parameters: list[nn.Parameter], lr: float) -> None:
        super().__init__(parameters, {"lr": lr})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        group = self.param_groups[0]
        for weight in group["params"]:
            if weight.grad is None:
                continue
            state = self.state[weight]
            if not state:
                state.update(steps=torch.zeros(()), mean=torch.zeros_like(weight), square=torch.zeros_like(weight))
            steps = float(state["steps"].add_(1))
            state["mean"].mul_(0.9).add_(weight.grad, alpha=0.1)
            state["square"].mul_(0.999).addcmul_(weight.grad, weight.grad, value=0.001)
            spread = state["square"].sqrt().mul_((1 - 0.999**steps) ** -0.5).add_(1e-8)
            weight.addcdiv_(state["mean"], spread, value=-group["lr"] / (1 - 0.9**steps))


def plain_optimizer(parameters: list[nn.Parameter], work: dict[str, Any], kind: str) -> torch.optim.Optimizer:
    rate, adam = work["learning_rate"], work["algorithm"] == "adam"
    if kind == "dml":
        return AdamWithoutLerp(parameters, rate) if adam else torch.optim.SGD(parameters, rate, foreach=False)
    return (torch.optim.Adam if adam else torch.optim.SGD)(parameters, lr=rate, fused=work["plan"]["fused"] or None)


def make_optimizer(workload: Any, model: nn.Module, work: dict[str, Any], kind: str) -> torch.optim.Optimizer:
    if work["own"]:
        forms = {"fused": True, "foreach": None} if work["plan"]["fused"] else {}
        if kind == "dml":
            forms = {"fused": None, "foreach": False}
        optimizer: torch.optim.Optimizer | None = workload.files_optimizer(work["learning_rate"], **forms)
        optimizer = optimizer or plain_optimizer(workload.trained_parameters(), work, kind)
    else:
        optimizer = plain_optimizer(list(model.parameters()), work, kind)
    if kind == "mps":  # its fused kernels take no overflow flag, so the loss scaler must read that itself
        vars(optimizer)["_step_supports_amp_scaling"] = False
    return optimizer


def starts_from_zeros(optimizer: torch.optim.Optimizer) -> bool:
    """Whether zeros in its state make it as good as new, and a rate of 0 leaves the weights as they are."""
    optim = torch.optim
    known = (AdamWithoutLerp, optim.Adam, optim.AdamW, optim.SGD, optim.RMSprop, optim.Adadelta)
    return type(optimizer) in known and not any(group.get("dampening") for group in optimizer.param_groups)
