import csv
import getpass
import gzip
import os
import re
import shutil
import signal
import socket
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from conftest import SMALL, descendants, posix_only, wait_until

if sys.platform != "win32":
    import resource

ENDLESS = ["run", "--samples", "500", "--width", "32", "--epochs", "100000", "--on", "cpu"]


def test_a_result_has_the_promised_fields_and_names_nobody(cli):
    result = cli.race("cpu", "cpu", options=[*SMALL, "--width", "256", "--label", "Row 3"])
    assert (result["format"], result["version"], result["parameters"]) == ("breakeven-result", 1, 476720)
    assert [(c["spec"], c["status"], len(c["epochs"])) for c in result["contenders"]] == [("cpu", "finished", 2)] * 2
    verdict = result["verdicts"][0]
    assert verdict["low"] <= verdict["speedup"] <= verdict["high"]
    assert "bit-identical" in cli.out
    text = (cli.folder / "r.json").read_text()
    for private in (getpass.getuser(), socket.gethostname(), cli.folder.name, Path.home()):
        assert not re.search(rf"\b{re.escape(str(private))}\b", text)
    assert [(e["id"], e["status"], e["epochs_done"]) for e in cli.json("library")] == [(result["id"], "finished", 2)]


def test_devices_and_data_print_json(cli):
    assert cli.json("devices")[0].items() >= {"id": "cpu", "kind": "cpu"}.items()
    (cli.folder / "t.csv").write_text("label,1x1,1x2,2x1,2x2\n3,0,10,20,30\n4,1,2,3,4\n")
    expected = {"count": 2, "height": 2, "width": 2, "labelled": True, "pixel_sum": 70, "label_sum": 7}
    assert cli.json("data", "t.csv").items() >= expected.items()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["run", "--batch", "0"], "batch must be"),
        (["run", "--bacth", "3"], "Did you mean '--batch'"),
        (["run", "--batch"], "--batch"),
        (["run", "--on", "cuda:99"], "cuda:99 is not available"),
        (["run", "--on", "cpu", "cpu"], "Cannot read cpu"),
        (["run", "--data", "absent"], "does not exist"),
        (["run", "--out", "absent/r.json"], "folder does not exist"),
        (["run", "--width", "900000", "--on", "cpu"], "needs about"),
        (["run", "--out", "same.py", "--script", "./same.py"], "Give --out another name"),
        (["run", "--encoding", "klingon"], "no encoding 'klingon'"),
        (["map", "--budget", "soon"], "budget must be"),
        (["chart", "absent.json", "--out", "a.png"], "Cannot read"),
        (["rnu"], "Did you mean 'run'"),
        ([], "A command is needed"),
    ],
)
def test_bad_input_is_one_line_and_trains_nothing(cli, args, cause):
    assert cause in cli.refuses(*args)
    assert cli.json("library") == []


def test_a_loss_that_diverges_exits_with_1_and_is_saved(cli):
    result = cli.race("cpu", "cpu", options=[*SMALL, "--workload", "regression", "--learning-rate", "1000"], status=1)
    assert result["verdicts"][0]["call"] == "none"
    assert "stopped being a number" in cli.err
    cli("chart", "r.json", "--kind", "page", "--out", "nan.png")


def test_pinning_without_cuda_is_a_warning(cli):
    assert "pin=on was not applied" in cli.race("cpu,pin=on")["contenders"][0]["warnings"][0]


def test_charts_are_drawn_without_a_display_and_results_merge(cli):
    cli.race("cpu", "cpu,threads=1")
    grid = ["--batch", "8,64", "--width", "16,32", "--budget", "4"]
    cli("map", *grid, "--samples", "500", "--on", "cpu", "--on", "cpu", "--out", "m.json")
    assert [(c["batch"], c["width"]) for c in cli.read("m.json")["cells"]] == [(8, 16), (64, 16), (8, 32), (64, 32)]
    for file, kind, name, start in [
        ("r.json", "loss", "a.png", b"\x89PNG"),
        ("r.json", "time", "a.svg", b"<?xml"),
        ("r.json", "phases", "a.pdf", b"%PDF"),
        ("m.json", "map", "m.png", b"\x89PNG"),
    ]:
        cli("chart", file, "--kind", kind, "--out", name)
        assert (cli.folder / name).read_bytes().startswith(start)
    assert "There is no map chart" in cli.refuses("chart", "r.json", "--kind", "map", "--out", "b.png")
    cli("merge", "r.json", "r.json", "m.json", "--out", "all.csv")
    with (cli.folder / "all.csv").open(encoding="utf-8-sig") as table:
        assert [row["spec"] for row in csv.DictReader(table)] == ["cpu", "cpu,threads=1"]
    assert "m.json" in cli.err


@posix_only
def test_ctrl_c_saves_what_there_is_and_exits_130(cli):
    process = cli.start(*ENDLESS, "--out", "r.json")
    cli.wait_for_epochs(2)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert len(cli.read("r.json")["contenders"][0]["epochs"]) >= 2
    assert cli.json("library")[0]["status"] == "stopped"


def test_after_a_kill_the_library_has_every_finished_epoch(cli):
    process = cli.start(*ENDLESS)
    cli.wait_for_epochs(2)
    assert "Another race ran at the same time" in " ".join(cli.race("cpu")["warnings"])
    process.kill()
    process.wait()
    entry = cli.json("library")[-1]
    assert entry["status"] == "interrupted"
    cli("library", entry["id"], "--out", "kept.json")
    assert len(cli.read("kept.json")["contenders"][0]["epochs"]) == entry["epochs_done"] >= 2


@posix_only
def test_a_full_disk_leaves_the_old_file_and_prints_the_result(cli):
    (cli.folder / "r.json").write_text("old")

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    out = cli("run", *SMALL, "--on", "cpu", "--out", "r.json", status=2, preexec_fn=fill_disk)
    assert "per epoch" in out
    assert "error: Cannot write r.json" in cli.err
    assert (cli.folder / "r.json").read_text() == "old"
    assert sorted(os.listdir(cli.folder)) == ["home", "r.json"]


def test_bombs_are_refused_under_a_memory_cap(cli):
    def cap():  # macOS refuses such a limit
        resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))

    header = struct.pack(">4B3I", 0, 0, 8, 3, 64_000_000, 28, 28)
    for start, filler, cause in [(header, b"\0", "past the limit"), (b"", b"0," * 783 + b"0\n", "200 times its size")]:
        member = zlib.compress(filler * (50_000_000 // len(filler)), 9, 31)
        (cli.folder / "bomb").write_bytes(gzip.compress(start) + member * 1000)  # 50 GB
        assert cause in cli.refuses("data", "bomb", preexec_fn=cap if sys.platform == "linux" else None)


def german_locale(folder):
    """Few Linux systems have it installed, so there it is the plain locale with a comma for the point."""
    variables = {"LC_ALL": "de_DE.UTF-8", "LANG": "de_DE.UTF-8"}
    if sys.platform == "linux":
        numbers = shutil.copytree(next(Path("/usr/lib/locale").glob("C.*8")), folder / "de_DE.UTF-8") / "LC_NUMERIC"
        numbers.write_bytes(numbers.read_bytes().replace(b".\0", b",\0"))
        variables["LOCPATH"] = str(folder)
    assert subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **variables}).count(b",") == 1
    return variables


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes its locale from no variable")
def test_a_decimal_comma_locale_changes_nothing(cli):
    options = [*SMALL, "--learning-rate", "0.002"]
    before = cli.race("cpu", options=options)
    cli.env.update(german_locale(cli.folder))
    after = cli.race("cpu", options=options)
    assert after["experiment"] == before["experiment"]
    assert after["contenders"][0]["losses"] == before["contenders"][0]["losses"]
    cli("chart", "r.json", "--out", "a.svg")
    assert ">0.2" in (cli.folder / "a.svg").read_text()


def test_trials_run_in_fresh_processes_and_make_the_interval_one_for_the_next_run(cli):
    process = cli.start("run", *SMALL, "--on=cpu", "--on=cpu,recipe=fastest", "--trials", 3, "--out", "r.json")
    helpers = set()
    wait_until(lambda: process.poll() is not None or helpers.update(child.pid for child in descendants(process.pid)))
    assert process.returncode == 0
    assert len(helpers) >= 2
    assert "for the next run, from 3 trials" in process.stdout.read()
    result = cli.read("r.json")
    (verdict,) = result["verdicts"]
    assert (verdict["trials"], verdict["covers"]) == (3, "next run")
    assert verdict["low"] < min(verdict["trial_speedups"]) <= max(verdict["trial_speedups"]) < verdict["high"]
    cli("library", result["id"], "--out", "kept.json")
    assert cli.read("kept.json")["verdicts"] == result["verdicts"]
    cli("chart", "r.json", "--kind", "trials", "--out", "trials.svg")
    assert "Will it hold next time?" in (cli.folder / "trials.svg").read_text()


def test_a_result_has_the_hardwares_rate_and_says_why_if_it_has_no_energy(cli):
    result = cli.race("cpu,recipe=fastest", options=[*SMALL, "--energy"])
    (contender,) = result["contenders"]
    assert contender["plan"]["step"] == "planned"
    assert contender["profile"]["hardware_gflops"] > 0
    assert (contender["energy"] is None) == any(note["code"].startswith("energy:") for note in result["notes"])
