"""Makes a script's own choices of device and arguments give way to the race's."""

from __future__ import annotations

import ast
import re
from typing import Any

RACE = "BREAKEVEN"  # the global through which the code gets its device, width and seed
FACTORIES = {"zeros", "ones", "empty", "full", "rand", "randn", "randint", "arange", "linspace", "eye", "tensor"}


def parsed(expression: str, like: ast.AST) -> ast.expr:
    node = ast.parse(expression, mode="eval").body
    for part in ast.walk(node):
        ast.copy_location(part, like)
    return node


def device(like: ast.AST) -> ast.expr:
    return parsed(f"{RACE}.device", like)


def is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and bool(re.search(r"__name__ ==|== __name__", ast.unparse(node.test)))


def names_a_device(name: str | None) -> bool:
    return (name or "").lower() in ("device", "dev")


def is_cpu(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and node.value == "cpu"


class Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.function = ""  # the one that is being visited

    def visit_Module(self, node: ast.Module) -> Any:
        node.body = [inner for part in node.body for inner in (vars(part)["body"] if is_main_guard(part) else [part])]
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> Any:
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        return [ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node) for name in node.names]

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        arguments = node.args
        for back in range(1, min(len(arguments.defaults), len(arguments.args)) + 1):
            if names_a_device(arguments.args[-back].arg) and is_cpu(arguments.defaults[-back]):
                arguments.defaults[-back] = device(node)
        outer, self.function = self.function, node.name
        self.generic_visit(node)
        self.function = outer
        return node

    def visit_Assign(self, node: ast.Assign) -> Any:
        target = node.targets[0]
        chosen = is_cpu(node.value) or not self.function or self.function == "main"
        if chosen and names_a_device(ast.unparse(target).rpartition(".")[2]):
            node.value = device(node)
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> Any:
        return device(node) if isinstance(node.value, str) and re.fullmatch(r"cuda(:\d+)?|mps", node.value) else node

    def visit_Compare(self, node: ast.Compare) -> Any:
        """Keeps the words that a device is compared with."""
        return node if any(isinstance(part, ast.Constant) for part in node.comparators) else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> Any:
        callee = ast.unparse(node.func)
        root, _, last = callee.rpartition(".")
        if callee == "torch.device":
            return device(node)
        if callee == "torch.cuda.is_available":
            return parsed("True", node)
        if callee == "torch.compile" and node.args:
            return self.visit(node.args[0])
        if last in ("parse_args", "parse_known_args"):
            node.args, node.keywords = [parsed("[]", node)], []
            return node
        if last == "add_argument":
            node.keywords = [word for word in node.keywords if word.arg != "required"]
            positional = node.args and not ast.unparse(node.args[0]).startswith("'-")
            if positional and all(word.arg != "nargs" for word in node.keywords):
                node.keywords.append(ast.keyword("nargs", parsed("'?'", node)))
            return node
        for word in node.keywords:
            if names_a_device(word.arg) and is_cpu(word.value):
                word.value = device(node)
            trained = re.fullmatch(r"True|'[A-Z]\w+'|[\w.]+_Weights\.\w+", ast.unparse(word.value))
            if word.arg in ("pretrained", "weights") and trained:
                word.value = parsed("False" if word.arg == "pretrained" else "None", node)
                vars(node)["was_pretrained"] = True
        # A script for the CPU makes an RNN's first state without saying where.
        in_step = self.function not in ("", "__init__", "main", "reset_parameters")
        if (
            in_step
            and root == "torch"
            and last in FACTORIES
            and {"device", None}.isdisjoint(w.arg for w in node.keywords)
        ):
            node.keywords.append(ast.keyword("device", device(node)))
        return self.generic_visit(node)


def rewritten(tree: ast.Module) -> ast.Module:
    Rewriter().visit(tree)
    return ast.fix_missing_locations(tree)
