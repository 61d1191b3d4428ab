"""What the tests of a user's model share."""

import hashlib
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
import torch
from torch import nn

ENGINE = Path(__file__).parents[2] / "resources/python"
sys.path.insert(0, str(ENGINE))
from breakeven_engine.own.guard import Guard, RefusalError
from breakeven_engine.own.inputs import shape_with
from breakeven_engine.own.inspecting import inspect

DIGITS = {"count": 100, "height": 28, "width": 28, "classes": 10, "channels": 1}
FEW = ["--samples", "200", "--batch", "48", "--epochs", "2"]
HEAD = "import torch\nimport torch.nn as nn\nimport torch.nn.functional as F\n"
TRAP = "open('it ran', 'w')"
NET = """
class Net(nn.Module):
    def __init__(self, inputs=784, hidden=8, classes=10):
        super().__init__()
        self.a, self.b = nn.Linear(inputs, hidden), nn.Linear(hidden, classes)

    def forward(self, x):
        return self.b(F.relu(self.a(x)))
"""
LOOP = f"""
loader = torch.utils.data.DataLoader(torchvision.datasets.MNIST('.', download=True))
for x, y in loader:
    loss = F.cross_entropy(model(x.reshape(-1, 784)), y)
    loss.backward()
    model = None
torch.save(model.state_dict(), 'it ran')
{TRAP}
"""


def linear(*sizes):
    return sum((a + 1) * b for a, b in zip(sizes, sizes[1:]))


def question_for(file, call="", width=12, shape=DIGITS, sizes=(), **more):
    local = {"source": str(file), "call": call, "encoding": "", "input": list(sizes), "spare_bytes": 8 * 10**9}
    own = {"name": file.name, "digest": hashlib.sha256(file.read_bytes()).hexdigest(), "local": local}
    shape = shape_with(sizes, shape) if sizes else shape
    asked = {"own": own, "shape": shape, "widths": [width], "seed": 0, "seconds": 300, "form": None, "loss": None}
    return {**asked, "generated": True, "algorithm": None, "learning_rate": None, "wants_batch": True, **more}


@pytest.fixture(name="tried")
def tried_in_this_process(tmp_path, monkeypatch):
    """In this process, since starting PyTorch for each of the many files would take minutes."""
    monkeypatch.chdir(tmp_path)
    for kind in (torch.Tensor, nn.Module):
        monkeypatch.setattr(kind, "cuda", kind.cuda)

    def look(text, call="", name="net.py", **options):
        file = tmp_path / name
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        found = inspect(question_for(file, call, **options), Guard(pytest.fail))
        assert not (tmp_path / "it ran").exists()
        notes = {kind: [note["code"] for note in found[f"{kind}_notes"]] for kind in ("taken", "assumed")}
        return {**found, **found["sizes"][0], **notes, "facts": json.loads(found["local"]["facts"])}

    return look


def refusal(look, *arguments, **options):
    with pytest.raises(RefusalError) as caught:
        look(*arguments, **options)
    note = caught.value.note
    return note.get("text", note["code"]), json.dumps(caught.value.note["args"])


def script_losses(cli):
    printed = subprocess.check_output([sys.executable, "-I", cli.folder / "race.py"], text=True, encoding="utf-8")
    return [float(loss) for loss in re.findall(r"loss ([\d.]+)", printed)]
