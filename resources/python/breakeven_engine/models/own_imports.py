from __future__ import annotations

import ast
import builtins
import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn


def is_users_file(file: str) -> bool:
    """As against Python's own, an installed package's or Breakeven's."""
    path = Path(file)
    in_a_library = {"site-packages", "dist-packages", "breakeven_engine"} & set(path.parts)
    of_ours = (path.parent / "breakeven_engine").is_dir() or path.name.startswith("_remote_module")
    return path.is_absolute() and not in_a_library and not of_ours and Path(os.__file__).parent not in path.parents


class Absent:
    """Stands for a module that is not installed, or for a part of one, and fails once the model uses it."""

    def __init__(self, error: ImportError) -> None:
        self._error = error

    def _fail(self, *_: Any, **__: Any) -> NoReturn:
        raise self._error

    def _passed_on(self, *_: Any, **__: Any) -> Absent:
        """A file may set up a module, as with a style for its plots, while it is imported."""
        caller = sys._getframe(1)
        if caller.f_code.co_name != "<module>" or "BREAKEVEN" in caller.f_globals:
            self._fail()
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__all__":
            raise AttributeError(name)
        return [] if name == "__all__" else self

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type]:
        return (type("Absent", (), {"__new__": self._fail}),)

    __call__ = __getitem__ = __setitem__ = _passed_on
    __bool__ = __index__ = __float__ = __iter__ = __len__ = _fail


def handles_its_absence(file: str, line: int) -> bool:
    tries = [node for node in ast.walk(ast.parse(Path(file).read_bytes())) if isinstance(node, ast.Try)]
    return any(node.lineno <= line <= (node.body[-1].end_lineno or 0) for node in tries)


@contextlib.contextmanager
def sparing_imports() -> Iterator[None]:
    """A file of helpers imports much that a model never uses, so it may import what is not installed."""
    plain = builtins.__import__

    def sparing(name: str, *arguments: Any, **named: Any) -> Any:
        try:
            return plain(name, *arguments, **named)
        except ModuleNotFoundError as error:
            caller = sys._getframe(1)
            file = caller.f_code.co_filename
            in_a_helper = caller.f_code.co_name == "<module>" and "BREAKEVEN" not in caller.f_globals
            if not in_a_helper or not is_users_file(file) or handles_its_absence(file, caller.f_lineno):
                raise
            if any(Path(folder, name.partition(".")[0]).is_dir() for folder in list(Path(file).parents)[:4]):
                raise  # it is the user's own, and only the folder to start from is wrong
            return Absent(error)

    builtins.__import__ = sparing
    try:
        yield
    finally:
        builtins.__import__ = plain
