"""What the second release wrote and printed, in tests/fixtures/revision-5. Later ones may only add to it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from test_version_1 import assert_holds, rows

OLD = Path(__file__).parents[1] / "fixtures/revision-5"
RACES = ["trials", "workers", "own-model", "sorted"]


def old(name):
    document = json.loads((OLD / name).read_text())
    if isinstance(document, dict):
        del document["revision"]
    return document


@pytest.fixture
def library(cli):
    (cli.folder / "home").mkdir()
    return shutil.copy(OLD / "library.sqlite", cli.folder / "home")


@pytest.mark.parametrize("name", [*RACES, "map"])
def test_every_field_is_read_and_written_again(cli, library, name):
    with closing(sqlite3.connect(library)) as database, database:
        database.execute("UPDATE documents SET json = ?", [(OLD / f"{name}.json").read_text()])
    assert_holds(json.loads(cli("library", old("trials.json")["id"])), old(f"{name}.json"))


def test_the_library_lists_and_gives_what_it_did(cli, library):
    assert_holds(cli.json("library"), old("outputs/library.json"))
    for name in ("trials.json", "workers.json", "map.json"):
        assert_holds(json.loads(cli("library", old(name)["id"])), old(name))


@pytest.mark.parametrize("name", [*RACES, "map", "merge"])
def test_tables_keep_their_columns_and_values(cli, name):
    files = [OLD / f"{race}.json" for race in (["trials", "workers"] if name == "merge" else [name])]
    cli("merge" if name == "merge" else "chart", *files, "--out", "t.csv")
    before = rows(OLD / f"outputs/{name}.csv")
    assert [row[: len(before[0])] for row in rows(cli.folder / "t.csv")] == before


def test_a_race_on_the_first_samples_of_a_sorted_file_runs_again_on_those(cli):
    again = cli.race(options=[OLD / "sorted.json"])
    assert again["data"] == old("sorted.json")["data"]
    drawn = cli.race("cpu", options=["--data", OLD / "sorted.csv", "--samples", 12, "--width", 8])
    assert drawn["experiment"]["pick"] == "random"
    assert drawn["data"]["label_sum"] > again["data"]["label_sum"]
    assert drawn["warnings"] == []


def test_a_race_of_over_256_megabytes_opens(cli):
    result = json.loads((OLD / "sorted.json").read_text())
    steps = 13_000_000
    result["contenders"][0].update(rounds=[{"steps": steps, "seconds": 200}], losses="LOSSES")
    losses = "[" + ",".join(["\n        0.012345678"] * steps) + "]"
    (cli.folder / "big.json").write_text(json.dumps(result, indent=2).replace('"LOSSES"', losses))
    assert (cli.folder / "big.json").stat().st_size > 256_000_000
    cli("chart", "big.json", "--out", "c.csv")
    (cli.folder / "big.json").unlink()
    assert rows(cli.folder / "c.csv") == rows(OLD / "outputs/sorted.csv")


def test_a_result_with_a_newer_setting_opens_and_is_run_only_once_that_is_overridden(cli):
    result = json.loads((OLD / "trials.json").read_text())
    result["experiment"]["algorithm"] = "lion"
    (cli.folder / "n.json").write_text(json.dumps(result))
    cli("chart", "n.json", "--out", "c.csv")
    assert "lion" in cli.refuses("run", "n.json")
    cli("run", "n.json", "--algorithm", "sgd", "--trials", 1)
