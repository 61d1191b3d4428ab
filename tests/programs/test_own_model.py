"""A user's model, in the shapes that tutorials give their files."""

import ast
import csv
import hashlib
import json
import re
import signal
import subprocess
import sys

import pytest
import torch
from conftest import descendants, is_alive, largest_difference, posix_only, wait_until
from own_models import ENGINE, FEW, HEAD, LOOP, NET, TRAP, linear, refusal, script_losses
from own_models import tried_in_this_process as tried_in_this_process

# isort: split
from breakeven_engine.own.choosing import choose, origin_of
from breakeven_engine.own.training import own_from

FAILS_AS_ON_WINDOWS = "\ndef fail():\n    raise RuntimeError('DefaultCPUAllocator: not enough memory')\n"
NOISY = """
class Noisy(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.norm, self.out = nn.Conv2d(1, 4, 5, 4), nn.BatchNorm2d(4), nn.Linear(144, 10)

    def forward(self, x):
        print('forward of 模型')
        x = F.dropout(self.norm(self.conv(x)).flatten(1), 0.5, self.training)
        return F.log_softmax(self.out(x), 1), x
"""
VAE = """
class VAE(nn.Module):
    def __init__(self):
        super().__init__()
        self.encode, self.decode = nn.Linear(784, 4), nn.Linear(2, 784)

    def forward(self, x):
        mean, log_variance = self.encode(x.view(-1, 784)).chunk(2, 1)
        return torch.sigmoid(self.decode(mean + torch.randn_like(mean) * (log_variance / 2).exp())), mean, log_variance
"""
RNN = """
device = torch.device('cuda' if torch.cuda.is_available() else 'cpu')
class RNN(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn, self.out = nn.RNN(28, 6, batch_first=True), nn.Linear(6, 10)
        self.shift = torch.ones(6).cuda()

    def forward(self, x):
        first = torch.zeros(1, x.size(0), 6).to(device) + torch.zeros(6) + torch.zeros(6, device='cuda:0')
        return self.out(self.rnn(x, first)[0][:, -1] + self.shift)
model = RNN().to(device)
"""


SHAPES = {
    "a main guard, and imports that are not installed": (
        f"import not_installed, torch\nfrom absent import thing\n{HEAD}{NET}\ndef main():\n    {TRAP}\n"
        "    model = Net(hidden=5)\nif __name__ == '__main__':\n    main()\n",
        {"call": "Net(hidden=5)", "form": "flat", "loss": "cross-entropy", "parameters": linear(784, 5, 10)},
    ),
    "no guard": (f"import torchvision\n{HEAD}{NET}\nmodel = Net()\n{LOOP}", {"parameters": linear(784, 8, 10)}),
    "argparse": (
        f"import argparse\n{HEAD}parser = argparse.ArgumentParser()\nparser.add_argument('data')\n"
        "parser.add_argument('--out', required=True)\nparser.add_argument('--hidden', type=int, default=7)\n"
        f"args = parser.parse_args()\n{NET}\nmodel = Net(784, args.hidden)\n{LOOP}",
        {"parameters": linear(784, 7, 10)},
    ),
    "plots first": (
        f"import absent.pyplot as plt\n{HEAD}x = iter([]).next()\nplt.imshow(x)\nplt.show()\n{NET}"
        "    def draw(self):\n        plt.imshow(x)\n",
        {"call": "Net()"},
    ),
    "sizes as globals": (
        f"{HEAD}side = 14\nside *= 2\nsize, hidden = side**2, 9\n{re.sub('=[0-9]+', '', NET)}\n"
        f"model = Net(size, hidden, 10).cuda()\nhidden = 99\n{LOOP}",
        {"call": "Net(size, hidden, 10)", "parameters": linear(784, 9, 10), "takes_width": False},
    ),
    "sizes from the data": (
        f"import torchvision\n{HEAD}data = torchvision.datasets.MNIST('.', download=True)\n"
        + re.sub("=[0-9]+", "", NET).replace("inputs", "input_size")
        + "model = Net(data[0][0].numel(), 64, len(data.classes))",
        {"call": "Net(784, 64, 10)", "takes_width": False, "parameters": linear(784, 64, 10)},
    ),
    "a lazy Sequential": (
        f"{HEAD}net = nn.Sequential(nn.Flatten(), nn.LazyLinear(6))\nfor n in (4, 10):\n"
        f"    net.append(nn.LazyLinear(n))\nnet = nn.DataParallel(net)\nnet = torch.load('old')\n{TRAP}",
        {"call": "net", "form": "image", "parameters": linear(784, 6, 4, 10)},
    ),
    "a block and its network": (
        f"{HEAD}{NET}\nclass Deep(nn.Module):\n    def __init__(self, block):\n        super().__init__()\n"
        "        self.all = block()\n    def forward(self, x):\n        return {'out': self.all(x)}\n"
        "def deep():\n    return Deep(Net)\n",
        {"call": "deep()", "from_tuple": True},
    ),
    "dropout and batch norm": (
        HEAD + NOISY,
        {"loss": "cross-entropy", "random": "dropout", "from_tuple": True, "batch_statistics": True},
    ),
    "noise": (HEAD + VAE, {"loss": "mse", "purpose": "rebuild", "random": "more"}),
    "its own loss": (
        f"{HEAD}{VAE}\ndef loss(output, inputs, targets):\n    return output[1].square().mean()\nloss = 3",
        {"loss": "file"},
    ),
    "devices": (HEAD + RNN, {"form": "rows", "random": "none"}),
    "pretrained": (
        "import torchvision\nnet = torchvision.models.squeezenet1_1(weights='DEFAULT')",
        {"form": "colour", "pretrained": True, "convolves": True},
    ),
    "GBK": (f"# -*- coding: gbk -*-\n# 模型\n{HEAD}{NET}".replace("\n", "\r\n").encode("gbk"), {"call": "Net()"}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_file_as_tutorials_write_it_gives_its_model_and_runs_nothing_else(tried, shape):
    text, expected = SHAPES[shape]
    found = tried(text)
    assert {key: found[key] for key in expected} == expected


def test_a_notebook_is_read_and_its_faults_are_named_by_cell(tried):
    def notebook(*cells):
        code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
        return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Title"}, *code]})

    cells = ["!pip install torch\n%matplotlib inline\n" + HEAD, "%%bash\nrm x", "what is this?", NET, TRAP]
    assert tried(notebook(*cells), name="a.ipynb")["parameters"] == linear(784, 8, 10)
    code, values = refusal(tried, notebook(HEAD, NET.replace("F.relu", "F.rule")), name="a.ipynb")
    assert code == "model:failed"
    assert '"a.ipynb", 2, 8' in values


@pytest.mark.parametrize("name", ["layers", "loop", "worker", "data", "models"])
def test_a_sibling_file_imports_under_any_name_and_an_edit_shows(tried, tmp_path, name):
    for hidden in (3, 44):
        (tmp_path / f"{name}.py").write_text(HEAD + NET.replace("=8", f"={hidden}"))
        found = tried(f"from {name} import Net\nmodel = Net()\nsteps = torch.optim.SGD(model.parameters())")
        assert found["parameters"] == linear(784, hidden, 10)


def test_width_in_the_call_is_the_slider_and_the_arithmetic_is_the_models_own(tried):
    found = tried(f"{HEAD}width = 3\n{NET}", "Net(784, 2 * width)", width=20)
    assert found["parameters"] == linear(784, 40, 10)
    assert found["flops"] == 4 * 784 * 40 + 6 * 40 * 10


def test_cuda_and_a_global_device_mean_the_races_device(tried, tmp_path):
    found = tried(HEAD + RNN)
    origin = origin_of(found)
    chosen = choose(found, found["facts"]["data_sizes"], origin)
    own = own_from(chosen.tree, found["facts"], origin, torch.device("meta"), 0)
    with pytest.warns(UserWarning, match="meta"):
        model = own.build(1, 28, 28, 10, 1)
    assert model(torch.empty(2, 1, 28, 28, device="meta")).device.type == "meta"
    assert not any(
        isinstance(node, ast.Constant) and node.value == "cuda:0"
        for node in ast.walk(ast.parse(found["local"]["code"]))
    )


@pytest.mark.parametrize(
    ("text", "call", "code", "named"),
    [
        (HEAD + NET + NOISY, "", "several models", "Noisy"),
        (HEAD + NET, "Nett", "defines no", "Nett"),
        ("x = 1", "", "No model was found", "net.py"),
        (HEAD + "class Net(nn.Module)\n  pass", "", "model:syntax", '"net.py", 4'),
        (HEAD + "import absent\n" + NET.replace("F.relu", "absent.f"), "", "model:missing-import", '"net.py", 4'),
        (HEAD + NET.replace("self.a(x)", "exit(3)"), "", "model:exits", '"net.py", 11'),
        (HEAD + "import os\n" + NET.replace("self.a(x)", "os._exit(3)"), "", "model:exits", '"net.py", 12'),
        (HEAD + NET.replace("self.a(x)", "[0] * 10**12"), "", "model:memory", '"net.py", 11'),
        (HEAD + NET.replace("self.a(x)", "x.new_empty(10**17)"), "", "model:memory", '"net.py", 11'),
        (HEAD + NET.replace("self.a(x)", "fail()") + FAILS_AS_ON_WINDOWS, "", "model:memory", '"net.py", '),
        (HEAD + NET, "Net(3072)", "choose such data", '"3072"'),
        (HEAD + NET.replace("Linear(hidden,", "Linear(5,"), "", "Name the shape", '"net.py", 11'),
        (HEAD + NET, "Net(classes=3)", "outputs, but", '"net.py", 10'),
        (HEAD + "net = nn.Sequential(nn.ReLU())", "", "no parameters", '"net.py", 4'),
        (
            HEAD + NET.replace("hidden=8", "hidden=8, *, a=1").replace("inputs=784", "depth"),
            "",
            "needs arguments",
            "depth",
        ),
        (f"import os\n{HEAD}{NET}", "Net(os.system('x'))", "is no call", "system"),
        (f"from os import system\n{HEAD}{NET}", "system('x')", "is no call", "system"),
        (HEAD + NET, f"Net({TRAP})", "is no call", "open"),
        (f"{HEAD}{NET}def main():\n    {TRAP}\n    Net()(0).backward()", "main()", "loads data", '"net.py", 12'),
    ],
)
def test_what_is_wrong_is_named_with_its_file_and_line(tried, text, call, code, named):
    found, values = refusal(tried, text, call)
    assert code in found
    assert named in values


def test_dropout_and_batch_norm_get_a_verdict_and_the_script_repeats_the_losses(cli):
    (cli.folder / "layers.py").write_text(HEAD + NOISY)
    text = "from layers import Noisy\nmodel = Noisy()\nsteps = torch.optim.SGD(model.parameters())\n" + TRAP
    (cli.folder / "net.py").write_text(text)
    result = cli.race("cpu", "cpu,recipe=tuned", options=[*FEW, "--model", "net.py", "--script", "race.py"])
    assert result["verdicts"][0]["call"] != "none"
    assert result["own_model"]["digest"] == hashlib.sha256((cli.folder / "net.py").read_bytes()).hexdigest()
    assert str(cli.folder) not in json.dumps(result, ensure_ascii=False)
    for contender in result["contenders"]:
        assert largest_difference(script_losses(cli), [epoch["loss"] for epoch in contender["epochs"]]) < 1e-3
        assert contender["steady_losses"][0] != contender["losses"][0]
        assert contender["evaluation"]["accuracy"] is not None
    assert "forward of 模型" in "".join(log.read_text() for log in (cli.folder / "home").rglob("*.log"))
    assert "forward of" not in cli.out
    assert not (cli.folder / "it ran").exists()


def test_a_file_runs_no_code_until_that_very_content_is_trusted(cli):
    model = cli.folder / "net.py"
    model.write_text(HEAD + NET.replace("super()", f"{TRAP}; super()"))
    (cli.folder / "job.json").write_text(json.dumps({"model": "net.py", "samples": 64, "contenders": ["cpu"]}))
    assert "--trust-model" in cli.refuses("run", "job.json")
    assert not (cli.folder / "it ran").exists()
    cli("run", "job.json", "--trust-model", "--out", "a.json")
    assert (cli.folder / "it ran").exists()
    assert "not replaced" in cli.refuses("run", "job.json", "--script", "net.py")
    model.write_text(HEAD + VAE)
    assert "--trust-model" in cli.refuses("run", "a.json")
    cli("run", "--model", "net.py", "--samples", "64", "--on", "cpu", "--out", "b.json")
    assert "not checked" in cli.err
    cli("merge", "a.json", "b.json")
    assert "Skipped b: It trained net.py:VAE()" in cli.err


def test_an_installed_model_races_on_random_inputs(cli):
    spec = "torchvision.models:resnet18(num_classes=10)"
    options = ["--model", spec, "--input", "3x32x32", "--samples", "16", "--batch", "8", "--script", "race.py"]
    result = cli.race("cpu", options=options)
    assert result["parameters"] == 11_181_642
    assert {"synthetic": True, "channels": 3, "name": "random inputs"}.items() <= result["data"].items()
    assert largest_difference(script_losses(cli), [epoch["loss"] for epoch in result["contenders"][0]["epochs"]]) < 1e-3


def test_a_map_tries_the_model_at_each_width(cli):
    (cli.folder / "net.py").write_text(HEAD + NET)
    options = ["--batch", "16", "--width", "4,9", "--budget", "3", "--samples", "200", "--out", "m.json"]
    cli("map", "--model", "net.py:Net(784, width)", *options)
    assert [cell["parameters"] for cell in cli.read("m.json")["cells"]] == [linear(784, n, 10) for n in (4, 9)]


def test_a_model_of_one_size_is_shown_without_a_width(cli):
    (cli.folder / "net.py").write_text(HEAD + NET)
    options = ["--batch", "16", "--width", "4,9", "--budget", "3", "--samples", "200", "--out", "m.csv"]
    cli("map", "--model", "net.py:Net(784, 5)", *options)
    assert "one size" in cli.err
    rows = list(csv.DictReader((cli.folder / "m.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["width"], row["parameters"]) for row in rows} == {("", str(linear(784, 5, 10)))}


HANGS = HEAD + NET.replace("return self.b", f"{TRAP}\n        while True: pass\n        return self.b")


def test_a_model_that_hangs_is_stopped_with_its_line(cli):
    (cli.folder / "net.py").write_text(HANGS)
    cli.env["BREAKEVEN_MODEL_SECONDS"] = "3"
    assert "net.py, line 12: the model's code was still here" in cli.refuses("run", "--model", "net.py")


@posix_only
def test_ctrl_c_ends_a_model_that_hangs(cli):
    (cli.folder / "net.py").write_text(HANGS)
    cli.env["BREAKEVEN_MODEL_SECONDS"] = "3000"
    process = cli.start("run", "--model", "net.py")
    wait_until((cli.folder / "it ran").exists)
    helpers = descendants(process.pid)
    process.send_signal(signal.SIGINT)
    assert process.wait(300) == 130
    assert helpers
    wait_until(lambda: not any(map(is_alive, helpers)))


def test_a_model_that_keeps_growing_is_stopped_with_its_line(tmp_path):
    file = tmp_path / "net.py"
    file.write_text("kept = []\nwhile True: kept.append(bytearray(b'x') * 10**6); __import__('time').sleep(0.001)")
    program = f"""
import os, runpy, pathlib
from breakeven_engine.own.guard import *
guard = Guard(lambda note: (print(note, flush=True), os._exit(0)))
with guard.over(Origin("net.py", pathlib.Path({str(file)!r})), 300, 2e8):
    runpy.run_path({str(file)!r})"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ENGINE, text=True)
    assert "model:memory" in printed
    assert "'net.py', 2" in printed


def test_without_pytorch_it_offers_to_set_one_up(cli):
    (cli.folder / "net.py").write_text(HEAD + NET)
    cli.env["BREAKEVEN_PYTHON"] = "/no/such/python"
    assert "breakeven-cli pytorch add" in cli.refuses("run", "--model", "net.py")
