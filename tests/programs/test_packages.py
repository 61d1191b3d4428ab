"""The package lists, against what conda-forge is known to build, and the packages' descriptions."""

import plistlib
import re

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
        assert confirmed[package] == {"noarch"} or confirmed[package] >= NEEDED_ON.get(file.stem, EVERYWHERE), package


def test_the_mac_app_offers_to_open_files_and_folders_without_claiming_them():
    (kind,) = plistlib.loads((LISTS.parent / "macos/Info.plist.in").read_bytes())["CFBundleDocumentTypes"]
    assert kind["LSHandlerRank"] == "Alternate"
    assert {"public.json", "public.data", "public.folder"} <= set(kind["LSItemContentTypes"])
