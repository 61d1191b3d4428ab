from torch import Tensor, nn

PURPOSE = "classify"


class Classifier(nn.Module):
    def __init__(self, width: int, rows: int, columns: int, classes: int, channels: int) -> None:
        super().__init__()
        self.features = nn.Sequential()
        for before, after in [(channels, width), (width, 2 * width)]:
            self.features.extend([nn.Conv2d(before, after, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)])
        self.size = (rows // 4, columns // 4)
        self.head = nn.Linear(2 * width * self.size[0] * self.size[1], classes)

    def forward(self, images: Tensor) -> Tensor:
        features = self.features(images)
        if features.shape[2:] != self.size:
            features = features[..., : self.size[0], : self.size[1]]
        scores: Tensor = self.head(features.flatten(1))
        return scores


build = Classifier


def loss_of(outputs: Tensor, inputs: Tensor, targets: Tensor) -> Tensor:
    return nn.functional.cross_entropy(outputs, targets)
