"""One start of a script, as seen from outside."""

from __future__ import annotations

import queue
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from ...children import read_replies, send_order, why_ended
from ...notes import coded
from ...own.guard import CancelledError, Origin, RefusalError
from ...ranks.ranks import Ranks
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
        self._reader = threading.Thread(target=read_replies, args=[self._tree.process, self._replies], daemon=True)
        self._reader.start()

    def _send(self, order: Message) -> None:
        send_order(self._tree.process, self._ranks, order)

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
        return {"error": why_ended(self._tree.process, self._origin.place(None), self.scratch.output)}

    def end(self) -> None:
        self._tree.end()
        if self._ranks:
            self._ranks.end()
        self.scratch.remove()
