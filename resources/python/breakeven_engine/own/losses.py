"""Reads the loss that a file names, and fits a loss and its targets to what the model gives."""

from __future__ import annotations

import ast
import contextlib
from dataclasses import dataclass, field
from typing import Any

from torch import Tensor

from ..notes import Note, coded, note
from .guard import RefusalError
from .statements import Script
from .syntax import callee_of, calls_in, last_name_of, variable_of, without_moves
from .trial import BATCH, Trial, written

# The functions of torch.nn.functional, each with its class and its kind. A kind's first is its usual one.
LOSSES = {
    "cross_entropy": ("CrossEntropyLoss", "cross-entropy"),
    "nll_loss": ("NLLLoss", "cross-entropy"),
    "mse_loss": ("MSELoss", "mse"),
    "binary_cross_entropy_with_logits": ("BCEWithLogitsLoss", "bce"),
    "binary_cross_entropy": ("BCELoss", "bce"),
    "l1_loss": ("L1Loss", "l1"),
    "huber_loss": ("HuberLoss", "huber"),
    "smooth_l1_loss": ("SmoothL1Loss", "huber"),
}
OPTIONS = {"reduction", "label_smoothing", "beta", "delta"}


@dataclass
class Loss:
    function: str
    options: dict[str, Any] = field(default_factory=dict)

    def kind(self) -> str:
        return LOSSES[self.function][1]


def loss_called(node: ast.expr) -> Loss | None:
    call = without_moves(node)
    function = next((name for name, (cls, _) in LOSSES.items() if last_name_of(call) in (name, cls)), None)
    if function is None or not isinstance(call, ast.Call):
        return None
    options = {}
    for word in call.keywords:
        with contextlib.suppress(ValueError):
            if word.arg == "size_average" and not ast.literal_eval(word.value):
                options["reduction"] = "sum"
            elif word.arg in OPTIONS and ast.literal_eval(word.value) != "none":
                options[word.arg] = ast.literal_eval(word.value)
    return Loss(function, options)


def named_loss(script: Script, start: int) -> tuple[Loss | None, int]:
    """Also the line of a loss that is more than that one, or else 0. The model is built at `start`."""
    nodes = [each.node for each in script.statements]
    values: dict[str, ast.expr] = {}
    trained = None
    for index, node in enumerate(nodes):
        if variable_of(node) and callee_of(vars(node)["value"]) != f"{variable_of(node)}.to":
            values[variable_of(node)] = vars(node)["value"]
        if index > start and isinstance(node, ast.Expr) and last_name_of(node.value) == "backward":
            names = [part.id for part in ast.walk(node) if isinstance(part, ast.Name) and part.id in values]
            trained = next((values[name] for name in names if "Scaler" not in ast.unparse(values[name])), None)
            break
    waiting = [trained] if trained else []
    for depth, value in enumerate(waiting):
        for call in calls_in(value):
            if loss := loss_called(values.get(callee_of(call), call)):
                return loss, 0 if call is trained else waiting[0].lineno
        if depth == 0:
            waiting += [values[part.id] for part in ast.walk(value) if isinstance(part, ast.Name) and part.id in values]
    anywhere = (loss_called(call) for node in nodes for call in calls_in(node))
    return next(filter(None, anywhere), None), trained.lineno if trained else 0


def ends_in_sigmoid(output: Tensor) -> bool:
    step = output.grad_fn
    while step and any(word in step.name() for word in ("View", "Squeeze", "Reshape", "Select")):
        step = step.next_functions[0][0]
    return bool(step and "Sigmoid" in step.name())


class Fitter:
    """`drawn` says that the inputs and their labels are random."""

    def __init__(self, trial: Trial, outputs: list[Tensor], drawn: bool) -> None:
        self.trial, self.outputs, self.drawn, self.facts = trial, outputs, drawn, trial.own.facts
        self.classes = trial.shape["classes"]
        self.given = trial.own.fed.shaped(trial.inputs)
        self.tokens = self.facts["form"] == "tokens"
        self.rebuilt = [at for at, each in enumerate(outputs) if each.numel() == self.given.numel() and not self.tokens]

    def is_scores(self) -> bool:
        """One row of more than one value for each sample."""
        first = self.outputs[0]
        return first.dim() > 1 and len(first) == BATCH and 1 < first.shape[1] == first.numel() // BATCH

    def likeliest(self) -> str:
        first = self.outputs[0]
        if self.is_scores() and (not self.rebuilt or first.shape[1] == self.classes):
            return "cross-entropy"
        if first.numel() == BATCH:
            return "bce" if ends_in_sigmoid(first) else "mse"
        return "cross-entropy" if self.tokens else "mse"

    def usual(self, kind: str) -> Loss:
        probabilities = kind == "bce" and ends_in_sigmoid(self.outputs[[*self.rebuilt, 0][0]])
        return Loss("binary_cross_entropy" if probabilities else next(n for n in LOSSES if LOSSES[n][1] == kind))

    def class_targets(self) -> dict[str, Any] | None:
        first, positions = self.outputs[0], self.given.numel()
        if self.is_scores():
            return {"target": "labels"}
        if first.dim() < 2:
            return None
        if self.tokens and first.numel() in (positions * first.shape[-1], positions * first.shape[1]):
            last = first.numel() == positions * first.shape[-1] and first.shape[-1] > 1
            return {"target": "next", "class_dimension": -1 if last else 1}
        dimension = -1 if self.trial.reads_sequences() else 1
        return {"target": "stand-in", "class_dimension": dimension} if first.shape[dimension] > 1 else None

    def value_targets(self, loss: Loss) -> dict[str, Any] | None:
        at = [*self.rebuilt, 0][0]
        output = self.outputs[at]
        if loss.function == "binary_cross_entropy" and not bool(((output >= 0) & (output <= 1)).all()):
            return None
        if self.rebuilt and output.numel() > BATCH:
            return {"target": "input", "output": at}
        labelled = output.numel() == BATCH and self.classes and not self.drawn
        return {"target": "labels" if labelled and (loss.kind() != "bce" or self.classes == 2) else "stand-in"}

    def take(self, loss: Loss) -> bool:
        targets = self.class_targets() if loss.kind() == "cross-entropy" else self.value_targets(loss)
        if targets:
            self.facts.update(targets, loss=loss.kind(), function=loss.function, options=loss.options)
        return bool(targets)

    def choose(self, asked: str | None, named: Loss | None, line_of_more: int) -> tuple[list[Note], list[Note]]:
        """Returns what was taken from the file, and what was assumed."""
        origin, has_function = self.trial.origin, hasattr(self.trial.own.race, "loss")
        if has_function and asked in (None, "file"):
            self.facts["loss"] = "file"
            return [] if asked else [coded("model:taken-loss", "loss()")], []
        if named and asked in (None, named.kind()) and self.take(named):
            taken, assumed = [coded("model:taken-loss", named.function)], []
        elif asked != "file" and self.take(self.usual(asked or self.likeliest())):
            taken, assumed = [], [coded("model:assumed-loss", self.facts["function"], origin.name)]
        else:
            raise RefusalError(
                note(
                    "{place}: for each sample the model gives an output of the shape {shape}, which this loss cannot "
                    "use. Define loss(output, inputs, targets) in the file.",
                    self.trial.place(),
                    written(self.outputs[0].shape[1:]) or "1",
                )
            )
        if line_of_more:
            taken, assumed = [], [coded("model:assumed-for-loss", origin.place(line_of_more), self.facts["function"])]
        if asked:
            taken, assumed = [], []
        if self.facts["target"] == "stand-in" and self.outputs[0].numel() > BATCH:
            assumed.append(coded("model:assumed-targets", written(self.outputs[0].shape[1:])))
        return taken, assumed

    def check_labels(self) -> None:
        """Also settles how the trained model is shown."""
        facts, classes, of_file = self.facts, self.classes, self.facts["loss"] == "file"
        scores = self.is_scores() and (facts["loss"] == "cross-entropy" or (of_file and self.likeliest() != "mse"))
        values = self.outputs[0].shape[1] if scores else 0
        if scores and not of_file and not classes:
            raise RefusalError(
                note("The model in {file} needs labels, and this data has none.", self.trial.origin.name)
            )
        if scores and not of_file and values < classes and not self.drawn:
            raise RefusalError(
                note(
                    "{place}: the model has {outputs} outputs, but the data has {classes} classes.",
                    self.trial.place(),
                    values,
                    classes,
                )
            )
        facts["outputs"] = values if self.drawn else 0
        rebuilds = facts["target"] == "input" or (of_file and self.rebuilt[:1] == [0])
        shown = "classify" if 0 < classes <= values else "rebuild" if rebuilds else "none"
        facts["purpose"] = "none" if self.drawn or facts["time_first"] else shown
