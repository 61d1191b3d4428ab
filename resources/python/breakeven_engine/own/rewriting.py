"""Makes a script's own choices of device and arguments give way to the race's."""

from __future__ import annotations

import ast
import re
from typing import Any

from .options import made_optional
from .syntax import calls_in, last_name_of

RACE = "BREAKEVEN"  # the global through which the code gets its device, width and seed
FACTORIES = {"zeros", "ones", "empty", "full", "rand", "randn", "randint", "arange", "linspace", "eye", "tensor"}
WRAPPERS = {"DataParallel", "DistributedDataParallel", "DDP", "FullyShardedDataParallel", "FSDP"}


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
    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.function = ""  # the one that is being visited
        self.unwraps = any(last_name_of(call) in WRAPPERS for call in calls_in(tree))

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

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        """Outside a class, where it may declare a field, it is a plain assignment."""
        if node.value is None or getattr(node, "in_class", False):
            return self.generic_visit(node)
        return self.visit_Assign(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        for part in node.body:
            vars(part)["in_class"] = True
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        of_a_wrapper = self.unwraps and node.attr == "module" and ast.unparse(node.value) != "self"
        return self.visit(node.value) if of_a_wrapper and isinstance(node.ctx, ast.Load) else self.generic_visit(node)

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
        if root == "torch.cuda" and last.endswith("Tensor"):
            node.func = parsed(f"torch.{last}", node)
            move = ast.Attribute(self.generic_visit(node), "to", ast.Load())  # type: ignore[arg-type]
            return ast.copy_location(ast.Call(move, [device(node)], []), node)
        if callee == "torch.cuda.is_available":
            return parsed("True", node)
        if (callee == "torch.compile" or last in WRAPPERS) and node.args:
            return self.visit(node.args[0])
        if last in ("parse_args", "parse_known_args"):
            node.args, node.keywords = [parsed("[]", node)], []
            return node
        if last == "add_argument":
            return made_optional(node, self.tree)
        if re.search(r"models\.\w+$", callee) and node.args and ast.unparse(node.args[0]) == "True":
            node.keywords.append(ast.keyword("pretrained", node.args.pop()))
        for word in node.keywords:
            if names_a_device(word.arg) and is_cpu(word.value):
                word.value = device(node)
            trained = re.fullmatch(r"True|'[A-Z]\w+'|[\w.]+_Weights\.\w+", ast.unparse(word.value))
            maybe = word.arg == "pretrained" and not isinstance(word.value, ast.Constant) and "models." in callee
            if word.arg in ("pretrained", "weights") and (trained or maybe):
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
    Rewriter(tree).visit(tree)
    return ast.fix_missing_locations(tree)
