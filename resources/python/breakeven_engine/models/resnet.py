from torch import Tensor, nn

PURPOSE = "classify"


def normed(before: int, after: int, side: int, stride: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(before, after, side, stride, side // 2, bias=False), nn.BatchNorm2d(after))


class Block(nn.Module):
    def __init__(self, before: int, after: int, stride: int) -> None:
        super().__init__()
        self.main = nn.Sequential(normed(before, after, 3, stride), nn.ReLU(), normed(after, after, 3, 1))
        self.shortcut = normed(before, after, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.relu(self.main(x) + self.shortcut(x))


class ResNet(nn.Module):
    def __init__(self, width: int, rows: int, columns: int, classes: int, channels: int) -> None:
        super().__init__()
        self.features = nn.Sequential(normed(channels, width, 3, 1), nn.ReLU())
        self.features.extend([Block(width, width, 1), Block(width, 2 * width, 2), Block(2 * width, 4 * width, 2)])
        self.head = nn.Linear(4 * width, classes)

    def forward(self, images: Tensor) -> Tensor:
        scores: Tensor = self.head(self.features(images).mean((2, 3)))
        return scores


build = ResNet


def loss_of(outputs: Tensor, inputs: Tensor, targets: Tensor) -> Tensor:
    return nn.functional.cross_entropy(outputs, targets)
