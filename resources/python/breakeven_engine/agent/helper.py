"""An engine's process, or its ranks, as the agent sees it. The limits are those of docs/contributing/protocol.md."""

from __future__ import annotations

import contextlib
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, NoReturn

from ..children import read_replies, send_order, why_ended
from ..notes import Note, coded
from ..own.guard import CancelledError, RefusalError
from ..ranks.ranks import Ranks

Message = dict[str, Any]
TICK = 0.05
START = 120
SILENCE = 90
STOP = 1.5


def threads_for(place: Message) -> dict[str, str]:
    """Breakeven's own ranks share out the cores. torchrun would give each of them one."""
    return {"OMP_NUM_THREADS": str(max(place["cores"] // place["processes"], 1))}


class Helper:
    def __init__(self, program: str, title: Note, place: Message | None) -> None:
        """With a place among the ranks, torchrun starts it."""
        self._title = title
        self._replies: queue.Queue[Message] = queue.Queue()
        self._folder = Path(tempfile.mkdtemp(prefix="be-"))
        self._ending = threading.Lock()
        path = Path(__file__).parents[2] / program
        self._ranks = Ranks(place, path, self._folder, self._replies) if place else None
        with (self._folder / "output").open("ab") as output:
            self._process = subprocess.Popen(
                self._ranks.command if self._ranks else [sys.executable, str(path)],
                env=self._ranks.environment({**os.environ, **threads_for(place)}) if self._ranks and place else None,
                stdin=subprocess.PIPE,
                stdout=output if self._ranks else subprocess.PIPE,
                stderr=output,
                start_new_session=True,
            )
        threading.Thread(target=read_replies, args=[self._process, self._replies], daemon=True).start()

    def greeting(self, stop: threading.Event) -> Any:
        return self._await(stop, START)

    def ask(self, message: Message, payload: bytes | bytearray, stop: threading.Event) -> Any:
        send_order(self._process, self._ranks, {**message, "bytes": len(payload)}, payload)
        return self._await(stop, message["seconds"])

    def _await(self, stop: threading.Event, allowed: float) -> Any:
        """Time is counted in ticks, so that a sleeping computer is no hang."""
        waited = silent = stopped = 0.0
        while waited < allowed and silent < SILENCE:
            try:
                reply = self._replies.get(timeout=TICK)
                silent = 0
            except queue.Empty:
                reply = {}
                waited += TICK
                silent += TICK
            if "done" in reply:
                return reply["done"]
            if "error" in reply:
                self._refuse(reply["error"], reply.get("facts", {}))
            if not reply and self._process.poll() is not None:
                self._refuse(why_ended(self._process, self._title, self._folder / "output"), {"ends": True})
            if stop.is_set() and not stopped and not self._ranks:  # ranks would stop at different steps
                send_order(self._process, None, {"call": "stop"})
            stopped += TICK if stop.is_set() else 0
            if "cancelled" in reply or stopped > STOP:
                raise CancelledError
        why = coded("process:silent", self._title, SILENCE)
        self._refuse(why if silent >= SILENCE else coded("process:hung", self._title, allowed), {"ends": True})

    def _refuse(self, why: Note, facts: Message) -> NoReturn:
        """After one rank's error the others wait for it in vain."""
        if self._ranks or facts.get("ends"):
            self.end()
            facts = {**facts, "ends": True}
        raise RefusalError(why, **facts)

    def end(self) -> None:
        """From any thread. Closing its input is the signal to leave, and one that does not is killed."""
        with self._ending:
            if self._ranks:
                self._ranks.end()
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                assert self._process.stdin
                self._process.stdin.close()
                self._process.wait(3)
            self._process.kill()
            self._process.wait()
            shutil.rmtree(self._folder, ignore_errors=True)
