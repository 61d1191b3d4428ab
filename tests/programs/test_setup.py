"""packaging/environment/environment.sh, with stand-ins for the system, the driver and the installer."""

import hashlib
import os
import shutil
import subprocess

import pytest
from conftest import stand_in
from installers import FAILED_BUILDS, FAILED_INSTALLS, LISTS, RTX

pytestmark = pytest.mark.skipif("sys.platform == 'win32'", reason="environment.sh is for Linux and macOS")


def shell(folder, command, checkout=None, **variables):
    root = checkout or folder
    shutil.copytree(LISTS, root / "packaging/environment", dirs_exist_ok=True)
    environment = {"PATH": f"{folder}:{os.environ['PATH']}", "HOME": str(folder), "root": str(root), **variables}
    script = f'set -eu; . "$root/packaging/environment/environment.sh"; . "$lists/optional-parts.sh"; {command}'
    return subprocess.run(["sh", "-c", script], env=environment, capture_output=True, text=True, check=False)


def as_a_mac(folder, version):
    """Apple silicon, seen from a shell under Rosetta with an Intel conda."""
    uname = 'if [ "$1" = -s ]; then echo Darwin; else echo x86_64; fi'
    stand_in(folder, uname=uname, sysctl="echo 1", sw_vers=f"echo {version}", xcode__select="true", xcrun="true")
    stand_in(folder, micromamba=f'mkdir -p "$4"; echo "$CONDA_SUBDIR $*" >{folder}/asked')


@pytest.mark.parametrize(
    ("version", "mode", "blas"),
    [
        ("14.4", "", "_accelerate"),
        ("15.5", "", "_newaccelerate"),
        ("26.0.1", "", "_newaccelerate"),
        ("26.0", "package", "_accelerate"),
    ],
)
def test_apple_silicon_gets_its_own_packages_and_a_blas_that_its_macos_has(tmp_path, version, mode, blas):
    as_a_mac(tmp_path, version)
    for command in [f"is_emulated; activate_build_environment env cpu {mode}"] + ["ensure_python"] * (not mode):
        assert shell(tmp_path, command).returncode == 0
        asked = (tmp_path / "asked").read_text().split()
        assert (asked[0], asked[-1]) == ("osx-arm64", f"libblas=*=*{blas}")


def test_an_old_macos_is_named_before_any_download(tmp_path):
    as_a_mac(tmp_path, "14.3.1")
    assert "this is macOS 14.3.1, and Breakeven needs 14.4" in shell(tmp_path, "ensure_python").stderr
    assert not (tmp_path / "asked").exists()


@pytest.mark.parametrize(("words", "causes"), FAILED_INSTALLS)
def test_a_failed_install_names_its_cause(tmp_path, words, causes):
    (tmp_path / "words").write_text(words)
    stand_in(tmp_path, micromamba=f"cat {tmp_path}/words >&2; exit 1")
    error = shell(tmp_path, "ensure_tool_set lint").stderr.splitlines()[-1]
    assert all(cause in error for cause in causes)
    assert ("network" in error) == ("network" in causes)


def test_the_users_installer_stays_in_use_once_an_environment_with_its_own_is_active(tmp_path):
    stand_in(tmp_path, own="echo 'self-signed certificate in certificate chain'; exit 1")
    stand_in(tmp_path, micromamba=f'mkdir -p "$4/bin"; cp {tmp_path}/own "$4/bin/micromamba"')
    done = shell(tmp_path, "activate_build_environment env cpu; ensure_tool_set lint")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / ".dev/lint/.packages").exists()


@pytest.mark.parametrize(("home", "place"), [("li", "li/.cache/"), ("张三 Li", "breakeven-dev-")])
def test_a_checkout_in_downloads_keeps_its_tools_under_a_plain_path(tmp_path, home, place):
    folders = {"HOME": str(tmp_path / home), "BREAKEVEN_PLAIN_FOLDER": str(tmp_path)}
    tools = shell(tmp_path, 'echo "$tools"', tmp_path / home / "Downloads/breakeven-main(1)", **folders).stdout
    assert tools.startswith(str(tmp_path / place))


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
    stand_in(tmp_path, nvidia__smi=f"echo '{cards}'")
    assert shell(tmp_path, "libtorch_variant").stdout.strip() == variant


@pytest.mark.parametrize("intact", [True, False])
def test_micromamba_is_kept_only_with_the_right_digest(tmp_path, intact):
    platform = shell(tmp_path, 'echo "$platform"').stdout.strip()
    (tmp_path / f"micromamba-{platform}").write_bytes(b"program" if intact else b"progra")
    (tmp_path / f"micromamba-{platform}.sha256").write_text(hashlib.sha256(b"program").hexdigest())
    done = shell(tmp_path, "fetch_micromamba", BREAKEVEN_MICROMAMBA_RELEASE=tmp_path.as_uri())
    assert (done.returncode == 0) == intact == (tmp_path / ".dev/micromamba").exists()
    assert intact or "SHA-256" in done.stderr


def build_twice(folder, words, **variables):
    """The build fails with these words until something is left out. Returns its end, and how it was tried."""
    (folder / "words").write_text(words)
    stand_in(folder, nvidia__smi=RTX, ninja=f'echo "$*" >>{folder}/tries; [ "$2" ] || ! cat {folder}/words')
    attempt = 'attempt() { ninja "$(variant_to_build)" "$left_out"; true; }'
    done = shell(folder, f"{attempt}; build_what_can_be attempt; left_out=; build_what_can_be attempt", **variables)
    return done, [line.strip() for line in (folder / "tries").read_text().splitlines()]


@pytest.mark.parametrize(("words", "part"), FAILED_BUILDS)
def test_a_race_goes_on_without_the_optional_part_that_failed(tmp_path, words, part):
    done, tries = build_twice(tmp_path, words)
    without = [f"{'cpu' if part == 'CUDA' else 'cuda13'} {part}"] * 2 if part else []
    assert tries == ["cuda13", *without]
    assert done.returncode == (0 if part else 1)
    assert done.stderr.count("goes on without it") == (1 if part else 0)
    assert (tmp_path / f"build/{part or 'failure'}.log").read_text() == words


def test_a_variant_that_the_user_named_is_never_left_out(tmp_path):
    (tmp_path / "build").mkdir()
    (tmp_path / "build/left-out.txt").write_text("CUDA\n")
    done, tries = build_twice(tmp_path, "No CMAKE_CUDA_COMPILER could be found.\n", BREAKEVEN_TORCH="cuda12")
    assert (done.returncode, tries) == (1, ["cuda12"])
