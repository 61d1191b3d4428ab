"""Finds the imports, definitions and constants that a model needs. The rest of its file never runs."""

from __future__ import annotations

import ast
import builtins
import copy
import re
from collections.abc import Iterable

from ..models.own_states import StateMaker
from ..notes import note
from .guard import NoValueError, Origin, RefusalError
from .rewriting import RACE
from .statements import Script, Statement, only
from .syntax import DEFINITIONS, IMPORTS, does_more_than_build, headers_of, names_read

ALWAYS_CALLED = {"forward", "reset_parameters", "train", "_apply", "configure_optimizers", *StateMaker.NAMES}
ALWAYS_KEPT = re.compile(r"sys\.path\.|torch\.set_default_(dtype\(|tensor_type\('?torch\.Double)")


class Slice:
    """`horizon` is the place, among the statements, at which the model is built. Those in `skipped` never run."""

    def __init__(self, script: Script, horizon: int, origin: Origin, skipped: Iterable[int] = ()) -> None:
        self.script, self.horizon, self.origin, self.skipped = script, horizon, origin, set(skipped)
        self.statements = script.statements
        self.kept: set[int] = set()
        self.attributes = set(ALWAYS_CALLED)  # a method that nothing names is never called
        self.waiting: list[tuple[int, ast.FunctionDef]] = []
        for index, statement in enumerate(self.statements):
            if isinstance(statement.node, ast.Expr) and ALWAYS_KEPT.match(ast.unparse(statement.node)):
                self.keep(index)

    def copy(self) -> Slice:
        """To try something on, since a refusal leaves a slice half made."""
        other = copy.copy(self)
        other.kept, other.attributes, other.waiting = set(self.kept), set(self.attributes), list(self.waiting)
        return other

    def setters(self, name: str, before: int, or_later: bool) -> list[int]:
        everywhere = [index for index, statement in enumerate(self.statements) if name in statement.sets]
        everywhere = [index for index in everywhere if index not in self.skipped]
        found: list[int] = []
        for index in reversed([index for index in everywhere if index < before]):
            found.append(index)
            if not self.statements[index].blocks and not isinstance(self.statements[index].node, IMPORTS):
                break
        if found or not everywhere or not or_later:
            return found
        first = self.statements[everywhere[0]].blocks[:1]
        return (
            [index for index in everywhere if self.statements[index].blocks[:1] == first] if first else everywhere[:1]
        )

    def need(self, name: str, before: int, or_later: bool = False) -> bool:
        """Keeps what gives the name its value there, and says whether anything does."""
        found = self.setters(name, before, or_later)
        if not found and (hasattr(builtins, name) or name == RACE):
            return True
        if found and not isinstance(self.statements[found[0]].node, IMPORTS):
            found += [index for index in range(min(found), before) if self.is_change(name, index)]
        for index in found or self.setters("*", len(self.statements), False):
            self.keep(index)
            found = found or [index]
        return bool(found)

    def is_change(self, name: str, index: int) -> bool:
        statement = self.statements[index]
        return name in statement.changes and not statement.trains and index not in self.skipped

    def need_all(self, node: ast.AST, before: int, given: set[str], line: int) -> None:
        if does_more_than_build(node):
            raise RefusalError(
                note(
                    "{place}: the model depends on this, which loads data or trains, and so is not run. Give the "
                    "sizes in the call, as in Net(784, 10), or as plain numbers in the file.",
                    self.origin.place(line),
                )
            )
        self.notice(node)
        for name in sorted(names_read(node) - given):
            if not self.need(name, before):
                raise NoValueError(note("{place}: {name:quoted} has no value there.", self.origin.place(line), name))
            self.need_from_earlier_passes(name, before)

    def need_from_earlier_passes(self, name: str, place: int) -> None:
        """In a loop, what stands below a statement has run before it too."""
        loops = self.statements[place].loops() if place < len(self.statements) else []
        if loops and not self.statements[place].trains:
            for index in self.script.members_of(loops[0]):
                if self.is_change(name, index) or (name in self.statements[index].sets and index not in self.skipped):
                    self.keep(index)

    def keep(self, index: int) -> None:
        if index in self.kept:
            return
        self.kept.add(index)
        statement: Statement = self.statements[index]
        node = statement.node
        for block in statement.blocks:
            for header in headers_of(block):
                self.need_all(header, index, statement.block_names(), block.lineno)
        for loop in statement.loops():
            for other in self.script.members_of(loop):
                jump = self.statements[other]
                if isinstance(jump.node, (ast.Break, ast.Continue)) and jump.loops()[-1] is loop:
                    self.keep(other)
        if not isinstance(node, DEFINITIONS):
            if not isinstance(node, (*IMPORTS, ast.Break, ast.Continue)):
                self.need_all(node, index, statement.block_names(), node.lineno)
        elif isinstance(node, ast.ClassDef) and all(self.is_plain_base(base) for base in node.bases):
            methods = [part for part in node.body if isinstance(part, ast.FunctionDef)]
            self.waiting += [(index, method) for method in methods]
            outline = copy.deepcopy(node)
            for part in outline.body:
                if isinstance(part, ast.FunctionDef):
                    part.body = [ast.copy_location(ast.Pass(), part)]
            self.need_for_definition(outline, index)
        elif isinstance(node, ast.FunctionDef) and any(
            word in ast.unparse(node) for word in (".backward(", "DataLoader(")
        ):
            raise RefusalError(
                note(
                    "{place}: the model depends on this, which loads data or trains, and so is not run. Give the "
                    "sizes in the call, as in Net(784, 10), or as plain numbers in the file.",
                    self.origin.place(node.lineno),
                )
            )
        else:
            self.need_for_definition(node, index)

    def is_plain_base(self, base: ast.expr) -> bool:
        """Any other may call methods from code that is not seen here."""
        name = ast.unparse(base)
        ours = any(name in each.sets and isinstance(each.node, ast.ClassDef) for each in self.statements)
        return ours or name.rpartition(".")[2] in ("Module", "Sequential", "object")

    def need_for_definition(self, node: ast.stmt, index: int) -> None:
        for name in sorted(names_read(node)):
            self.need(name, index)
            self.need(name, self.horizon, or_later=True)
        self.notice(node)

    def notice(self, node: ast.AST) -> None:
        self.attributes |= {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}
        for entry in list(self.waiting):
            index, method = entry
            trains = method.name == "train" and ".backward(" in ast.unparse(method)
            if (
                entry in self.waiting
                and (method.name in self.attributes or method.name.startswith("__"))
                and not trains
            ):
                self.waiting.remove(entry)
                self.need_for_definition(method, index)

    def code(self) -> list[ast.stmt]:
        return only(self.script.body, {id(self.statements[index].node) for index in self.kept})
