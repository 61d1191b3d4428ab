"""Times the part of DistributedDataParallel's exchange that the backward pass does not hide."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator
from typing import Any

import torch

from ..devices import Devices


class ExchangeClock:
    """DDP waits for the exchange in a callback at the end of the backward pass. One that is queued sooner runs before
    it, and marks the end of the rank's own work. The wait for slower ranks counts as exchange."""

    def __init__(self, devices: Devices) -> None:
        self.seconds = 0.0
        self._devices = devices
        self._marks: list[float] = []

    def _mark(self) -> None:
        if self._devices.kind == "cuda":  # NCCL has a stream of its own, which this leaves out
            torch.cuda.current_stream(self._devices.first).synchronize()
        self._marks.append(time.perf_counter())

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        plain = torch.autograd.backward

        def backward(tensors: Any, *more: Any, **named: Any) -> None:
            if not isinstance(tensors, torch.Tensor) or not tensors.requires_grad:
                plain(tensors, *more, **named)
                return
            tensors.register_hook(lambda _: torch.autograd.Variable._execution_engine.queue_callback(self._mark))
            plain(tensors, *more, **named)
            self._devices.wait()
            self.seconds += time.perf_counter() - self._marks.pop()

        vars(torch.autograd)["backward"] = backward
        try:
            yield
        finally:
            vars(torch.autograd)["backward"] = plain
