"""packaging/environment/environment.sh, with stand-ins for the driver and for micromamba's release."""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def shell(folder, command, **variables):
    shutil.copytree(ROOT / "packaging/environment", folder / "packaging/environment", dirs_exist_ok=True)
    environment = {"PATH": f"{folder}:{os.environ['PATH']}", "HOME": str(folder), "root": str(folder), **variables}
    script = f'. "$root/packaging/environment/environment.sh"; {command}'
    return subprocess.run(["sh", "-c", script], env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("cards", "variant"),
    [
        ("580.65, 8.9", "cuda13"),
        ("580.65, 8.9\n580.65, 6.1", "cuda12"),
        ("550.1, 8.6", "cuda12"),
        ("470.2, 7.5", "cpu"),
        ("", "cpu"),
    ],
)
def test_the_cuda_build_fits_the_cards_and_the_driver(tmp_path, cards, variant):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{cards}'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    assert shell(tmp_path, "libtorch_variant").stdout.strip() == variant


@pytest.mark.parametrize("intact", [True, False])
def test_micromamba_is_kept_only_with_the_right_digest(tmp_path, intact):
    platform = shell(tmp_path, 'echo "$platform"').stdout.strip()
    (tmp_path / f"micromamba-{platform}").write_bytes(b"program" if intact else b"progra")
    (tmp_path / f"micromamba-{platform}.sha256").write_text(hashlib.sha256(b"program").hexdigest())
    done = shell(tmp_path, "fetch_micromamba", BREAKEVEN_MICROMAMBA_RELEASE=tmp_path.as_uri())
    assert (done.returncode == 0) == intact == (tmp_path / ".dev/micromamba").exists()
    assert intact or "SHA-256" in done.stderr
