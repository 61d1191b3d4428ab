"""A script as a row of simple statements, each with the names that it sets, changes and reads."""

from __future__ import annotations

import ast
import copy
import dis
import re
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
BLOCKS = (ast.If, ast.Try, ast.With, ast.For)
BUILDERS = {"add", "add_argument", "add_module", "append", "apply", "extend", "insert", "set_defaults", "update"}
# Calls that fetch data, train, draw, save or wait.
NOT_FOR_A_MODEL = re.compile(
    r"\bdatasets?\.|Data(Loader|set)$|MNIST$|CIFAR10+$|ImageFolder$|(load|get)_data|download|url(open|retrieve)|"
    r"^requests\.|^input$|\.(backward|fit|save|savefig|show|system)$|^(plt|subprocess)\."
)


def names_read(node: ast.AST) -> set[str]:
    """The globals that it reads, also inside its functions, as the compiler sees them. Annotations do not count."""

    def walk(code: CodeType) -> Iterator[str]:
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"):
                yield step.argval
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from walk(constant)

    statement = node if isinstance(node, ast.stmt) else ast.Expr(ast.Tuple([node], ast.Load()))  # type: ignore[list-item]
    module = ast.fix_missing_locations(ast.Module([statement], []))
    return {name for name in walk(compile(module, "", "exec")) if not name.startswith("__")}


def calls_in(node: ast.AST) -> list[ast.Call]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Call)]


def does_more_than_build(node: ast.AST) -> bool:
    return any(NOT_FOR_A_MODEL.search(ast.unparse(call.func)) for call in calls_in(node))


def stored_names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}


def root_of(node: ast.AST) -> set[str]:
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def headers_of(block: ast.stmt) -> list[ast.expr]:
    if isinstance(block, ast.With):
        return [item.context_expr for item in block.items]
    if isinstance(block, ast.Try):
        return [handler.type for handler in block.handlers if handler.type]
    return [block.iter] if isinstance(block, ast.For) else [vars(block)["test"]]


def bodies_of(block: ast.stmt) -> list[list[ast.stmt]]:
    own = [getattr(block, part) for part in ("body", "orelse", "finalbody") if hasattr(block, part)]
    return own + [handler.body for handler in getattr(block, "handlers", [])]


@dataclass
class Statement:
    node: ast.stmt
    blocks: tuple[ast.stmt, ...]  # that it stands in
    sets: set[str]
    changes: set[str]

    def block_names(self) -> set[str]:
        targets = [block.target for block in self.blocks if isinstance(block, ast.For)]
        items = [item for block in self.blocks if isinstance(block, ast.With) for item in block.items]
        return {name for node in [*targets, *items] for name in stored_names(node)}


def described(node: ast.stmt, blocks: tuple[ast.stmt, ...]) -> Statement:
    statement = Statement(node, blocks, set(), set())
    if isinstance(node, IMPORTS):
        statement.sets = {node.names[0].asname or node.names[0].name.partition(".")[0]}
    elif isinstance(node, DEFINITIONS):
        statement.sets = {node.name}
    elif isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)) and node.value:
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if isinstance(node, ast.AugAssign) or isinstance(target, (ast.Attribute, ast.Subscript)):
                statement.changes |= root_of(target)
            else:
                statement.sets |= stored_names(target)
    elif isinstance(node, ast.Expr) and getattr(getattr(node.value, "func", None), "attr", "") in BUILDERS:
        statement.changes = root_of(node.value)
    for block in blocks:  # as in: for p in model.parameters(): p.requires_grad = False
        if isinstance(block, ast.For) and statement.changes & stored_names(block.target):
            statement.changes |= root_of(block.iter)
    return statement


def statements_of(body: list[ast.stmt], blocks: tuple[ast.stmt, ...] = ()) -> list[Statement]:
    """Without the loops that train or draw."""
    found = []
    for node in body:
        if not isinstance(node, BLOCKS):
            found.append(described(node, blocks))
        elif not (isinstance(node, ast.For) and does_more_than_build(node)):
            found += [statement for inner in bodies_of(node) for statement in statements_of(inner, (*blocks, node))]
    return found


def only(body: list[ast.stmt], kept: set[int]) -> list[ast.stmt]:
    """The statements with those ids, inside their blocks."""
    left: list[ast.stmt] = []
    for node in body:
        if isinstance(node, BLOCKS) and any(id(part) in kept for part in ast.walk(node)):
            block = copy.copy(node)
            if isinstance(block, ast.Try):
                block.handlers = [copy.copy(handler) for handler in block.handlers]
            for owner in (block, *getattr(block, "handlers", [])):
                for part in ("body", "orelse", "finalbody"):
                    if getattr(owner, part, None):
                        setattr(owner, part, only(getattr(owner, part), kept) or [ast.copy_location(ast.Pass(), node)])
            left.append(block)
        elif id(node) in kept:
            left.append(node)
    return left
