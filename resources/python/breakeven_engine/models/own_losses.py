from __future__ import annotations

from typing import Any

from torch import Tensor, nn

from .own_feeding import Fed


def class_loss(facts: dict[str, Any], output: Tensor, fed: Fed, inputs: Tensor, labels: Tensor) -> Tensor:
    if facts["target"] == "labels":
        scores, wanted = output.reshape(len(labels), -1), labels
    elif facts["target"] == "next":
        scores = output if facts["class_dimension"] == 1 else output.reshape(-1, output.shape[-1])
        following = fed.shaped(inputs).roll(-1, 0 if facts["time_first"] else 1).remainder(scores.shape[1])
        wanted = following.reshape(scores.shape[:1] + scores.shape[2:])
    else:  # each position of a sample gets the sample's label
        scores = output if facts["class_dimension"] == 1 else output.reshape(-1, output.shape[-1])
        each = labels.remainder(scores.shape[1])[:, None].expand(-1, scores[:, 0].numel() // len(labels))
        wanted = each.reshape(scores.shape[:1] + scores.shape[2:])
    loss: Tensor = getattr(nn.functional, facts["function"])(scores, wanted, **facts["options"])
    return loss


def value_loss(facts: dict[str, Any], output: Tensor, fed: Fed, inputs: Tensor, labels: Tensor) -> Tensor:
    if facts["target"] == "input":
        wanted = fed.shaped(inputs)
    elif facts["target"] == "labels":
        wanted = labels
    else:  # 0 or 1, by the sample's label
        wanted = labels.remainder(2)[:, None].expand(-1, output.numel() // len(labels))
    function = getattr(nn.functional, facts["function"])
    loss: Tensor = function(output, wanted.to(output.dtype).reshape(output.shape), **facts["options"])
    return loss
