"""An output never replaces an input, and a side file nothing but an earlier output."""

import gzip
import json
import os
import struct
import zlib

import pytest
from conftest import posix_only

QUICK = ["--epochs", "1", "--width", "8", "--on", "cpu"]
GRID = ["--batch", "2", "--width", "8", "--budget", "0.3", "--on", "cpu"]
TABLE = "label,1x1,1x2,2x1,2x2\n3,0,10,20,200\n4,1,2,3,4\n"
NET = "from layers import inner\nfrom torch import nn\nmodel = nn.Sequential(nn.Flatten(), inner())\n"
LAYERS = "from torch import nn\ndef inner():\n    return nn.Linear(784, 10)\n"


def png(shade):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    head = chunk(b"IHDR", struct.pack(">2I5B", 2, 2, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(bytes([0, shade, 9] * 2))) + chunk(b"IEND", b"")


def npy(shape, values):
    header = repr({"descr": "|u1", "fortran_order": False, "shape": shape}).encode() + b"\n"
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header + bytes(values)


FILES = {
    "train-images-idx3-ubyte.gz": gzip.compress(struct.pack(">4B3I", 0, 0, 8, 3, 40, 2, 2) + bytes(range(90, 250))),
    "train-labels-idx1-ubyte.gz": gzip.compress(struct.pack(">4BI", 0, 0, 8, 1, 40) + bytes([0, 1] * 20)),
    "set/train.csv": TABLE.encode(),
    "set/test.csv": TABLE.encode(),
    "set/notes.txt": b"Collected in May.",
    "pics/cat/0.png": png(200),
    "pics/dog/0.png": png(250),
    "arrays/x_train.npy": npy((2, 2, 2), range(200, 208)),
    "arrays/y_train.npy": npy((2,), [0, 1]),
    "corpus.py": b"print('some text')\n" * 99,
    "net.py": NET.encode(),
    "layers.py": LAYERS.encode(),
    "mine-model.py": b"# my own notes",
    "e.json": b'// for Tuesday\n{"samples": 16, "data": "builtin"}',
}


def snapshot(cli):
    files = (file for file in cli.folder.rglob("*") if file.is_file())
    return {file: file.read_bytes() for file in files if cli.folder / "home" not in file.parents}


def lay_out(cli, *starts):
    for name, content in FILES.items():
        if name.startswith(starts):
            (cli.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (cli.folder / name).write_bytes(content)


def assert_refused(cli, *args):
    before = snapshot(cli)
    cli.refuses(*args)
    assert "not replaced" in cli.err or "is not Breakeven's" in cli.err
    assert snapshot(cli) == before


@pytest.mark.parametrize(
    ("needed", "options"),
    [
        ("train", "--data . --samples 10 --script train.py"),
        ("train", "--samples 10 --script train.py"),
        ("set", "--data set --out set/train.csv"),
        ("set", "--data set --out set/test.csv"),
        ("set", "--data set --out set/../set/notes.txt"),
        ("set", "--data set/train.csv --script set/train.csv"),
        ("pics", "--data pics --out pics/cat/0.png"),
        ("arrays", "--data arrays/x_train.npy --out arrays/y_train.npy"),
        ("corpus", "--workload transformer --data corpus.py --script corpus.py"),
        ("net layers", "--model net.py --samples 16 --script layers.py"),
        ("net layers", "--model net.py --samples 16 --out net.py"),
        ("net layers mine", "--model net.py --samples 16 --script mine.py"),
        ("e.json", "e.json --out e.json"),
        ("e.json", "e.json --script e.json"),
    ],
)
def test_a_race_is_refused_before_it_trains(cli, needed, options):
    lay_out(cli, *needed.split())
    assert_refused(cli, "run", *QUICK, *options.split())
    assert cli.json("library") == []


def test_a_result_or_map_is_replaced_only_by_its_own_continuation(cli):
    lay_out(cli, "set")
    cli("map", *GRID, "--data", "set", "--out", "m.json")
    cli("run", *QUICK, "--data", "set", "--out", "r.json")
    assert_refused(cli, "run", "m.json", "--out", "m.json")
    assert_refused(cli, "run", "r.json", "--out", "r.json")
    assert_refused(cli, "map", "r.json", *GRID, "--out", "r.json")
    assert_refused(cli, "map", "m.json", "--resume", "--out", "set/test.csv")
    seconds = cli.read("m.json")["seconds"]
    cli("map", "m.json", "--resume", "--out", "m.json")
    assert cli.read("m.json")["seconds"] > seconds


def test_commands_that_do_not_read_a_results_data_spare_it_too(cli):
    lay_out(cli, "set")
    cli("run", *QUICK, "--data", "set", "--out", "r.json")
    assert_refused(cli, "chart", "r.json", "--out", "set/train.csv")
    assert_refused(cli, "merge", "r.json", "--out", "set/train.csv")
    assert_refused(cli, "library", cli.read("r.json")["id"], "--out", "set/train.csv")


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_the_file_that_it_leads_to(cli, link):
    cli("run", *QUICK, "--samples", "16", "--out", "r.json")
    link(cli.folder / "r.json", cli.folder / "link.csv")
    assert_refused(cli, "chart", "r.json", "--out", "link.csv")


def test_the_library_is_no_output(cli):
    cli("run", *QUICK, "--samples", "16", "--out", "home/r.json")
    identity = cli.read("home/r.json")["id"]
    assert_refused(cli, "library", identity, "--out", "home/library.sqlite")
    assert_refused(cli, "run", *QUICK, "--samples", "16", "--out", "home/library.sqlite")
    assert [entry["id"] for entry in cli.json("library")] == [identity]


@pytest.mark.parametrize(
    ("data", "output"),
    [
        ("set", "--out set/r.json"),
        ("set", "--out set/r.csv"),
        ("set", "--script set/s.py"),
        ("pics", "--script pics/s.py"),
        ("pics", "--out pics/cat/race.png"),
        ("arrays/x_train.npy", "--script arrays/s.py"),
    ],
)
def test_an_earlier_output_beside_the_data_is_no_part_of_it_and_is_replaced(cli, data, output):
    lay_out(cli, data.split("/")[0])
    before = cli.json("data", data)
    written = []
    for seed in "12":
        cli("run", *QUICK, "--data", data, "--samples", 1, "--seed", seed, *output.split())
        written.append((cli.folder / output.split()[1]).read_bytes())
    assert written[0] != written[1]
    assert cli.json("data", data) == before


def test_a_folder_with_only_an_exported_script_opens_as_its_data(cli):
    (cli.folder / "out").mkdir()
    cli("run", *QUICK, "--samples", 16, "--script", "out/s.py")
    assert cli.json("data", "out")["count"] == 16


def test_a_merge_is_written_again_into_the_folder_that_it_reads(cli):
    (cli.folder / "class").mkdir()
    for count, name in enumerate(["anna", "bo"], 1):
        cli("run", *QUICK, "--samples", 16, "--out", f"class/{name}.json")
        cli("merge", "class", "--out", "class/all.csv")
        assert len((cli.folder / "class/all.csv").read_text("utf-8-sig").splitlines()) == 1 + count


def test_a_script_is_exported_again_unless_a_side_file_was_changed_or_is_the_data(cli):
    for samples in (16, 24):
        cli("run", *QUICK, "--samples", samples, "--script", "s.py")
    images = cli.folder / "s-images-idx3-ubyte.gz"
    assert struct.unpack_from(">I", gzip.decompress(images.read_bytes()), 4) == (24,)
    assert_refused(cli, "run", *QUICK, "--data", images.name, "--samples", 8, "--script", "s.py")
    images.write_bytes(b"mine now")
    assert_refused(cli, "run", *QUICK, "--samples", 16, "--script", "s.py")


def test_a_file_that_the_user_names_and_that_was_not_read_is_replaced(cli):
    lay_out(cli, "e.json")
    cli("run", *QUICK, "--samples", "16", "--out", "e.json")
    assert json.loads((cli.folder / "e.json").read_text())["format"] == "breakeven-result"
