"""What other programs take of the far computer. Only Linux tells."""

from __future__ import annotations

import contextlib
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from .machine import allotted_threads, describe_machine, text_of

SHORTEST = 0.2  # seconds of rounds that say anything, since the system counts in ticks of 10 ms
NOTICEABLE = 10  # percent of a GPU's time


def busy_ticks() -> int:
    """Of all programs on the allotted cores: user, nice and system time."""
    names = {f"cpu{thread}" for thread in allotted_threads()}
    rows = [line.split() for line in text_of("/proc/stat").splitlines()]
    return sum(int(ticks) for row in rows if row[0] in names for ticks in row[1:4])


def family_ticks(process: str) -> int:
    """Of a process and all below it, with those that have ended."""
    own = text_of(f"/proc/{process}/stat").rpartition(")")[2].split()[11:15]
    children: list[str] = []
    with contextlib.suppress(OSError):
        children = [
            child for each in Path(f"/proc/{process}").glob("task/*/children") for child in text_of(each).split()
        ]
    return sum(map(int, own)) + sum(map(family_ticks, children))


class OtherLoad:
    """Adds up over one contender's rounds."""

    def __init__(self) -> None:
        self._ticks = 0
        self._seconds = 0.0

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        start = time.monotonic()
        before = busy_ticks() - family_ticks("self")
        yield
        self._ticks += busy_ticks() - family_ticks("self") - before
        self._seconds += time.monotonic() - start

    def cores(self) -> float | None:
        """Under a container's quota no cores are its own, so the system's figures say nothing of them."""
        machine = describe_machine()
        if self._seconds < SHORTEST or "cpu_quota" in machine or not os.path.exists("/proc/thread-self/children"):
            return None
        threads = max(self._ticks, 0) / os.sysconf("SC_CLK_TCK") / self._seconds
        return float(threads * machine["cores"] / machine["threads"])


def gpu_percentages() -> dict[str, int]:
    query = ["nvidia-smi", "--query-gpu=uuid,utilization.gpu", "--format=csv,noheader,nounits"]
    try:
        rows = [line.split(", ") for line in subprocess.check_output(query, text=True, timeout=10).splitlines()]
    except (OSError, subprocess.SubprocessError):
        return {}
    return {row[0].removeprefix("GPU-"): int(row[-1]) for row in rows if row[-1].isdigit()}


def busy_gpus() -> dict[str, int]:
    """By their UUIDs. The driver's figure lags by up to a second, and so may still be our own last race's."""
    first = gpu_percentages()
    if max(first.values(), default=0) < NOTICEABLE:
        return {}
    time.sleep(1.2)
    return {card: percent for card, percent in gpu_percentages().items() if percent >= NOTICEABLE}
