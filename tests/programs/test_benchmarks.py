"""tests/benchmarks/bench.py, with a stand-in for the program that it times."""

import subprocess
import sys
from pathlib import Path

import pytest
from conftest import posix_only, stand_in

SCRIPT = Path(__file__).parents[1] / "benchmarks/bench.py"


@posix_only
@pytest.mark.parametrize("status", [0, 3])
def test_only_a_window_that_ends_well_gives_figures(tmp_path, status):
    stand_in(tmp_path, bench__window=f"echo stop=0.25; exit {status}")
    done = subprocess.run([sys.executable, SCRIPT, tmp_path, "window"], capture_output=True, text=True, check=False)
    assert (done.returncode == 0) == (status == 0)
    assert ("stop 0.250" in done.stdout) == (status == 0)
    assert ("bench-window ended with status 3" in done.stderr) == (status == 3)
