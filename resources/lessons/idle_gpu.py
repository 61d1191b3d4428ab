"""Tells eight tones apart by their spectra. It is written as a first script often is, and so is slow."""

import math

import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset

TONES = 8
LENGTH = 128


class Recordings(Dataset[tuple[torch.Tensor, int]]):
    def __init__(self, count: int) -> None:
        self.noise = torch.randn(count, LENGTH)

    def __len__(self) -> int:
        return len(self.noise)

    def __getitem__(self, index: int) -> tuple[torch.Tensor, int]:
        tone = index % TONES
        wave = torch.tensor([math.sin((tone + 1) * time / 4) for time in range(LENGTH)])
        recording = (wave + 3 * self.noise[index]) * torch.hann_window(LENGTH)
        return torch.fft.rfft(recording).abs().log1p(), tone


def main() -> None:
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    loader = DataLoader(Recordings(8192), batch_size=128, shuffle=True)
    model = nn.Sequential(nn.Linear(LENGTH // 2 + 1, 128), nn.ReLU(), nn.Linear(128, TONES)).to(device)
    optimizer = torch.optim.Adam(model.parameters())
    for epoch in range(200):
        for spectra, tones in loader:
            loss = nn.functional.cross_entropy(model(spectra.to(device)), tones.to(device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        print(f"epoch {epoch + 1}: loss {loss.item():.3f}")


if __name__ == "__main__":
    main()
