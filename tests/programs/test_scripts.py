"""Races of whole scripts, through the command line."""

import http.server
import json
import signal
import subprocess
import sys
import threading

import pytest
from conftest import descendants, is_alive, largest_difference, posix_only, wait_until
from script_layers import state_of

TRAIN = """import argparse, multiprocessing, os, shutil, time
import torch
from torch import nn

class Rows(torch.utils.data.Dataset):
    def __init__(self):
        self.rows = torch.randn(4000, 8)
    def __len__(self):
        return len(self.rows)
    def __getitem__(self, index):
        time.sleep(0.002)  # slow
        return self.rows[index]

def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--epochs", type=int, default=40)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--start")
    args = parser.parse_args()
    if args.start:
        multiprocessing.set_start_method(args.start)
    shutil.rmtree("old")
    model = nn.Linear(8, 1).cuda() if not args.steps else nn.Linear(8, 1)
    optimizer = torch.optim.Adam(model.parameters())
    loader = torch.utils.data.DataLoader(Rows(), 8, shuffle=True, num_workers=1 if args.start else 0)
    try:
        for epoch in range(args.epochs):
            for step, rows in enumerate(loader):
                loss = model(rows).pow(2).mean()
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
                if args.steps:
                    print(loss.item())
                    if step + 1 == args.steps:
                        return
                if step == 0:
                    torch.save(model.state_dict(), "best.pt")
                    model.load_state_dict(torch.load("best.pt"))
            time.sleep(0.2)
    finally:
        os.replace("best.pt", "notes.txt") if not args.steps else None

if __name__ == "__main__":
    main()
"""
TINY = """import torch
w = torch.ones(2, requires_grad=True)
for step in range(60):
    (w * w).sum().backward()
"""
QUICK = ["--sample-seconds", 0.5, "--trials", 1, "--out", "../r.json"]


@pytest.fixture
def project(cli):
    """The command line then runs in the project's folder, and the test fails if a file there has changed."""
    top, cli.folder = cli.folder, cli.folder / "project"
    (cli.folder / "old").mkdir(parents=True)
    for name, text in {"train.py": TRAIN, "best.pt": "best", "notes.txt": "notes", "old/log": "log"}.items():
        (cli.folder / name).write_text(text)

    def add(name, text):
        (cli.folder / name).write_text(text)
        before.update(state_of(cli.folder))

    before = state_of(cli.folder)
    yield add
    assert state_of(cli.folder) == before
    wait_until(lambda: not list(top.glob("home/cache/scripts/runs/*")))


def test_a_script_races_unedited_and_its_slow_line_is_named(cli, project, tmp_path):
    cli("run", "train.py", "--on=cpu", "--on=cpu,threads=1", "--seed", 7, *QUICK, "--", "--epochs", 30)
    slow = TRAIN.splitlines().index("        time.sleep(0.002)  # slow") + 1
    assert f"train.py, line {slow}, in __getitem__." in cli.out
    assert "A GPU cannot help with that." in cli.out
    assert "This whole job of 30 epochs takes" in cli.out
    result = cli.read("../r.json")
    assert (result["script"]["steps_per_epoch"], result["script"]["arguments"]) == (500, ["--epochs", "30"])
    assert str(tmp_path) not in json.dumps(result, ensure_ascii=False)
    assert "argparse" not in json.dumps(result)
    (tmp_path / "old").mkdir()
    alone = (
        f"import runpy, torch; torch.manual_seed(7); runpy.run_path({str(cli.folder / 'train.py')!r}, None, '__main__')"
    )
    printed = subprocess.check_output([sys.executable, "-c", alone, "--steps", "8"], cwd=tmp_path)
    for contender in result["contenders"]:
        assert largest_difference(contender["losses"][:8], list(map(float, printed.split()))) < 1e-5
        assert contender["opening_seconds"] > 0.2
        assert contender["epoch_seconds"] == pytest.approx(500 * contender["step_seconds"])
    assert result["verdicts"][0]["call"] != "none"
    cli("chart", "../r.json", "--kind", "lines", "--out", "../lines.svg")
    assert "time.sleep(0.002)" in (cli.folder / "../lines.svg").read_text()
    assert "--trust-model" in cli.refuses("run", "../r.json")


def test_spawned_workers_are_probed_for_their_slow_line(cli, project):
    cli("run", "train.py", "--on=cpu", *QUICK, "--", "--start", "spawn")
    contender = cli.read("../r.json")["contenders"][0]
    assert contender["plan"]["workers"] == 1
    assert "time.sleep(0.002)  # slow" in [line["source"] for line in contender["lines"]]


@posix_only
@pytest.mark.parametrize(("number", "start"), [("SIGINT", "fork"), ("SIGKILL", "forkserver")])
def test_no_process_outlives_the_race(cli, project, number, start):
    process = cli.start("run", "train.py", "--on=cpu", "--sample-seconds", 600, "--", "--start", start)
    wait_until(lambda: any(entry["status"] == "running" for entry in cli.json("library")))
    wait_until(lambda: len(descendants(process.pid)) >= (3 if start == "fork" else 5))
    children = descendants(process.pid)
    process.send_signal(getattr(signal, number))
    process.communicate()
    assert process.returncode == (130 if number == "SIGINT" else -9)
    wait_until(lambda: not any(map(is_alive, children)))


def test_a_notebook_is_told_by_its_cells(cli, project):
    cells = ["%matplotlib inline\n!pip install nothing", "import time\n" + TINY + "    time.sleep(0.02)"]
    project("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]}))
    cli("run", "a.ipynb", "--on=cpu", *QUICK)
    assert "a.ipynb, code cell 2, line 6." in cli.out
    assert "cell 1, line 1; cell 1, line 2" in cli.err


def test_a_download_is_fetched_once_and_nothing_is_uploaded(cli, project):
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.command)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"rows")

        do_POST = do_GET  # noqa: N815

    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    fetches = f"""import contextlib, os, urllib.request
urllib.request.install_opener(urllib.request.build_opener(urllib.request.ProxyHandler({{}})))
if not os.path.exists("data"):
    os.makedirs("data/raw")
    urllib.request.urlretrieve("http://127.0.0.1:{server.server_port}/", "data/raw/rows")
    open("data/ready", "w").write("yes")
os.mkdir("this-run")
open("this-run/settings", "w").close()
assert open("data/raw/rows").read() + open("data/ready").read() == "rowsyes"
with contextlib.suppress(OSError):
    urllib.request.urlopen("http://127.0.0.1:{server.server_port}/", b"my loss")
"""
    project("fetches.py", fetches + TINY)
    cli("run", "fetches.py", "--on=cpu", *QUICK)
    server.shutdown()
    assert requests == ["GET"]  # although so short a script was started again


BAD = {
    "x = (1 +\n": "bad.py, line 1: Python cannot read this",
    "\nimport absent\n": "bad.py, line 2: the script needs the module 'absent'",
    "\nopen('rows.csv')\n": "bad.py, line 2: the script needs 'rows.csv'",
    "\ninput('Go on?')\n": "bad.py, line 2: the script waits for input",
    "def f():\n    1 / 0\nf()\n": "bad.py, line 2: ZeroDivisionError: division by zero.",
    "import argparse\nargparse.ArgumentParser().parse_args()\n": "unrecognized arguments: --wrong",
    "import os\nimport tensorflow as tf\n": "bad.py, line 2: this script is for TensorFlow",
    "import jax.numpy\n": "this script is for JAX",
    "print('hello')\n": "bad.py ended without a training step",
    "import os\nprint('last words', flush=True)\nos._exit(3)\n": "last words",
    "import time\nwhile True:\n    time.sleep(99)\n": "bad.py, line 3: after 3 s the script was still here",
}


@pytest.mark.parametrize("text", BAD)
def test_a_bad_script_gets_one_message_with_its_line(cli, project, text):
    project("bad.py", text)
    if "sleep" in text:
        cli.env["BREAKEVEN_STEP_SECONDS"] = "1"
    assert BAD[text] in cli.refuses("run", "bad.py", "--on=cpu", "--on=cpu,threads=1", "--", "--wrong")


def test_what_does_not_apply_to_a_script_is_refused_before_it_runs(cli, project):
    assert "after --" in cli.refuses("run", "train.py", "--batch", 8)
    assert "after --" in cli.refuses("run", "train.py", "--lr", 1)
    assert "--model" in cli.refuses("map", "train.py")
    assert "train.py" in cli.refuses("run", "train.py", "--out", "train.py")


@posix_only
def test_tuning_hands_over_a_patch_that_applies_and_trains_the_same(cli, project, tmp_path):
    project("small.py", TRAIN.replace("4000", "400").replace("0.002", "0.004").replace("sleep(0.2)", "sleep(0)"))
    said = cli(
        "tune",
        "small.py",
        "--on=cpu,workers=0",
        "--budget",
        1,
        "--trials",
        1,
        "--patch",
        "../f.diff",
        "--out",
        "../t.json",
    )
    tuning = cli.read("../t.json")
    assert tuning["format"] == "breakeven-tuning"
    assert "\n  " in said.partition("+++")[2]  # the diff keeps its margins
    assert "samples-in-memory" in [move["name"] for move in tuning["moves"] if move["kept"]]
    assert 1 < tuning["low"] <= tuning["speedup"] <= tuning["high"]
    original, patched = (contender["losses"][:9] for contender in tuning["contenders"])
    assert largest_difference(patched, original) < 1e-5
    (tmp_path / "small.py").write_bytes((cli.folder / "small.py").read_bytes())
    subprocess.run(["patch", "-p1", "-i", cli.folder / "../f.diff"], cwd=tmp_path, check=True)
    assert "DataLoader(in_memory(Rows()), 8," in (tmp_path / "small.py").read_text()
    cli("chart", "../t.json", "--out", "../t.html")
    assert "\n+def in_memory(dataset):\n" in (cli.folder / "../t.html").read_text()
