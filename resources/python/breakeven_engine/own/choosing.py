"""Works out from CALL, or from the file alone, which model is meant."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..notes import coded, note
from .building import Builder, Chosen
from .candidates import Candidates
from .definitions import Definitions
from .effects import Effects
from .guard import NoValueError, Origin, RefusalError
from .guessing import guessed_call
from .inlining import Inliner
from .rewriting import rewritten
from .source import read_tree
from .statements import Script
from .syntax import (
    DEFINITIONS,
    IMPORTS,
    arguments_of,
    assignment,
    callee_of,
    calls_in,
    expression_at,
    maker_in,
    names_read,
    variable_of,
    written_at,
)

PLAIN_PARTS = (ast.Call, ast.keyword, ast.Name, ast.Attribute, ast.Constant, ast.Tuple, ast.List, ast.Dict)
ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.expr_context)
UNNAMED = "your_model"  # the variable of a model that the file gives to none


def checked_call(text: str, callable_names: set[str] | None) -> ast.expr:
    """CALL may come from someone else's file, so it can only call what the model's own code offers."""
    try:
        call = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        raise RefusalError(
            note(
                "{call:quoted} is no call that can be used. Name one of the model's own classes, functions or "
                "variables, with plain values in brackets, as in Net(784, width, 10).",
                text,
            )
        ) from None
    callees = [part.func for part in calls_in(call)]
    plain = all(isinstance(part, PLAIN_PARTS + ARITHMETIC) for part in ast.walk(call)) and "__" not in text
    if (
        not plain
        or not isinstance(call, (ast.Name, ast.Call))
        or not all(isinstance(each, ast.Name) for each in callees)
    ):
        raise RefusalError(
            note(
                "{call:quoted} is no call that can be used. Name one of the model's own classes, functions or "
                "variables, with plain values in brackets, as in Net(784, width, 10).",
                text,
            )
        )
    if callable_names is not None and any(ast.unparse(each) not in callable_names for each in callees):
        raise RefusalError(
            note(
                "{call:quoted} is no call that can be used. Name one of the model's own classes, functions or "
                "variables, with plain values in brackets, as in Net(784, width, 10).",
                text,
            )
        )
    return call


def scripts_of(tree: ast.Module, origin: Origin) -> list[Script]:
    definitions = Definitions(tree, origin.path)
    effects = Effects(definitions)
    return [Script(body, effects) for body in Inliner(tree, definitions).scripts()]


def own_lines(scripts: list[Script], name: str) -> Iterator[tuple[Script, int, ast.Call]]:
    """Where the file itself calls the last definition of that name."""
    main = scripts[0].statements
    defined = max((index for index, each in enumerate(main) if name in each.sets), default=0)
    for script in scripts:
        for index, statement in enumerate(script.statements):
            if index <= (defined if script is scripts[0] else len(main) - 1) or statement.trains:
                continue
            if not isinstance(statement.node, DEFINITIONS):
                yield from ((script, index, call) for call in calls_in(statement.node) if callee_of(call) == name)


def gives_it_a_name(script: Script, index: int, call: ast.Call) -> bool:
    statement = script.statements[index]
    return variable_of(statement.node) in statement.sets and maker_in(vars(statement.node)["value"]) is call


@dataclass
class Chooser:
    origin: Origin
    sizes: dict[str, int]
    with_optimizer: bool

    def built(self, script: Script, node: ast.stmt, slider: bool, shown: str = "") -> Chosen:
        builder = Builder(script, script.index_of(node), self.origin, self.sizes, slider)
        return builder.chosen(shown, self.with_optimizer)

    def unnamed(self, script: Script, before: ast.stmt | None, call: ast.expr, slider: bool) -> Chosen:
        node = assignment(ast.Name(UNNAMED, ast.Store()), call, call.lineno)
        place = script.body.index(before) if before else len(script.body)
        return self.built(Script([*script.body[:place], node, *script.body[place:]], script.effects), node, slider)

    def from_variable(self, scripts: list[Script], name: str, choices: list[str]) -> Chosen:
        for script in scripts:
            for statement in script.statements:
                if name in statement.sets and variable_of(statement.node) == name:
                    return self.built(script, statement.node, False, name)
        raise RefusalError(
            note(
                "{file} defines no {name:quoted}. Its models are: {models:and}.",
                self.origin.name,
                name,
                choices or ["-"],
            )
        )

    def from_line(self, script: Script, index: int, call: ast.Call, asked: ast.Call | None) -> Chosen:
        """The file's own call, with the arguments that were asked for if there are any."""
        statement = script.statements[index]
        if not gives_it_a_name(script, index, call):
            before = [*statement.blocks, statement.node][0]
            return self.unnamed(script, before, asked or expression_at(ast.unparse(call), call.lineno), bool(asked))
        name = variable_of(statement.node)
        beside = [script.statements[each] for block in statement.blocks[:1] for each in script.members_of(block)]
        makers = {callee_of(maker_in(vars(each.node)["value"])) for each in beside if name in each.sets}
        if asked:
            call.args, call.keywords = asked.args, asked.keywords
        if asked or len(makers - {""}) > 1:
            script = script.taking_branch_to(statement.node)
        return self.built(script, statement.node, bool(asked))

    def from_definition(self, scripts: list[Script], node: ast.stmt, name: str, asked: ast.expr) -> Chosen:
        """Of several calls in the file, the first whose model has its parameters asked for."""

        def rank(line: tuple[Script, int, ast.Call]) -> tuple[bool, bool]:
            script, index, _ = line
            variable = variable_of(script.statements[index].node)
            later = [each.node for each in script.statements[index:] if isinstance(each.node, ast.Assign)]
            trained = any(f"{variable}.parameters(" in ast.unparse(each) for each in later)
            return not gives_it_a_name(*line), not trained

        given = expression_at(ast.unparse(asked)) if isinstance(asked, ast.Call) else None
        assert given is None or isinstance(given, ast.Call)
        for line in sorted(own_lines(scripts, name), key=rank):
            try:
                return self.from_line(*line, given)
            except RefusalError as error:
                if line[0] is scripts[0] or not isinstance(error, NoValueError):
                    raise  # else it stands in a function whose arguments are not known
        call = given or guessed_call(node, name, self.sizes, self.origin)
        chosen = self.unnamed(scripts[0], None, call, True)
        if not given and isinstance(call, ast.Call) and arguments_of(call):
            chosen.assumed.append(coded("model:assumed-call", chosen.call, self.origin.name))
        return chosen

    def from_file(self, tree: ast.Module, text: str) -> Chosen:
        scripts, file = scripts_of(tree, self.origin), self.origin.name
        found = Candidates(tree, scripts)
        choices, likely = found.whole + found.parts, found.whole or found.parts
        if not text and not choices:
            raise RefusalError(
                note(
                    "No model was found in {file}. It needs a subclass of nn.Module or an nn.Sequential; or name the "
                    "model after a colon.",
                    file,
                )
            )
        if not text and len(likely) > 1:
            raise RefusalError(
                note(
                    "{file} has several models: {models:and}. Choose one, as in {file}:{example}.",
                    file,
                    likely,
                    likely[0],
                ),
                choices=likely,
            )
        top = [each for each in scripts[0].statements if isinstance(each.node, DEFINITIONS + IMPORTS)]
        defined = {name: each.node for each in top for name in each.sets}
        first = (text or choices[0]).partition("(")[0].strip()
        if first.isidentifier() and first not in defined and "(" in text:
            raise RefusalError(
                note("{file} defines no {name:quoted}. Its models are: {models:and}.", file, first, choices or ["-"])
            )
        called = {callee_of(call) for call in calls_in(tree)}
        offered = {name for name, node in defined.items() if isinstance(node, DEFINITIONS)}
        offered |= {name for name in defined if name[0].isupper() and name in called}
        asked = checked_call(text or choices[0], offered)
        if first in offered:
            chosen = self.from_definition(scripts, defined[first], first, asked)
        else:
            chosen = self.from_variable(scripts, first, choices)
        chosen.choices = choices
        return chosen

    def from_module(self, module: str, text: str) -> Chosen:
        call = checked_call(text, None)
        imports = [written_at(f"from {module} import {name}") for name in sorted(names_read(call) - {"width"})]
        tree = rewritten(ast.Module([*imports, written_at(f"{UNNAMED} = {ast.unparse(call)}")], []))
        script = Script(tree.body, Effects(Definitions(tree, None)))
        return self.built(script, tree.body[-1], True)


def origin_of(model: dict[str, Any]) -> Origin:
    return Origin(model["name"], Path(model["local"]["source"]) if model["digest"] else None)


def choose(model: dict[str, Any], sizes: dict[str, int], origin: Origin, with_optimizer: bool = True) -> Chosen:
    local, chooser = model["local"], Chooser(origin, sizes, with_optimizer)
    if origin.path is None:
        return chooser.from_module(local["source"], local["call"])
    return chooser.from_file(
        rewritten(read_tree(origin, origin.path, model["digest"], local["encoding"])), local["call"]
    )
