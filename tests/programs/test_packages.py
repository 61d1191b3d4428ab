"""The package lists, against what conda-forge is known to build, and the packages' descriptions."""

import json
import os
import plistlib
import re
from pathlib import Path

import pytest
from installers import LISTS

EVERYWHERE = {"linux-64", "osx-arm64", "win-64"}
NEEDED_ON = {
    "accelerate": {"osx-arm64", "osx-64"},
    "newaccelerate": {"osx-arm64"},
    "mkl": {"linux-64", "win-64"},
    "libtorch-mkl": {"linux-64", "win-64"},
    "libtorch-cuda12": {"linux-64", "win-64"},
    "libtorch-cuda13": {"linux-64", "win-64"},
    "wine": {"win-64"},
    **{name: {name} for name in ("linux-64", "osx-arm64", "osx-64", "win-64")},
    **{name: {"linux-64"} for name in ("openblas", "cross", "powershell", "jax")},
}


def rows(file):
    return [line for line in file.read_text().splitlines() if line and not line.startswith("#")]


@pytest.mark.parametrize("file", sorted(LISTS.glob("*.txt")), ids=lambda file: file.stem)
def test_every_listed_package_is_confirmed_for_each_platform_that_installs_it(file):
    table = [row.split("\t") for row in rows(LISTS / "platforms.tsv")]
    confirmed = {package: set(platforms.split()) for package, platforms, source in table if source}
    for package in (re.match(r"[\w.-]+", line).group() for line in rows(file)):
        assert package in confirmed, f"Look {package} up in its feedstock, and add it to platforms.tsv"
        assert "noarch" in confirmed[package] or confirmed[package] >= NEEDED_ON.get(file.stem, EVERYWHERE), package


@pytest.mark.skipif("sys.platform != 'linux'", reason="the table is held against Linux's packages")
def test_the_table_agrees_with_the_packages_that_conda_really_installed():
    table = {row.split("\t")[0]: row.split("\t")[1].split() for row in rows(LISTS / "platforms.tsv")}
    records = [json.loads(file.read_text()) for file in Path(os.environ["CONDA_PREFIX"], "conda-meta").glob("*.json")]
    installed = {record["name"]: record["subdir"] for record in records if record["name"] in table}
    assert "libtorch" in installed
    assert {name: subdir for name, subdir in installed.items() if subdir not in table[name]} == {}


def test_the_mac_app_names_a_program_and_an_icon_that_are_installed_and_only_variables_that_cmake_sets():
    template = (LISTS.parent / "macos/Info.plist.in").read_bytes()
    app, rules = plistlib.loads(template), (LISTS.parent / "cmake/Package.cmake").read_text()
    assert f"install(TARGETS {app['CFBundleExecutable']} RUNTIME" in rules
    assert f"macos/{app['CFBundleIconFile'].removesuffix('.icns')}.icns" in rules
    assert set(re.findall(rb"@(\w+)@", template)) == {b"PROJECT_VERSION", b"CMAKE_OSX_DEPLOYMENT_TARGET"}
    (kind,) = app["CFBundleDocumentTypes"]
    assert kind["LSHandlerRank"] == "Alternate"  # it takes over no file type
    assert {"public.json", "public.data", "public.folder"} <= set(kind["LSItemContentTypes"])
