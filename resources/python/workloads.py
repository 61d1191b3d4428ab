"""Breakeven's models and data as a PyTorch user would write them."""

from __future__ import annotations

import ctypes
import importlib
import importlib.util
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from script import augmented

Batch = tuple[Tensor, Tensor]


@dataclass
class Images:
    pixels: Tensor  # count x rows x columns, bytes
    labels: Tensor  # zeros where there are none


@dataclass
class Data:
    train: Images
    held_out: Images
    classes: int
    class_names: list[str]


def unpack(description: dict[str, Any], payload: bytearray) -> Data:
    whole = torch.frombuffer(payload, dtype=torch.uint8) if payload else torch.empty(0, dtype=torch.uint8)
    splits = []
    for name in ("train", "held_out"):
        part = description[name]
        sizes = [part["pixels"], 2 * part["labels"]]
        pixels, labels, whole = whole.split([*sizes, len(whole) - sum(sizes)])
        labels = labels[0::2].long() + 256 * labels[1::2].long()
        pixels = pixels.view(part["count"] if part["pixels"] else 0, part["height"], part["width"])
        splits.append(Images(pixels, labels if part["labels"] else torch.zeros(len(pixels), dtype=torch.long)))
    return Data(splits[0], splits[1], description["classes"], description["class_names"])


def raw_bytes(tensor: Tensor) -> bytes:
    """Without NumPy, which PyTorch does not require."""
    dense = tensor.detach().cpu().contiguous()
    return ctypes.string_at(dense.data_ptr(), dense.numel() * dense.element_size())


class Classifier(nn.Module):
    def __init__(self, width: int, rows: int, columns: int, classes: int) -> None:
        super().__init__()
        self.features = nn.Sequential()
        for before, after in [(1, width), (width, 2 * width)]:
            self.features.extend([nn.Conv2d(before, after, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)])
        self.size = (rows // 4, columns // 4)
        self.head = nn.Linear(2 * width * self.size[0] * self.size[1], classes)

    def forward(self, images: Tensor) -> Tensor:
        features = self.features(images)
        if features.shape[2:] != self.size:
            features = features[..., : self.size[0], : self.size[1]]
        scores: Tensor = self.head(features.flatten(1))
        return scores


def build_model(workload: str, width: int, data: Data) -> nn.Module:
    _, rows, columns = data.train.pixels.shape
    if workload == "cnn":
        return Classifier(width, rows, columns, data.classes)
    if workload == "regression":
        return nn.Sequential(nn.Linear(1, width), nn.ReLU(), nn.Linear(width, 1))
    sizes = [rows * columns, width, width // 2, width // 8, width // 2, width, rows * columns]
    model = nn.Sequential(nn.Flatten())
    for i in range(6):
        model.extend([nn.Linear(sizes[i], sizes[i + 1]), nn.ReLU() if i < 5 else nn.Sigmoid()])
    return model


def loss_of(workload: str, outputs: Tensor, batch: Batch) -> Tensor:
    if workload == "cnn":
        return nn.functional.cross_entropy(outputs, batch[1])
    return nn.functional.mse_loss(outputs, batch[1] if workload == "regression" else batch[0].flatten(1))


def has_torchvision() -> bool:
    return importlib.util.find_spec("torchvision") is not None


def scale(image: Tensor) -> Tensor:
    return image.unsqueeze(0).float().div(255)


class ThroughPillow:
    """What torchvision's MNIST does to each image with transform=ToTensor()."""

    def __init__(self) -> None:
        self.to_tensor = importlib.import_module("torchvision.transforms").ToTensor()
        self.from_array = importlib.import_module("PIL.Image").fromarray

    def __call__(self, image: Tensor) -> Tensor:
        converted: Tensor = self.to_tensor(self.from_array(image.numpy()))
        return converted


class Samples(Dataset[tuple[Tensor, Any]]):
    """Item `epoch * count + index` is that sample as that epoch sees it."""

    def __init__(self, inputs: Tensor, targets: Tensor, augment_seed: int | None) -> None:
        self.inputs, self.targets, self.augment_seed = inputs, targets, augment_seed
        self.convert: Callable[[Tensor], Tensor] | None = None
        if inputs.dtype == torch.uint8:
            self.convert = ThroughPillow() if has_torchvision() else scale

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


def loader_batches(samples: Samples, job: dict[str, Any], first: int) -> Iterator[Batch]:
    """A new DataLoader pass for each epoch, so its workers start anew each time, as they do by default."""
    count = len(samples.inputs)
    for epoch, order in orders(count, job["seed"], first):
        items = (order + epoch * count).tolist()
        yield from DataLoader(samples, job["batch"], sampler=items, num_workers=job["workers"], pin_memory=job["pin"])


def resident_batches(whole: Batch, job: dict[str, Any], first: int) -> Iterator[Batch]:
    count = len(whole[0])
    while job["workload"] == "regression" and job["batch"] == count:
        yield whole
    for _, order in orders(count, job["seed"], first):
        for indexes in order.to(whole[0].device).split(job["batch"]):
            inputs = whole[0].index_select(0, indexes)
            yield inputs, inputs if job["workload"] == "autoencoder" else whole[1].index_select(0, indexes)
