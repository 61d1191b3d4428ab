"""One rank's part of each batch."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor


@dataclass
class Share:
    """The first ranks take a sample more where a batch does not divide. A rank that is left without any must still
    take part in the exchange, so it trains on one with a weight of 0."""

    batch: int  # of all ranks together
    rank: int = 0
    ranks: int = 1
    loss_is_sum: bool = False  # over the samples, and not their mean

    def _count(self, samples: int) -> int:
        return samples // self.ranks + (self.rank < samples % self.ranks)

    def part_of(self, samples: int) -> slice:
        first = self.rank * (samples // self.ranks) + min(self.rank, samples % self.ranks)
        return slice(first, first + self._count(samples)) if self._count(samples) else slice(0, 1)

    @property
    def size(self) -> int:
        return max(self._count(self.batch), 1)

    def pick(self, order: Tensor) -> Tensor:
        """Its samples of an epoch, which split into its batches by `size`."""
        if self.ranks == 1:
            return order
        full, rest = divmod(len(order), self.batch)
        whole, last = order.split([full * self.batch, rest])
        return torch.cat(
            [whole.view(full, self.batch)[:, self.part_of(self.batch)].flatten(), last[self.part_of(rest)]]
        )

    def _weight(self, samples: int) -> float:
        if self.loss_is_sum:
            return self.ranks * min(self._count(samples), 1)
        return self.ranks * self._count(samples) / samples

    def weights(self, samples: int, step: int) -> Iterator[float]:
        """For each step's loss from that one on. DDP takes the ranks' mean, which is then the whole batch's loss."""
        full, rest = divmod(samples, self.batch)
        epoch = [self._weight(self.batch)] * full + ([self._weight(rest)] if rest else [])
        return itertools.islice(itertools.cycle(epoch), step, None)
