"""What the trained model answers."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .data import raw_bytes
from .loop import Loop


def write_on(loop: Loop, prompt: Tensor, order: dict[str, Any], check: Callable[[], None]) -> str:
    """Draws as core/training/evaluation.cpp does."""
    generator, text = torch.Generator().manual_seed(0), prompt
    for _ in range(order["characters"]):
        check()
        scores = loop.model(text[None, -len(prompt) :].to(loop.devices.first))[0, -1].cpu().float()
        text = torch.cat(
            [text, (scores.nan_to_num(0, 0, 0) / order["temperature"]).softmax(0).multinomial(1, generator=generator)]
        )
    return "".join(loop.data.class_names[letter] for letter in text[len(prompt) :].tolist())


def evaluate(loop: Loop, order: dict[str, Any], check: Callable[[], None]) -> dict[str, Any]:
    """`order` says how much to test and show: see EvaluationOrder in core/protocol/engine.h."""
    loop.model.train(False)
    try:
        with torch.no_grad(), loop.leaving_no_trace():
            return answers(loop, order, check)
    finally:
        loop.model.train()


def answers(loop: Loop, order: dict[str, Any], check: Callable[[], None]) -> dict[str, Any]:
    purpose, data = loop.workload.PURPOSE, loop.data
    held_out = bool(data.held_out)
    images = data.held_out if held_out else data.train
    if purpose == "fit":
        inputs, targets = (values[:: -(-data.count // order["samples"])] for values in loop.whole)
    elif purpose == "write":
        inputs = images["inputs"][: order["samples"]].long()
    else:
        inputs = images["inputs"][: order["samples"]] / 255
    parts: list[Tensor] = []
    output_of = getattr(loop.workload, "output_of", lambda outputs: outputs)

    def infer(batches: tuple[Tensor, ...]) -> None:
        parts.clear()
        for batch in batches:
            check()
            parts.append(output_of(loop.model(batch.to(loop.devices.first))))
            loop.devices.latest = parts[-1]

    batches = inputs.split(max(loop.work["batch"], 32))
    infer(batches[:1])
    seconds = loop.devices.time(lambda: infer(batches))
    found: dict[str, Any] = {"held_out": held_out, "count": len(inputs), "seconds": seconds}
    if order["hashes_weights"]:
        weights = hashlib.sha256(b"".join(raw_bytes(parameter) for parameter in loop.parameters))
        found["weights_hash"] = weights.hexdigest()[:16]
    if purpose == "none":
        return found
    outputs = torch.cat([part.cpu().float() for part in parts])
    if purpose == "fit":
        rows = torch.cat([inputs, targets, outputs], 1).tolist()
        return {**found, "curve": [{"x": x, "y": y, "fitted": fitted} for x, y, fitted in rows]}
    if purpose == "write":
        right = outputs.argmax(2) == images["targets"][: len(inputs)]
        prompt = "".join(data.class_names[letter] for letter in inputs[0].tolist())
        written = write_on(loop, inputs[0], order, check)
        return {**found, "accuracy": float(right.double().mean()), "prompt": prompt, "written": written}
    examples = [{"input": raw_bytes(image).hex()} for image in images["inputs"][: order["examples"]]]
    if purpose == "rebuild":
        for i, example in enumerate(examples):
            picture = outputs[i].flatten()[: inputs[i].numel()]
            example["output"] = raw_bytes(picture.nan_to_num().clamp(0, 1).mul(255).round().byte()).hex()
        return {**found, "examples": examples}
    guesses, labels = outputs.flatten(1).argmax(1), images["targets"][: len(inputs)]
    for i, example in enumerate(examples):
        for key, label in (("truth", int(labels[i])), ("guess", int(guesses[i]))):
            example[key] = data.class_names[label] if label < len(data.class_names) else str(label)
    return {**found, "examples": examples, "accuracy": float((guesses == labels).double().mean())}
