"""Writes out the functions that set up and run a training, so that a script reads from top to bottom."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator

from .definitions import Definitions
from .syntax import (
    BLOCKS,
    DEFINITIONS,
    assignment,
    bodies_of,
    callee_of,
    expression_at,
    last_name_of,
    names_in,
    stored_names,
    written_at,
)


def given_to(function: ast.FunctionDef, call: ast.Call | None) -> dict[str, str]:
    """The value of each of its parameters, as text."""
    signature = function.args
    names = [each.arg for each in (*signature.posonlyargs, *signature.args)]
    values = dict(zip(reversed(names), reversed(signature.defaults)))
    values.update({each.arg: value for each, value in zip(signature.kwonlyargs, signature.kw_defaults) if value})
    if call:
        values.update(zip(names, (each for each in call.args if not isinstance(each, ast.Starred))))
        values.update({word.arg: word.value for word in call.keywords if word.arg})
    return {name: ast.unparse(value) for name, value in values.items()}


def locals_of(function: ast.FunctionDef) -> set[str]:
    declared = {name for part in ast.walk(function) if isinstance(part, ast.Global) for name in part.names}
    parameters = {part.arg for part in ast.walk(function.args) if isinstance(part, ast.arg)}
    return (stored_names(function) | parameters) - declared


def names_of_results(function: ast.FunctionDef, statement: ast.stmt | None) -> dict[str, str]:
    """The variables that it ends by returning, each with the name that the caller gives it."""
    last = function.body[-1]
    if not isinstance(statement, ast.Assign) or not isinstance(last, ast.Return) or not last.value:
        return {}
    inner, outer = (getattr(side, "elts", [side]) for side in (last.value, statement.targets[0]))
    pairs = [(getattr(a, "id", ""), getattr(b, "id", "")) for a, b in zip(inner, outer) if len(inner) == len(outer)]
    return {a: b for a, b in pairs if a in locals_of(function) and b and (a == b or b not in names_in(function))}


def rename(body: list[ast.stmt], names: dict[str, str]) -> None:
    for part in (part for node in body for part in ast.walk(node)):
        if isinstance(part, ast.Name):
            part.id = names.get(part.id, part.id)
        elif isinstance(part, ast.arg):
            part.arg = names.get(part.arg, part.arg)


def handed_back(target: ast.expr, value: ast.expr, line: int) -> list[ast.stmt]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
        return [each for pair in zip(target.elts, value.elts) for each in handed_back(*pair, line)]
    return [] if ast.unparse(target) == ast.unparse(value) else [assignment(copy.deepcopy(target), value, line)]


def with_result_in(target: ast.expr, body: list[ast.stmt]) -> list[ast.stmt]:
    """Each `return` as an assignment. What follows an early one goes into its `else`."""
    for index, node in enumerate(body):
        if isinstance(node, ast.Return) and node.value:
            return body[:index] + handed_back(target, node.value, node.lineno)
        if isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return) and node.body[-1].value:
            node.body = with_result_in(target, node.body) or [written_at("pass", node.lineno)]
            node.orelse = with_result_in(target, node.orelse + body[index + 1 :])
            return body[: index + 1]
    return body


class Inliner:
    def __init__(self, tree: ast.Module, definitions: Definitions) -> None:
        self.tree, self.definitions = tree, definitions
        self.functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
        self.globals = {name for node in tree.body if not isinstance(node, DEFINITIONS) for name in stored_names(node)}
        self.written_out: set[str] = set()

    def drives(self, function: ast.FunctionDef) -> bool:
        known = self.definitions
        loads = known.reaches(function, lambda call: last_name_of(call) == "DataLoader")
        return function.name == "main" or loads or known.trains(function) or known.makes_optimizer(function)

    def body_of(self, function: ast.FunctionDef, statement: ast.stmt | None, stack: set[str]) -> list[ast.stmt]:
        """Its variables keep their names, unless they would hide a global or a caller's."""
        given = given_to(function, getattr(statement, "value", None))
        outer = self.globals.union(*(locals_of(self.functions[name]) for name in stack))
        hiding = {name for name in locals_of(function) & outer if given.get(name) != name}
        names = {name: f"{name}_in_{function.name}" for name in hiding}
        names.update(names_of_results(function, statement))
        body = copy.deepcopy(function.body)
        rename(body, names)
        if isinstance(statement, ast.Assign):
            body = with_result_in(statement.targets[0], body)
        self.written_out.add(function.name)
        line = (statement or function).lineno
        values = {names.get(name, name): text for name, text in given.items()}
        bindings = [written_at(f"{name} = {text}", line) for name, text in values.items() if text != name]
        return bindings + self.flat(body, stack | {function.name})

    def flat(self, body: list[ast.stmt], stack: set[str]) -> list[ast.stmt]:
        found: list[ast.stmt] = []
        for node in body:
            name = callee_of(node.value) if isinstance(node, (ast.Expr, ast.Assign, ast.Return)) else ""
            if name in self.functions and name not in stack and self.drives(self.functions[name]):
                found += self.body_of(self.functions[name], node, stack)
            elif isinstance(node, ast.For) and self.trains_anew(node):
                first = expression_at(f"next(iter({ast.unparse(node.iter)}))", node.lineno)
                found += [assignment(node.target, first, node.lineno), *self.flat(node.body, stack)]
            else:
                for inner in bodies_of(node) if isinstance(node, BLOCKS) else []:
                    inner[:] = self.flat(inner, stack)
                found.append(node)
        return found

    def trains_anew(self, loop: ast.For) -> bool:
        """As a loop over folds or seeds does, whose first pass stands for all."""
        return self.definitions.trains(loop) and self.definitions.makes_optimizer(loop)

    def scripts(self) -> Iterator[list[ast.stmt]]:
        """The file as it runs, and then each function that was not written out, as if it went on from there."""
        main = self.flat(copy.deepcopy(self.tree.body), set())
        yield main
        for function in sorted(self.functions.values(), key=lambda each: not self.drives(each)):
            if function.name not in self.written_out:
                yield [*main, *self.body_of(function, None, set())]
