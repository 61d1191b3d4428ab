"""What the first release wrote and printed, in tests/fixtures/version-1. Later ones may only add to it."""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from conftest import largest_difference

OLD = Path(__file__).parents[1] / "fixtures/version-1"
RACES = ["result", "stopped", "failed", "sampled", "python", "cnn", "gpu"]
MAPS = ["map", "stopped-map"]
# The command behind each file that a new run must be like.
COMMANDS = json.loads((OLD / "commands.json").read_text())


def old(name):
    return json.loads((OLD / name).read_text())


def assert_holds(new, before, place=""):
    if isinstance(before, dict):
        for key in before:
            assert key in new, f"{place}.{key}"
            assert_holds(new[key], before[key], f"{place}.{key}")
    elif isinstance(before, list):
        assert len(new) == len(before), place
        for index, item in enumerate(before):
            assert_holds(new[index], item, f"{place}[{index}]")
    else:
        assert new == before, place


def kinds(value, place=""):
    """Each place with the type of its value. Facts and warnings depend on the computer."""
    if place.endswith(("facts", "warnings")) or value is None:
        return set()
    if isinstance(value, dict):
        return {kind for key, item in value.items() for kind in kinds(item, f"{place}.{key}")}
    if isinstance(value, list):
        return {kind for item in value for kind in kinds(item, place + "[]")}
    return {(place, "number" if type(value) in (int, float) else type(value).__name__)}


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as table:
        return list(csv.reader(table))


@pytest.fixture
def library(cli):
    (cli.folder / "home").mkdir()
    return shutil.copy(OLD / "library.sqlite", cli.folder / "home")


@pytest.mark.parametrize("name", RACES + MAPS)
def test_every_field_is_read_and_written_again(cli, library, name):
    with closing(sqlite3.connect(library)) as database, database:
        database.execute("UPDATE documents SET json = ?", [(OLD / f"{name}.json").read_text()])
    assert_holds(json.loads(cli("library", old("result.json")["id"])), old(f"{name}.json"))


def test_the_library_lists_and_gives_what_it_did(cli, library):
    assert_holds(cli.json("library"), old("outputs/library.json"))
    for name in ("result.json", "map.json"):
        assert_holds(json.loads(cli("library", old(name)["id"])), old(name))


@pytest.mark.parametrize("name", [*RACES, *MAPS, "merge"])
def test_tables_keep_their_columns_and_values(cli, name):
    inputs = (
        ["merge", *(OLD / f"{race}.json" for race in RACES)] if name == "merge" else ["chart", OLD / f"{name}.json"]
    )
    cli(*inputs, "--out", "t.csv")
    before = rows(OLD / f"outputs/{name}.csv")
    assert [row[: len(before[0])] for row in rows(cli.folder / "t.csv")] == before


def test_every_command_keeps_its_options(cli):
    for command, options in old("outputs/options.json").items():
        assert set(re.findall(r"--[a-z-]+", cli(command, "--help"))) >= set(options)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_new_run_has_every_field_and_the_same_losses(cli, name):
    printed = cli(*COMMANDS[name])
    new, before = cli.read("out.json") if "--out" in COMMANDS[name] else json.loads(printed), old(name)
    assert kinds(new) >= {kind for kind in kinds(before) if not re.search("low_power|on_battery", kind[0])}
    if name.startswith("outputs/data"):
        assert_holds(new, before)
    if COMMANDS[name][0] == "run":
        assert_holds(new["experiment"], before["experiment"])
        for ours, theirs in zip(new["contenders"], before["contenders"], strict=True):
            assert largest_difference(ours["losses"][:6], theirs["losses"][:6]) < 1e-4
