"""Reads the batch size and the input shape that a file names."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from .rewriting import RACE
from .slicing import Slice
from .syntax import DEFINITIONS, argument_of, callee_of, calls_in, expression_at, last_name_of, variable_of, written_at

HELD_OUT = re.compile(r"(?i)test|(?<![a-z])val|eval|(?<![a-z])dev(?!ice)")
BATCH_NAMES = re.compile(r"(?i)(train_?)?(mini_?)?batch(_?size|_sz)?|bs|bsz")
LENGTH_NAMES = re.compile(
    r"(?i)(max_)?seq(uence)?_?len(gth)?|block_size|bptt|(context|window)_(size|len|length)|(time|num|n)_steps?|"
    r"look_?back|max_len(gth)?"
)
SIDE_NAMES = re.compile(r"(?i)(img|image|crop)_?size")
RESIZING = {"Resize", "CenterCrop", "RandomCrop", "RandomResizedCrop", "RandomSizedCrop", "Scale"}
RANDOM_TENSORS = re.compile(r"torch\.(randn?|zeros|ones|empty|randint)")
DATA_SETS = {r"(Fashion|K|E|Q)?MNIST": [1, 28, 28], r"CIFAR100?|SVHN": [3, 32, 32], r"STL10": [3, 96, 96]}


@dataclass
class NamedInput:
    kind: str  # "sample" has all its sizes, "picture" a height and a width, "length" only that
    sizes: list[int]
    resizes: bool = False  # the file brings any data to this size


def whole_numbers(value: Any) -> list[int]:
    values = list(value) if isinstance(value, (list, tuple)) else [value]
    return values if all(type(each) is int and each > 0 for each in values) else []


class Settings:
    """`run` executes a tree, and returns the value that it leaves in RACE."""

    def __init__(self, cut: Slice, run: Callable[[ast.Module], Any]) -> None:
        self.cut, self.run, self.statements = cut, run, cut.statements
        self.end = len(self.statements)

    def numbers(self, value: ast.expr | None, place: int) -> list[int]:
        """Empty if it needs data, fails, or is no whole number and no list of them."""
        if value is None:
            return []
        try:
            return whole_numbers(ast.literal_eval(value))
        except (ValueError, TypeError):
            pass
        try:
            cut = Slice(self.cut.script, place, self.cut.origin)
            cut.need_all(value, place, set(), value.lineno)
            tree = ast.Module([*cut.code(), written_at(f"{RACE}.value = {ast.unparse(value)}")], [])
            return whole_numbers(self.run(ast.fix_missing_locations(tree)))
        except (Exception, SystemExit):
            return []

    def calls(self) -> Iterator[tuple[ast.Call, int]]:
        """With their places. Those for held-out data come last, and those inside definitions before them."""
        found = []
        for index, statement in enumerate(self.statements):
            node = statement.node
            defines = isinstance(node, DEFINITIONS)
            for call in calls_in(node):
                about = [variable_of(node), getattr(node, "name", ""), *map(ast.unparse, call.args[:1])]
                held_out = bool(HELD_OUT.search(" ".join(about)) or "train=False" in ast.unparse(call))
                found.append(((held_out, defines), call, self.end if defines else index))
        return ((call, place) for _, call, place in sorted(found, key=lambda each: each[0]))

    def named(self, names: re.Pattern[str]) -> Iterator[list[int]]:
        """The values of the variables, options and keys that have such a name, where the model is built or later."""
        seen = set()
        for index, statement in enumerate(self.statements):
            for part in ast.walk(statement.node) if not isinstance(statement.node, DEFINITIONS) else ():
                key = getattr(part, "slice", None)
                name = getattr(part, "id", "") or getattr(part, "attr", "") or getattr(key, "value", "")
                if isinstance(name, str) and names.fullmatch(name) and ast.unparse(part) not in seen:
                    seen.add(ast.unparse(part))
                    yield self.numbers(expression_at(ast.unparse(part)), max(index + 1, self.cut.horizon))

    def batch(self) -> int | None:
        for call, place in self.calls():
            if last_name_of(call) != "DataLoader":
                continue
            value = argument_of(call, "batch_size", 1)
            spread = [ast.unparse(word.value) for word in call.keywords if word.arg is None]
            if value is None and not any(word.arg == "batch_sampler" for word in call.keywords):
                value = expression_at("{" + ", ".join(f"**{each}" for each in spread) + "}.get('batch_size', 1)")
            if found := self.numbers(value, place):
                return found[0]
            break
        return next((found[0] for found in self.named(BATCH_NAMES) if len(found) == 1), None)

    def example(self, value: ast.expr, place: int) -> list[int]:
        """The sizes of a random tensor, but for the batch's."""
        if isinstance(value, ast.Name) and (setters := self.cut.setters(value.id, place, False)):
            place = setters[0]
            value = getattr(self.statements[place].node, "value", value)
        for call in calls_in(value):
            if RANDOM_TENSORS.fullmatch(callee_of(call)) and call.args:
                listed = isinstance(call.args[-1], (ast.Tuple, ast.List))
                sizes = vars(call.args[-1])["elts"] if listed else call.args
                return self.numbers(expression_at(f"[{', '.join(map(ast.unparse, sizes[1:]))}]"), place)
        return []

    def inputs(self, model: str) -> Iterator[NamedInput]:
        """The surest first. `model` is the model's variable."""
        calls = list(self.calls())
        for call, place in calls:
            steps = getattr(call.args[0], "elts", []) if last_name_of(call) == "Compose" and call.args else []
            for step in [each for each in steps if last_name_of(each) in RESIZING][-1:]:
                if sides := self.numbers(argument_of(step, "size", 0), place):
                    yield NamedInput("picture", [sides[0], sides[-1]], resizes=True)
        for call, _ in calls:
            yield from (
                NamedInput("sample", s) for name, s in DATA_SETS.items() if re.fullmatch(name, last_name_of(call))
            )
        for call, place in calls:
            if callee_of(call) in (model, f"{model}.forward") and call.args:
                yield NamedInput("sample", self.example(call.args[0], place))
            elif last_name_of(call) == "summary":
                sizes = self.numbers(argument_of(call, "input_size", 1), place)
                yield NamedInput("sample", sizes[-3:])
        yield from (NamedInput("picture", [s[0], s[-1]], resizes=True) for s in self.named(SIDE_NAMES) if s)
        yield from (NamedInput("length", sizes) for sizes in self.named(LENGTH_NAMES) if len(sizes) == 1)
