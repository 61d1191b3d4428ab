"""Builds a model for the first time: finds the folder that it starts from, and the true cause if it fails."""

from __future__ import annotations

import ast
import contextlib
import importlib
import os
import socket
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn
from unittest import mock

from ..notes import coded, note
from .building import Chosen
from .choosing import choose
from .definitions import folders_for
from .guard import Origin, RefusalError, is_relative
from .options import options_read_in
from .slicing import Slice
from .syntax import DEFINITIONS, IMPORTS, arguments_of, calls_in
from .training import own_from
from .trial import CPU, Trial


@contextlib.contextmanager
def contained(origin: Origin, spare_bytes: int) -> Iterator[None]:
    """Catches mistakes, and is no sandbox. A single huge request for memory would be over before the guard looks."""

    def no_network(*_: Any, **__: Any) -> NoReturn:
        raise RefusalError(coded("model:downloads", origin.place_among(traceback.extract_stack())))

    with contextlib.ExitStack() as stack:
        stack.enter_context(mock.patch.object(os, "_exit", sys.exit))
        stack.enter_context(mock.patch.object(socket, "getaddrinfo", no_network))
        if sys.platform == "linux":
            import resource

            before = resource.getrlimit(resource.RLIMIT_DATA)
            held = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
            if before[0] == resource.RLIM_INFINITY:
                resource.setrlimit(resource.RLIMIT_DATA, (held + 2 * spare_bytes, before[1]))
                stack.callback(resource.setrlimit, resource.RLIMIT_DATA, before)
        known, path = set(sys.modules), list(sys.path)
        importlib.invalidate_caches()
        try:
            yield
        finally:  # so that the next look sees what has been edited since
            added = [Path(entry).resolve() for entry in sys.path if entry not in path]
            added += [origin.path.parent] if origin.path else []
            sys.path[:] = path
            for name in set(sys.modules) - known if origin.path else ():
                found = getattr(sys.modules[name], "__dict__", {})
                file = found.get("__file__") or ""
                theirs = origin.owns(file) and not set(added).isdisjoint(Path(file).resolve().parents)
                if theirs or ("__path__" in found and not file and "torch" not in name):
                    del sys.modules[name]


def folder_with(error: Exception, origin: Origin) -> str:
    """Another folder to start from, which has the file or the module that was missed."""
    missed = []
    if isinstance(error, FileNotFoundError) and is_relative(error.filename):
        missed = [str(error.filename)]
    elif isinstance(error, ModuleNotFoundError) and error.name:
        missed = [error.name.partition(".")[0] + ending for ending in ("", ".py")]
    folders = [*folders_for(origin.path)[1:], Path.cwd()] if origin.path else []
    return next((str(folder) for folder in folders for name in missed if (folder / name).exists()), "")


def failing_line(error: Exception, origin: Origin) -> int:
    """Of the file's outermost statement."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno or 0 for frame in frames if frame.filename == str(origin.path)), 0)


def size_that_needs(line: int, chosen: Chosen) -> tuple[int, str] | None:
    """An argument on the way to the model that depends on that line, with its own line."""
    cut = chosen.cut
    failed = {
        index
        for index in cut.kept
        if not isinstance(node := cut.statements[index].node, DEFINITIONS + IMPORTS)
        and node.lineno <= line <= (node.end_lineno or 0)
    }
    found = []
    for index in sorted(cut.kept - failed) if max(failed, default=cut.horizon) < cut.horizon else []:
        node = cut.statements[index].node
        for value in [each for call in calls_in(node) for each in arguments_of(call)] if index >= cut.horizon else []:
            reach = Slice(cut.script, cut.horizon, cut.origin)
            with contextlib.suppress(RefusalError):
                reach.need_all(value, index, set(), node.lineno)
            if reach.kept & failed:
                found.append((node.lineno, ast.unparse(value)))
    return min(found, key=lambda each: len(each[1]), default=None)


def explained(error: Exception, chosen: Chosen, origin: Origin) -> Exception:
    refusal = origin.refusal_for(error)
    if refusal.note["code"] not in {"model:failed", "model:needs-file"}:
        return error
    for option in options_read_in(chosen.tree):
        if not option.assumed and "None" in str(error):
            return RefusalError(
                note(
                    "{place}: the model depends on the option {option}, which has no default. Give it a default "
                    "there, or give the sizes in the call, as in Net(784, 10).",
                    origin.place(option.line),
                    option.flag,
                )
            )
    line = failing_line(error, origin)
    if size := size_that_needs(line, chosen):
        return RefusalError(
            note(
                "{place}: {name} depends on line {line}, which failed, perhaps for lack of its data. Write the "
                "size as a plain number there, or in the call. The failure was: {cause}",
                origin.place(size[0]),
                size[1],
                line,
                refusal.note,
            )
        )
    return error


def first_trial(
    question: dict[str, Any], facts: dict[str, Any], chosen: Chosen, origin: Origin
) -> tuple[Trial, Chosen]:
    """If only the file's optimizer cannot be made, the model is built without it."""
    while True:
        facts["line"] = chosen.cut.statements[chosen.cut.horizon].node.lineno
        own = own_from(chosen.tree, facts, origin, CPU, question["seed"])
        try:
            return Trial(own, question["shape"], question["widths"][0], origin), chosen
        except RefusalError:
            raise
        except Exception as error:
            if not facts["start"] and folder_with(error, origin):
                facts["start"] = folder_with(error, origin)
            elif facts["with_optimizer"] and (chosen.optimizer_line or hasattr(own, "race")):
                traceback.print_exc()
                facts["with_optimizer"] = False
                chosen = choose(question["own"], facts["data_sizes"], origin, with_optimizer=False)
            else:
                raise explained(error, chosen, origin) from None
