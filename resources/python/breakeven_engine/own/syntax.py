"""Small questions about a syntax tree."""

from __future__ import annotations

import ast
import dis
import re
from collections.abc import Iterator
from types import CodeType

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
LOOPS = (ast.For, ast.While)
BLOCKS = (ast.If, ast.Try, ast.With, *LOOPS)
# Calls that fetch data, train, draw, save or wait.
NOT_FOR_A_MODEL = re.compile(
    r"\bdatasets?\.|Data(Loader|set)$|MNIST$|CIFAR10+$|ImageFolder$|(load|get)_data|download|url(open|retrieve)|"
    r"^requests\.|^input$|\.(backward|fit|save|savefig|show|system)$|^(plt|subprocess)\."
)
NUMBER_FORMAT = re.compile(r"dtype|memory_format|torch\.(b?float|double|half)")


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


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def stored_names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}


def calls_in(node: ast.AST) -> list[ast.Call]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Call)]


def callee_of(node: ast.AST | None) -> str:
    """Empty for what is no call."""
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def last_name_of(node: ast.AST | None) -> str:
    """SGD of torch.optim.SGD(…)."""
    return callee_of(node).rpartition(".")[2]


def arguments_of(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(word.value for word in call.keywords)]


def argument_of(call: ast.Call, name: str, position: int) -> ast.expr | None:
    named = [word.value for word in call.keywords if word.arg == name]
    return next(iter(named + call.args[position : position + 1]), None)


def does_more_than_build(node: ast.AST) -> bool:
    return any(NOT_FOR_A_MODEL.search(callee_of(call)) for call in calls_in(node))


def root_of(node: ast.AST) -> set[str]:
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def is_move(node: ast.AST) -> bool:
    """A call that only puts a model on a device or in a mode."""
    method = getattr(node.func, "attr", "") if isinstance(node, ast.Call) else ""
    if isinstance(node, ast.Call) and method == "to":
        return not any(NUMBER_FORMAT.search(ast.unparse(part)) for part in (*node.args, *node.keywords))
    return method in ("cuda", "cpu", "train", "eval")


def without_moves(node: ast.expr) -> ast.expr:
    """Net(3) of Net(3).to(device)."""
    while is_move(node):
        node = vars(node)["func"].value
    return node


def maker_in(node: ast.expr) -> ast.expr:
    """Net(3) of Net(3).double().to(device)."""
    conversions = ("to", "float", "double", "half", "bfloat16", "apply", "requires_grad_")
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if not is_move(node) and node.func.attr not in conversions:
            break
        node = node.func.value
    return node


def variable_of(node: ast.AST) -> str:
    """The one name that an assignment sets, or else an empty text."""
    plain = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    return str(vars(node)["targets"][0].id) if plain else ""


def headers_of(block: ast.stmt) -> list[ast.expr]:
    if isinstance(block, ast.With):
        return [item.context_expr for item in block.items]
    if isinstance(block, ast.Try):
        return [handler.type for handler in block.handlers if handler.type]
    return [block.iter] if isinstance(block, ast.For) else [vars(block)["test"]]


def bodies_of(block: ast.stmt) -> list[list[ast.stmt]]:
    own = [getattr(block, part) for part in ("body", "orelse", "finalbody") if hasattr(block, part)]
    return own + [handler.body for handler in getattr(block, "handlers", [])]


def written_at(text: str, line: int = 0) -> ast.stmt:
    """A statement of ours. Line 0 is no line of the user's."""
    node = ast.parse(text).body[0]
    for part in ast.walk(node):
        vars(part).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return node


def expression_at(text: str, line: int = 0) -> ast.expr:
    value: ast.expr = vars(written_at(f"({text})", line))["value"]
    return value


def assignment(target: ast.expr, value: ast.expr, line: int) -> ast.stmt:
    node = written_at("target = value", line)
    vars(node).update(targets=[target], value=value)
    return node
