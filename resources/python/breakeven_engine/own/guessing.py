"""Stands in for the arguments that a file does not give, or takes from data that is not loaded."""

from __future__ import annotations

import ast
import re

from ..notes import Note, coded, note
from .guard import Origin, RefusalError
from .rewriting import RACE
from .slicing import Slice
from .syntax import calls_in, expression_at, last_name_of

# What a constructor's parameter most likely wants.
GUESSES = {
    r"(num_|n_)?(classes|class|labels|outputs)|out(put)?_(size|dim|features)": "{classes}",
    r"(in_|input_|num_|n_)?channels?|in_ch": "{channels}",
    r"in(put)?_(size|dim|features)|(num_|n_)(inputs|features)": "{values}",
    r"width|(num_|n_)?hidden\w*": "width",
    r"device": f"{RACE}.device",
}
COUNTS_CLASSES = re.compile(r"(?i)len\([\w.\[\]']*(class|categor)\w*\)|([\w.]+\.)?(num|n)_?(classes|labels)")


def guess_for(parameter: str, sizes: dict[str, int]) -> str:
    return next((value for key, value in GUESSES.items() if re.fullmatch(key, parameter)), "").format(**sizes)


def parameters_of(definition: ast.AST | None) -> tuple[list[str], int]:
    """Of a function or a class, and how many of them have no default."""
    is_class = isinstance(definition, ast.ClassDef)
    if isinstance(definition, ast.ClassDef):
        definition = next((part for part in definition.body if getattr(part, "name", "") == "__init__"), None)
    if not isinstance(definition, ast.FunctionDef):
        return [], 0
    names = [each.arg for each in definition.args.args[is_class:]]
    return names, len(names) - len(definition.args.defaults)


def guessed_call(node: ast.stmt, name: str, sizes: dict[str, int], origin: Origin) -> ast.expr:
    names, needed = parameters_of(node)
    values = [guess_for(each, sizes) for each in names[:needed]]
    if not all(values):
        raise RefusalError(
            note(
                "{place}: {name} needs arguments that the file does not give. Write them in the call, as in "
                "{name}({arguments}).",
                origin.place(node.lineno),
                name,
                ", ".join(names[:needed]),
            )
        )
    return expression_at(f"{name}({', '.join(values)})")


def fill_in_sizes(cut: Slice, index: int, sizes: dict[str, int]) -> list[Note]:
    """Changes that statement. Only sizes that the race's own data gives are filled in."""
    statement, known, assumed = cut.statements[index], cut.script.definitions, []

    def filled(value: ast.expr, parameter: str) -> ast.expr:
        text = ast.unparse(value)
        guess = str(sizes["classes"]) if COUNTS_CLASSES.fullmatch(text) else guess_for(parameter, sizes)
        try:
            if guess.isdigit():
                cut.copy().need_all(value, index, statement.block_names(), value.lineno)
            return value
        except RefusalError:
            assumed.append(coded("model:assumed-size", cut.origin.place(statement.node.lineno), text, guess))
            return expression_at(guess, value.lineno)

    for call in calls_in(statement.node):
        name = last_name_of(call)
        names, _ = parameters_of(known.classes.get(name) or next(iter(known.functions[name]), None))
        call.args = [filled(value, "".join(names[at : at + 1])) for at, value in enumerate(call.args)]
        for word in call.keywords:
            word.value = filled(word.value, word.arg or "")
    return assumed
