"""packaging/environment/environment.ps1, in PowerShell for Linux, with stand-ins for Windows' programs."""

import os
import subprocess

import pytest
from conftest import stand_in
from installers import FAILED_INSTALLS, LISTS

pytestmark = pytest.mark.skipif("sys.platform != 'linux'", reason="the stand-ins are for Linux")
DEEPEST_FILE = 225  # characters below the package cache, in LibTorch's and Qt's headers


def powershell(folder, command, **variables):
    script = (
        f"$ErrorActionPreference = 'Stop'; $root = $env:ROOT; . $root/packaging/environment/environment.ps1; {command}"
    )
    environment = {"PATH": f"{folder}:{os.environ['PATH']}", "HOME": str(folder), "ROOT": str(LISTS.parents[1])}
    environment.update(variables, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1", POWERSHELL_TELEMETRY_OPTOUT="1")
    return subprocess.run(["pwsh", "-NoProfile", "-Command", script], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("user", ["li", "张三 Li", "a.rather.long.name.SCHOOL"])
def test_the_tools_get_a_plain_folder_that_leaves_room_for_their_deepest_file(tmp_path, user):
    tools = powershell(tmp_path, "$tools", USERPROFILE=f"/C/Users/{user}", ProgramData="/C/ProgramData").stdout.strip()
    assert tools.startswith("/C/Users/li/" if user == "li" else "/C/ProgramData/")
    assert tools.isascii()
    assert len(f"{tools}/p/") + DEEPEST_FILE < 260


@pytest.mark.parametrize(("words", "causes"), FAILED_INSTALLS)
def test_a_failed_install_names_its_cause(tmp_path, words, causes):
    (tmp_path / "words").write_text(words)
    stand_in(tmp_path, micromamba=f"cat {tmp_path}/words >&2; exit 1")
    done = powershell(tmp_path, "Install-Environment env @('common.txt')", BREAKEVEN_TOOLS=str(tmp_path / "tools"))
    assert done.returncode == 1
    assert all(cause in done.stderr.splitlines()[-1] for cause in causes)


def test_the_compilers_variables_arrive_with_every_letter(tmp_path):
    (tmp_path / "set.txt").write_bytes("A=C:\\Users\\张三 Li\\Ñ=é\r\n".encode("utf-16-le"))
    done = powershell(tmp_path, "Import-Variables $env:HOME/set.txt; $env:A", BREAKEVEN_TOOLS="t")
    assert done.stdout.strip() == "C:\\Users\\张三 Li\\Ñ=é"


def test_both_scripts_parse_and_are_ascii_as_windows_powershell_needs(tmp_path):
    for script in LISTS.glob("*.ps1"):
        assert script.read_bytes().isascii()
        command = f"[void][scriptblock]::Create([IO.File]::ReadAllText('{script}'))"
        assert powershell(tmp_path, command, BREAKEVEN_TOOLS="t").returncode == 0
