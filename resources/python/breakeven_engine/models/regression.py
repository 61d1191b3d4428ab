import torch
from torch import Tensor, nn

PURPOSE = "fit"


def build(width: int, rows: int, columns: int, classes: int, channels: int) -> nn.Module:
    return nn.Sequential(nn.Linear(1, width), nn.ReLU(), nn.Linear(width, 1))


def draw(count: int) -> tuple[Tensor, Tensor]:
    x = torch.linspace(-1, 1, count).unsqueeze(1)
    return x, x**2 + 0.3 * torch.rand(x.shape)


def loss_of(outputs: Tensor, inputs: Tensor, targets: Tensor) -> Tensor:
    return nn.functional.mse_loss(outputs, targets)
