"""How long a user's model may take over some steps before it counts as hung."""

from __future__ import annotations

import contextlib
import json
import time
from collections.abc import Iterator
from typing import Any

MARGIN = 30  # times the slowest step so far


class StepPatience:
    def __init__(self, work: dict[str, Any], on_cpu: bool) -> None:
        plan = work["plan"]
        facts = json.loads(work["own"]["local"]["facts"]) if work["own"] else {}
        # Compiling and starting workers recur, and take a time that no step foretells.
        self._applies = bool(facts) and plan["step"] != "compiled" and not plan["workers"]
        self._least = facts.get("patience", 0.0)
        self._slowest = facts.get("sample_seconds", 0.0) * work["batch"]
        self._known = on_cpu and plan["precision"] == "fp32"  # as the model was tried

    @contextlib.contextmanager
    def timing(self, message: dict[str, Any]) -> Iterator[float]:
        """Gives the seconds that the call may take."""
        if message["call"] != "steps" or not self._applies:
            yield message["seconds"]
            return
        steps, start = message["count"] * message["burst"], time.monotonic()
        enough = self._least + MARGIN * self._slowest * steps
        yield min(message["seconds"], enough) if self._known else message["seconds"]
        step = (time.monotonic() - start) / max(steps, 1)
        self._slowest = max(self._slowest, step)
        self._known = True
