"""The first Python code on another computer, run with -c. With the argument "check" it only says whether it suits.

Otherwise it receives Breakeven's Python files, runs the agent from a temporary folder, and removes that folder.
"""

import sys

# With -c the current folder leads the path, and a torch.py or json.py there would be taken for the real one.
sys.path = [folder for folder in sys.path if folder]

import contextlib
import importlib.metadata
import importlib.util
import json
import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

PATIENCE = 60  # seconds without a byte
CACHES = ("CUDA_CACHE_PATH", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR", "PYTORCH_KERNEL_CACHE_PATH", "TMPDIR")


def suits() -> bool:
    if sys.version_info[:2] < (3, 9) or importlib.util.find_spec("torch") is None:
        return False
    versions = [found.version for found in importlib.metadata.distributions(name="torch")]
    return not versions or [int(part) for part in re.findall(r"\d+", versions[0])[:2]] >= [2, 4]


def receive_files(folder: Path) -> None:
    os.write(1, b'\n{"done": {}}\n')
    line = bytearray()
    while not line.endswith(b"\n"):
        block = os.read(0, 1 << 16) if select.select([0], [], [], PATIENCE)[0] else b""
        if not block:
            sys.exit(1)
        line += block
    for name, text in json.loads(line).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def run_agent(folder: Path) -> int:
    """The Python's own folder leads the PATH, as it would in an activated environment."""
    variables = {
        **os.environ,
        **dict.fromkeys(CACHES, str(folder / "t")),
        "BREAKEVEN_VISIT": str(folder),
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)]),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", "0"),
        "PYTHONUTF8": "1",
    }
    (folder / "t").mkdir()
    agent = subprocess.Popen([sys.executable, str(folder / "python/agent_main.py")], env=variables)
    try:
        return agent.wait()
    finally:
        agent.kill()  # its engines then see their input close
        with contextlib.suppress(subprocess.TimeoutExpired):
            agent.wait(1)


def main() -> int:
    if sys.argv[1:] == ["check"]:
        return 0 if suits() else 1
    for name in ("SIGTERM", "SIGHUP"):
        signal.signal(getattr(signal, name), lambda *_: sys.exit(1))
    # macOS's own has so long a path that a loader's sockets would not fit below it.
    folder = Path(tempfile.mkdtemp(prefix="be-", dir="/tmp" if sys.platform == "darwin" else None)).resolve()
    try:
        receive_files(folder)
        return run_agent(folder)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sys.exit(main())
