"""What the trained model answers."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .data import raw_bytes
from .loop import Loop


def evaluate(loop: Loop, check: Callable[[], None], glimpse: bool = False) -> dict[str, Any]:
    """A glimpse takes only what is shown, and leaves the weights unread."""
    purpose, data = loop.workload.PURPOSE, loop.data
    held_out = bool(data.held_out)
    images = data.held_out if held_out else data.train
    if purpose == "fit":
        inputs, targets = (values[:: -(-data.count // (50 if glimpse else 400))] for values in loop.whole)
    else:
        inputs = images["inputs"][: 10 if glimpse else 10_000 if purpose == "classify" else 256] / 255
    parts: list[Tensor] = []

    def infer(batches: tuple[Tensor, ...]) -> None:
        parts.clear()
        for batch in batches:
            check()
            with torch.no_grad():
                parts.append(loop.model(batch.to(loop.devices.first)))
            loop.devices.latest = parts[-1]

    batches = inputs.split(max(loop.work["batch"], 32))
    infer(batches[:1])
    seconds = loop.devices.time(lambda: infer(batches))
    outputs = torch.cat([part.cpu().float() for part in parts])
    found: dict[str, Any] = {"held_out": held_out, "count": len(inputs), "seconds": seconds}
    if not glimpse:
        weights = hashlib.sha256(b"".join(raw_bytes(parameter) for parameter in loop.parameters))
        found["weights_hash"] = weights.hexdigest()[:16]
    if purpose == "fit":
        rows = torch.cat([inputs, targets, outputs], 1).tolist()
        return {**found, "curve": [{"x": x, "y": y, "fitted": fitted} for x, y, fitted in rows]}
    examples = [{"input": raw_bytes(image).hex()} for image in images["inputs"][:10]]
    if purpose == "rebuild":
        for i, example in enumerate(examples):
            example["output"] = raw_bytes(outputs[i].nan_to_num().mul(255).round().byte()).hex()
        return {**found, "examples": examples}
    guesses, labels = outputs.argmax(1), images["targets"][: len(inputs)]
    for i, example in enumerate(examples):
        for key, label in (("truth", int(labels[i])), ("guess", int(guesses[i]))):
            example[key] = data.class_names[label] if label < len(data.class_names) else str(label)
    return {**found, "examples": examples, "accuracy": float((guesses == labels).double().mean())}
