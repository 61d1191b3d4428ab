import torch
from torch import Tensor, nn

PURPOSE = "write"


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = next(heads for heads in (4, 2, 1) if width % heads == 0)
        self.norm = nn.LayerNorm(width)
        self.query, self.key, self.value, self.mix = (nn.Linear(width, width) for _ in range(4))
        self.think = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        normed = self.norm(x)
        q, k, v = (
            part(normed).unflatten(2, (self.heads, -1)).transpose(1, 2) for part in (self.query, self.key, self.value)
        )
        attention = (q @ k.transpose(2, 3) * q.shape[3] ** -0.5 + mask).softmax(3)
        x = x + self.mix((attention @ v).transpose(1, 2).flatten(2))
        thought: Tensor = self.think(x)
        return x + thought


class Transformer(nn.Module):
    def __init__(self, width: int, rows: int, columns: int, classes: int, channels: int) -> None:
        super().__init__()
        self.letters, self.places = nn.Embedding(classes, width), nn.Embedding(columns, width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(2))
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, classes))
        self.register_buffer("mask", torch.full((columns, columns), -torch.inf).triu(1))

    def forward(self, text: Tensor) -> Tensor:
        x = self.letters(text) + self.places.weight
        for block in self.blocks:
            x = block(x, self.mask)
        scores: Tensor = self.head(x)
        return scores


build = Transformer


def loss_of(outputs: Tensor, inputs: Tensor, targets: Tensor) -> Tensor:
    return nn.functional.cross_entropy(outputs.flatten(0, 1), targets.flatten())
