"""Every recipe against plain PyTorch. The models are written from docs/method.md, and share no code with ours."""

import numpy
import pytest
import torch
from conftest import largest_difference
from torch import nn
from torch.nn import functional


def autoencoder(width, shape):
    sizes = [shape.numel(), width, width // 2, width // 8, width // 2, width, shape.numel()]
    layers = [nn.Linear(sizes[i], sizes[i + 1]) for i in range(6)]
    model = nn.Sequential(nn.Flatten(), *[part for layer in layers for part in (layer, nn.ReLU())][:-1], nn.Sigmoid())
    return model, lambda x, _: functional.mse_loss(model(x), x.flatten(1))


def cnn(width, shape):
    pairs = [(shape[0], width), (width, 2 * width)]
    stages = [nn.Sequential(nn.Conv2d(a, b, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)) for a, b in pairs]
    model = nn.Sequential(*stages, nn.Flatten(), nn.Linear(2 * width * (shape[1] // 4) * (shape[2] // 4), 10))
    return model, lambda x, y: functional.cross_entropy(model(x), y)


def regression(width, _):
    model = nn.Sequential(nn.Linear(1, width), nn.ReLU(), nn.Linear(width, 1))
    return model, lambda x, y: functional.mse_loss(model(x), y)


def resnet(w, shape):
    sizes = [(shape[0], w, 3, 1), (w, w, 3, 1), (w, w, 3, 1)]
    for a in (w, 2 * w):
        sizes += [(a, 2 * a, 3, 2), (2 * a, 2 * a, 3, 1), (a, 2 * a, 1, 2)]
    c = [nn.Sequential(nn.Conv2d(a, b, k, s, k // 2, bias=False), nn.BatchNorm2d(b)) for a, b, k, s in sizes]
    head = nn.Linear(4 * w, 10)

    def loss(x, y):
        x = c[0](x).relu()
        for first, second, shortcut in [(c[1], c[2], nn.Identity()), c[3:6], c[6:9]]:
            x = (second(first(x).relu()) + shortcut(x)).relu()
        return functional.cross_entropy(head(x.mean((2, 3))), y)

    return nn.ModuleList([*c, head]), loss


def transformer(w, _):
    parts = [nn.Embedding(10, w), nn.Embedding(64, w)]
    for _ in range(2):
        parts += [nn.LayerNorm(w), *(nn.Linear(w, w) for _ in range(4))]
        parts += [nn.Sequential(nn.LayerNorm(w), nn.Linear(w, 4 * w), nn.GELU(), nn.Linear(4 * w, w))]
    head = nn.Sequential(nn.LayerNorm(w), nn.Linear(w, 10))

    def loss(x, y):
        x = parts[0](x) + parts[1](torch.arange(64))
        for norm, *qkv, mix, think in (parts[2:8], parts[8:]):
            heads = [part(norm(x)).view(len(x), 64, 4, -1).transpose(1, 2) for part in qkv]
            x = x + mix(functional.scaled_dot_product_attention(*heads, is_causal=True).transpose(1, 2).flatten(2))
            x = x + think(x)
        return functional.cross_entropy(head(x).transpose(1, 2), y)

    return nn.ModuleList([*parts, head]), loss


def make_data(cli, build, count, shape):
    noise = torch.Generator().manual_seed(1)
    if build is transformer:
        text = (torch.arange(128 * count) + (torch.rand(128 * count, generator=noise) > 0.8)) % 10
        (cli.folder / "data").write_text("".join(map(str, text.tolist())))
        return text[: 64 * count].view(count, 64), text[1 : 64 * count + 1].view(count, 64)
    labels = torch.arange(count) % 10
    images = (torch.rand(count, *shape, generator=noise) ** (1 + labels.view(-1, 1, 1, 1)) * 255).byte()
    with (cli.folder / "data").open("wb") as file:
        numpy.savez(file, x_train=images.permute(0, 2, 3, 1).numpy(), y_train=labels.numpy())
    return images / 255, labels


@pytest.mark.parametrize(
    ("build", "width", "shape", "algorithm", "rate", "steps"),
    [
        (autoencoder, 256, (1, 28, 28), "adam", 1e-4, 200),
        (autoencoder, 157, (3, 9, 11), "sgd", 0.5, 200),
        (cnn, 5, (3, 13, 10), "adam", 1e-3, 200),
        (cnn, 3, (1, 12, 12), "sgd", 0.02, 200),
        (regression, 13, (), "adam", 1e-3, 200),
        (regression, 7, (), "sgd", 0.1, 200),
        (resnet, 4, (3, 12, 12), "sgd", 0.01, 50),
        (transformer, 16, (), "adam", 3e-3, 50),
    ],
)
def test_every_recipe_matches_plain_pytorch(cli, build, width, shape, algorithm, rate, steps):
    count, batch = 350, 37  # ten steps, of which the last is short
    torch.manual_seed(7)
    model, loss_of = build(width, torch.Size(shape))
    if build is regression:
        inputs = torch.linspace(-1, 1, count)[:, None]
        targets = inputs**2 + 0.3 * torch.rand(count, 1)
    else:
        inputs, targets = make_data(cli, build, count, shape)
    optimizer = {"adam": torch.optim.Adam, "sgd": torch.optim.SGD}[algorithm](model.parameters(), lr=rate)
    order = torch.Generator().manual_seed(7)
    expected = []
    while len(expected) < steps:
        for indexes in torch.randperm(count, generator=order).split(batch):
            loss = loss_of(inputs[indexes], targets[indexes])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            expected.append(loss.item())

    options = ["--workload", build.__name__, "--width", width, "--samples", count, "--batch", batch, "--seed", 7]
    options += ["--algorithm", algorithm, "--learning-rate", rate, "--epochs", steps // 10]
    options += [] if build is regression else ["--data", "data"]
    specs = ["cpu", "cpu,recipe=tuned", "cpu,recipe=fastest,threads=1", "cpu,recipe=fastest,threads=3"]
    for contender in cli.race(*specs, options=options)["contenders"]:
        assert largest_difference(contender["losses"], expected) < 1e-3, contender["spec"]
