"""Turns whatever goes wrong in a user's code into one message with their file and line."""

from __future__ import annotations

import contextlib
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..models.own_imports import is_users_file
from ..notes import Note, coded


def is_out_of_memory(error: BaseException) -> bool:
    """What follows the allocator's name differs between systems."""
    return isinstance(error, MemoryError) or "DefaultCPUAllocator" in str(error)


class RefusalError(Exception):
    """`facts` are for the program: the fields of ModelRemedy in core/lab/backend.h."""

    def __init__(self, why: Note, **facts: Any) -> None:
        super().__init__(why.get("text", why["code"]))
        self.note = why
        self.facts = facts


class NoValueError(RefusalError):
    """A name that the model needs has no value at that place in the file."""


@dataclass
class Origin:
    """Where a model's code comes from."""

    name: str
    path: Path | None = None  # None for an installed module
    cell_starts: dict[int, int] = field(default_factory=dict)  # a notebook's cells, by their first lines

    def owns(self, file: str) -> bool:
        if self.path is None:
            return self.name.partition(".")[0] in Path(file).with_suffix("").parts
        return file == str(self.path) or is_users_file(file)

    def place(self, line: int | None, file: str | None = None) -> Note:
        if not line:
            return coded("model:file", self.name)
        if file and file != str(self.path):
            return coded("model:line", Path(file).name, line)
        starts = [start for start in self.cell_starts if start <= line]
        if starts:
            return coded("model:cell", self.name, self.cell_starts[starts[-1]], line - starts[-1] + 1)
        return coded("model:line", self.name, line)

    def place_among(self, frames: traceback.StackSummary) -> Note:
        theirs = [frame for frame in frames if frame.lineno and self.owns(frame.filename)]
        return self.place(theirs[-1].lineno, theirs[-1].filename) if theirs else self.place(None)

    def refusal_for(self, error: BaseException) -> RefusalError:
        if isinstance(error, RefusalError):
            return error
        place = self.place_among(traceback.extract_tb(error.__traceback__))
        if isinstance(error, SyntaxError):
            return RefusalError(coded("model:syntax", self.place(error.lineno, error.filename), error.msg))
        if isinstance(error, ModuleNotFoundError):
            return RefusalError(coded("model:missing-import", place, error.name or str(error), sys.executable))
        if isinstance(error, SystemExit):
            return RefusalError(coded("model:exits", place))
        if is_out_of_memory(error):
            return RefusalError(coded("model:memory", place), ends=True)
        if isinstance(error, FileNotFoundError) and self.path and is_relative(error.filename):
            return RefusalError(coded("model:needs-file", place, str(error.filename), str(self.path.parent)))
        return RefusalError(coded("model:failed", place, summary_of(error)))


def is_relative(path: object) -> bool:
    return isinstance(path, (str, Path)) and not Path(path).is_absolute()


def summary_of(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0][:300]}".rstrip(": .")


def peak_bytes() -> int:
    """The memory that this process holds, or has held at most. Linux counts its parent's in the latter."""
    if sys.platform == "win32":
        counters = (ctypes.c_size_t * 9)()  # PROCESS_MEMORY_COUNTERS: its size, then the peak working set
        ctypes.WinDLL("kernel32").K32GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        return int(counters[1])
    else:
        import resource

        if sys.platform == "linux":
            return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


class Guard:
    """Code that hangs or grows cannot be stopped from within Python, so `give_up` must end the process.

    Its own watch is a thread, which cannot run while native code holds the interpreter's lock. So `announce` tells
    another process what is watched and for how long, and with None that the watch is over.
    """

    def __init__(
        self, give_up: Callable[[Note], None], announce: Callable[[Origin | None, float], None] = lambda *_: None
    ) -> None:
        self._give_up, self._announce = give_up, announce

    @contextlib.contextmanager
    def over(self, origin: Origin, seconds: float, most_bytes: float) -> Iterator[None]:
        done, watched = threading.Event(), threading.get_ident()

        def watch() -> None:
            elapsed, last = 0.0, time.monotonic()
            while not done.wait(0.1):
                now = time.monotonic()
                elapsed, last = elapsed + min(now - last, 5), now  # a sleeping computer is no hang
                if elapsed > seconds or peak_bytes() > most_bytes:
                    place = origin.place_among(traceback.extract_stack(sys._current_frames()[watched]))
                    hangs = coded("model:hangs", place, round(seconds))
                    self._give_up(hangs if elapsed > seconds else coded("model:memory", place))

        self._announce(origin, seconds)
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            if not isinstance(error, (RefusalError, CancelledError)):
                traceback.print_exc()
            raise error if isinstance(error, CancelledError) else origin.refusal_for(error) from None
        finally:
            done.set()
            self._announce(None, 0)


class CancelledError(Exception):
    """A stop was asked for, and there is nothing to hand back."""
