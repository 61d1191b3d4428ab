"""Runs Python behind a script's scratch layer. It needs no PyTorch, and as a program it checks the layer by itself."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "resources/python"))
from breakeven_engine.scripts.outside.scratch import Scratch
from breakeven_engine.scripts.outside.tree import Tree

OPERATIONS = Path(__file__).with_name("file_operations.py")
CONFINE = """import json, os
from breakeven_engine.scripts.files.kernel import confine_this_process
confine_this_process(json.loads(os.environ["BREAKEVEN_SCRIPT"])["open_folders"])
"""
COUNTS = """import multiprocessing, os, sys, time
def count(file):
    while True:
        with open(file, "a") as stream:
            stream.write(".")
        time.sleep(0.01)
if __name__ == "__main__":
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)
    multiprocessing.get_context("spawn").Process(target=count, args=[sys.argv[1]]).start()
"""


def state_of(folder):
    paths = [folder, *folder.rglob("*")]
    return {p: (p.lstat().st_mtime_ns, p.lstat().st_mode, p.is_file() and p.read_bytes()) for p in paths}


def fill(folder):
    for name in ("a/a/a", "a/b", "a/数据/b", "b/a", "fixed.txt"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(ascii(name))
    return folder


def behind_layer(folder, *arguments, kernel=True):
    """Returns what it printed, once the folder is seen to be unchanged."""
    before = state_of(folder)
    scratch = Scratch(str(folder.with_name("cache")), str(folder))
    scratch.kernel_refuses &= kernel
    command = [*scratch.command, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=scratch.environment(), capture_output=True, encoding="utf-8")
    scratch.remove()
    assert done.returncode == 0, done.stderr
    assert state_of(folder) == before
    assert not scratch.folder.exists()
    return done.stdout


def check_random_operations(top, seed):
    real = subprocess.run([sys.executable, OPERATIONS, str(seed)], cwd=fill(top / "real"), capture_output=True)
    assert real.returncode == 0, real.stderr
    seen = behind_layer(fill(top / "layered"), OPERATIONS, seed)
    for expected, found in zip(real.stdout.decode().splitlines(), seen.splitlines(), strict=True):
        assert found == expected, f"seed {seed}:\n{found}\n{expected}"


def check_suspension(top):
    (top / "counts.py").write_text(COUNTS)
    file = top / "count"
    file.touch()

    def grows(seconds):
        size, deadline = file.stat().st_size, time.monotonic() + seconds
        while file.stat().st_size == size and time.monotonic() < deadline:
            time.sleep(0.02)
        return file.stat().st_size > size

    tree = Tree([sys.executable, str(top / "counts.py"), str(file)], [])
    try:
        assert grows(120)
        tree.suspend()
        assert not (grows(0.3) and grows(0.3) and grows(0.3))
        tree.resume()
        assert grows(120)
    finally:
        tree.end()
    assert not (grows(0.3) and grows(0.3) and grows(0.3))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for each in range(8):
            check_random_operations(Path(os.path.realpath(name), str(each)), each)
        check_suspension(Path(name))
    print("A script's layer and its process tree work.")
