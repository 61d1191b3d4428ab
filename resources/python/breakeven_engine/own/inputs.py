"""Finds the shape and the form in which a model gets its inputs."""

from __future__ import annotations

import contextlib
import math
import re
import traceback
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

import torch
from torch import nn

from ..notes import Note, coded, note
from .guard import RefusalError, summary_of
from .settings import NamedInput
from .trial import BATCH, Trial, written

USUAL_INPUTS = [[3, 32, 32], [1, 28, 28], [1, 32, 32], [3, 64, 64], [3, 224, 224], [1, 224, 224]]
USUAL_LENGTH = 32
MOST_VALUES = 3 * 2048 * 2048  # in a sample whose shape is read from a file
MIXES_TYPES = re.compile(r"(?i)(dtype|type).*(double|float64|half|float16)")


def shape_with(sizes: list[int], shape: dict[str, int]) -> dict[str, int]:
    """As core/experiment lays a sample's sizes out."""
    *planes, height, width = [1, 1, *sizes]
    return {**shape, "channels": math.prod(planes), "height": height, "width": width}


class InputFinder:
    """`generated` says that the data is Breakeven's own, so that random inputs of any shape can take its place."""

    def __init__(self, trial: Trial, form: str | None, generated: bool) -> None:
        self.trial, self.asked, self.generated = trial, form, generated
        self.facts, self.data = trial.own.facts, trial.shape
        self.failures: list[tuple[int, Exception]] = []
        layers = [module for module in trial.model.modules() if list(module.parameters(False))]
        self.first = layers[0]
        self.features = max(getattr(self.first, name, 0) for name in ("in_features", "input_size", "num_features"))

    def output_for(self, sizes: list[int]) -> Any:
        """None if no form works. Without sizes, for the data as it is."""
        self.facts["sizes"] = sizes
        self.trial.give(shape_with(sizes, self.data) if sizes else self.data)
        forms = ["image", "flat", "rows", *["colour"] * (self.trial.shape["channels"] == 1)]
        if self.generated and sizes and self.facts["vocabulary"]:
            forms.insert(0 if len(sizes) == 1 and isinstance(self.first, nn.Embedding) else len(forms), "tokens")
        self.failures = []
        for form in [self.asked] if self.asked else forms:
            self.facts["form"] = form
            output, passed = self.trial.attempt(self.trial.inputs)
            if not isinstance(output, Exception):
                return output
            self.failures.append((passed, output))
        return None

    def takes(self, sizes: list[int], form: str) -> bool:
        """Leaves the facts as they are."""
        before = dict(self.facts)
        self.facts.update(sizes=sizes if form in ("image", "tokens") else [], form=form)
        with torch.no_grad():
            output, _ = self.trial.attempt(torch.rand(BATCH, *sizes))
        self.facts.update(before)
        return not isinstance(output, Exception)

    def shapes_for(self, named: NamedInput) -> Iterator[list[int]]:
        if named.kind == "picture":
            wanted = getattr(self.first, "in_channels", 0)
            yield from ([planes, *named.sizes] for planes in ([wanted] if wanted else [self.data["channels"], 3, 1]))
        elif named.kind == "length" and isinstance(self.first, nn.Conv1d):
            yield [self.first.in_channels, *named.sizes]
        elif named.kind == "length" and self.trial.reads_sequences():
            yield named.sizes if isinstance(self.first, nn.Embedding) else [*named.sizes, self.features or 1]
        elif named.kind == "sample":
            yield named.sizes

    def from_file(self, named: Iterable[NamedInput]) -> tuple[Any, list[int]]:
        """The output and the shape. The user's own data gives way only to a size that the file scales all data to."""
        own = [self.data[key] for key in ("channels", "height", "width")]
        for each in named:
            for sizes in self.shapes_for(each):
                picture = len(sizes) == 3 and sizes[0] in (1, 3) and each.resizes
                if not 0 < len(sizes) <= 4 or math.prod(sizes) > MOST_VALUES or not (self.generated or picture):
                    continue
                like_the_data = sizes in (own, [math.prod(own)], own[1:] * (own[0] == 1))
                if (output := self.output_for([] if like_the_data else sizes)) is not None:
                    return output, sizes
        return None, []

    def find(self, named: Iterable[NamedInput]) -> tuple[Any, list[Note], list[Note]]:
        """The model's output, what was taken from the file, and what was assumed."""
        given = self.facts["sizes"]
        output, sizes = (None, []) if given else self.from_file(named)
        if output is not None:
            return output, [coded("model:taken-input", written(sizes))], []
        output = self.output_for(given)
        if output is None:
            self.refuse()
        planes, height, width = self.trial.inputs.shape[1:]
        larger = [planes, 2 * height, width if self.facts["form"] == "rows" else 2 * width]
        if self.generated and not given and self.takes(larger, self.facts["form"]):
            return output, [], [coded("model:assumed-input", written([planes, height, width]), self.trial.origin.name)]
        return output, [], []

    def likely_sequences(self) -> list[list[int]]:
        """Shapes of one or two sizes, by the model's first layers."""
        shapes = [[USUAL_LENGTH], [8]] if self.facts["vocabulary"] else []
        for layer in self.trial.model.modules():  # one may take a fixed number of embeddings, end to end
            if isinstance(layer, nn.Linear) and isinstance(self.first, nn.Embedding):
                shapes.append([max(layer.in_features // self.first.embedding_dim, 1)])
        if self.features:
            own = [[self.features], [USUAL_LENGTH, self.features]]
            shapes += own[::-1] if isinstance(self.first, nn.RNNBase) else own
        return shapes

    def takes_one_sample(self) -> bool:
        for sizes in self.likely_sequences():
            with contextlib.suppress(Exception), torch.no_grad():
                self.trial.model(torch.zeros(sizes, dtype=torch.long if self.facts["vocabulary"] else None))
                return True
        return False

    def fitting_input(self) -> tuple[list[int], bool]:
        """A shape that the model takes, and whether it takes a longer or a larger one too."""
        form = "tokens" if self.facts["vocabulary"] else "image"
        for sizes in self.likely_sequences():
            if self.takes(sizes, form):
                return sizes, (form == "tokens" or len(sizes) == 2) and self.takes([sizes[0] - 1, *sizes[1:]], form)
        for planes, height, width in USUAL_INPUTS:
            if self.takes([planes, height, width], form):
                return [planes, height, width], self.takes([planes, 2 * height, 2 * width], form)
        return [], False

    def refuse(self) -> NoReturn:
        origin, named = self.trial.origin, self.facts["sizes"]
        if isinstance(self.first, nn.Embedding) and self.generated and not named and not self.asked:
            pictures = self.failures
            if self.output_for([USUAL_LENGTH]) is not None:
                self.facts["sizes"], self.failures = named, pictures
                self.trial.give(self.data)
        given = written(self.facts["sizes"] or self.trial.inputs.shape[1:])
        error = max(self.failures, key=lambda failure: failure[0])[1]
        frames = traceback.extract_tb(error.__traceback__)
        place = origin.place_among(frames) if any(origin.owns(each.filename) for each in frames) else self.trial.place()
        for _, failure in self.failures:
            if MIXES_TYPES.search(str(failure)):
                raise RefusalError(
                    note(
                        "{place}: the model's code mixes types of numbers ({cause}). Give its weights and its tensors "
                        "one type, as with model.double().",
                        place,
                        summary_of(failure),
                    )
                )
        fitting, free = ([], False) if self.asked else self.fitting_input()
        if free and len(fitting) < 3 and not named:
            raise RefusalError(
                note(
                    "{place}: the model takes sequences of any length, and no length could be read from the file. "
                    "The length decides the timing, so choose it with --input, as in --input {example}.",
                    self.trial.place(),
                    written(fitting),
                ),
                input=written(fitting),
                input_is_example=True,
            )
        if free and len(fitting) == 3:
            raise RefusalError(
                note(
                    "{place}: the model does not take inputs of the shape {shape} ({cause}). It takes pictures of "
                    "several sizes, and the size decides the timing, so choose it with --input, as in --input "
                    "{example}.",
                    place,
                    given,
                    summary_of(error),
                    written(fitting),
                ),
                input=written(fitting),
                input_is_example=True,
            )
        if fitting and written(fitting) != given:
            raise RefusalError(
                note(
                    "{place}: the model does not take inputs of the shape {shape} ({cause}). It takes {taken}: "
                    "choose such data, or --input {taken}.",
                    place,
                    given,
                    summary_of(error),
                    written(fitting),
                ),
                input=written(fitting),
            )
        if not fitting and not self.asked and self.takes_one_sample():
            raise RefusalError(
                note(
                    "{place}: the model takes one sample at a time, and Breakeven gives it batches. Let its forward "
                    "method take the batch as the first dimension.",
                    self.trial.place(),
                )
            )
        raise RefusalError(
            note(
                "{place}: the model does not take inputs of the shape {shape} ({cause}). Name the shape that it "
                "takes with --input.",
                place,
                given,
                summary_of(error),
            )
        )
