"""What a file does to its model, and how it trains it, reaches the race."""

import json
import re

import pytest
import torch
from conftest import largest_difference
from own_models import FEW, HEAD, LOOP, NET, TRAP, linear, refusal, script_losses
from own_models import tried_in_this_process as tried_in_this_process

BUILT = f"{HEAD}{NET}\nmodel = Net()\n"
FIRST, WHOLE = linear(784, 8), linear(784, 8, 10)
FREEZE = "def freeze(part):\n    for each in part.parameters():\n        each.requires_grad = False\n"
FREEZINGS = {
    "a loop": "for p in model.a.parameters():\n    p.requires_grad = False",
    "a method": "model.requires_grad_(False)\nmodel.b.requires_grad_(True)",
    "a helper": f"{FREEZE}freeze(model.a)",
    "a helper's helper": f"{FREEZE}def tune(net):\n    freeze(net.a)\n    return net\nmodel = tune(model)",
    "a helper that takes the global": "def tune():\n    model.a.requires_grad_(False)\ntune()",
    "a sibling's helper": "import tools\ntools.freeze(part=model.a)",
    "another name": "weights = list(model.parameters())\nfor w in weights[:2]:\n    w.requires_grad_(False)",
    "a loop that skips": "for name, p in model.named_parameters():\n    if name[0] == 'b':\n        continue\n"
    "    p.requires_grad = False",
    "a loop that counts": "seen = 0\nfor child in model.children():\n    if seen < 1:\n"
    "        for p in child.parameters():\n            p.requires_grad = False\n    seen += 1",
    "a comprehension": "[p.requires_grad_(False) for p in model.a.parameters()]",
    "a wrapper": "model = nn.DataParallel(model).to(rank)\nmodel.module.a.requires_grad_(False)",
    "after a checkpoint and the optimizer": "model.load_state_dict(torch.load('absent'))\n"
    "steps = torch.optim.Adam(model.parameters())\nmodel.a.requires_grad_(False)",
}


@pytest.mark.parametrize("way", FREEZINGS)
def test_frozen_layers_have_no_backward_pass(tried, tmp_path, way):
    (tmp_path / "tools.py").write_text(FREEZE)
    found = tried(f"{BUILT}{FREEZINGS[way]}\n{LOOP}")
    assert (found["frozen"], found["parameters"]) == (FIRST, WHOLE)
    assert found["flops"] == 2 * 784 * 8 + 4 * 8 * 10


def test_a_new_head_stays_also_when_the_call_is_the_users(tried):
    head = "nn.Sequential(nn.Linear(model.b.in_features, 3), nn.Linear(3, 10))"
    text = f"{BUILT}model.requires_grad_(False)\nmodel.b = {head}"
    assert tried(text)["parameters"] == linear(784, 8, 3, 10)
    found = tried(text, "Net(784, width)")
    assert (found["parameters"], found["frozen"]) == (linear(784, 12, 3, 10), linear(784, 12))
    assert found["parts_digest"]


def test_what_only_looks_at_the_model_or_saves_it_does_not_run(tried):
    helpers = f"def report(net):\n    {TRAP}\ndef prepare(net):\n    net.extra = 1\n    torch.save(net, 'it ran')\n"
    found = tried(f"{BUILT}{helpers}report(model)\nprepare(model)\nimport absent\nabsent.quantize(model)\n")
    assert "model:assumed-no-change" in found["assumed"]


def test_a_trainer_that_freezes_is_named(tried):
    trainer = "class Trainer:\n    def __init__(self, net):\n        net.a.requires_grad_(False)\n"
    assert "model:assumed-no-change" in tried(f"{BUILT}{trainer}coach = Trainer(model)")["assumed"]


def test_a_functions_variables_do_not_replace_the_globals(tried):
    loading = "def load(size=16):\n    return torch.utils.data.DataLoader(absent, size)\n"
    found = tried(f"{HEAD}{NET}size = 3\n{loading}loader = load()\nmodel = Net(784, size)")
    assert (found["parameters"], found["batch"]) == (linear(784, 3, 10), 16)


def test_a_second_phase_is_named_and_not_raced(tried):
    found = tried(f"{BUILT}model.a.requires_grad_(False)\n{LOOP}model.a.requires_grad_(True)\n")
    assert found["frozen"] == FIRST
    assert "model:assumed-first-phase" in found["assumed"]


SCRIPT = f"""{HEAD}{NET}
import argparse
def train(net, options):
    if options.rule == 'sgd':
        steps = torch.optim.SGD(net.b.parameters(), options.rate, momentum=0.9)
    else:
        steps = torch.optim.Adam(net.parameters())
    checks = torch.utils.data.DataLoader(held_out, batch_size=500)
    distance = nn.CrossEntropyLoss(label_smoothing=0.1)
    for x, y in loader:
        cost = distance(net(x), y)
        cost.backward()
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument('--rule', default='sgd')
    parser.add_argument('--rate', type=float, default=0.02)
    parser.add_argument('--size', type=int, default=24)
    args = parser.parse_args()
    loader = torch.utils.data.DataLoader(absent, **dict(batch_size=args.size))
    for fold in range(3):
        model = Net(hidden=6).cuda()
        train(model, args)
main()
"""


def test_the_files_optimizer_batch_and_loss_are_taken(tried):
    found = tried(SCRIPT)
    assert found["optimizer"] == {"name": "SGD", "arguments": "momentum=0.9", "learning_rate": 0.02}
    assert (found["batch"], found["facts"]["updated_tensors"], found["assumed"]) == (24, 2, [])
    assert found["facts"]["options"] == {"label_smoothing": 0.1}


def test_what_the_user_names_is_not_taken_and_what_nobody_names_is_assumed(tried):
    named = tried(SCRIPT, algorithm="adam", wants_batch=False, loss="mse")
    assert (named.get("optimizer"), named.get("batch"), named["loss"]) == (None, None, "mse")
    assert tried(BUILT)["assumed"] == ["model:assumed-optimizer", "model:assumed-loss"]
    broken = tried(f"{BUILT}steps = torch.optim.SGD(model.parameters(), float(open('absent').read()))")
    assert "model:assumed-optimizer" in broken["assumed"]


def model_of(start, forward, more="", arguments="x"):
    return (
        f"{HEAD}class Net(nn.Module):\n    def __init__(self):\n        super().__init__()\n        {start}\n"
        f"    def forward(self, {arguments}):\n        {forward}\n{more}"
    )


FORECAST = "self.a, self.b = nn.GRU(1, 4, batch_first=True), nn.Linear(4, 1)", "return self.b(self.a(x)[0][:, -1])"
POOLED = "net = nn.Sequential(nn.Conv2d(planes, 10, 3), nn.AdaptiveAvgPool2d(1), nn.Flatten())\n"
WORDS = "self.a, self.b, self.c = nn.Embedding(30, 4), nn.GRU(4, 6), nn.Linear(6, 30)"
KINDS = {
    "the picture after the code": (
        model_of("self.a, self.b = nn.Linear(784, 3), nn.Linear(3, 784)", "return self.a(x), self.b(self.a(x))"),
        (),
        {"loss": "mse", "output": 1, "purpose": "rebuild"},
    ),
    "yes or no": (
        f"{HEAD}net = nn.Sequential(nn.Linear(7, 1), nn.Sigmoid())\ncheck = nn.BCELoss()",
        (7,),
        {"loss": "bce", "function": "binary_cross_entropy", "target": "stand-in"},
    ),
    "a length in an example": (
        model_of(*FORECAST, "n = 9\nnet = Net()\nnet(torch.ones(2, n, 1))"),
        (),
        {"input": "9x1"},
    ),
    "a length by its name": (model_of(*FORECAST, "seq_len = 7"), (), {"input": "7x1"}),
    "a size in the transforms": (
        f"{HEAD}planes = 3\n{POOLED}test = T.Compose([T.Resize(50)])\n"
        "t = T.Compose([T.Resize(60), T.RandomCrop((40, 44))])",
        (),
        {"input": "3x40x44"},
    ),
    "a well-known set": (f"{HEAD}planes = 3\n{POOLED}d = datasets.CIFAR10('.')", (), {"input": "3x32x32"}),
    "a language model with time first": (
        model_of(WORDS, "return self.c(self.b(self.a(x), h)[0]).view(-1, 30), h", "", "x, h"),
        (12,),
        {"form": "tokens", "target": "next", "time_first": True, "states": [False]},
    ),
    "a class for each pixel": (
        f"{HEAD}net = nn.Sequential(nn.Conv2d(1, 3, 1))\ncheck = nn.CrossEntropyLoss()",
        (),
        {"loss": "cross-entropy", "target": "stand-in", "class_dimension": 1},
    ),
    "a larger picture": (f"{HEAD}net = nn.Sequential(nn.ConvTranspose2d(1, 1, 2, 2))", (), {"target": "stand-in"}),
    "its own first state": (
        model_of(
            "self.a = nn.GRUCell(784, 10)",
            "return self.a(x, hidden + 1)",
            "    def init_hidden(self, count):\n        return torch.zeros(count, 10)",
            "x, hidden",
        ),
        (),
        {"states": [True], "form": "flat"},
    ),
    "float64": (
        model_of("self.a = nn.Linear(7, 1)", "return self.a(x + torch.ones(7).double())", "net = Net()\nnet.double()"),
        (7,),
        {"taken": ["model:taken-changes", "model:taken-type"]},
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_model_gets_its_input_and_its_loss(tried, kind):
    text, sizes, expected = KINDS[kind]
    found = tried(text, sizes=sizes)
    assert {key: {**found["facts"], **found}[key] for key in expected} == expected


def test_a_free_size_and_the_branch_of_a_required_option_are_marked_as_assumed(tried):
    option = (
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('--set', required=True)\na = p.parse_args()\n"
    )
    found = tried(f"{HEAD}{option}if a.set == 'grey':\n    planes = 1\n{POOLED}")
    assert {"model:assumed-option", "model:assumed-input"} <= set(found["assumed"])
    code, values = refusal(tried, f"{HEAD}{option}planes = a.set\n{POOLED}")
    assert "has no default" in code
    assert "--set" in values


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        (model_of(*FORECAST), "any length", "32x1"),
        (model_of("self.a = nn.Embedding(9, 4)", "return self.a(x).view(1, -1)"), "one sample at a time", "net.py"),
        (model_of("self.a = nn.Linear(784, 10)", "return self.a(x.double())"), "mixes types", "Double"),
        (model_of("self.a = nn.Linear(784, 10)", "return self.a(x)", "", "x, mask"), "also needs", "mask"),
        (f"{BUILT}steps = torch.optim.LBFGS(model.parameters())", "several times", "LBFGS"),
        (
            f"{HEAD}words = open('absent').read()\nplanes = 1\n{POOLED}".replace("10", "len(words)"),
            "lack of its data",
            "words",
        ),
        (model_of("open('absent')", "pass"), "model:needs-file", "absent"),
        (
            f"{HEAD}seen = {{}}\nfor w in datasets.words():\n    seen[w] = 1\nplanes = len(seen)\n{POOLED}",
            "loads data",
            '"net.py", 5',
        ),
    ],
)
def test_what_cannot_be_known_is_asked_for(tried, text, code, named):
    found, values = refusal(tried, text)
    assert code in found
    assert named in values


def test_a_vocabulary_that_a_call_fills_is_filled_and_its_files_are_known(tried, tmp_path):
    (tmp_path / "lexicon.py").write_text(
        "class Lexicon(dict):\n    def take(self, file):\n"
        "        return [self.setdefault(word, len(self)) for word in open(file).read().split()]"
    )
    (tmp_path / "text.txt").write_text("one two three two")
    filling = "from lexicon import Lexicon\nknown = Lexicon()\nall = known.take('text.txt')"
    found = tried(f"{HEAD}{filling}\n{NET}net = Net(784, len(known))")
    assert found["parameters"] == linear(784, 3, 10)
    assert {str((tmp_path / name).resolve()) for name in ("lexicon.py", "text.txt")} <= set(found["local"]["files"])


def test_a_projects_root_and_a_helper_package_with_absent_imports_are_found(tried, tmp_path):
    for folder in ("kit", "nets"):
        (tmp_path / folder).mkdir()
    package = "import gone.plots as plots\nplots.style('x')\ntry:\n    import lost\nexcept ImportError:\n    lost = 7\n"
    (tmp_path / "kit/__init__.py").write_text(package + HEAD + NET + "def draw():\n    return plots.size()\n")
    (tmp_path / "size.txt").write_text("5")
    main = "import kit\ndef main():\n    net = kit.Net(784, int(open('size.txt').read()) + kit.lost)\nmain()"
    assert tried(main, name="nets/a.py")["parameters"] == linear(784, 12, 10)
    assert refusal(tried, main.replace("kit.lost", "kit.draw()"), name="nets/a.py")[0] == "model:missing-import"


@pytest.mark.parametrize(
    "optimizer",
    [
        "SGD([{'params': model.b.parameters()}, {'params': [model.a.bias], 'lr': 0.5}], lr=0.1, momentum=0.9)",
        "Rprop(model.b.parameters())",
    ],
)
def test_the_race_and_its_script_train_as_plain_pytorch_does_with_the_files_settings(cli, optimizer):
    text = f"{BUILT}model.a.weight.requires_grad = False\nsteps = torch.optim.{optimizer}\nbatch_size = 50\n"
    (cli.folder / "net.py").write_text(text)
    options = ["--model", "net.py", "--samples", "100", "--epochs", "3", "--trials", "1", "--script", "race.py"]
    result = cli.race("cpu", options=options)
    name = optimizer.partition("(")[0]
    assert (result["experiment"]["batch"], result["own_model"]["optimizer"]["name"]) == (50, name)
    assert "the batch size 50" in result["own_model"]["taken"]
    assert re.search(f"· {name}.* at 0.0?1", cli.out)
    raced = [epoch["loss"] for epoch in result["contenders"][0]["epochs"]]
    assert largest_difference(script_losses(cli), raced) < 1e-4

    script = {"__name__": "race", "__file__": str(cli.folder / "race.py")}
    exec((cli.folder / "race.py").read_text(), script)
    inputs, labels = script["read_idx"](script["IMAGES"]) / 255, script["read_idx"](script["LABELS"])[:, -1].long()
    torch.manual_seed(0)
    theirs, shuffler, losses = {}, torch.Generator().manual_seed(0), []
    exec(text, theirs)
    for batch in (part for _ in range(3) for part in torch.randperm(100, generator=shuffler).split(50)):
        theirs["steps"].zero_grad()
        losses.append(torch.nn.functional.cross_entropy(theirs["model"](inputs[batch]), labels[batch]))
        losses[-1].backward()
        theirs["steps"].step()
    assert largest_difference(result["contenders"][0]["losses"], [loss.item() for loss in losses]) < 1e-4


def test_an_older_result_runs_again_with_the_optimizer_that_it_had(cli):
    (cli.folder / "net.py").write_text(f"{BUILT}steps = torch.optim.RMSprop(model.parameters())\nbatch_size = 50\n")
    result = cli.race("cpu", options=[*FEW, "--model", "net.py", "--trials", "1"])
    assert result["experiment"]["batch"] == 48
    for key in ("optimizer", "reads_settings"):
        del result["own_model"][key]
    (cli.folder / "old.json").write_text(json.dumps(result))
    assert cli.race("cpu", options=["old.json"])["experiment"]["algorithm"] == "adam"


def test_a_text_for_ones_own_model_is_refused_with_the_way_to_go(cli):
    (cli.folder / "net.py").write_text(BUILT)
    (cli.folder / "tale.txt").write_text("Once there was a race.\n" * 50)
    assert "random tokens" in cli.refuses("run", "--model", "net.py", "--data", "tale.txt")
