"""Finds the models that a file offers."""

from __future__ import annotations

import ast
import re

from .definitions import is_model_class
from .statements import Script
from .syntax import arguments_of, callee_of, calls_in, last_name_of, maker_in, names_in, names_read, variable_of

OF_A_LIBRARY = re.compile(r"(^|\.)(Sequential$|models\.(\w+\.)?\w+$)")


class Candidates:
    """`whole` has the models, and `parts` the rest, which those are made of."""

    def __init__(self, tree: ast.Module, scripts: list[Script]) -> None:
        self.found: dict[str, ast.AST] = {}
        self.definitions = scripts[0].definitions
        for statement in scripts[0].statements:
            self._consider(statement.node, scripts[0])
        for script in scripts[1:]:
            for statement in script.statements if not self.found else []:
                self._consider(statement.node, script)
        parts = {part for name, node in self.found.items() for part in self._read_by(node) - {name}}
        for call in calls_in(tree):  # as the block in ResNet(Block, [2, 2, 2])
            if callee_of(call) in self.found:
                parts |= {name for each in arguments_of(call) for name in names_in(each)}
        for statement in scripts[0].statements:  # as the head in model.head = Head()
            if statement.changes and isinstance(statement.node, ast.Assign) and not statement.trains:
                parts |= names_in(statement.node.value) - statement.changes
        self.whole = [name for name in self.found if name not in parts]
        self.parts = [name for name in self.found if name in parts]

    @staticmethod
    def _read_by(node: ast.AST) -> set[str]:
        return names_read(node) if isinstance(node, ast.stmt) else set()

    def _makes_a_model(self, value: ast.expr, ours: bool) -> bool:
        call = maker_in(value)
        if callee_of(call) in self.found:
            return ours
        return bool(OF_A_LIBRARY.search(callee_of(call))) or last_name_of(call) in self.definitions.model_classes

    def _is_factory(self, function: ast.FunctionDef) -> bool:
        if self.definitions.trains(function) or self.definitions.makes_optimizer(function):
            return False
        assigned = [part for part in ast.walk(function) if isinstance(part, ast.Assign)]
        made = {ast.unparse(part.targets[0]) for part in assigned if self._makes_a_model(part.value, True)}
        returned = [part.value for part in ast.walk(function) if isinstance(part, ast.Return) and part.value]
        return any(self._makes_a_model(value, True) or ast.unparse(maker_in(value)) in made for value in returned)

    def _is_trained(self, name: str, value: ast.expr, script: Script) -> bool:
        call = maker_in(value)
        if not isinstance(call, ast.Call) or callee_of(call) in self.found or "parameters" in ast.unparse(call):
            return False
        asks = re.compile(rf"(?<![\w.]){name}(\.\w+)*\.(named_)?parameters\(")
        plain = (each.node for each in script.statements if isinstance(each.node, (ast.Assign, ast.Expr)))
        return any(asks.search(ast.unparse(node)) for node in plain)

    def _consider(self, node: ast.stmt, script: Script) -> None:
        if is_model_class(node, set(self.found)) or (isinstance(node, ast.FunctionDef) and self._is_factory(node)):
            self.found[vars(node)["name"]] = node
        name = variable_of(node)
        if isinstance(node, ast.Assign) and name and name not in self.found and name not in names_in(node.value):
            earlier = [each.node for each in script.statements if name in each.sets][0:1]
            of_ours = any(
                callee_of(maker_in(each.value)) in self.found for each in earlier if isinstance(each, ast.Assign)
            )
            if not of_ours and (self._makes_a_model(node.value, False) or self._is_trained(name, node.value, script)):
                self.found[name] = node
