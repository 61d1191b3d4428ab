from torch import Tensor, nn

PURPOSE = "rebuild"


def build(width: int, rows: int, columns: int, classes: int, channels: int) -> nn.Module:
    sizes = [channels * rows * columns, width, width // 2, width // 8, width // 2, width, channels * rows * columns]
    model = nn.Sequential(nn.Flatten())
    for i in range(6):
        model.extend([nn.Linear(sizes[i], sizes[i + 1]), nn.ReLU() if i < 5 else nn.Sigmoid()])
    return model


def loss_of(outputs: Tensor, inputs: Tensor, targets: Tensor) -> Tensor:
    return nn.functional.mse_loss(outputs, inputs.flatten(1))
