"""Gives the code that builds a model, does to it what its file does before training, and makes its optimizer."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field

from ..notes import Note, coded
from .effects import viewed_by
from .guard import Origin, RefusalError
from .guessing import fill_in_sizes
from .options import options_read_in
from .rewriting import RACE
from .slicing import Slice
from .statements import Script
from .syntax import (
    DEFINITIONS,
    IMPORTS,
    arguments_of,
    callee_of,
    calls_in,
    expression_at,
    last_name_of,
    maker_in,
    names_in,
    variable_of,
    without_moves,
    written_at,
)

# What only gives a model other values, or another place.
SAME_MODEL = re.compile(r"(?i)load|restore|resume|to_device|deepcopy")
# Functions of libraries that only look at a model.
ONLY_LOOKS = re.compile(r"(?i)print|summary|log|save|writer|wandb|watch|display|info|export|plot|dot|repr|optim|dump")
FREEZES = re.compile(r"requires_grad = |requires_grad_\(|freeze\w*\(")
NOT_RUN = re.compile(r"jit\.|\.prepare$|amp\.initialize")


@dataclass
class Chosen:
    tree: ast.Module  # sets RACE.model, and perhaps RACE.loss and RACE.optimizer
    call: str
    cut: Slice
    takes_width: bool
    assumed: list[Note]
    changes: list[int]  # the lines that change the model once it is built
    optimizer_line: int
    choices: list[str] = field(default_factory=list)

    def pretrained(self) -> bool:
        """Whether the file asks for trained weights, which are not fetched."""
        return any(hasattr(part, "was_pretrained") for part in ast.walk(self.tree))


def reads(node: ast.stmt, name: str) -> bool:
    return isinstance(node, ast.Assign) and name in names_in(node.value)


def is_idle(node: ast.stmt, value: ast.expr) -> bool:
    """As `model = model` is, which is what is left of a move or a wrapper."""
    return isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == ast.unparse(value)


def seeded(value: ast.expr, with_width: bool, line: int) -> ast.expr:
    """The generator is seeded just before the value is worked out, whatever was drawn until then."""
    if with_width:
        scope = expression_at(f"(lambda width: None)({RACE}.width)", line)
        vars(scope)["func"].body = value
        value = scope
    return ast.copy_location(ast.BoolOp(ast.Or(), [expression_at(f"{RACE}.seed()", line), value]), value)


class Builder:
    """`start` is the statement that first gives the model to its variable. With `slider`, its `width` is the race's."""

    def __init__(self, script: Script, start: int, origin: Origin, sizes: dict[str, int], slider: bool) -> None:
        self.script, self.start, self.origin, self.sizes = script, start, origin, sizes
        self.statements = script.statements
        self.node: ast.Assign = self.statements[start].node  # type: ignore[assignment]
        self.name = variable_of(self.node)
        self.slider = slider and "width" in names_in(self.node.value)
        self.assumed: list[Note] = []
        later = [index for index in range(start + 1, len(self.statements)) if self.name in self.statements[index].sets]
        anew = [index for index in later if not reads(self.statements[index].node, self.name)]
        self.branches = [start] + [index for index in anew if index < script.after(start)]
        self.end = min(set(anew) - set(self.branches), default=len(self.statements))
        self.training = next((index for index in range(start, self.end) if self.statements[index].trains), self.end)
        self.cut = Slice(script, start, origin)

    def place(self, index: int) -> Note:
        return self.origin.place(self.statements[index].node.lineno)

    def keep(self, index: int) -> None:
        self.assumed += fill_in_sizes(self.cut, index, self.sizes)
        self.cut.keep(index)

    def keep_building(self) -> str:
        """Returns the call as it is shown."""
        for index in self.branches:
            node = vars(self.statements[index].node)
            node["value"] = without_moves(node["value"])
            self.assumed += fill_in_sizes(self.cut, index, self.sizes)
        shown = ast.unparse(maker_in(self.node.value)).replace(f"{RACE}.", "")
        for index in self.branches:
            node = vars(self.statements[index].node)
            node["value"] = seeded(node["value"], self.slider, node["lineno"])
        for index in self.branches:
            self.cut.keep(index)
        return shown

    def parts(self) -> set[str]:
        """The model's variable, and those of the objects that it was built from."""
        setters = {name: each.node for each in self.statements[: self.start] for name in each.sets}
        made = {name for name, node in setters.items() if isinstance(getattr(node, "value", None), ast.Call)}
        given = {each.id for call in calls_in(self.node) for each in arguments_of(call) if isinstance(each, ast.Name)}
        return {self.name} | {name for name in given & made if "parse_" not in ast.unparse(setters[name])}

    def keep_changes(self) -> list[int]:
        parts, lines = self.parts(), []
        for index in range(self.start + 1, len(self.statements)):
            statement = self.statements[index]
            if index in self.branches:
                continue
            changes = bool(statement.changes & parts) or self.name in statement.sets
            if changes and index < self.training:
                lines += [statement.node.lineno] if self.keep_change(index) else []
                continue
            if changes:
                self.cut.skipped.add(index)
            if self.may_change_unseen(index):
                self.assumed.append(coded("model:assumed-no-change", self.place(index)))
            elif changes and index < self.end and FREEZES.search(ast.unparse(statement.node)):
                self.assumed.append(coded("model:assumed-first-phase", self.place(index)))
        return sorted(set(lines))

    def keep_change(self, index: int) -> bool:
        node = self.statements[index].node
        value = without_moves(getattr(node, "value", None) or ast.Constant(None))
        replaces = self.name in self.statements[index].sets
        if replaces and (NOT_RUN.search(callee_of(value)) or not variable_of(node)):
            self.assumed.append(coded("model:assumed-no-change", self.place(index)))
        elif not is_idle(node, value) and not self.only_sets_values(node, value):
            self.keep(index)
            return True
        self.cut.skipped.add(index)
        return False

    def only_sets_values(self, node: ast.stmt, value: ast.expr) -> bool:
        """Weights time the same whatever their values. First values are kept where they need no file."""
        known = self.script.definitions
        if known.reaches(node, lambda call: callee_of(call).endswith(("torch.load", "load_state_dict"))):
            called = [function for call in calls_in(node) for function in known.called_by(call)]
            return not any("requires_grad" in ast.unparse(each) for each in (node, *called))
        into_data = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).endswith(".data")
        if into_data or callee_of(value).endswith(".copy_"):
            return True
        return bool(variable_of(node) == self.name and SAME_MODEL.search(callee_of(value)))

    def may_change_unseen(self, index: int) -> bool:
        """As a library's function may that gets the model for no result, or a trainer of the user's that freezes."""
        node, known = self.statements[index].node, self.script.definitions
        for call in calls_in(node) if index <= self.training and not isinstance(node, DEFINITIONS) else []:
            if not any(self.name in viewed_by(each) for each in arguments_of(call)):
                continue
            code: list[ast.stmt] = [*known.called_by(call)]
            code += [known.classes[name] for name in known.classes.keys() & {last_name_of(call)}]
            if any(FREEZES.search(ast.unparse(each)) for each in code):
                return True
            for_no_result = isinstance(node, ast.Expr) and node.value is call and index < self.training
            if for_no_result and not code and not ONLY_LOOKS.search(callee_of(call)):
                return True
        return False

    def optimizers(self) -> list[tuple[int, ast.expr]]:
        """Each with the place at which it has its value."""
        found: dict[str, tuple[int, ast.expr]] = {}
        known = self.script.definitions
        for index, statement in enumerate(self.statements):
            node = statement.node
            if isinstance(node, DEFINITIONS) or statement.loops():
                continue
            name, line = variable_of(node), node.lineno
            direct = [call for call in calls_in(node) if known.is_optimizer(call)]
            whole = bool(direct) and direct[0] is getattr(node, "value", None)
            if name in statement.sets and (whole or (not direct and known.makes_optimizer(node))):
                place = self.script.after(index)
                found.setdefault(f"{name} {place}", (place, expression_at(name, line)))
            elif direct:
                found[str(index)] = (index, direct[0])
        return list(found.values())

    def keep_optimizer(self) -> ast.expr | None:
        """The first that is made from the model."""
        chosen = None
        for place, value in self.optimizers():
            reach = Slice(self.script, self.start, self.origin, self.cut.skipped)
            try:
                reach.need_all(value, place, set(), value.lineno)
            except RefusalError:
                continue
            if self.start in reach.kept and place <= self.end and not chosen:
                self.cut.need_all(value, place, set(), value.lineno)
                chosen = value
            elif self.start < place <= self.training or (place <= self.start and self.trains_none_before()):
                self.assumed.append(coded("model:assumed-alone", self.origin.place(value.lineno)))
        return chosen

    def trains_none_before(self) -> bool:
        return not any(each.trains for each in self.statements[: self.start])

    def keep_loss(self) -> bool:
        losses = [
            index
            for index, each in enumerate(self.statements)
            if isinstance(each.node, ast.FunctionDef) and each.node.name == "loss" and len(each.node.args.args) == 3
        ]
        for index in losses[-1:]:
            self.cut.keep(index)
        return bool(losses)

    def chosen(self, shown: str, with_optimizer: bool) -> Chosen:
        call = self.keep_building()
        changes = self.keep_changes()
        optimizer = self.keep_optimizer() if with_optimizer else None
        has_loss = self.keep_loss()
        body = self.cut.code()
        imports = [index + 1 for index, node in enumerate(body) if isinstance(node, IMPORTS)]
        body.insert(max(imports, default=0), written_at(f"{RACE}.seed()"))
        body.append(written_at(f"{RACE}.model = {self.name}", self.node.lineno))
        if optimizer:
            body.append(written_at(f"{RACE}.optimizer = {ast.unparse(optimizer)}", optimizer.lineno))
        if has_loss:
            body.append(written_at(f"{RACE}.loss = loss"))
        tree = ast.fix_missing_locations(ast.Module(body, []))
        for option in options_read_in(tree):
            if option.assumed:
                place = self.origin.place(option.line)
                self.assumed.append(coded("model:assumed-option", place, option.flag, option.assumed))
        line = optimizer.lineno if optimizer else 0
        return Chosen(tree, shown or call, self.cut, self.slider, self.assumed, changes, line)
