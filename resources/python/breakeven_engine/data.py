"""The samples, fed as a PyTorch user would feed them."""

from __future__ import annotations

import ctypes
import importlib
import importlib.util
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from .augmenting import augmented
from .ranks.share import Share

Batch = tuple[Tensor, Tensor]


@dataclass
class Data:
    count: int
    rows: int
    columns: int
    classes: int
    channels: int
    class_names: list[str]
    train: dict[str, Tensor]  # "inputs" and "targets", as far as there are any
    held_out: dict[str, Tensor]


def unpack(told: dict[str, Any], payload: bytearray) -> Data:
    def tensor(part: dict[str, Any]) -> Tensor:
        raw = torch.frombuffer(payload, dtype=torch.uint8, count=part["bytes"], offset=part["offset"])
        return raw.view(getattr(torch, part["type"])).view(part["shape"])

    train, held_out = ({name: tensor(part) for name, part in told[split].items()} for split in ("train", "held_out"))
    sizes = told["count"], told["height"], told["width"], told["classes"], told["channels"]
    return Data(*sizes, told["class_names"], train, held_out)


def raw_bytes(tensor: Tensor) -> bytes:
    """Without NumPy, which PyTorch does not require."""
    dense = tensor.detach().cpu().contiguous()
    return ctypes.string_at(dense.data_ptr(), dense.numel() * dense.element_size())


def has_torchvision() -> bool:
    return importlib.util.find_spec("torchvision") is not None


def scale(image: Tensor) -> Tensor:
    return image.float().div(255)


class ThroughPillow:
    """What torchvision's MNIST does to each image with transform=ToTensor()."""

    def __init__(self) -> None:
        self.to_tensor = importlib.import_module("torchvision.transforms").ToTensor()
        self.from_array = importlib.import_module("PIL.Image").fromarray

    def __call__(self, image: Tensor) -> Tensor:
        converted: Tensor = self.to_tensor(
            self.from_array((image[0] if len(image) == 1 else image.permute(1, 2, 0)).numpy())
        )
        return converted


class Samples(Dataset[tuple[Tensor, Any]]):
    """Item `epoch * count + index` is that sample as that epoch sees it."""

    def __init__(self, inputs: Tensor, targets: Tensor, augment_seed: int | None, as_pictures: bool) -> None:
        self.inputs, self.targets, self.augment_seed = inputs, targets, augment_seed
        self.convert: Callable[[Tensor], Tensor] | None = None
        if inputs.dtype == torch.uint8:
            self.convert = ThroughPillow() if has_torchvision() and as_pictures else scale

    def __getitem__(self, item: int) -> tuple[Tensor, Any]:
        epoch, index = divmod(item, len(self.inputs))
        if self.convert is None:
            return self.inputs[index], self.targets[index]
        image = self.convert(self.inputs[index])
        if self.augment_seed is not None:
            image = augmented(image, self.augment_seed, epoch, index)
        return image, int(self.targets[index])


def orders(count: int, seed: int, first: int) -> Iterator[tuple[int, Tensor]]:
    """Each epoch with its order of samples. The first epoch begins at position `first`."""
    shuffler = torch.Generator().manual_seed(seed)
    for epoch in range(2**62):
        yield epoch, torch.randperm(count, generator=shuffler)[first if epoch == 0 else 0 :]


def loader_batches(samples: Samples, work: dict[str, Any], first: int, share: Share) -> Iterator[Batch]:
    """A new DataLoader pass for each epoch, so its workers start anew each time, as they do by default."""
    count, plan = len(samples.inputs), work["plan"]
    unused = torch.Generator()  # or each pass would draw from the global one, which is dropout's
    for epoch, order in orders(count, work["seed"], first):
        items = (share.pick(order) + epoch * count).tolist()
        yield from DataLoader(
            samples, share.size, sampler=items, num_workers=plan["workers"], pin_memory=plan["pin"], generator=unused
        )


def resident_batches(
    whole: Batch, work: dict[str, Any], first: int, share: Share, with_targets: bool
) -> Iterator[Batch]:
    if work["plan"]["feed"] == "whole":
        part = share.part_of(len(whole[0]))
        yield from itertools.repeat((whole[0][part], whole[1][part]))
    for _, order in orders(len(whole[0]), work["seed"], first):
        for indexes in share.pick(order).to(whole[0].device).split(share.size):
            inputs = whole[0].index_select(0, indexes)
            yield inputs, whole[1].index_select(0, indexes) if with_targets else inputs
