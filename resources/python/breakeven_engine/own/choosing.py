"""Works out from CALL, or from the file alone, which model is meant, and gives the code that builds it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .guard import Origin, RefusalError
from .rewriting import RACE, rewritten
from .slicing import Slice
from .source import read_tree
from .statements import DEFINITIONS, IMPORTS, calls_in, names_read, statements_of

# What a constructor's parameter most likely wants, where the file does not say.
GUESSES = {
    r"(num_|n_)?(classes|class|labels|outputs)|out(put)?_(size|dim|features)": "{classes}",
    r"(in_|input_|num_|n_)?channels?|in_ch": "{channels}",
    r"in(put)?_(size|dim|features)|(num_|n_)(inputs|features)": "{values}",
    r"width|(num_|n_)?hidden\w*": "width",
    r"device": f"{RACE}.device",
}
PLAIN_PARTS = (ast.Call, ast.keyword, ast.Name, ast.Attribute, ast.Constant, ast.Tuple, ast.List, ast.Dict)
ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.expr_context)


@dataclass
class Chosen:
    tree: ast.Module  # sets RACE.model, and perhaps RACE.loss
    call: str
    choices: list[str]
    takes_width: bool = False
    pretrained: bool = False  # the file asks for trained weights, which are not fetched


def is_model_class(node: ast.stmt, known: dict[str, ast.AST]) -> bool:
    if not isinstance(node, ast.ClassDef) or node.name.endswith("Loss"):
        return False
    bases = [ast.unparse(base) for base in node.bases]
    has_forward = any(getattr(part, "name", "") == "forward" for part in node.body)
    return any(
        base.endswith(("Module", "Sequential")) or base in known or has_forward
        for base in bases
        if "Function" not in base
    )


def without_moves(node: ast.expr) -> ast.expr:
    """Net(3) of Net(3).to(device)."""
    while isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("to", "cuda", "cpu", "float", "train"):
        node = vars(node.func)["value"]
    return node


def scopes(tree: ast.Module) -> Iterator[list[ast.stmt]]:
    """The file's top level, and then each function as if it went on from there."""
    yield tree.body
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            named = zip(reversed(node.args.args), reversed(node.args.defaults))
            defaults = [ast.parse(f"{argument.arg} = {ast.unparse(value)}").body[0] for argument, value in named]
            yield [*tree.body, *(ast.increment_lineno(line, node.lineno - 1) for line in defaults), *node.body]


def candidates(tree: ast.Module) -> tuple[list[str], list[str]]:
    """The whole models, and the rest, which are parts of those."""
    found: dict[str, ast.AST] = {}
    text = ast.unparse(tree)

    def makes_a_model(value: ast.expr | None, ours: bool) -> bool:
        call = without_moves(value) if value else None
        callee = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
        return ours if callee in found else bool(re.search(r"(^|\.)(Sequential$|models\.\w+$)", callee))

    for statement in statements_of(tree.body):
        node = statement.node
        if is_model_class(node, found):
            found[vars(node)["name"]] = node
        elif isinstance(node, ast.FunctionDef) and ".backward(" not in ast.unparse(node):
            made = {
                ast.unparse(part.targets[0])
                for part in node.body
                if isinstance(part, ast.Assign) and makes_a_model(part.value, True)
            }
            returned = [part.value for part in ast.walk(node) if isinstance(part, ast.Return) and part.value]
            if any(makes_a_model(value, True) or ast.unparse(without_moves(value)) in made for value in returned):
                found[node.name] = node
        elif isinstance(node, ast.Assign) and len(statement.sets) == 1:
            (name,) = statement.sets
            call = without_moves(node.value)
            trained = (
                isinstance(call, ast.Call) and f"({name}.parameters()" in text and ast.unparse(call.func) not in found
            )
            if name not in found and name not in names_read(node) and (trained or makes_a_model(node.value, False)):
                found[name] = node
    parts = {part for name, node in found.items() for part in names_read(node) - {name}}
    for call in calls_in(tree):  # as the block in ResNet(Block, [2, 2, 2])
        if ast.unparse(call.func) in found:
            arguments = [*call.args, *(word.value for word in call.keywords)]
            parts |= {part.id for each in arguments for part in ast.walk(each) if isinstance(part, ast.Name)}
    return [name for name in found if name not in parts], [name for name in found if name in parts]


def checked_call(text: str, callable_names: set[str] | None) -> ast.expr:
    """CALL may come from someone else's file, so it can only call what the model's own code offers."""
    try:
        call = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        raise RefusalError("model:bad-call", text) from None
    callees = [part.func for part in calls_in(call)]
    plain = all(isinstance(part, PLAIN_PARTS + ARITHMETIC) for part in ast.walk(call)) and "__" not in text
    if (
        not plain
        or not isinstance(call, (ast.Name, ast.Call))
        or not all(isinstance(each, ast.Name) for each in callees)
    ):
        raise RefusalError("model:bad-call", text)
    if callable_names is not None and any(ast.unparse(each) not in callable_names for each in callees):
        raise RefusalError("model:bad-call", text)
    return call


def guessed_call(node: ast.stmt, name: str, sizes: dict[str, int], origin: Origin) -> ast.expr:
    methods = [part for part in getattr(node, "body", []) if getattr(part, "name", "") == "__init__"]
    function = methods[0] if methods and isinstance(node, ast.ClassDef) else node
    wanted = []
    if isinstance(function, ast.FunctionDef):
        wanted = function.args.args[function is not node : len(function.args.args) - len(function.args.defaults)]
    values = [next((value for key, value in GUESSES.items() if re.fullmatch(key, each.arg)), "") for each in wanted]
    if not all(values):
        raise RefusalError(
            "model:needs-arguments", origin.place(node.lineno), name, ", ".join(each.arg for each in wanted)
        )
    return ast.parse(f"{name}({', '.join(values).format(**sizes)})", mode="eval").body


def assembled(cut: Slice, call: ast.expr, slider: bool, choices: list[str]) -> Chosen:
    """The generator is seeded after the imports and again before a call, whatever those have drawn."""
    shown = ast.unparse(call).replace(f"{RACE}.", "")
    slider = slider and "width" in names_read(call)
    line = getattr(call, "lineno", 0)
    if isinstance(call, ast.Call):
        cut.need_all(call, cut.horizon, {"width"} if slider else set(), line)
    losses = [
        index
        for index, each in enumerate(cut.statements)
        if isinstance(each.node, ast.FunctionDef) and each.node.name == "loss" and len(each.node.args.args) == 3
    ]
    for index in losses[-1:]:
        cut.keep(index)
    body = cut.code()

    def ours(text: str, number: int = 0) -> ast.stmt:
        node = ast.parse(text).body[0]
        for part in ast.walk(node):
            vars(part).update(lineno=number, end_lineno=number, col_offset=0, end_col_offset=0)
        return node

    imports = [index + 1 for index, node in enumerate(body) if isinstance(node, IMPORTS)]
    body.insert(max(imports, default=0), ours(f"{RACE}.seed()"))
    if isinstance(call, ast.Call):
        body.append(ours(f"{RACE}.seed()"))
    value = f"(lambda width: {ast.unparse(call)})({RACE}.width)" if slider else ast.unparse(call)
    body += [ours(f"{RACE}.model = {value}", line)] + [ours(f"{RACE}.loss = loss") for _ in losses[-1:]]
    pretrained = any(hasattr(part, "was_pretrained") for node in (*body, call) for part in ast.walk(node))
    return Chosen(ast.fix_missing_locations(ast.Module(body, [])), shown, choices, slider, pretrained)


def own_lines(tree: ast.Module, name: str) -> Iterator[tuple[list[ast.stmt], int, ast.Call]]:
    """Where the file itself calls the last definition of that name."""
    top = statements_of(tree.body)
    defined = max((index for index, each in enumerate(top) if name in each.sets), default=0)
    for body in scopes(tree):
        for index, statement in enumerate(statements_of(body)):
            if index > (defined if body is tree.body else len(top) - 1) and not isinstance(statement.node, DEFINITIONS):
                yield from ((body, index, call) for call in calls_in(statement.node) if ast.unparse(call.func) == name)


def from_variable(tree: ast.Module, name: str, origin: Origin, choices: list[str]) -> Chosen:
    """Its first value and what is added to that: later ones are copies, wrappers or loaded weights."""
    for body in scopes(tree):
        statements = statements_of(body)
        setters = [index for index, each in enumerate(statements) if name in each.sets]
        if setters:
            anew = [index for index in setters[1:] if name not in names_read(statements[index].node)]
            branches = [
                index for index in anew if statements[index].blocks[:1] == statements[setters[0]].blocks[:1] != ()
            ]
            cut = Slice(body, setters[0], origin)
            end = min(set(anew) - set(branches), default=len(statements))
            for index in range(setters[0], end):
                if index in (setters[0], *branches) or name in statements[index].changes:
                    cut.keep(index)
            return assembled(cut, ast.Name(name, ast.Load()), False, choices)
    raise RefusalError("model:no-such-name", origin.name, name, choices or ["-"])


def from_file(tree: ast.Module, text: str, sizes: dict[str, int], origin: Origin) -> Chosen:
    whole, parts = candidates(tree)
    choices = whole + parts
    if not text and not choices:
        raise RefusalError("model:none-found", origin.name)
    if not text and len(whole or parts) > 1:
        raise RefusalError("model:choose", origin.name, whole or parts, (whole or parts)[0])
    top = statements_of(tree.body)
    defined = {name: each.node for each in top if isinstance(each.node, DEFINITIONS + IMPORTS) for name in each.sets}
    first = (text or choices[0]).partition("(")[0].strip()
    if first.isidentifier() and first not in defined and "(" in text:
        raise RefusalError("model:no-such-name", origin.name, first, choices or ["-"])
    built = {ast.unparse(call.func) for call in calls_in(tree)}
    offered = {
        name for name, node in defined.items() if isinstance(node, DEFINITIONS) or (name[0].isupper() and name in built)
    }
    asked = checked_call(text or choices[0], offered)
    if first not in offered:
        return from_variable(tree, first, origin, choices)
    lines = list(own_lines(tree, first))
    for body, index, call in lines if isinstance(asked, ast.Name) else []:
        try:
            return assembled(Slice(body, index, origin), call, False, choices)
        except RefusalError:
            continue  # its sizes come from the data, say
    body, index = lines[0][:2] if lines else (tree.body, len(top))
    wanted = asked if isinstance(asked, ast.Call) else guessed_call(defined[first], first, sizes, origin)
    wanted.lineno = 0
    return assembled(Slice(body, index, origin), wanted, True, choices)


def from_module(module: str, text: str, origin: Origin) -> Chosen:
    call = checked_call(text, None)
    names = names_read(call) - {"width"}
    tree = rewritten(ast.parse("".join(f"from {module} import {name}\n" for name in sorted(names)) + ast.unparse(call)))
    for part in ast.walk(tree):
        vars(part).update(lineno=0, end_lineno=0, col_offset=0, end_col_offset=0)
    return assembled(Slice(tree.body[:-1], len(names), origin), vars(tree.body[-1])["value"], True, [])


def origin_of(model: dict[str, Any]) -> Origin:
    return Origin(model["name"], Path(model["local"]["source"]) if model["digest"] else None)


def choose(model: dict[str, Any], sizes: dict[str, int], origin: Origin) -> Chosen:
    local = model["local"]
    if origin.path is None:
        return from_module(local["source"], local["call"], origin)
    tree = rewritten(read_tree(origin, origin.path, model["digest"], local["encoding"]))
    return from_file(tree, local["call"], sizes, origin)
