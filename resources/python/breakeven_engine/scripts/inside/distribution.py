"""Lets a script that is written for torchrun and CUDA run on the contender's devices."""

from __future__ import annotations

from typing import Any

import torch
from torch import distributed

from ..patching import Function, answer, wrap


class Distribution:
    def __init__(self, kind: str) -> None:
        self.has_ddp = False
        self._has_cuda = kind == "cuda"

    def install(self) -> None:
        if not distributed.is_available():
            return
        wrap(torch.nn.parallel.DistributedDataParallel, "__init__", self._make_ddp)
        answer(distributed, "destroy_process_group")  # the ranks still have their last round to report
        if not self._has_cuda:
            wrap(distributed, "init_process_group", self._join)
            wrap(distributed, "barrier", lambda plain, *more, device_ids=None, **named: plain(*more, **named))

    def has_joined(self) -> bool:
        return bool(distributed.is_available() and distributed.is_initialized())

    def _join(self, plain: Function, backend: Any = None, *more: Any, device_id: Any = None, **named: Any) -> None:
        plain("gloo", *more, **named)

    def _make_ddp(self, plain: Function, ddp: Any, module: Any, *more: Any, **named: Any) -> None:
        self.has_ddp = True
        if not self._has_cuda:
            more = (None, None, *more[2:])
            named = {key: value for key, value in named.items() if key not in ("device_ids", "output_device")}
        plain(ddp, module, *more, **named)
