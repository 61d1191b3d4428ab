"""Lets a script that is written for torchrun and CUDA run on the contender's devices."""

from __future__ import annotations

import datetime
from typing import Any

import torch
from torch import distributed

from ..patching import Function, answer, wrap

JOIN_ARGUMENTS = ("backend", "init_method", "timeout", "world_size", "rank", "store", "group_name")


class Distribution:
    def __init__(self, kind: str) -> None:
        self.has_ddp = False
        self._has_cuda = kind == "cuda"

    def install(self) -> None:
        if not distributed.is_available():
            return
        wrap(torch.nn.parallel.DistributedDataParallel, "__init__", self._make_ddp)
        answer(distributed, "destroy_process_group")  # the ranks still have their last round to report
        wrap(distributed, "init_process_group", self._join)
        if not self._has_cuda:
            wrap(distributed, "barrier", lambda plain, *more, device_ids=None, **named: plain(*more, **named))

    def has_joined(self) -> bool:
        return bool(distributed.is_available() and distributed.is_initialized())

    def _join(self, plain: Function, *arguments: Any, **named: Any) -> None:
        """The time between two turns must not count against the script's own limit."""
        named.update(dict(zip(JOIN_ARGUMENTS, arguments)), timeout=datetime.timedelta(days=1))
        if not self._has_cuda:
            named.update(backend="gloo", device_id=None)
        plain(**named)

    def _make_ddp(self, plain: Function, ddp: Any, module: Any, *more: Any, **named: Any) -> None:
        self.has_ddp = True
        if not self._has_cuda:
            more = (None, None, *more[2:])
            named = {key: value for key, value in named.items() if key not in ("device_ids", "output_device")}
        plain(ddp, module, *more, **named)
