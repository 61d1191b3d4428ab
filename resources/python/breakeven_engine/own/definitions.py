"""The functions and classes of a file, and of the user's files that it imports. Nothing here runs any of them."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from .syntax import IMPORTS, callee_of, calls_in, last_name_of, root_of

MOST_FILES = 200
FOLDERS_ABOVE = 3  # how far above a file the root of its project is looked for
OPTIMIZERS = re.compile(r"SGD|ASGD|(N|R|Sparse)?Adam(W|ax)?|Ada(delta|grad|factor)|RMSprop|Rprop|LBFGS|Lion|Muon")


def folders_for(path: Path) -> list[Path]:
    """Where a file's relative paths and imports may start, the likeliest first."""
    return list(path.parents)[: 1 + FOLDERS_ABOVE]


def is_model_class(node: ast.AST, known: set[str]) -> bool:
    if not isinstance(node, ast.ClassDef) or node.name.endswith("Loss"):
        return False
    bases = [ast.unparse(base) for base in node.bases]
    has_forward = any(getattr(part, "name", "") == "forward" for part in node.body)
    return any(
        base.endswith(("Module", "Sequential")) or base in known or has_forward
        for base in bases
        if "Function" not in base
    )


def imported_files(tree: ast.Module, path: Path, roots: list[Path]) -> Iterator[tuple[str, Path]]:
    """Each with the name that it gets."""
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, IMPORTS) else []:
            module, level = getattr(node, "module", None) or "", getattr(node, "level", 0)
            folders = list(path.parents)[level - 1 : level] if level else roots
            for dotted in filter(None, (f"{module}.{alias.name}".strip(".*"), module)):
                stems = [folder.joinpath(*dotted.split(".")) for folder in folders]
                files = [file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py")]
                for file in [file for file in files if file.is_file()][:1]:
                    yield alias.asname or alias.name.partition(".")[0], file


class Definitions:
    """They are found by name alone, so a call counts as a call of every function of that name."""

    def __init__(self, tree: ast.Module, path: Path | None) -> None:
        self.functions: dict[str, list[ast.FunctionDef]] = defaultdict(list)
        self.methods: dict[str, list[ast.FunctionDef]] = defaultdict(list)
        self.classes: dict[str, ast.ClassDef] = {}
        self.model_classes: set[str] = set()
        self.modules: set[str] = set()  # names that are imported from the user's files
        self.files: list[Path] = []
        self._add(tree, path, folders_for(path) if path else [])
        for node in ast.walk(tree):
            for alias in node.names if isinstance(node, ast.ImportFrom) else []:
                if alias.asname and alias.asname in self.modules:
                    self.functions[alias.asname] += self.functions[alias.name]

    def _add(self, tree: ast.Module, path: Path | None, roots: list[Path]) -> None:
        for name, file in imported_files(tree, path, roots) if path else ():
            self.modules.add(name)
            if file in self.files or len(self.files) >= MOST_FILES:
                continue
            self.files.append(file)
            try:
                self._add(ast.parse(file.read_bytes()), file, roots)
            except (OSError, SyntaxError, ValueError):
                continue  # its import will say so, if the model needs it
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name].append(node)
            elif isinstance(node, ast.ClassDef):
                self.classes[node.name] = node
                if is_model_class(node, self.model_classes):
                    self.model_classes.add(node.name)
                for method in node.body:
                    if isinstance(method, ast.FunctionDef):
                        self.methods[method.name].append(method)

    def is_method_call(self, call: ast.Call) -> bool:
        if not isinstance(call.func, ast.Attribute):
            return False
        return not (root_of(call.func) & self.modules and self.functions[call.func.attr])

    def called_by(self, call: ast.Call) -> list[ast.FunctionDef]:
        name = last_name_of(call)
        if not self.is_method_call(call):
            return self.functions[name]
        sets_the_mode = name in ("train", "eval") and not re.search("(?i)trainer|solver", callee_of(call))
        return [] if sets_the_mode and len(call.args) < 2 else self.methods[name]

    def reaches(self, node: ast.AST, wanted: Callable[[ast.Call], bool]) -> bool:
        """Whether it makes such a call, itself or through the user's functions."""
        waiting, seen = [node], set()
        while waiting:
            for call in calls_in(waiting.pop()):
                if wanted(call):
                    return True
                fresh = [function for function in self.called_by(call) if id(function) not in seen]
                seen |= {id(function) for function in fresh}
                waiting += fresh
        return False

    def trains(self, node: ast.AST) -> bool:
        return self.reaches(node, lambda call: bool(re.search(r"\.backward$|(?i:trainer)\.fit$", callee_of(call))))

    def is_optimizer(self, call: ast.Call) -> bool:
        name = last_name_of(call)
        if name in self.classes:
            return any(re.search(r"Optimizer$|optim\.", ast.unparse(base)) for base in self.classes[name].bases)
        chosen_by_name = re.search(r"getattr\((torch\.)?optim,|optim\.__dict__", callee_of(call))
        return bool(OPTIMIZERS.fullmatch(name) or re.search(r"optim\.[A-Z]\w+$", callee_of(call)) or chosen_by_name)

    def makes_optimizer(self, node: ast.AST) -> bool:
        return self.reaches(node, self.is_optimizer)
