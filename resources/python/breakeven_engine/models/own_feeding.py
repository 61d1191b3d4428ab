from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn
from torch.utils._pytree import tree_leaves, tree_map_only

from .own_states import StateMaker


def tensors_of(output: Any) -> list[Tensor]:
    """All that a model returns, in order."""
    parts = list(output.values()) if isinstance(output, dict) else output
    tensors = (
        [output] if isinstance(output, Tensor) else [part for part in tree_leaves(parts) if isinstance(part, Tensor)]
    )
    if not tensors:
        raise TypeError(f"the model returns {type(output).__name__}, not a tensor")
    return tensors


class Fed(nn.Module):
    """The model behind the form of input that it takes. `default_type` is that of the tensors which its file makes."""

    def __init__(self, model: nn.Module, facts: dict[str, Any], default_type: torch.dtype) -> None:
        super().__init__()
        self.model, self.facts, self.default_type = model, facts, default_type
        types = [parameter.dtype for parameter in model.parameters() if parameter.is_floating_point()]
        self.number_type = types[0] if types else default_type
        self.state_maker = StateMaker(model)

    def in_form(self, inputs: Tensor) -> Tensor:
        form, sizes = self.facts["form"], self.facts["sizes"]
        if form == "flat":
            return inputs.flatten(1)
        if form == "rows":
            return inputs.transpose(1, 2).flatten(2)
        if form == "colour":
            return inputs.expand(-1, 3, -1, -1)
        shaped = inputs.view(-1, *sizes) if sizes else inputs
        return (shaped * 255).round().long().remainder(self.facts["vocabulary"]) if form == "tokens" else shaped

    def shaped(self, inputs: Tensor) -> Tensor:
        shaped = self.in_form(inputs)
        if shaped.is_floating_point() and shaped.dtype != self.number_type:
            shaped = shaped.to(self.number_type)
        return shaped.transpose(0, 1).contiguous() if self.facts["time_first"] else shaped

    def first_state(self, inputs: Tensor) -> Any:
        state = self.state_maker.make(self.model, len(inputs), inputs.device)
        return tree_map_only(Tensor, lambda tensor: tensor.to(inputs.device), state)

    def answer(self, inputs: Tensor) -> Any:
        states = [self.first_state(inputs) if made else None for made in self.facts["states"]]
        return self.model(self.shaped(inputs), *states)

    def forward(self, inputs: Tensor) -> Any:
        if self.default_type == torch.float32:
            return self.answer(inputs)
        torch.set_default_dtype(self.default_type)
        try:
            return self.answer(inputs)
        finally:
            torch.set_default_dtype(torch.float32)

    def train(self, mode: bool = True) -> Fed:
        """Some classes have a training loop under this name."""
        for module in self.modules():
            module.training = mode
        return self
