"""Times the primitives of docs/contributing/protocol.md. What to time, and how often, is decided by core/measure."""

from __future__ import annotations

import contextlib
import gc
import itertools
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import torch

from . import cpu_libraries
from .data import Data, scale, unpack
from .devices import Devices, apply_settings, list_devices, versions, watch_fallbacks
from .evaluation import evaluate
from .loop import HALF_TYPES, Loop
from .notes import coded
from .own.choosing import origin_of
from .own.guard import CancelledError, Guard, Origin, peak_bytes
from .own.patience import StepPatience
from .ranks.exchange import ExchangeClock
from .ranks.team import Team, join_team, own_device

Message = dict[str, Any]


class Engine:
    def __init__(self, guard: Guard, is_rank: bool = False) -> None:
        self._is_rank = is_rank
        self._team = Team()
        self._guard = guard
        self._most_bytes = 0.0
        self._kept: Data | None = None
        self._loops: dict[int, Loop] = {}
        self._patience: dict[int, StepPatience] = {}
        self._stop = threading.Event()
        self._default_threads = torch.get_num_threads()
        self._fallbacks: set[str] = set()

    def answer(self, message: Message, payload: bytearray, stop: threading.Event) -> Any:
        self._stop = stop
        call = message["call"]
        try:
            if call == "devices":
                return list_devices(message.get("with_uuids", False))
            if call == "release":
                return self._release(message["slot"])
            if call == "inspect":
                from .own.inspecting import inspect  # its imports take a second, which a race must not pay

                return inspect(message, self._guard)
            if call == "prepare":
                own = message["work"]["own"]
                origin = origin_of(own) if own else None
                self._most_bytes = self._most_bytes or (own and peak_bytes() + 0.9 * own["local"]["spare_bytes"])
                with self._guarding(origin, message["seconds"]):
                    return self._prepare(message, payload, origin)
            loop = self._loops[message["slot"]]
            patience = self._patience[message["slot"]]
            with patience.timing(message) as seconds, self._guarding(loop.origin, seconds), loop.mode:
                return getattr(self, f"call_{call}")(loop, message)
        finally:
            cpu_libraries.park_threads()

    def _guarding(self, origin: Origin | None, seconds: float) -> contextlib.AbstractContextManager[None]:
        """A little sooner than Breakeven would give up, since only here is the line known."""
        return self._guard.over(origin, 0.9 * seconds, self._most_bytes) if origin else contextlib.nullcontext()

    def _check(self) -> None:
        if self._stop.is_set():
            raise CancelledError

    def _time_each(self, loop: Loop, count: int, work: Callable[[], object]) -> list[float]:
        seconds = []
        for _ in range(count):
            self._check()
            self._team.meet()
            seconds.append(loop.devices.time(work))
        return self._team.longest(seconds)

    def _release(self, slot: int) -> Message:
        if slot in self._loops:
            devices = self._loops.pop(slot).devices
            gc.collect()
            devices.release()
        return {}

    def _prepare(self, message: Message, payload: bytearray, origin: Origin | None) -> Message:
        start = time.perf_counter()
        data = self._kept if message["data"] is None else unpack(message["data"], payload)
        if data is None:
            raise RuntimeError("The job came without data.")
        if message["keep"]:
            self._kept = data
        plan = message["work"]["plan"]
        cpu_libraries.set_threads(plan["threads"] or self._default_threads)
        apply_settings(plan)
        devices = Devices([own_device(plan["devices"])] if self._is_rank else plan["devices"])
        if self._is_rank and not self._team.is_rank:
            self._team = join_team(devices.first)
        loop = self._loops[message["slot"]] = Loop(message["work"], data, devices, origin, self._team)
        self._patience[message["slot"]] = StepPatience(message["work"], loop.devices.kind == "cpu")
        loop.devices.wait()
        loop.devices.reset_peak()
        status = self.call_status(loop, message)
        status["facts"].update(versions())
        if plan["feed"] == "loader" and loop.samples.convert:
            status["facts"]["transform"] = (
                "tensor division" if loop.samples.convert is scale else "torchvision's ToTensor"
            )
        if loop.not_compiled:
            why = coded("plan:not-compiled", loop.not_compiled)
            status.update(fell_back=True, notes=[coded("plan:as-tuned", why)])
        if plan["fused"] and not loop.optimizer.defaults.get("fused"):
            status["notes"].append(coded("model:no-fused-form", type(loop.optimizer).__name__))
        parameters = sum(parameter.numel() for parameter in loop.parameters)
        return {**status, "seconds": time.perf_counter() - start, "parameters": parameters}

    def _burst(self, loop: Loop, steps: int, learn: bool) -> Message:
        losses: list[torch.Tensor] = []
        mistake = loop.plan["mistake"] if learn else "none"
        queued = 0.0

        def work() -> None:
            nonlocal queued
            start = time.perf_counter()
            while len(losses) < steps and not self._stop.is_set():
                losses.append(loop.step(learn).clone())  # on the CPU a loss holds the memory of all its terms
                if mistake == "read-loss":
                    losses[-1].item()
            queued = time.perf_counter() - start

        seconds = loop.devices.time(work)
        values = torch.stack(losses).cpu().tolist() if losses and learn else []
        return {"seconds": [queued if mistake == "no-wait" else seconds], "losses": values}

    def _burst_aside(self, loop: Loop, steps: int) -> Message:
        begun = itertools.count()
        seconds = loop.devices.time(lambda: loop.step_aside(lambda: next(begun) < steps and not self._stop.is_set()))
        self._check()
        return {"seconds": [seconds]}

    def _split_steps(self, loop: Loop, steps: int) -> dict[str, float]:
        phases: dict[str, float] = defaultdict(float)
        loop.devices.wait()
        last = time.perf_counter()

        def ended(phase: str) -> None:
            nonlocal last
            loop.devices.wait()
            now = time.perf_counter()
            phases[phase] += now - last
            last = now

        for _ in range(steps):
            self._check()
            loop.step(False, ended)
        return phases

    def _split_among_ranks(self, loop: Loop, steps: int) -> Message:
        """The phases are the slowest rank's, which waits for no other."""
        clock = ExchangeClock(loop.devices)
        with clock.running():
            phases = self._split_steps(loop, steps)
        ranks = self._team.rank_times(sum(phases.values()) / steps, clock.seconds / steps)
        phases.update(backward=phases["backward"] - clock.seconds, exchange=clock.seconds)
        slowest = max(range(len(ranks)), key=lambda rank: ranks[rank]["own_seconds"])
        return {"phases": dict(zip(phases, self._team.gather(list(phases.values()))[slowest])), "ranks": ranks}

    def call_steps(self, loop: Loop, order: Message) -> Message:
        self._team.meet()
        if not order["split"]:
            return self._team.combined(self._whole_steps(loop, order))
        steps = order["count"] * order["burst"]
        with loop.leaving_no_trace():
            return self._split_among_ranks(loop, steps) if self._is_rank else {"phases": self._split_steps(loop, steps)}

    def _whole_steps(self, loop: Loop, order: Message) -> Message:
        if order["aside"]:
            return self._burst_aside(loop, order["burst"])
        if order["learn"]:
            before = time.process_time()
            timings = self._burst(loop, order["burst"], True)
            cpu_libraries.wait_out_spinning()
            return {**timings, "processor_seconds": time.process_time() - before}
        with watch_fallbacks(self._fallbacks), loop.leaving_no_trace():
            seconds = [self._burst(loop, order["burst"], False)["seconds"][0] for _ in range(order["count"])]
        self._check()
        return {"seconds": seconds}

    def call_rewind(self, loop: Loop, message: Message) -> Message:
        loop.rewind(message["step"])
        loop.devices.wait()
        return {}

    def call_threads(self, loop: Loop, message: Message) -> Message:
        cpu_libraries.set_threads(message["count"])
        return {}

    def call_matmul(self, loop: Loop, message: Message) -> list[float]:
        kind = HALF_TYPES.get(loop.plan["precision"], torch.float32)
        inputs = [torch.full((message["size"],) * 2, 0.5, dtype=kind).to(device) for device in loop.devices.all]
        outputs = [torch.empty_like(matrix) for matrix in inputs]

        def multiply() -> None:
            for matrix, output in zip(inputs, outputs):
                loop.devices.latest = torch.mm(matrix, matrix, out=output)

        return self._time_each(loop, message["count"], multiply)

    def call_tensor_cost(self, loop: Loop, message: Message) -> list[float]:
        made_on = "cpu" if message["copied"] else loop.devices.first

        def make() -> None:
            loop.devices.latest = torch.ones(1_000_000, device=made_on).to(loop.devices.first)

        return self._time_each(loop, message["count"], make)

    def call_status(self, loop: Loop, message: Message) -> Message:
        names = ", ".join(sorted(self._fallbacks))
        return {
            "seconds": 0,
            "threads": torch.get_num_threads(),
            "peak_bytes": self._team.total_count(loop.devices.peak_bytes()),
            "facts": cpu_libraries.facts(loop) if loop.devices.kind == "cpu" else {},
            "mixed": bool(names),
            "notes": [coded("engine:fell-back", names)] if names else [],
        }

    def call_evaluate(self, loop: Loop, message: Message) -> Message:
        return evaluate(loop, message, self._check) if self._team.rank == 0 else {}
