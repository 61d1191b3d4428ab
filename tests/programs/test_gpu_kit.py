"""The GPU kit's stages, archive and shipping, with a stand-in for the command line."""

import json
import random
import sys
import tarfile
from pathlib import Path

import pytest
from conftest import posix_only, stand_in

sys.path.append(str(Path(__file__).parents[2] / "packaging/gpu_kit"))
import run
import ship
import stage
import stages

pytestmark = posix_only
CARD = {"id": "cuda:0", "name": "A card", "gpu": True, "route": "CUDA", "same_as": None}
SAVES = 'for out; do :; done; cp ../../../saved.json "$out"'


def run_stage(folder, name, script, device=CARD, saved=None):
    """Returns the stage's report."""
    (folder / "work/results").mkdir(parents=True, exist_ok=True)
    (folder / "saved.json").write_text(json.dumps(saved or {"status": "finished"}))
    stand_in(folder, cli=script)
    passed = run.run_stage(name, folder / "cli", folder / "work", device["id"], [device])
    report = json.loads((folder / "work/results" / name / "report.json").read_text())
    assert passed == (not report["problems"])
    return report


def packed(folder):
    run.pack(folder / "work/results", folder / run.ARCHIVE)
    return folder / run.ARCHIVE


def test_no_stage_may_take_8_minutes_and_those_up_to_the_recordings_fit_into_20():
    limits = [seconds for _, seconds in stages.STAGES.values()]
    assert max(limits) < 8 * 60
    assert sum(limits[: list(stages.STAGES).index("recordings") + 1]) <= 20 * 60


def test_a_command_that_fails_is_reported_and_the_stage_goes_on(tmp_path):
    report = run_stage(tmp_path, "selftest", 'case $3 in *python) ;; *) echo "error: no card"; exit 1 ;; esac')
    assert report["problems"] == ["cuda0 ended with status 1: error: no card"]
    assert report["findings"] == ["cuda:0,engine=python passes every check"]


def test_a_command_that_hangs_ends_with_its_stage(tmp_path, monkeypatch):
    monkeypatch.setitem(stages.STAGES, "selftest", (stages.selftest, 1))
    monkeypatch.setattr(stage, "SECONDS_TO_SAVE", 0.1)
    report = run_stage(tmp_path, "selftest", "trap '' INT; exec sleep 1000")
    assert report["problems"] == ["its 1 s ran out in cuda0"]


@pytest.mark.parametrize(("notes", "problems"), [([], 0), ([{"code": "plan:as-tuned"}], 6)])
def test_a_card_that_records_no_graph_fails_the_workloads(tmp_path, notes, problems):
    contender = {"gpu": True, "spec": "cuda:0,recipe=fastest", "plan": {"step": "graph"}, "notes": notes}
    report = run_stage(tmp_path, "workloads", SAVES, saved={"summary": [], "contenders": [contender]})
    assert (
        sum("without a CUDA graph" in problem for problem in report["problems"]) == len(report["problems"]) == problems
    )


def test_a_cards_recordings_replace_the_examples_byte_for_byte(tmp_path):
    run_stage(tmp_path, "recordings", SAVES)
    examples = Path(__file__).parents[2] / "resources/examples"
    saved = (tmp_path / "saved.json").read_bytes()
    assert ship.shippable_recordings(packed(tmp_path)) == {file.name: saved for file in examples.glob("[0-9]*")}


def test_a_rehearsal_an_edit_and_an_unfinished_race_are_never_shipped(tmp_path):
    run_stage(tmp_path, "recordings", SAVES, {**CARD, "id": "opencl:0", "gpu": False})
    with pytest.raises(ValueError, match="rehearsal"):
        ship.shippable_recordings(packed(tmp_path))
    run_stage(tmp_path, "recordings", SAVES, saved={"status": "stopped"})
    with pytest.raises(ValueError, match="none of its recordings finished"):
        ship.shippable_recordings(packed(tmp_path))
    (tmp_path / "work/results/recordings/2-map.json").write_text('{"status": "finished"}')
    with pytest.raises(ValueError, match="not as it was recorded"):
        ship.shippable_recordings(packed(tmp_path))


def test_a_file_too_large_for_the_archive_stays_behind_and_the_recordings_come(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "LARGEST_BYTES", 10_000)
    run_stage(tmp_path, "recordings", SAVES)
    (tmp_path / "work/results/build.txt").write_bytes(random.Random(0).randbytes(20_000))
    with tarfile.open(packed(tmp_path)) as archive:
        assert "build.txt" not in archive.getnames()
        assert "recordings/1-race.json" in archive.getnames()
