"""A small process beside one that runs a user's model, for what that cannot do for itself.

It reports a hang in native code that holds the interpreter's lock. And it ends their process group, with all that the
model has started, once the engine or Breakeven is gone. On Windows, a job object and Breakeven's limits do so.
"""

from __future__ import annotations

import faulthandler
import json
import os
import re
import select
import signal
import subprocess
import sys
import time
import traceback
from pathlib import Path
from typing import Any

from ..notes import coded
from .guard import Origin

TICK = 0.2  # seconds between two looks
GRACE = 3  # seconds in which the engine's own watch, or its own leaving, comes first
START = "import sys; sys.path.insert(0, sys.argv[1]); from breakeven_engine.own.sentinel import main; main()"


def keep_children_in_group() -> None:
    """A child in a session of its own would outlive the race."""
    plain = subprocess.Popen.__init__

    def in_group(self: Any, *arguments: Any, **named: Any) -> None:
        plain(self, *arguments, **{key: named[key] for key in named.keys() - {"start_new_session", "process_group"}})

    subprocess.Popen.__init__ = in_group  # type: ignore[method-assign]
    vars(os).update(setsid=lambda: None, setpgrp=lambda: None)


class Sentinel:
    """The engine's end. The process starts when a model's code first runs."""

    def __init__(self, requests: int, replies: int) -> None:
        self._channel = (requests, replies)
        self._process: subprocess.Popen[bytes] | None = None

    def announce(self, origin: Origin | None, seconds: float) -> None:
        if sys.platform != "win32":
            orders = (self._process or self._start()).stdin
            assert orders
            watched = origin and [origin.name, str(origin.path or ""), list(origin.cell_starts.items()), seconds]
            orders.write(json.dumps(watched).encode() + b"\n")

    def _start(self) -> subprocess.Popen[bytes]:
        assert sys.platform != "win32"
        if os.getpgrp() != os.getpid():
            os.setpgid(0, 0)
        stacks, stacks_end = os.pipe()
        faulthandler.register(signal.SIGUSR2, stacks_end, all_threads=True)
        shared = (*self._channel, stacks)
        command = [sys.executable, "-I", "-S", "-B", "-c", START, str(Path(__file__).parents[2]), *map(str, shared)]
        self._process = subprocess.Popen(command, 0, stdin=subprocess.PIPE, pass_fds=shared)
        keep_children_in_group()
        return self._process


def place_of_hang(origin: Origin, engine: int, stacks: int) -> dict[str, Any]:
    """The engine's fault handler writes its stacks, the innermost call first, without the interpreter's lock."""
    assert sys.platform != "win32"
    os.kill(engine, signal.SIGUSR2)
    time.sleep(TICK)
    text = os.read(stacks, 1 << 16).decode("unicode_escape", "replace") if select.select([stacks], [], [], 1)[0] else ""
    calls = reversed(re.findall(r'File "(.*)", line (\d+)', text))
    return origin.place_among(traceback.StackSummary.from_list([(file, int(line), "", "") for file, line in calls]))


def watch(requests: int, replies: int, stacks: int) -> None:
    """Returns when the group is to end. Time is counted in ticks, so that a sleeping computer is no hang."""
    assert sys.platform != "win32"
    engine, watched, waited, unread = os.getppid(), None, 0.0, b""
    hang_up = select.poll()
    hang_up.register(requests, select.POLLHUP)
    abandoned = 0.0
    while os.getppid() == engine and abandoned < 2 * TICK:
        time.sleep(TICK)
        waited += TICK
        abandoned += TICK if any(events & select.POLLHUP for _, events in hang_up.poll(0)) else 0
        if select.select([0], [], [], 0)[0]:
            *lines, unread = (unread + os.read(0, 1 << 16)).split(b"\n")
            if lines:
                watched, waited = json.loads(lines[-1]), 0.0
        if watched and waited > watched[-1] + GRACE:
            name, path, cell_starts, seconds = watched
            origin = Origin(name, Path(path) if path else None, dict(cell_starts))
            hangs = coded("model:hangs", place_of_hang(origin, engine, stacks), round(seconds))
            os.write(replies, json.dumps({"error": hangs, "facts": {"ends": True}}).encode() + b"\n")
            return


def main() -> None:
    assert sys.platform != "win32"
    try:
        watch(*map(int, sys.argv[2:]))
    finally:
        os.killpg(0, signal.SIGKILL)
