"""What becomes of results when files, streams and the process itself are not as usual."""

import ctypes
import json
import signal
import struct
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest
from conftest import BIN, SMALL, posix_only

if sys.platform != "win32":
    import resource

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full, capabilities or a limit on data")
GRID = ["--batch", "2", "--width", "8", "--budget", "0.5", "--on", "cpu"]


@linux_only
def test_output_that_cannot_be_written_exits_with_2_and_the_file_is_still_saved(cli):
    identity = cli.race("cpu")["id"]
    for args in (["library", identity], ["merge", "r.json"], ["run", "r.json", "--out", "again.json"]):
        with open("/dev/full", "w") as full:
            command = [BIN / "breakeven-cli", *args]
            done = subprocess.run(command, cwd=cli.folder, env=cli.env, stdout=full, stderr=subprocess.PIPE, text=True)
        assert done.returncode == 2
        assert "error: Cannot write the output: No space left" in done.stderr
    assert cli.read("again.json")["status"] == "finished"


@linux_only
def test_a_library_in_a_read_only_folder_is_listed(cli):
    def obey_permissions():  # which root does not
        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)

    identity = cli.race("cpu")["id"]
    for path in [cli.folder / "home", *(cli.folder / "home").rglob("*")]:
        path.chmod(0o555)
    assert identity in cli("library", preexec_fn=obey_permissions)
    assert json.loads(cli("library", identity, preexec_fn=obey_permissions))["id"] == identity
    cli("run", "r.json", preexec_fn=obey_permissions)
    assert "not kept there" in cli.err


def test_a_damaged_library_is_named_also_when_the_command_fails(cli):
    (cli.folder / "home").mkdir()
    (cli.folder / "home/library.sqlite").write_text("x" * 5000)
    cli("library", "abc", status=2)
    assert "set aside as" in cli.err


def test_the_suffix_of_out_is_honoured(cli):
    cli("run", *SMALL, "--on", "cpu", "--out", "r.csv")
    assert (cli.folder / "r.csv").read_text().startswith("contender,spec,epoch")


def test_any_text_gives_an_svg_that_is_xml(cli):
    result = cli.race("cpu", "cpu", options=[*SMALL, "--label", "a\x1b\uffff\nb" + "W" * 3000])
    result["contenders"][0]["name"] = "c\x01\uffff"
    (cli.folder / "r.json").write_text(json.dumps(result))
    for command in ("merge", "chart"):
        cli(command, "r.json", "--out", "c.svg")
        assert 0 < "".join(ElementTree.parse(cli.folder / "c.svg").getroot().itertext()).count("W") < 1000


def test_a_result_without_a_name_has_its_files_in_a_class_table(cli):
    cli("run", *SMALL, "--on", "cpu", "--out", "Ada.json")
    cli("merge", "Ada.json", "--out", "class.csv")
    assert (cli.folder / "class.csv").read_text("utf-8-sig").splitlines()[1].endswith(",Ada")


def test_a_slide_with_every_chart_is_16_to_9(cli):
    cli("run", *SMALL, "--on", "cpu", "--on", "cpu,threads=1", "--epochs", 8, "--trials", 2, "--out", "r.json")
    cli("chart", "r.json", "--kind", "page", "--size", "slide", "--out", "slide.png")
    width, height = struct.unpack_from(">2I", (cli.folder / "slide.png").read_bytes(), 16)
    assert 9 * width == 16 * height


def test_a_map_is_resumed_by_its_id_or_with_its_data_named(cli):
    for folder in "ab":
        (cli.folder / folder).mkdir()
    (cli.folder / "a/d.csv").write_text("label,1x1,1x2,2x1,2x2\n3,0,10,20,30\n4,1,2,3,4\n")
    cli("map", *GRID, "--data", "a/d.csv", "--out", "b/m.json")
    assert "keeps only its name" in cli.refuses("map", "b/m.json", "--resume")
    assert cli.read("b/m.json")["id"] in cli("map", "b/m.json", "--resume", "--data", "a/d.csv")
    cli("map", cli.read("b/m.json")["id"], "--resume", "--out", "m.json")
    assert cli.read("m.json")["seconds"] > cli.read("b/m.json")["seconds"]
    assert len(cli.json("library")) == 1


def test_a_map_says_which_contender_failed_and_how(cli):
    cli("map", *GRID, "--workload", "regression", "--samples", "99", "--learning-rate", "1e6", status=1)
    assert "At batch 2 and width 8: The loss of CPU stopped being a number" in cli.err


@posix_only
def test_a_suspension_is_noticed_and_not_counted(cli):
    pause = 3
    process = cli.start("run", *SMALL, "--epochs", "100000", "--on", "cpu", "--out", "r.json")
    cli.wait_for_epochs(2)
    process.send_signal(signal.SIGSTOP)
    time.sleep(pause)
    process.send_signal(signal.SIGCONT)
    cli.wait_for_epochs(cli.json("library")[0]["epochs_done"] + 50)
    process.send_signal(signal.SIGINT)
    assert "was suspended" in process.communicate(timeout=60)[1]
    (contender,) = cli.read("r.json")["contenders"]
    assert max(each["seconds"] for each in contender["rounds"] + contender["epochs"]) < pause


@linux_only
@pytest.mark.parametrize("options", [["--width", "8000", "--on", "cpu"], ["--on", "cpu,threads=1024"]])
def test_the_estimate_heeds_a_limit_on_data(cli, options):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1_200_000_000, 1_200_000_000))

    assert "of memory" in cli.refuses("run", *SMALL, *options, preexec_fn=cap)


def test_a_table_in_gbk_races_with_a_note_and_its_encoding_is_kept_once_named(cli):
    (cli.folder / "t.csv").write_bytes("类别,1x1,1x2,2x1,2x2\n狗,0,10,20,30\n猫,1,2,3,4\n".encode("gbk"))
    assert "--encoding gbk" in " ".join(cli.race("cpu", options=["--data", "t.csv"])["warnings"])
    assert cli.json("data", "t.csv", "--encoding", "gbk")["class_names"] == ["狗", "猫"]
    cli.race("cpu", options=["--data", "t.csv", "--encoding", "gbk"])
    (cli.folder / "r.json").rename(cli.folder / "named.json")
    assert cli.race("cpu", options=["named.json"])["warnings"] == []
