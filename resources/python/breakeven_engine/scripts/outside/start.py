"""One start of a script, as seen from outside."""

from __future__ import annotations

import contextlib
import json
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from ...notes import coded
from ...own.guard import CancelledError, Origin, RefusalError
from ...ranks.ranks import Ranks
from ..failures import last_line
from .scratch import Scratch
from .tree import Tree

Message = dict[str, Any]
TICK = 0.05  # seconds between two looks at a stop
ASKING = 2  # seconds between two questions to a script that is slow to answer


class Start:
    def __init__(self, work: Message, origin: Origin, patched: dict[str, bytes], place: Message | None) -> None:
        """With a place among the ranks, torchrun starts it."""
        script = work["script"]
        self._origin = origin
        self._limits = script["start_limit"], script["step_limit"]
        self._replies: queue.Queue[Message] = queue.Queue()
        self.scratch = Scratch(script["cache"], script["folder"])
        self.scratch.add_patched(patched)
        launcher = Path(__file__).parents[3] / "script_launcher.py"
        command, variables = [sys.executable, str(launcher)], self.scratch.environment()
        self._ranks = Ranks(place, launcher, self.scratch.folder, self._replies) if place else None
        if self._ranks:
            command, variables = self._ranks.command, self._ranks.environment(variables)
        with self.scratch.output.open("ab") as output:
            self._tree = Tree(
                [*self.scratch.command, *command],
                self._ranks.processes if self._ranks else [],
                cwd=script["folder"],
                env=variables,
                stdin=subprocess.PIPE,
                stdout=output if self._ranks else subprocess.PIPE,
                stderr=output,
            )
        self.began = time.time()
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()

    def _listen(self) -> None:
        for line in self._tree.process.stdout or ():
            with contextlib.suppress(ValueError):  # start-up files may print before the launcher takes the stream
                self._replies.put(dict(json.loads(line[line.find(b"{") :])))

    def _send(self, message: Message) -> None:
        orders = self._ranks or self._tree.process.stdin
        assert orders
        with contextlib.suppress(OSError):
            orders.write(json.dumps(message).encode() + b"\n")
            orders.flush()

    def ask(self, order: Message, stop: threading.Event) -> Message:
        """Gives the script a turn."""
        self._tree.resume()
        self._send(order)
        reply = self._await(stop, has_trained=order["call"] != "start")
        self._tree.suspend()
        if "error" in reply:
            raise RefusalError(reply["error"], **reply.get("facts", {}))
        return dict(reply["done"])

    def _await(self, stop: threading.Event, has_trained: bool) -> Message:
        """Time is counted in ticks, so that a sleeping computer is no hang."""
        place, progress = self._origin.place(None), None
        waited = unasked = 0.0
        while not stop.is_set():
            try:
                reply = self._replies.get(timeout=TICK)
            except queue.Empty:
                reply = {}
                waited += TICK
                unasked += TICK
            if "done" in reply or "error" in reply:
                return reply
            if "where" in reply:
                place, has_trained = reply["where"], reply["has_trained"]
                waited = waited if progress in (None, reply["progress"]) else 0
                progress = reply["progress"]
            if not reply and self._tree.process.poll() is not None:
                return self._last_reply()
            limit = self._limits[has_trained]
            if waited > limit and has_trained:
                raise RefusalError(coded("script:slow-step", place, round(limit)))
            if waited > limit:
                raise RefusalError(coded("script:no-step-yet", place, round(limit)))
            if unasked > min(ASKING, limit / 4):
                unasked = 0
                self._send({"call": "where"})
        raise CancelledError

    def _last_reply(self) -> Message:
        self._reader.join(0.2)
        while not self._replies.empty():
            if "where" not in (reply := self._replies.get()):
                return reply
        status = self._tree.process.returncode
        name = self._origin.place(None)
        ending = coded("process:killed", name, -status) if status < 0 else coded("process:exited", name, status)
        words = last_line(self.scratch.output)
        return {"error": coded("process:last-line", ending, words) if words else ending}

    def end(self) -> None:
        self._tree.end()
        if self._ranks:
            self._ranks.end()
        self.scratch.remove()
