import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
import torch
from conftest import SMALL, descendants, is_alive, largest_difference, wait_until
from torch import nn
from torch.nn import functional


# These are written from docs/method.md alone, so that they share no code with what they check.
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
        text = (torch.arange(64 * count + 1) + (torch.rand(64 * count + 1, generator=noise) > 0.8)) % 10
        (cli.folder / "data").write_text("".join(map(str, text.tolist())))
        return text[:-1].view(count, 64), text[1:].view(count, 64)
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


@pytest.mark.parametrize(
    "options",
    [
        ["--augment"],
        ["--workload", "regression", "--batch", "full", "--epochs", "12"],
        ["--workload", "regression", "--algorithm", "adam"],
        ["--workload", "cnn", "--width", "4", "--vary-size"],
        ["--workload", "resnet", "--width", "4", "--samples", "100", "--learning-rate", "0.01"],
        ["--workload", "transformer", "--width", "8", "--samples", "100"],
    ],
)
def test_the_python_engine_and_the_exported_script_repeat_the_race(cli, options):
    specs = ["cpu", "cpu,engine=python,workers=2", "cpu,engine=python,recipe=tuned"]
    ours, *theirs = cli.race(*specs, options=[*SMALL, *options, "--script", "race.py"])["contenders"]
    for contender in theirs:
        assert largest_difference(contender["losses"], ours["losses"]) < 1e-4
        assert contender["facts"]["PyTorch"] == torch.__version__
        assert contender["profile"]["phases"].keys() == ours["profile"]["phases"].keys()
        assert contender["evaluation"]["count"] == ours["evaluation"]["count"]
    printed = subprocess.check_output([sys.executable, "-I", cli.folder / "race.py"], text=True)
    losses = [float(loss) for loss in re.findall(r"loss ([\d.]+)", printed)]
    assert largest_difference(losses, [epoch["loss"] for epoch in ours["epochs"]]) < 1e-4
    assert len((cli.folder / "race.py").read_text().splitlines()) < 120


def test_half_precision_in_python_passes_the_agreement_check(cli):
    result = cli.race("cpu", "cpu,engine=python,precision=fp16")
    assert result["verdicts"][0]["call"] != "none"
    assert largest_difference(*(contender["losses"] for contender in result["contenders"])) > 2e-6


COMPILED = "cpu,engine=python,recipe=fastest"


def test_the_python_engine_compiles_the_fastest_recipe(cli):
    cli.env["TORCHINDUCTOR_CACHE_DIR"] = str(cli.folder.parent / "compiled")
    options = ["--workload", "regression", "--samples", "500", "--epochs", "30"]
    ours, compiled = cli.race("cpu", COMPILED, options=options)["contenders"]
    assert compiled["plan"]["step"] == "compiled", compiled["warnings"]
    assert list((cli.folder.parent / "compiled").rglob("*.cpp"))
    assert largest_difference(compiled["losses"], ours["losses"]) < 1e-4


def test_without_a_compiler_it_trains_as_tuned_and_says_so(cli):
    cli.env.update(TORCHINDUCTOR_CACHE_DIR=str(cli.folder.parent / "compiled"), CXX="no-such-compiler")
    ours, theirs = cli.race("cpu", COMPILED)["contenders"]
    assert theirs["plan"]["step"] == "autograd"
    assert "torch.compile failed" in theirs["warnings"][0]
    assert largest_difference(theirs["losses"], ours["losses"]) < 1e-4


def start_python_with(cli, code):
    (cli.folder / "sitecustomize.py").write_text(code)
    cli.env["PYTHONPATH"] = str(cli.folder)


def test_the_start_of_spawned_loader_workers_is_measured_apart_from_the_steps(cli):
    start_python_with(cli, "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)")
    (contender,) = cli.race("cpu,engine=python,workers=1", options=[*SMALL, "--epochs", "1"])["contenders"]
    assert contender["profile"]["loader_start_seconds"] > contender["profile"]["step_seconds"]
    assert "anew in every epoch" in cli.out


def test_python_names_its_blas_and_uses_nnpack_in_the_plain_recipe_only(cli):
    start_python_with(cli, "import torch; torch.backends.mkldnn.enabled = False")  # as on Apple silicon
    options = [*SMALL, "--workload", "cnn", "--width", "2", "--epochs", "1"]
    result = cli.race("cpu,engine=python", "cpu,engine=python,threads=1", options=options)
    plain, single = (contender["facts"] for contender in result["contenders"])
    assert plain["BLAS"] == result["machine"]["blas"]
    assert ("convolution" in plain) == torch.backends.nnpack.is_available() == ("NNPACK" in cli.err)
    assert "convolution" not in single


def test_a_pytorch_without_cuda_is_told_where_to_get_one(cli):
    assert "pytorch.org/get-started" in cli.refuses("run", "--on", "cuda:9,engine=python")


def test_a_missing_python_is_refused_and_is_needed_for_nothing_else(cli):
    cli.env["BREAKEVEN_PYTHON"] = "/no/such/python"
    assert "does not run as Python" in cli.refuses("run", "--on", "cpu,engine=python")
    assert cli.race("cpu")["status"] == "finished"


def test_neither_python_nor_its_loader_workers_outlive_a_kill(cli):
    process = cli.start("run", "--batch", "8", "--width", "32", "--on", "cpu,engine=python,workers=2")
    wait_until(lambda: len(descendants(process.pid)) >= 3)
    helpers = descendants(process.pid)
    process.kill()
    process.wait()
    wait_until(lambda: not any(map(is_alive, helpers)))


@pytest.fixture
def directml(cli):
    cli.env["PYTHONPATH"] = str(Path(__file__).with_name("stand_in"))
    return cli


def test_directml_devices_are_listed_and_a_fallback_marks_the_contender_as_mixed(directml):
    assert {"id": "dml:0", "name": "Stand-in adapter"}.items() <= directml.json("devices")[-1].items()
    contender = directml.race("cpu", "dml:0")["contenders"][1]
    assert contender["mixed"]
    assert "aten::addcdiv.out" in " ".join(contender["warnings"])
    assert "GPU (DirectML) [mixed with CPU]" in directml.out


def test_a_directml_device_that_does_not_learn_gets_no_verdict(directml):
    directml.env["STAND_IN_LEARNS"] = "no"
    result = directml.race("cpu", "dml:0", options=[*SMALL, "--learning-rate", "0.01"], status=1)
    assert "does not learn" in result["verdicts"][0]["reason"]
