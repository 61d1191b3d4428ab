"""Tries one small batch on the CPU to learn what a model takes and gives, its size, and how its file trains it."""

from __future__ import annotations

import ast
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ..models.own_feeding import tensors_of
from ..models.own_optimizer import OptimizerPlan
from ..notes import Note, coded, note
from .building import Chosen
from .choosing import choose, origin_of
from .files import digest_of, files_read
from .guard import Guard, Origin, RefusalError, peak_bytes
from .inputs import InputFinder
from .losses import Fitter, named_loss
from .settings import Settings
from .starting import contained, first_trial
from .syntax import variable_of
from .training import WithoutDropout, own_from, sizes_of
from .trial import CPU, Trial, written

STORED_FACTS = ("form", "loss", "purpose", "outputs", "vocabulary", "output")


def first_facts(question: dict[str, Any], origin: Origin) -> dict[str, Any]:
    """All that an engine, or an exported script, needs to build, feed and train the model as it was tried."""
    return {
        "folder": str(origin.path.parent) if origin.path else "",
        "start": "",  # the folder that its paths start from, if that is not its own
        "data_sizes": sizes_of(question["shape"]),
        "classes": question["shape"]["classes"],
        "sizes": question["own"]["local"]["input"],
        "form": "image",
        "time_first": False,
        "states": [],  # for each further argument of forward, whether the model makes it
        "output": 0,
        "outputs": 0,
        "target": "labels",
        "purpose": "none",
        "with_optimizer": True,
        "algorithm": question["algorithm"],
        "optimizer": ["", {}],
        "patience": question["seconds"],
        "sample_seconds": 0.0,
    }


def arguments_of(plan: OptimizerPlan) -> dict[str, Any]:
    """Those of its first group that are not the class's defaults, but for the rate."""
    plain = (bool, int, float, str, tuple)
    given = {key: value for key, value in plan.groups[0].items() if key in plan.defaults and isinstance(value, plain)}
    return {key: value for key, value in given.items() if key != "lr" and value != plan.accepted[key].default}


def count_of(parameters: Iterator[nn.Parameter] | list[nn.Parameter]) -> int:
    return sum(parameter.numel() for parameter in parameters)


class Inspection:
    def __init__(self, question: dict[str, Any], chosen: Chosen, origin: Origin) -> None:
        self.question, self.origin = question, origin
        self.facts = first_facts(question, origin)
        self.trial, self.chosen = first_trial(question, self.facts, chosen, origin)
        self.taken: list[Note] = []
        self.assumed = list(self.chosen.assumed)
        self.found: dict[str, Any] = {}
        self.for_settings: set[str] = set()

    def value_of(self, tree: ast.Module) -> Any:
        """A module that only a setting needs is no part of the model."""
        files: set[str] = set()
        try:
            with files_read() as files:
                return own_from(tree, self.facts, self.origin, CPU, self.question["seed"]).execute(CPU, 0).value
        finally:
            self.for_settings |= files

    def add(self, taken: list[Note], assumed: list[Note]) -> None:
        self.taken += taken
        self.assumed += assumed

    def read_changes(self) -> None:
        parameters = list(self.trial.model.parameters())
        frozen = [each for each in parameters if not each.requires_grad]
        self.found["frozen"] = count_of(frozen)
        self.facts["frozen_tensors"] = min(len(frozen), len(parameters) - 1)
        self.facts["updated_tensors"] = len(self.trial.own.trained_parameters())
        if self.chosen.changes:
            self.taken.append(coded("model:taken-changes", ", ".join(map(str, self.chosen.changes))))
        if frozen:
            self.taken.append(coded("model:taken-frozen", count_of(frozen), count_of(parameters)))
        if self.trial.own.fed.number_type != torch.float32:
            self.taken.append(coded("model:taken-type", str(self.trial.own.fed.number_type).rpartition(".")[2]))
        unused = [each for each in self.trial.own.trained_parameters() if each.grad is None]
        if unused and self.facts["loss"] != "file":
            self.assumed.append(coded("model:assumed-unused", count_of(unused)))

    def read_optimizer(self) -> None:
        own, place = self.trial.own, self.origin.place(self.chosen.optimizer_line)
        if own.plan and own.plan.has_others:
            self.assumed.append(coded("model:assumed-alone", place))
        if len(own.trained_parameters()) < sum(each.requires_grad for each in self.trial.model.parameters()):
            self.taken.append(coded("model:taken-optimized", count_of(own.trained_parameters())))
        if self.question["algorithm"]:
            return
        if not own.plan:
            self.assumed.append(coded("model:assumed-optimizer", self.origin.name))
            return
        name, arguments = own.plan.kind.__name__, arguments_of(own.plan)
        if issubclass(own.plan.kind, torch.optim.LBFGS):
            raise RefusalError(
                note(
                    "{place}: {optimizer} runs the model several times in each step, which Breakeven's loop does not "
                    "do. Choose another optimizer with --algorithm.",
                    place,
                    name,
                )
            )
        texts = [f"{key}={value!r}" for key, value in arguments.items()]
        self.facts["optimizer"] = [name, arguments]
        self.found["optimizer"] = {"name": name, "arguments": ", ".join(texts), "learning_rate": own.plan.rate}
        rate = [] if self.question["learning_rate"] else [f"lr={own.plan.rate:g}"]
        self.taken.append(coded("model:taken-optimizer", f"{name}({', '.join(rate + texts)})"))

    def try_a_batch(self) -> None:
        question, trial, cut = self.question, self.trial, self.chosen.cut
        settings = Settings(cut, self.value_of)
        self.assumed += trial.find_states()
        named = settings.inputs(variable_of(cut.statements[cut.horizon].node))
        output, *notes = InputFinder(trial, question["form"], question["generated"]).find(named)
        fitter = Fitter(trial, tensors_of(output), question["generated"] and bool(self.facts["sizes"]))
        of_the_loss = fitter.choose(question["loss"], *named_loss(cut.script, cut.horizon))
        fitter.check_labels()
        self.found.update(sizes=[trial.size(question["widths"][0])], from_tuple=not isinstance(output, Tensor))
        self.read_changes()
        self.read_optimizer()
        if question["wants_batch"] and (batch := settings.batch()):
            self.found["batch"] = batch
            self.taken.append(coded("model:taken-batch", batch))
        self.add(*of_the_loss)
        self.add(*notes)
        self.found["input"] = "" if question["own"]["local"]["input"] else written(self.facts["sizes"])
        self.found["random"] = "none"
        if trial.draws():
            with WithoutDropout(trial.model):
                self.found["random"] = "more" if trial.draws() else "dropout"

    def parts_digest(self) -> str:
        """By the files' names and not their paths, so that it is the same on another computer."""
        parts = sorted(f"{Path(file).name} {digest}" for file, digest in self.facts["digests"].items())
        parts += [str(line) for line in self.chosen.changes]
        return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest() if parts else ""

    def answer(self, files: set[str]) -> dict[str, Any]:
        model, chosen, layers = self.question["own"], self.chosen, list(self.trial.model.modules())
        parts = files - {str(self.origin.path)} - {file for file in self.for_settings if file.endswith(".py")}
        self.facts["digests"] = {file: digest_of(file) for file in sorted(parts)}
        looked_at = {os.path.realpath(file) for file in chosen.cut.script.definitions.files}
        local = {
            "code": "from __future__ import annotations\n" + ast.unparse(chosen.tree) + "\n",
            "choices": chosen.choices,
            "files": sorted(files | looked_at | self.for_settings),
            "facts": json.dumps(self.facts),
        }
        return {
            **{key: model[key] for key in ("name", "digest")},
            **{key: self.facts[key] for key in STORED_FACTS},
            **self.found,
            "call": chosen.call,
            "takes_width": chosen.takes_width,
            "pretrained": chosen.pretrained(),
            "convolves": any(isinstance(layer, nn.modules.conv._ConvNd) for layer in layers),
            "batch_statistics": any(isinstance(layer, nn.modules.batchnorm._BatchNorm) for layer in layers),
            "tensors": len(list(self.trial.model.parameters())),
            "parts_digest": self.parts_digest(),
            "taken_notes": self.taken,
            "assumed_notes": [each for at, each in enumerate(self.assumed) if each not in self.assumed[:at]],
            "local": {**model["local"], **local},
        }


def inspect(question: dict[str, Any], guard: Guard) -> dict[str, Any]:
    origin = origin_of(question["own"])
    spare = question["own"]["local"]["spare_bytes"] // 3  # training holds the weights four times over

    def guarded() -> AbstractContextManager[None]:
        return guard.over(origin, question["seconds"], peak_bytes() + spare)

    with contained(origin, spare), files_read() as files:
        with guarded():
            chosen = choose(question["own"], sizes_of(question["shape"]), origin)
        with guarded():
            inspection = Inspection(question, chosen, origin)
            inspection.try_a_batch()
        first = inspection.trial
        for width in question["widths"][1:] if chosen.takes_width else []:
            # A width that does not work fails its own cells of the map, with the reason.
            with suppress(RefusalError), guarded():
                inspection.found["sizes"].append(Trial(first.own, first.shape, width, origin).size(width))
    return inspection.answer(files)
