"""The edits of tuning: where they are placed, and that `patch` applies them to files as people save them."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import posix_only

sys.path.insert(0, str(Path(__file__).parents[2] / "resources/python"))
from breakeven_engine.scripts.source import Source
from breakeven_engine.scripts.tuning.moves import IN_MEMORY
from breakeven_engine.scripts.tuning.patch import Patcher

SCRIPT = """import os
from torch import nn, optim
from torch.utils.data import DataLoader

def main():  # 训练
    loader = DataLoader(
        rows,
        batch_size=32,  # as in the paper
    )
    opt = optim.Adam(net.parameters())
main()"""
LOADER = {"trains": True, "workers": 0, "persists": False, "pins": False, "batch": 32, "is_iterable": False}
LOADER |= {"steady": True, "has_columns": True, "bytes": 10, "pass_seconds": 1, "given": ["batch_size"]}


def patcher_of(file, loader=(), **changed):
    source = Source({"path": file, "name": file.name, "digest": hashlib.sha256(file.read_bytes()).hexdigest()})
    lines = source.text.split("\n")

    def place(word):
        return [str(file), next(number for number, line in enumerate(lines, 1) if word in line)]

    facts = {"loaders": [{**LOADER, "place": [*place("DataLoader("), None], **dict(loader)}], "spare_bytes": 100}
    facts |= {"optimizer": {"place": place("Adam("), "name": "Adam"}, "can_fuse": True, "convolves": True}
    facts |= {"autotunes": False, "device": "cpu", "forks": True, "is_guarded": False, "modules": []}
    return Patcher(source, str(file.parent), facts | changed)


def patched(file, moves, **facts):
    """What `patch` makes of the file, which must be what was raced."""
    contents, patch = patcher_of(file, **facts).patch(moves)
    diff = bytes.fromhex(patch["diff"])
    subprocess.run(["patch", "-p1", "--binary"], input=diff, cwd=file.parent, check=True, capture_output=True)
    assert file.read_bytes() == contents[str(file)]
    return file.read_bytes(), patch["shown"]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "my train.py"
    path.write_text(SCRIPT, "utf-8")
    return path


@posix_only
def test_edits_keep_the_files_own_style(file):
    text, shown = patched(file, ["workers=2", "fused-optimizer", "threads=1", "channels-last"])
    assert text.decode() == SCRIPT.replace(
        "DataLoader\n", "DataLoader\nimport torch\n\ntorch.set_num_threads(1)\n"
    ).replace("32,", "32,\n        num_workers=2,\n        persistent_workers=True,").replace(
        "    opt = optim.Adam(net.parameters())",
        "    net.to(memory_format=torch.channels_last)\n    opt = optim.Adam(net.parameters(), fused=True)",
    )
    assert "+import torch\n" in shown


@posix_only
@pytest.mark.parametrize(
    ("start", "end", "indent", "encoding"),
    [("", "\r\n", "    ", "utf-8"), ("\ufeff", "\n", "\t", "utf-8"), ("# coding: gbk\n", "\r\n", "  ", "gbk")],
)
def test_a_file_keeps_its_encoding_its_line_ends_and_its_indentation(file, start, end, indent, encoding):
    def saved(text):
        return (start + text).replace("    ", indent).replace("\n", end).encode(encoding)

    clean = patched(file, ["sliced-batches"])[0].decode()
    assert "InMemory(rows)" in clean
    file.write_bytes(saved(SCRIPT))
    assert patched(file, ["sliced-batches"])[0] == saved(clean)


@posix_only
def test_a_notebook_gets_the_cells_to_paste_and_keeps_its_magics(tmp_path):
    cells = [
        "%matplotlib inline\nimport torch",
        "x = 1",
        "%%time\nloader = DataLoader(rows, 32)\nAdam(net.parameters())",
    ]
    file = tmp_path / "a.ipynb"
    file.write_text(json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]}, indent=1))
    text, shown = patched(file, ["larger-batch=4"], loader={"given": []})
    assert shown == "# In [3]\n%%time\nloader = DataLoader(rows, 128)\nAdam(net.parameters())\n\n"
    assert json.loads(text)["cells"][0]["source"] == cells[0]


@pytest.mark.parametrize(
    ("move", "facts", "words"),
    [
        ("workers=2", {"forks": False}, "workers need the training under"),
        ("samples-in-memory", {"loader": {"steady": False}}, "random augmentation"),
        ("sliced-batches", {"spare_bytes": 1}, "do not fit"),
        ("workers=2", {"loader": {"given": ["num_workers"]}}, "not certain"),
    ],
)
def test_a_move_that_could_break_or_change_the_training_is_not_tried(file, move, facts, words):
    assert words in patcher_of(file, **facts).offer(move)["obstacle"]["text"]
    assert "obstacle" not in (patcher_of(file).offer(move) or {})


CHAIN = 'if torch.cuda.is_available():\n    device = "cuda"\nelse:\n    device = "cpu"'


@posix_only
@pytest.mark.parametrize(
    ("choice", "move", "edited"),
    [
        ('device = torch.device("cuda" if has_gpu else "cpu")', "device=mps", 'device = torch.device("mps")'),
        ("DEVICE = 'cuda:0'", "device=cpu", "DEVICE = 'cpu'"),
        (CHAIN, "device=cpu", CHAIN + '\ndevice = "cpu"'),
    ],
)
def test_the_one_statement_that_chooses_the_device_is_patched(file, choice, move, edited):
    file.write_text(f"import torch\n{choice}\n{SCRIPT}", "utf-8")
    assert patched(file, [move])[0].decode() == f"import torch\n{edited}\n{SCRIPT}"


@pytest.mark.parametrize(
    ("choice", "module", "device"),
    [
        ("", "", "cuda:0"),
        ('device = "cpu"', "", "cuda:0"),
        (CHAIN + "\nnet.cuda()", "", "cuda:0"),
        (CHAIN, 'x = x.to("cuda")', "cuda:0"),
        (CHAIN + "\n    net.cuda()", "", "cpu"),
        (CHAIN + "\nuses_amp = torch.cuda.is_available()", "", "cpu"),
        ('if wanted:\n    device = "cuda"', "", "cpu"),
        (
            'if __name__ == "__main__":\n    device = "cpu"\n    if wanted:\n        device = "cuda"\n    go()',
            "",
            "cpu",
        ),
    ],
)
def test_a_device_that_is_chosen_nowhere_or_in_several_places_is_left_to_the_user(file, choice, module, device):
    file.write_text(f"{SCRIPT}\n{choice}", "utf-8")
    helper = file.with_name("helper.py")
    helper.write_text(module)
    offer = patcher_of(file, modules=[str(helper)]).offer(f"device={device}")
    assert "not certain" in offer["obstacle"]["text"]
    assert offer["place"]["args"][-1] == 10


def test_what_a_script_has_already_is_not_offered(file):
    patcher = patcher_of(file, loader={"workers": 2, "persists": True}, can_fuse=False)
    assert [patcher.offer(move) for move in ("workers=2", "persistent-workers", "fused-optimizer")] == [None] * 3


def test_sliced_batches_are_the_loaders_own_batches():
    import torch

    names = {"torch": torch}
    exec(IN_MEMORY.format(moved=""), names)
    rows = [(torch.full((2, 3), float(index)), index % 3) for index in range(10)]

    def batches(data, **more):
        torch.manual_seed(0)
        return [[part.tolist() for part in batch] for batch in torch.utils.data.DataLoader(data, 4, True, **more)]

    assert batches(names["InMemory"](rows), collate_fn=list) == batches(rows)
