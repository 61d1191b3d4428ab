"""Answers Breakeven's calls for one contender's script."""

from __future__ import annotations

import json
import os
import threading
from typing import Any

from ...notes import coded
from ...own.guard import RefusalError
from ...ranks.ranks import ALONE
from ..source import Source
from ..tuning.patch import Patcher
from .start import Start

Message = dict[str, Any]
WAYS_TO_MOVE = ("offer", "adoption")  # a script that would stay on the CPU


class ScriptService:
    def __init__(self) -> None:
        self._start: Start | None = None
        self._lock = threading.Lock()
        self._first_steps: Message | None = None
        self._script: Message = {}
        self._learned: dict[str, bool] = {}  # what an earlier start showed that the script needs

    def answer(self, message: Message, _: bytearray, stop: threading.Event) -> Any:
        try:
            if message["call"] == "release":
                self.end()
                return {}
            if message["call"] == "prepare":
                return self._prepare(message["work"], message.get("ranks"), stop)
            if message["call"] == "steps" and self._first_steps:
                steps, self._first_steps = self._first_steps, None
                return steps
            assert self._start
            reply = self._start.ask(message, stop)
            if "survey" in reply:
                facts = {**json.loads(reply["survey"]), "is_adopted": "adoption" in self._learned}
                patcher = Patcher(Source(self._script), self._script["folder"], facts)
                reply["offers"] = list(filter(None, map(patcher.offer, message["moves"])))
            return reply
        except BaseException:
            self.end()
            raise

    def end(self) -> None:
        """From any thread."""
        with self._lock:
            if self._start:
                self._start.end()
            self._start = None

    def _prepare(self, work: Message, place: Message | None, stop: threading.Event) -> Message:
        source = Source(work["script"])
        source.refuse_other_frameworks()
        if not os.path.isdir(work["script"]["folder"]):
            raise RefusalError(coded("script:no-folder", work["script"]["folder"]))
        script = self._script = work["script"]
        patched: dict[str, bytes] = {}
        patch = None
        if script["moves"]:
            patched, patch = Patcher(source, script["folder"], json.loads(script["survey"])).patch(script["moves"])
        chooses_device = any(move.startswith("device=") for move in script["moves"])  # so it gets no help
        while True:
            self.end()
            place = place or (ALONE if "torchrun" in self._learned else None)
            with self._lock:
                start = self._start = Start(work, source.origin, patched, place)
            order = {"call": "start", "work": work, "needs": self._learned, "began": start.began}
            try:
                startup = start.ask({**order, "scratch": str(start.scratch.folder)}, stop)
                break
            except RefusalError as error:
                start.scratch.keep(error.facts.get("downloads", []))
                need = error.facts.get("needs")
                if not need or need in self._learned or (chooses_device and need in WAYS_TO_MOVE):
                    raise RefusalError(error.note) from None
                self._learned[need] = True
        startup["script"].update(patch=patch, was_moved=any(need in self._learned for need in WAYS_TO_MOVE))
        downloads = startup.pop("downloads")
        start.scratch.keep(downloads)
        if downloads:
            startup["notes"].append(coded("script:downloaded"))
        if source.skipped:
            startup["notes"].append(coded("script:skipped-lines", source.skipped[:12], len(source.skipped)))
        self._first_steps = startup.pop("first_steps")
        return startup
