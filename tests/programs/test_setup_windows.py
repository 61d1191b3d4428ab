"""packaging/environment/environment.ps1, in PowerShell for Linux, with stand-ins for Windows' programs."""

import os
import shutil
import subprocess

import pytest
from conftest import stand_in
from installers import FAILED_BUILDS, FAILED_INSTALLS, LISTS, RTX

pytestmark = pytest.mark.skipif("sys.platform != 'linux'", reason="the stand-ins are for Linux")
DEEPEST_FILE = 225  # characters below the package cache, in LibTorch's and Qt's headers


def powershell(folder, command, **variables):
    shutil.copytree(LISTS, folder / "packaging/environment", dirs_exist_ok=True)
    start = "$ErrorActionPreference = 'Stop'; $root = $env:HOME; . $root/packaging/environment/environment.ps1"
    environment = {"PATH": f"{folder}:{os.environ['PATH']}", "HOME": str(folder), "ProgramFiles(x86)": str(folder)}
    environment.update(variables, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1", POWERSHELL_TELEMETRY_OPTOUT="1")
    arguments = ["pwsh", "-NoProfile", "-Command", f"{start}; Invoke-Main {{ {command} }}"]
    return subprocess.run(arguments, env=environment, capture_output=True, text=True)


def install_studios(folder, *years):
    """vswhere, and a cmd that sets the variables of whichever vcvars64.bat it is given."""
    installer = folder / "Microsoft Visual Studio/Installer"
    installer.mkdir(parents=True)
    older = "echo VS2022" if 2022 in years else ":"
    stand_in(installer, **{"vswhere.exe": f'case "$*" in *17.0,18.0*) {older} ;; *) echo VS{max(years)} ;; esac'})
    variables = "VCToolsInstallDir=%.6s\\nVSCMD_ARG_TGT_ARCH=x64\\n"
    stand_in(folder, cmd=f'for file; do :; done; printf "{variables}" "$5" | iconv -t UTF-16LE >"$file"')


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
    install_studios(tmp_path, 2022)
    done = powershell(tmp_path, "Install-Environment env @('common.txt')", BREAKEVEN_TOOLS=str(tmp_path / "tools"))
    assert done.returncode == 1
    assert all(cause in done.stderr.splitlines()[-1] for cause in causes)


def test_the_compilers_variables_arrive_with_every_letter(tmp_path):
    (tmp_path / "set.txt").write_bytes("A=C:\\Users\\张三 Li\\Ñ=é\r\n".encode("utf-16-le"))
    done = powershell(tmp_path, "Import-Variables $env:HOME/set.txt; $env:A", BREAKEVEN_TOOLS="t")
    assert done.stdout.strip() == "C:\\Users\\张三 Li\\Ñ=é"


@pytest.mark.parametrize(
    ("years", "variant", "prompt", "studio"),
    [
        ((2022, 2026), "cpu", "", "VS2026"),
        ((2022, 2026), "cuda13", "", "VS2022"),
        ((2026,), "cuda12", "", "VS2026"),
        ((2026,), "cpu", "x86", "VS2026"),
        ((2026,), "cuda13", "x64", "prompt"),
    ],
)
def test_the_compiler_is_for_x64_and_one_that_nvcc_takes(tmp_path, years, variant, prompt, studio):
    install_studios(tmp_path, *years)
    inside = {"VCToolsInstallDir": "prompt", "VSCMD_ARG_TGT_ARCH": prompt} if prompt else {}
    command = f"Enable-Compiler {variant}; $env:VCToolsInstallDir, $env:VSCMD_ARG_TGT_ARCH, $env:CXX, $env:CUDAFLAGS"
    words = powershell(tmp_path, command, BREAKEVEN_TOOLS=str(tmp_path), **inside).stdout.split()
    assert words[:3] == [studio, "x64", "cl"]
    assert ("-allow-unsupported-compiler" in words) == (variant != "cpu")


def test_missing_build_tools_are_named_before_the_installer_starts(tmp_path):
    stand_in(tmp_path, micromamba=f"touch {tmp_path}/started")
    done = powershell(tmp_path, "Install-Environment env @('common.txt')", BREAKEVEN_TOOLS=str(tmp_path / "tools"))
    assert done.stderr.startswith("error: Microsoft's C++ build tools are missing")
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("throw [Exception]::new('failed to run', [ComponentModel.Win32Exception]::new(4551))", "Smart App Control"),
        ("Assert-Loaded breakeven (0xC0E90002)", "Smart App Control"),
        ("Assert-Loaded micromamba (0xC0000135)", "micromamba needs a library"),
    ],
)
def test_a_program_that_windows_does_not_start_is_explained(tmp_path, command, cause):
    done = powershell(tmp_path, command, BREAKEVEN_TOOLS="t")
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr


def test_the_tests_python_serves_races_unless_the_user_names_another(tmp_path):
    (tmp_path / "python").mkdir()
    (tmp_path / "python/python.exe").touch()
    show = "Enable-TestPython; $env:BREAKEVEN_PYTHON"
    done = powershell(tmp_path, f"{show}; $env:BREAKEVEN_PYTHON = 'mine'; {show}", BREAKEVEN_TOOLS=str(tmp_path))
    assert done.stdout.split() == [str(tmp_path / "python/python.exe"), "mine"]


@pytest.mark.parametrize(("words", "part"), FAILED_BUILDS)
def test_a_race_goes_on_without_the_optional_part_that_failed(tmp_path, words, part):
    (tmp_path / "words").write_text(words)
    stand_in(tmp_path, nvidia__smi=RTX, ninja=f'echo "$*" >>{tmp_path}/tries; [ "$2" ] || ! cat {tmp_path}/words >&2')
    build = "Invoke-WhatCanBeBuilt { Invoke-Step ninja $args 'the build failed' }"
    done = powershell(tmp_path, f"{build}; {build}", BREAKEVEN_TOOLS="t")
    without = [f"{'cpu' if part == 'CUDA' else 'cuda13'} {part}"] * 2 if part else []
    assert [line.strip() for line in (tmp_path / "tries").read_text().splitlines()] == ["cuda13", *without]
    assert done.returncode == (0 if part else 1)
    assert done.stderr.count("goes on without it") == (1 if part else 0)


def test_the_scripts_parse_and_are_ascii_as_windows_powershell_needs(tmp_path):
    for script in LISTS.glob("*.ps1"):
        assert script.read_bytes().isascii()
        command = f"[void][scriptblock]::Create([IO.File]::ReadAllText('{script}'))"
        assert powershell(tmp_path, command, BREAKEVEN_TOOLS="t").returncode == 0
