"""What counts as a script's step, epoch and job, and where it trains. Each script runs in a fork of this process,
which has PyTorch loaded already."""

import hashlib
import json
import os
import random
import sys
import textwrap
import traceback
from pathlib import Path

import pytest
import torch
import torch._dynamo  # which the first optimizer would import in each fork

sys.path.insert(0, str(Path(__file__).parents[2] / "resources/python"))
from breakeven_engine.scripts.inside import turns
from breakeven_engine.scripts.source import Source
from breakeven_engine.scripts.tuning import survey

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a fork with PyTorch in it is safe only on Linux")
PRELUDE = """import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset
x, y = torch.randn(40, 3), torch.randn(40, 1)
class Pairs(Dataset):
    def __init__(self): self.x, self.y = torch.randn(40, 3), torch.randn(40, 1)
    def __len__(self): return 40
    def __getitem__(self, i): return self.x[i], self.y[i]
loader = DataLoader(Pairs(), 4)
model = nn.Linear(3, 1)
def new_optimizer():
    return torch.optim.SGD(model.parameters(), 0.01)
def fixed(value):
    return model(x).sum() * 0 + value
def step(value=1.0):
    fixed(value).backward()
    opt.step()
"""
PLAN = {"devices": ["cpu"], "overrides": [], "dropped": [], "dropped_keys": [], "workers": 0, "pin": False}


class Link:
    """Gives one round, and then hands all replies to the parent."""

    is_rank = False

    def __init__(self, file, steps):
        self.file, self.steps, self.replies = file, steps, []

    def reply(self, done):
        if self.replies:
            self.finish({"done": done})
        self.replies.append(done)
        return {"call": "steps", "burst": self.steps}

    def finish(self, message):
        self.file.write_text(json.dumps([*self.replies, message.get("done", message)]))
        os._exit(0)


@pytest.fixture
def run(tmp_path):
    def in_child(link, source, order):
        def refuse(why, needs=""):
            link.finish({"error": why["code"], "needs": needs})

        torch.set_num_threads(1)
        if order["work"]["plan"]["devices"] == ["meta"]:  # a device that only keeps track of shapes and places
            turns.losses_of = lambda steps: [term.device.type for step in steps for term in step.terms]
            turns.Turns._lead_in = lambda _: None
        held = turns.Turns(link, order, source, refuse)
        exec(compile(source.tree, str(source.path), "exec"), {"__name__": "__main__"})
        held.script_ended()

    def run(text, steps=20, needs=(), prelude=PRELUDE, **plan):
        path = tmp_path / "train.py"
        path.write_text(prelude + textwrap.dedent(text))
        source = Source({"path": path, "name": path.name, "digest": hashlib.sha256(path.read_bytes()).hexdigest()})
        link = Link(tmp_path / "replies.json", steps)
        if (child := os.fork()) == 0:
            try:
                in_child(link, source, {"work": {"plan": PLAN | plan}, "needs": needs, "began": 0})
            except BaseException:
                traceback.print_exc()
            os._exit(1)
        assert os.waitpid(child, 0)[1] == 0
        return json.loads(link.file.read_text())

    return run


OPT = "opt = new_optimizer()\n"
LOOPS = {
    "a loader": (OPT + "for epoch in range(1, 8):\n  for i, b in enumerate(loader): step()", (10, 7, 70), [7, 17]),
    "one pass": (OPT + "for b in loader: step()", (10, 1, 10), []),
    "epochs in a while": (OPT + "while True:\n  for b in loader: step()", (10, None, None), [7, 17]),
    "slices": (OPT + "for e in range(5):\n  for i in range(0, 40, 5): step()", (8, 5, 40), [5, 13]),
    "a generator": (OPT + "for epoch in range(5):\n  for i in (k for k in range(9)): step()", (None, 5, None), [6, 15]),
    "iterations": (OPT + "for i in range(500): step()", (None, None, 500), []),
    "full batches": (OPT + "for epoch in range(500): step()", (1, 500, 500), list(range(20))),
    "now and then": (OPT + "for i in range(500):\n  if i % 4 == 0: step()", (None, None, None), []),
    "episodes": (OPT + "for e in range(9):\n  for t in range(999):\n    step()\n    if t > 4: break", [None] * 3, []),
    "a new iterator each time": (OPT + "for i in range(99):\n  next(iter(loader))\n  step()", (None, None, 99), []),
    "folds": (
        "for k in range(3):\n  " + OPT + "  for epoch in range(4):\n    for b in loader: step()",
        (10, 12, 120),
        [7, 17],
    ),
    "a critic": (OPT + "for e in range(2):\n  for b in loader:\n    for _ in range(2): step()", (20, 2, 40), [17]),
    "validation": (
        OPT + "def train():\n  for b in loader: step()\nfor e in range(3):\n  train()\n  list(DataLoader(x, 8))",
        (10, 3, 30),
        [7, 17],
    ),
}


@pytest.mark.parametrize("name", LOOPS)
def test_a_length_is_given_only_where_the_loops_show_it(run, name):
    text, length, openings = LOOPS[name]
    start, played = run(text)
    assert [start["script"]["length"][key] for key in ("steps_per_epoch", "epochs", "steps")] == list(length)
    assert [opening["step"] for opening in played["openings"]] == openings


def test_a_break_counts_unless_a_setting_turns_it_off(run):
    loop = OPT + "DRY = False\nfor epoch in range(9):\n  for b in loader:\n    step()\n    if {}: break"
    assert not run(loop.format("DRY"))[0]["script"]["length"]["may_end_early"]
    assert run(loop.format("epoch > 5"))[0]["script"]["length"]["may_end_early"]


STEPS = {
    "a GAN": (
        OPT + "other = new_optimizer()\nfor i in range(99):\n  step(i)\n  fixed(100).backward()\n  other.step()",
        100,
    ),
    "a rare second optimizer": (
        OPT + "other = new_optimizer()\nfor i in range(99):\n  step(i)\n  if i % 5 == 0: other.step()",
        0,
    ),
    "accumulation": (OPT + "for i in range(99):\n  fixed(5).backward()\n  fixed(5).backward()\n  step(i)", 10),
    "by hand": ("for i in range(99):\n  fixed(i).backward()", 0),
    "by autograd.grad": ("for i in range(99):\n  torch.autograd.grad(fixed(i), model.weight)", 0),
    "a demonstration first": ("fixed(50).backward()\n" + OPT + "for i in range(99): step(i)", 0),
    "a scaler": (
        OPT + "s = torch.amp.GradScaler('cpu')\nfor i in range(99):\n  s.scale(fixed(i)).backward()\n"
        "  if i == 4: model.weight.grad.fill_(float('inf'))\n  s.step(opt)\n  s.update()\n  opt.zero_grad()",
        0,
    ),
    "an optimizer inside another": (
        "class Outer(torch.optim.SGD):\n  def step(self): inner.step()\ninner = new_optimizer()\n"
        "opt = Outer(model.parameters(), 0.1)\nfor i in range(99): step(i)",
        0,
    ),
}


@pytest.mark.parametrize("name", STEPS)
def test_a_steps_loss_is_the_sum_of_what_went_into_backward(run, name):
    text, extra = STEPS[name]
    start, played = run(text, steps=5)
    assert start["first_steps"]["losses"] + played["losses"] == [i + extra for i in range(8)]


def test_accumulation_shortens_the_epoch(run):
    text = (
        OPT + "for e in range(2):\n  for i, b in enumerate(loader):\n    fixed(1).backward()\n    if i % 2: opt.step()"
    )
    assert run(text)[0]["script"]["length"]["steps_per_epoch"] == 5


def test_an_optimizer_that_never_steps_asks_for_a_start_that_counts_backward_passes(run):
    text = OPT + "for i in range(999): fixed(i).backward()"
    assert run(text)[0]["needs"] == "by_hand"
    assert run(text, needs=["by_hand"])[0]["first_steps"]["losses"] == [0, 1, 2]


def test_a_second_training_ends_the_first(run):
    played = run("for k in range(2):\n  " + OPT + "  for i in range(10): step(k)")[1]
    assert played["ended"]
    assert played["losses"] == [0] * 7


TRAINS = """opt = torch.optim.Adam(model.parameters())
for epoch in range(9):
    for a, b in loader:
        {}.backward()
        opt.step()
"""
NAMES_A_DEVICE = [
    "model.cuda()\n" + TRAINS.format("(model(a.cuda()) + torch.zeros(1, device='cuda:1')).sum()"),
    "d = torch.device('cuda' if torch.cuda.is_available() else 'cpu')\nmodel.to(d)\ntorch.cuda.synchronize\n"
    + TRAINS.format("(model(a.to(d)) + torch.ones(1, device=d)).sum()"),
    "model.to('mps')\n" + TRAINS.format("(model(a.type(torch.cuda.FloatTensor)) + torch.cuda.FloatTensor([1])).sum()"),
]


@pytest.mark.parametrize("text", NAMES_A_DEVICE)
def test_whichever_device_a_script_names_it_gets_the_contenders(run, text):
    assert run(text)[0]["first_steps"]["losses"][0] is not None
    assert run(text, devices=["meta"])[1]["losses"] == ["meta"] * 20


@pytest.mark.parametrize(
    "text",
    [
        TRAINS.format("nn.functional.mse_loss(model(a.to('cpu')), b)"),
        "w = torch.randn(3, 1, requires_grad=True)\nfor i in range(99): ((x @ w - y) ** 2).sum().backward()",
    ],
)
def test_a_script_that_names_no_gpu_is_moved_there_and_never_left_on_the_cpu(run, text):
    assert run(text, devices=["meta"]) == [{"error": "script:other-device", "needs": "adoption"}]
    assert run(text, devices=["meta"], needs=["adoption"])[1]["losses"] == ["meta"] * 20


def test_keys_override_the_script_and_what_finds_nothing_to_change_is_dropped(run):
    keys = {"overrides": ["workers", "precision", "optimizer", "threads"], "fused": True, "threads": 1}
    text = "torch.set_num_threads(2)\nloader = DataLoader(loader.dataset, 4, num_workers=2, persistent_workers=True)\n"
    start = run(text + TRAINS.format("model(a).sum()"), precision="bf16", **keys)[0]
    ran = start["script"]["plan"]
    assert (start["threads"], ran["workers"], ran["precision"], ran["fused"]) == (1, 0, "bf16", True)
    assert ran["dropped_keys"] == []
    by_hand = "w = torch.ones(3, requires_grad=True)\nfor i in range(99): (x @ w).sum().backward()"
    ran = run(by_hand, precision="bf16", workers=2, **keys)[0]["script"]["plan"]
    assert (ran["workers"], ran["precision"], ran["dropped_keys"]) == (0, "fp32", ["workers", "precision", "optimizer"])


def test_what_is_wrapped_can_still_be_copied_and_pickled(run):
    text = """import copy, pickle
model.cuda()(x.cuda(memory_format=torch.contiguous_format))
twin = pickle.loads(pickle.dumps(copy.deepcopy(model)))
twin.weight.data += 1
assert not twin(x).equal(model(x))
assert pickle.loads(pickle.dumps([torch.load, torch.tensor])) == [torch.load, torch.tensor]
"""
    start = run(text + TRAINS.format("model(a).sum()"), overrides=["precision"], precision="bf16")[0]
    assert start["script"]["plan"]["precision"] == "bf16"


def test_what_comes_only_now_and_then_is_read_from_the_source(run):
    loop = OPT + "N = 4\nfor epoch in range(30):\n  for b in loader: step()\n  if (epoch + 1) % N == 0: pass\n"
    length = run(loop)[0]["script"]["length"]
    assert (length["period"], length["trains_again"]) == (4, False)
    assert run(loop + "for i in range(5): step()")[0]["script"]["length"]["trains_again"]


@pytest.mark.parametrize(
    ("sample", "steady"),
    [
        ("rows[index]", True),
        ("rows[index].flip(0) if torch.rand(1) < 0.001 else rows[index]", False),
        ("rows[index] + random.Random().random()", False),
    ],
)
def test_samples_count_as_steady_only_if_nothing_random_touches_them(sample, steady):
    names = {"rows": torch.randn(50, 3), "torch": torch, "random": random}
    data = type("Rows", (), {"__len__": lambda _: 50, "__getitem__": eval(f"lambda _, index: ({sample}, 1)", names)})
    before = torch.get_rng_state()
    assert survey.probe(torch.utils.data.DataLoader(data(), 4))["steady"] == steady
    assert torch.get_rng_state().equal(before)
