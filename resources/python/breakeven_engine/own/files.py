"""The user's other files that a model is built from, and whether they still are as they were."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from ..models.own_imports import is_users_file
from ..notes import coded
from .guard import RefusalError

LARGEST_HASHED = 64_000_000  # bytes. A larger file is data or weights, and is known by its size and its start.
OF_THE_SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/")
_opened: list[dict[str, bool]] = []  # for each watch, its files and whether they were only read


def digest_of(file: str) -> str:
    try:
        with open(file, "rb") as stream:
            content = stream.read(LARGEST_HASHED)
            size = os.fstat(stream.fileno()).st_size
    except OSError:
        return ""
    return hashlib.sha256(content + (str(size).encode() if size > len(content) else b"")).hexdigest()


def refuse_edits(digests: dict[str, str]) -> None:
    for file, digest in digests.items():
        if digest_of(file) != digest:
            raise RefusalError(coded("model:changed", Path(file).name))


def is_for_the_users_code(frame: FrameType | None) -> bool:
    """What a library opens while it is imported is its own affair."""
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        if is_users_file(frame.f_code.co_filename):
            return True
        frame = frame.f_back
    return False


def note_opening(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and _opened and not isinstance(arguments[0], int) and is_for_the_users_code(sys._getframe(1)):
        file = os.path.realpath(os.fsdecode(arguments[0]))
        only_read = not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        _opened[-1][file] = _opened[-1].get(file, True) and only_read


@functools.cache
def listen() -> None:
    """Once, since a hook cannot be taken away."""
    sys.addaudithook(note_opening)


@contextlib.contextmanager
def files_read() -> Iterator[set[str]]:
    """The set is filled at the end: with the user's modules that were imported, and the files that their code read."""
    listen()
    found: set[str] = set()
    known = set(sys.modules)
    _opened.append({})
    try:
        yield found
    finally:
        files = [file for file, only_read in _opened.pop().items() if only_read]
        files += [getattr(sys.modules[name], "__dict__", {}).get("__file__", "") for name in set(sys.modules) - known]
        real = {os.path.realpath(file) for file in files if isinstance(file, str) and os.path.isabs(file)}
        found |= {f for f in real if is_users_file(f) and os.path.isfile(f) and not f.startswith(OF_THE_SYSTEM)}
