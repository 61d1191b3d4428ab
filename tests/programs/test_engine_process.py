"""BREAKEVEN_ENGINE=process, in which all training happens in breakeven-helper."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from conftest import BIN, SMALL, descendants, wait_until


@pytest.mark.parametrize("workload", ["autoencoder", "regression", "cnn"])
def test_the_losses_are_identical(cli, workload):
    specs, options = ["cpu", "cpu,recipe=tuned,threads=1"], [*SMALL, "--workload", workload, "--width", "8"]
    cli.env["BREAKEVEN_ENGINE"] = "thread"
    here = cli.race(*specs, options=options)
    cli.env["BREAKEVEN_ENGINE"] = "process"
    apart = cli.race(*specs, options=options)
    assert apart["machine"] == here["machine"]
    for theirs, ours in zip(apart["contenders"], here["contenders"], strict=True):
        assert (theirs["losses"], theirs["plan"]) == (ours["losses"], ours["plan"])
        assert theirs["evaluation"]["weights_hash"] == ours["evaluation"]["weights_hash"]


def test_contenders_share_one_helper_and_its_death_keeps_what_was_measured(cli):
    cli.env["BREAKEVEN_ENGINE"] = "process"
    process = cli.start("run", *SMALL, "--epochs", "100000", "--on", "cpu", "--on", "cpu,threads=1", "--out", "r.json")
    cli.wait_for_epochs(100)
    (helper,) = (child for child in descendants(process.pid) if "breakeven" in child.name())
    helper.kill()
    assert process.wait(60) == 1
    contenders = cli.read("r.json")["contenders"]
    assert all(c["status"] == "failed" and c["error"].startswith("The helper ") for c in contenders)
    assert max(len(c["epochs"]) for c in contenders) >= 100


def test_another_place_is_refused(cli):
    cli.env["BREAKEVEN_ENGINE"] = "proces"
    assert "must be process or thread" in cli.refuses("run")


def test_the_helper_trains_an_experiment_by_itself(cli):
    result = cli.race("cpu")
    (cli.folder / "e.json").write_text(json.dumps(result["experiment"]))
    printed = subprocess.check_output([BIN / "breakeven-helper", "e.json"], cwd=cli.folder, text=True)
    assert float(printed.split("Epoch 2: last loss ")[1].split(",")[0]) == pytest.approx(
        result["contenders"][0]["losses"][-1]
    )


@pytest.mark.skipif(sys.platform != "linux", reason="The programs of this build link MKL on Linux")
@pytest.mark.parametrize(
    ("program", "kind", "passes"),
    [("breakeven-cli", "not_free", False), ("breakeven-cli", "qt", False), ("breakeven-helper", "qt", True)],
)
def test_packaging_notices_what_a_program_may_not_load(tmp_path, program, kind, passes):
    (tmp_path / "check.cmake").write_text(f"""cmake_policy(VERSION 3.25)
        include("{Path(__file__).parents[2]}/packaging/cmake/Imports.cmake")
        breakeven_imports(found "$ENV{{CONDA_PREFIX}}/lib" "{BIN / program}" "")
        breakeven_forbid(It "${{found}}" "${{{kind}_libraries}}")""")
    done = subprocess.run(["cmake", "-P", tmp_path / "check.cmake"], capture_output=True, text=True)
    assert (done.returncode == 0, "may not load" not in done.stderr) == (passes, passes), done.stderr


TWO = ["--samples", "512", "--batch", "32", "--epochs", "2", "--width", "16", "--on", "cpu", "--on", "cpu,threads=1"]


def test_a_race_has_five_trials_unless_told_otherwise(cli):
    cli("run", *TWO, "--out", "r.json")
    (verdict,) = cli.read("r.json")["verdicts"]
    assert (verdict["trials"], verdict["covers"]) == (5, "next run")


def test_a_trial_whose_helper_dies_leaves_no_verdict_and_status_1(cli):
    cli.env["BREAKEVEN_ENGINE"] = "thread"
    process = cli.start("run", *TWO, "--trials", 100, "--out", "r.json")

    def kill_helpers():
        with contextlib.suppress(psutil.NoSuchProcess):
            for child in descendants(process.pid):
                if "breakeven" in child.name():
                    child.kill()
        return process.poll() is not None

    wait_until(lambda: any(entry["status"] == "finished" for entry in cli.json("library")))
    wait_until(kill_helpers)
    assert process.returncode == 1
    assert "In trial" in process.stderr.read()
    result = cli.read("r.json")
    assert (result["status"], result["verdicts"][0]["call"]) == ("failed", "none")
    assert all(len(contender["epochs"]) == 2 for contender in result["contenders"])


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the imports of an ELF file")
def test_the_helper_links_no_reader_network_or_database_library():
    unwanted = (b"libcurl.so", b"libarchive.so", b"libpng16.so", b"libturbojpeg.so", b"libSQLiteCpp.so")
    assert all(name in (BIN / "breakeven-cli").read_bytes() for name in unwanted)
    assert not any(name in (BIN / "breakeven-helper").read_bytes() for name in unwanted)
