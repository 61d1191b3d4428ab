"""What the ranks tell each other off the clock, so that each one's reply is that of all."""

from __future__ import annotations

import math
import os
from typing import Any

import torch
from torch import distributed

Message = dict[str, Any]


class Team:
    """One process is a team too. Gloo carries its words, so that they stay off the GPUs."""

    def __init__(self, is_rank: bool = False) -> None:
        self.is_rank = is_rank
        self.size: int = distributed.get_world_size() if is_rank else 1
        self.rank: int = distributed.get_rank() if is_rank else 0
        self._group = distributed.new_group(backend="gloo") if self.size > 1 else None

    def meet(self) -> None:
        """An order reaches the ranks at different times, and the first must not wait for the last on the clock."""
        if self._group:
            distributed.barrier(self._group)

    def gather(self, values: list[float]) -> list[list[float]]:
        """Those of each rank."""
        if not self._group or not values:
            return [values] * self.size
        rows = [torch.zeros(len(values), dtype=torch.float64) for _ in range(self.size)]
        distributed.all_gather(rows, torch.tensor(values, dtype=torch.float64), self._group)
        return [row.tolist() for row in rows]

    def longest(self, seconds: list[float]) -> list[float]:
        return [max(column) for column in zip(*self.gather(seconds))]

    def total(self, value: float | None) -> float | None:
        whole = sum(row[0] for row in self.gather([math.nan if value is None else value]))
        return None if math.isnan(whole) else whole

    def total_count(self, count: int | None) -> int | None:
        whole = self.total(count)
        return None if whole is None else round(whole)

    def combined(self, timings: Message) -> Message:
        """Steps take as long as their slowest rank, and their loss is the mean, as their gradient is."""
        if not self._group:
            return timings
        whole = {**timings, "seconds": self.longest(timings["seconds"])}
        if "losses" in timings:
            whole["losses"] = [sum(column) / self.size for column in zip(*self.gather(timings["losses"]))]
        if "processor_seconds" in timings:
            whole["processor_seconds"] = self.total(timings["processor_seconds"])
        return whole

    def rank_times(self, step_seconds: float, exchange_seconds: float) -> list[Message]:
        rows = self.gather([step_seconds - exchange_seconds, exchange_seconds])
        return [{"own_seconds": own, "exchange_seconds": exchange} for own, exchange in rows]


def own_device(devices: list[str]) -> str:
    """Of this rank, among its computer's."""
    return devices[int(os.environ["LOCAL_RANK"])]


def join_team(device: torch.device) -> Team:
    if device.type == "cuda":
        if not distributed.is_nccl_available():
            raise ValueError("parallel=ddp on CUDA needs NCCL, which PyTorch has only on Linux")
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    return Team(is_rank=True)
