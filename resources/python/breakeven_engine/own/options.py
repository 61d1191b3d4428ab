"""A script's options that its user must give, and for which a race has no value."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from .syntax import calls_in, expression_at


@dataclass
class Option:
    flag: str
    attribute: str
    line: int
    assumed: str  # the value that it was given, if any


def first_branch(attribute: str, tree: ast.Module) -> ast.expr | None:
    """The first value that the script compares the option with."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and getattr(node.left, "attr", "") == attribute:
            value = next(iter(getattr(node.comparators[0], "elts", node.comparators)), None)
            if isinstance(node.ops[0], (ast.Eq, ast.In)) and isinstance(value, ast.Constant):
                return value
    return None


def made_optional(call: ast.Call, tree: ast.Module) -> ast.Call:
    """Takes a call of add_argument. One that picks among a few values gets the first."""
    words = {word.arg: word.value for word in call.keywords}
    flags = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
    positional = bool(flags) and not flags[0].startswith("-")
    call.keywords = [word for word in call.keywords if word.arg != "required"]
    if positional and "nargs" not in words:
        call.keywords.append(ast.keyword("nargs", expression_at("'?'", call.lineno)))
    required = positional or getattr(words.get("required"), "value", False) is True
    if not flags or not required or "default" in words:
        return call
    flag = next((each for each in flags if each.startswith("--")), flags[0])
    attribute = getattr(words.get("dest"), "value", flag.lstrip("-").replace("-", "_"))
    value = next(iter(getattr(words.get("choices"), "elts", [])), None) or first_branch(attribute, tree)
    assumed = ast.unparse(value) if value else ""
    if assumed:
        call.keywords.append(ast.keyword("default", expression_at(assumed, call.lineno)))
    vars(call)["option"] = Option(flag, attribute, call.lineno, assumed)
    return call


def options_read_in(tree: ast.AST) -> Iterator[Option]:
    attributes = {part.attr for part in ast.walk(tree) if isinstance(part, ast.Attribute)}
    for call in calls_in(tree):
        option = getattr(call, "option", None)
        if option and option.attribute in attributes:
            yield option
