"""Works out which objects a statement changes in place, also through other names and through functions."""

from __future__ import annotations

import ast
import re

from .definitions import Definitions
from .syntax import (
    BLOCKS,
    DEFINITIONS,
    arguments_of,
    bodies_of,
    callee_of,
    is_move,
    last_name_of,
    root_of,
    stored_names,
)

# Methods that change their object, whatever becomes of their result.
CHANGING_METHODS = re.compile(
    r"add(_\w+)?|append|apply|extend|insert|pop|remove|set_?defaults?|update|double|half|bfloat16|fit_transform|"
    r"register_\w+|[a-z]\w*[a-z]_"
)
# Methods that are called for an effect which makes no other model: they show, store, or set values or a mode.
IDLE_METHODS = re.compile(
    r"(save|dump|write|to_|plot|show|print|log|summary|describe|load_state_dict|share_memory|named_|state_dict)\w*|"
    r"parameters|children|modules|forward|zero_grad|close|flush|info|debug|warning|head|tail|size|keys"
)
# Functions of libraries that change their first argument.
CHANGING_FUNCTIONS = re.compile(r"^(set|del)attr$|(init|prune|parametrize)\.\w+$|(weight|spectral)_norm$|\.freeze\w*$")
VIEW_METHODS = re.compile(r"(named_)?(parameters|children|modules)|get_(submodule|parameter)|values|items|to|cuda")
VIEW_FUNCTIONS = {
    "list",
    "tuple",
    "enumerate",
    "zip",
    "reversed",
    "sorted",
    "filter",
    "iter",
    "next",
    "chain",
    "islice",
}
Aliases = dict[str, set[str]]


def viewed_by(node: ast.AST) -> set[str]:
    """The names whose parts it stands for: `model` of list(model.parameters())[:-2]."""
    parts: list[ast.expr] = []
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred)):
        parts = [node.value]
    elif isinstance(node, (ast.List, ast.Tuple)):
        parts = node.elts
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        parts = [side for side in (node.left, node.right) if isinstance(side, (ast.Call, ast.List, ast.BinOp))]
    elif isinstance(node, (ast.ListComp, ast.GeneratorExp)):
        parts = [each.iter for each in node.generators]
    elif isinstance(node, ast.Call) and last_name_of(node) in {*VIEW_FUNCTIONS, "getattr", "dict"}:
        parts = node.args
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and VIEW_METHODS.fullmatch(node.func.attr):
        parts = [node.func.value]
    return {name for part in parts for name in viewed_by(part)}


def with_aliases(names: set[str], aliases: Aliases) -> set[str]:
    return names.union(*(aliases.get(name, set()) for name in names))


def note_aliases(node: ast.AST, aliases: Aliases) -> None:
    if isinstance(node, (ast.For, ast.comprehension)):
        targets, value = [node.target], node.iter
    elif isinstance(node, ast.Assign):
        targets, value = node.targets, node.value
    else:
        return
    viewed = with_aliases(viewed_by(value), aliases)
    aliases.update({name: viewed for target in targets for name in stored_names(target)})


class Effects:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self._of_function: dict[int, set[str]] = {}

    def of_statement(self, node: ast.stmt, aliases: Aliases) -> set[str]:
        """`aliases` has, for each name so far, the names that it is a part of."""
        if isinstance(node, DEFINITIONS):
            return set()
        changed: set[str] = set()
        inner = dict(aliases)
        for part in ast.walk(node):
            if isinstance(part, ast.comprehension):
                note_aliases(part, inner)
            elif isinstance(part, (ast.Attribute, ast.Subscript)) and not isinstance(part.ctx, ast.Load):
                changed |= viewed_by(part) or root_of(part)
            elif isinstance(part, ast.Call):
                changed |= self._of_call(part, isinstance(node, ast.Expr) and node.value is part)
        counted = stored_names(node.target) if isinstance(node, ast.AugAssign) else set()
        return with_aliases(changed, inner) | counted

    def _of_call(self, call: ast.Call, for_its_effect: bool) -> set[str]:
        name, is_method = last_name_of(call), self.definitions.is_method_call(call)
        receiver = [vars(call.func)["value"]] if is_method else []
        functions = self.definitions.called_by(call)
        changed = {each for function in functions for each in self._through(function, call, receiver)}
        if CHANGING_FUNCTIONS.search(callee_of(call)) and not functions:
            changed |= {each for first in arguments_of(call)[:1] for each in viewed_by(first)}
        if is_method and not is_move(call):
            unknown = for_its_effect and not functions and not IDLE_METHODS.fullmatch(name)
            if unknown or CHANGING_METHODS.fullmatch(name):
                changed |= viewed_by(receiver[0])
        return changed

    def _through(self, function: ast.FunctionDef, call: ast.Call, receiver: list[ast.expr]) -> set[str]:
        parameters = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
        given = dict(zip(parameters, [*receiver, *call.args]))
        given.update({word.arg: word.value for word in call.keywords if word.arg})
        if function.args.vararg:
            given[function.args.vararg.arg] = ast.Tuple(call.args, ast.Load())
        changed: set[str] = set()
        for name in self._changed_in(function):
            changed |= viewed_by(given[name]) if name in given else {name} - set(parameters)
        return changed

    def _changed_in(self, function: ast.FunctionDef) -> set[str]:
        """Its parameters and the globals."""
        if id(function) not in self._of_function:
            self._of_function[id(function)] = set()  # for one that calls itself
            declared = {name for part in ast.walk(function) if isinstance(part, ast.Global) for name in part.names}
            parameters = {part.arg for part in ast.walk(function.args) if isinstance(part, ast.arg)}
            changed = self._changed_among(function.body, {}) - (stored_names(function) - parameters - declared)
            self._of_function[id(function)] = changed | (declared & stored_names(function))
        return self._of_function[id(function)]

    def _changed_among(self, body: list[ast.stmt], aliases: Aliases) -> set[str]:
        changed: set[str] = set()
        for node in body:
            if not isinstance(node, BLOCKS):
                changed |= self.of_statement(node, aliases)
            note_aliases(node, aliases)
            for inner in bodies_of(node) if isinstance(node, BLOCKS) else []:
                changed |= self._changed_among(inner, aliases)
        return changed
