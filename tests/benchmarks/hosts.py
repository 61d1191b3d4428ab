"""Whether a slow link changes a far contender's step: hosts.py BIN_FOLDER. It takes OpenSSH's server."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

BIN = Path(sys.argv[1])
os.environ["BREAKEVEN_BIN"] = str(BIN)
sys.path.append(str(Path(__file__).parents[1] / "programs"))
RACES = 4
DELAY = 0.1  # seconds each way


def slowing(folder, server, options):
    """Two equal contenders take turns, and only one of them is behind the delay."""
    specs = ["--on=cpu@127.0.0.1:" + str(server.port), "--on=cpu@lab"]
    command = [BIN / "breakeven-cli", "run", *specs, *map(str, options), "--trials=1", "--out", folder / "r.json"]
    subprocess.run(command, check=True, capture_output=True, env={**os.environ, "BREAKEVEN_SSH": server.ssh})
    return 1 / json.loads((folder / "r.json").read_text())["verdicts"][0]["speedup"]


def main():
    from ssh_server import Server

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["BREAKEVEN_HOME"] = str(folder / "home")
        server = Server(folder)
        try:
            for batch in (32, 1024):
                for server.link.delay in (0, DELAY):
                    options = ["--batch", batch, "--samples", 12288, "--epochs", 100, "--sample-seconds", 8]
                    ratios = [slowing(folder, server, options) for _ in range(RACES)]
                    spread = f"from {min(ratios) - 1:+.1%} to {max(ratios) - 1:+.1%}"
                    print(f"batch {batch}, delay {server.link.delay} s: {geometric_mean(ratios) - 1:+.1%}, {spread}")
        finally:
            server.close()


if __name__ == "__main__":
    main()
