"""A small training script for torchrun and CUDA, raced by the kit."""

import os

import torch
from torch import distributed, nn
from torch.utils.data import DataLoader, DistributedSampler, TensorDataset


def main() -> None:
    card = int(os.environ["LOCAL_RANK"])
    torch.cuda.set_device(card)
    distributed.init_process_group("nccl")
    rows = torch.randn(16384, 64)
    samples = TensorDataset(rows, (rows.sum(1) > 0).long())
    loader = DataLoader(samples, 256, sampler=DistributedSampler(samples))
    layers = nn.Sequential(nn.Linear(64, 1024), nn.ReLU(), nn.Linear(1024, 1024), nn.ReLU(), nn.Linear(1024, 2))
    model = nn.parallel.DistributedDataParallel(layers.to(card), device_ids=[card])
    optimizer = torch.optim.Adam(model.parameters())
    for _ in range(100):
        for inputs, labels in loader:
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(inputs.to(card)), labels.to(card)).backward()
            optimizer.step()
    distributed.destroy_process_group()


if __name__ == "__main__":
    main()
