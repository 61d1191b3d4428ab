"""The pass after the timing, which finds where an epoch's time goes."""

from __future__ import annotations

import contextlib
import itertools
import linecache
import os
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Generator
from typing import Any, Optional

from torch.utils.data import IterableDataset

from ...devices import Devices
from ...ranks.exchange import ExchangeClock
from ...ranks.team import Team
from ..patching import users_frames
from ..source import Source
from .census import Census
from .epochs import Epochs
from .loaders import Loaders, length_of
from .sampling import Sampler, Seconds
from .steps import Step

Message = dict[str, Any]
Pass = Generator[None, Optional[Step], Any]  # it is sent each step, and None once the script has ended
MOST_STEPS_AFTER_CUT = 8  # a loader may have fetched ahead
PROBE_SECONDS = 0.3
EXCHANGE_SECONDS = 0.3
MOST_EXCHANGE_STEPS = 30
SMALLEST_SHARE = 0.005


class Kind:
    """The steps that begin an epoch, or all the others."""

    def __init__(self) -> None:
        self.count = 0
        self.seconds = 0.0
        self.samples: Seconds = defaultdict(float)

    def add(self, seconds: float, samples: Seconds) -> None:
        self.count += 1
        self.seconds += seconds
        for spot, sampled in list(samples.items()):
            self.samples[spot] += sampled

    def scaled(self, steps: float) -> Seconds:
        """The seconds of so many such steps."""
        sampled = sum(self.samples.values())
        return {spot: each / sampled * self.seconds / self.count * steps for spot, each in self.samples.items()}


class Tracing:
    def __init__(self, source: Source, loaders: Loaders, epochs: Epochs, devices: Devices, team: Team) -> None:
        self._devices = devices
        self._team = team
        self._ranks: list[Message] = []
        self._wait = devices.wait
        self.has_ended = False
        self._source = source
        self._epochs = epochs
        self._usual, self._opening = Kind(), Kind()
        self._step_lines: set[tuple[str, int]] = set()  # which are no validation, even without gradients
        self._forward_lines: set[tuple[str, int]] = set()
        self._last = 0.0
        trained_on = getattr(epochs.loader, "dataset", None)

        def is_other_data() -> bool:
            return (
                trained_on is not None
                and loaders.latest is not None
                and loaders.latest.loader.dataset is not trained_on
            )

        self._sampler = Sampler(devices.kind != "cpu", is_other_data)

    def run(self, order: Message) -> Pass:
        if order["duration"]:
            yield from self._take_census()
        if order["duration"] and self._team.size > 1:
            yield from self._time_exchange()
        with self._sampler.running() if order["samples"] else contextlib.nullcontext():
            self._last = time.perf_counter()
            goes_on = self._for_about(order["duration"])
            while not self.has_ended and goes_on():
                self._add((yield))
            for _ in range(self._epochs.period - self._opening.count if order["ends_epoch"] else 0):
                yield from self._end_epoch()
            if order["duration"]:
                self._probe_workers()
        opening = self._opening.seconds / self._opening.count if self._opening.count else None
        shares = self._shares(order["steps_per_epoch"])
        return {**shares, "opening_seconds": opening, "ended": self.has_ended, "ranks": self._ranks}

    def _for_about(self, seconds: float) -> Callable[[], bool]:
        """Ranks must all stop at the same step, so they count steps and do not read their clocks."""
        if not self._ranks:
            end = time.perf_counter() + (seconds if self._team.size == 1 else 0)
            return lambda: time.perf_counter() < end
        steps = itertools.count()
        step_seconds = sum(self._ranks[0].values())
        return lambda: next(steps) * step_seconds < seconds

    def _time_exchange(self) -> Pass:
        """In ordinary steps, each of which the ranks begin together."""
        steps: list[list[Message]] = []
        for _ in range(MOST_EXCHANGE_STEPS):
            if self.has_ended or sum(sum(ranks[0].values()) for ranks in steps) > EXCHANGE_SECONDS:
                break
            clock = ExchangeClock(self._devices)
            self._team.meet()
            start = time.perf_counter()
            with clock.running():
                step = yield
            self._wait()
            self.has_ended = step is None
            ranks = self._team.rank_times(time.perf_counter() - start, clock.seconds)
            if step and (not self._epochs.opens(step) or self._epochs.steps_per_epoch == 1):
                steps.append(ranks)
        self._ranks = [{key: statistics.fmean(each[key] for each in rank) for key in rank[0]} for rank in zip(*steps)]

    def _end_epoch(self) -> Pass:
        if self.has_ended or not self._epochs.cut():
            return
        seen = self._opening.count
        self._wait()  # for the work of earlier steps, which is no part of the epoch's end
        self._last = time.perf_counter()
        for _ in range(MOST_STEPS_AFTER_CUT):
            step = yield
            self._wait()
            self._add(step and step._replace(end=time.perf_counter()))
            if self.has_ended or self._opening.count > seen:
                return

    def _take_census(self) -> Pass:
        """Not of a compiled model, whose compiler would take the census for part of it."""
        compiler = sys.modules.get("torch._dynamo.utils")
        if compiler and compiler.counters["stats"]:
            return
        census = Census()
        with census:
            step = yield
        self._forward_lines = census.with_gradients
        self.has_ended = step is None
        if step and not self._epochs.opens(step):
            self._step_lines = census.without_gradients

    def _add(self, step: Step | None) -> None:
        """What follows the only epoch of a job is paid once for that epoch."""
        self.has_ended = step is None
        end = step.end if step else time.perf_counter()
        if step or self._epochs.epochs == 1:
            kind = self._opening if step is None or self._epochs.opens(step) else self._usual
            kind.add(end - self._last, self._sampler.take())
        self._last = end

    def _probe_workers(self) -> None:
        """The wait for workers is shared out among the lines that a sample takes when it is fetched here."""
        loader = self._epochs.loader
        waits = {spot: seconds for spot, seconds in self._usual.samples.items() if spot.activity == "loader"}
        if loader is None or not loader.num_workers or isinstance(loader.dataset, IterableDataset):
            return
        if sum(waits.values()) <= 0.2 * sum(self._usual.samples.values()):
            return
        self._sampler.take()
        start, chooser = time.perf_counter(), random.Random(0)
        with contextlib.suppress(Exception):  # a data set may work only inside a worker
            while time.perf_counter() - start < PROBE_SECONDS:
                loader.dataset[chooser.randrange(length_of(loader.dataset) or 1)]
        probed = self._sampler.take()
        around = {(frame.f_code.co_filename, frame.f_lineno) for frame in users_frames(sys._getframe())}
        own = {spot: seconds for spot, seconds in probed.items() if (spot.file, spot.line) not in around}
        for spot, seconds in waits.items():
            self._usual.samples[spot] = seconds * (1 - sum(own.values()) / max(sum(probed.values()), 1e-9))
        for spot, seconds in own.items():
            in_loader = spot._replace(activity="loader", is_evaluating=False)
            self._usual.samples[in_loader] += seconds / sum(probed.values()) * sum(waits.values())

    def _shares(self, steps_per_epoch: int | None) -> Message:
        seen = self._usual.count + self._opening.count
        openings = 1 if steps_per_epoch else self._opening.count
        usual = self._usual.scaled((steps_per_epoch or seen) - openings)
        opening = self._opening.scaled(openings)
        total = sum(usual.values()) + sum(opening.values())
        activities: dict[str, float] = defaultdict(float)
        lines: dict[tuple[str, int], dict[str, float]] = defaultdict(lambda: defaultdict(float))
        functions = {(spot.file, spot.line): spot.function for spot in (*opening, *usual)}
        for spot, seconds in [*usual.items(), *opening.items()] if total > 0 else []:
            activity = spot.activity
            if spot.is_evaluating and (spot.file, spot.line) not in self._step_lines:
                activity = "validation"
            elif activity == "other" and (spot.file, spot.line) in self._forward_lines:
                activity = "forward"
            activities[activity] += seconds / total
            if spot.file:
                lines[spot.file, spot.line][activity] += seconds / total
        found = [
            self._line(*place, functions[place], shares)
            for place, shares in lines.items()
            if sum(shares.values()) >= SMALLEST_SHARE
        ]
        found.sort(key=lambda line: -line["share"])
        return {"activities": activities, "lines": found, "step_seconds": total / max(steps_per_epoch or seen, 1)}

    def _line(self, file: str, number: int, function: str, shares: dict[str, float]) -> Message:
        source = self._source
        is_main = file == str(source.path)
        text = source.text.split("\n")[number - 1] if is_main else linecache.getline(file, number)
        is_below = file.startswith(os.path.join(source.path.parent, ""))
        name = os.path.relpath(file, source.path.parent).replace(os.sep, "/") if is_below else os.path.basename(file)
        starts = [start for start in source.origin.cell_starts if is_main and start <= number]
        return {
            "file": name,
            "line": number - starts[-1] + 1 if starts else number,
            "cell": source.origin.cell_starts[starts[-1]] if starts else None,
            "function": "" if function.startswith("<") else function,
            "share": sum(shares.values()),
            "activity": max(shares, key=lambda activity: shares[activity]),
            "source": text.strip()[:120],
        }
