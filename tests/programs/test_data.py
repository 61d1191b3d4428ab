"""Data in the forms that people have it, written by the libraries that they use."""

import gzip
import struct
import unicodedata

import numpy as np
import pytest
from data_files import check, first_image, picture, place, saved, table, tarred, zipped
from PIL import Image

RANDOM = np.random.default_rng(14)
SMOOTH = np.stack(
    [np.array(Image.fromarray(x).resize((8, 8))) for x in RANDOM.integers(0, 256, (60, 3, 3, 3), np.uint8)]
)
GREY = RANDOM.integers(0, 256, (60, 8, 8), np.uint8)
ROWS = GREY.reshape(60, -1).astype(int)
LABELS = np.arange(60) * 7 % 10
NAMES = np.array(["bag", "boot", "cat", "coat", "dog", "élan", "ship", "top", "狗", "猫"])
CLEAN = {"count": 60, "height": 8, "width": 8, "channels": 1, "classes": 10}
CLEAN.update(pixel_sum=int(GREY.sum()), label_sum=int(LABELS.sum()))
COLOUR = {**CLEAN, "channels": 3, "pixel_sum": int(SMOOTH.sum())}
PIXELS = [f"pixel{i}" for i in range(64)]


def labelled(rows, labels=LABELS):
    return [[label, *row] for label, row in zip(labels, rows)]


def npy(array):
    return saved(np.save, array)


def idx(array):
    return struct.pack(f">4B{array.ndim}I", 0, 0, 8, array.ndim, *array.shape) + array.astype(np.uint8).tobytes()


def folders(images, prefix="", modes=(None,)):
    names = NAMES[np.argsort([name.encode() for name in NAMES])]
    return {f"{prefix}{names[LABELS[i]]}/{i}.png": picture(x, modes[i % len(modes)]) for i, x in enumerate(images)}


def cifar(first, last, coarse=False):
    return b"".join(bytes([3] * coarse + [LABELS[i]]) + bytes([i]) * 3072 for i in range(first, last))


ONE_HOT = np.eye(10, dtype=int)[LABELS]
ARFF = (
    "% about\n@RELATION x\n"
    + "".join(f"@attribute '{name}' real\n" for name in PIXELS)
    + "@attribute class {a}\n@data\n"
)
SPLIT = ["Training"] * 60 + ["PublicTest", "PrivateTest"]
CIFAR = {"count": 60, "height": 32, "channels": 3, "pixel_sum": 3072 * sum(range(60)), "label_sum": CLEAN["label_sum"]}
FORMS = {
    "0 to 16": ({"a.csv": table(labelled(ROWS // 15))}, {**CLEAN, "pixel_sum": int((ROWS // 15).sum())}),
    "-1 to 1": ({"a.txt": table(labelled((ROWS / 127.5 - 1).round(4)), separator=" ")}, CLEAN),
    "one-hot": ({"a.csv": table(np.hstack([ROWS, ONE_HOT]))}, CLEAN),
    "one-hot first": ({"a.csv": table(np.hstack([ONE_HOT, ROWS / 255]), [*NAMES, *PIXELS])}, CLEAN),
    "spellings": (
        {"a.csv": table(labelled(ROWS, ["BAG", "\u3000Top", "e\u0301lan", *NAMES[LABELS[3:]]]), ["label", *PIXELS])},
        {"classes": 10, "class_names": sorted(NAMES, key=str.encode)},
    ),
    "letters": ({"a.csv": table(labelled(ROWS, "aAbBcC" * 10), ["label", *PIXELS])}, {"classes": 6}),
    "one cell": (
        {
            "a.csv": table(
                zip([*LABELS, 1, 2], [" ".join(map(str, x)) for x in [*ROWS, *ROWS]], SPLIT),
                ["kind", "pixels", "Usage"],
            )
        },
        {**CLEAN, "held_out": 2},
    ),
    "lists in cells": ({"a.csv": table(zip([f'"{x.tolist()}"' for x in ROWS], LABELS), ["image", "label"])}, CLEAN),
    "ARFF": ({"a.arff": ARFF.encode() + table([[*x, f"'{y}'"] for x, y in zip(ROWS, LABELS)]) + b"%\n"}, CLEAN),
    "colour table": ({"a.csv": table(labelled(SMOOTH.reshape(60, -1)))}, COLOUR),
    "tra and tes": ({"x.tra": table(labelled(ROWS)), "x.tes": table(labelled(ROWS[:9]))}, {**CLEAN, "held_out": 9}),
    "EMNIST": (
        {"emnist-letters-train-images": idx(GREY), "emnist-letters-train-labels": idx(LABELS + 1)},
        {**CLEAN, "label_sum": CLEAN["label_sum"] + 60, "class_names": list("ABCDEFGHIJ")},
    ),
    "Keras": (
        {"k.npz": saved(np.savez, x_train=GREY, y_train=LABELS, x_test=GREY[:7], y_test=LABELS[:7])},
        {**CLEAN, "held_out": 7},
    ),
    "MedMNIST": (
        {
            "m.npz": saved(
                np.savez_compressed,
                **{f"{split}_images": SMOOTH[:n] for split, n in (("train", 60), ("val", 5), ("test", 5))},
                **{f"{split}_labels": LABELS[:n, None] for split, n in (("train", 60), ("val", 5), ("test", 5))},
            )
        },
        {**COLOUR, "held_out": 5},
    ),
    "Kuzushiji": ({"k-train-imgs.npz": saved(np.savez, GREY), "k-train-labels.npz": saved(np.savez, LABELS)}, CLEAN),
    "floats by columns": ({"X.npy": npy(np.asfortranarray((GREY / 255).astype(">f4"))), "y.npy": npy(ONE_HOT)}, CLEAN),
    "words": ({"X.npy": npy(ROWS.astype(np.float16)), "y.npy": npy(NAMES[LABELS])}, {"classes": 10, "count": 60}),
    "CIFAR-10": (
        {"c/data_batch_1.bin": cifar(0, 30), "c/data_batch_2.bin": cifar(30, 60), "c/test_batch.bin": cifar(1, 5)}
        | {"c/batches.meta.txt": "\n".join(NAMES).encode() + b"\n\n", "c/readme.html": b"<html>"},
        {**CIFAR, "held_out": 4, "class_names": list(NAMES)},
    ),
    "CIFAR-100": ({"c/train.bin": cifar(0, 60, True), "c/test.bin": cifar(1, 5, True)}, {**CIFAR, "held_out": 4}),
    "grey pictures": (
        folders(GREY, "train/", ("L", "RGB", "LA", "RGBA", "P"))
        | folders(GREY[:11], "test/")
        | {
            "train/cat/Thumbs.db": b"\0",
            "train/cat/._1.png": b"\0",
            "preview.png": picture(SMOOTH[0]),
            "train.csv": b"a,b",
        },
        {**CLEAN, "held_out": 11},
    ),
    "colour pictures": (folders(SMOOTH), COLOUR),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_figures_loose_and_in_any_archive(cli, form):
    files, expected = FORMS[form]
    first = place(cli, files)
    archives = {"a.zip": zipped(files), "a.tgz": tarred(files), "a.tar.xz": tarred(files, "xz")}
    archives["twice.zip"] = zipped({"inner.tar": tarred(files, "")})
    place(cli, archives, "packed")
    for data in ["set", *[first] * (first.count("/") == 1), *(f"packed/{name}" for name in archives)]:
        found = cli.json("data", data)
        assert {key: found[key] for key in expected} == expected, data


def test_every_layout_of_pixels_reaches_the_model_upright_and_in_planes(cli):
    planes = SMOOTH.transpose(0, 3, 1, 2)
    for name, content in {
        "a.npy": npy(SMOOTH),
        "b.npy": npy(np.asfortranarray(planes)),
        "c.csv": table(labelled(SMOOTH.reshape(60, -1))),
        "d.csv": table(labelled(planes.reshape(60, -1))),
        "e/one.png": picture(SMOOTH[0]),
    }.items():
        place(cli, {name: content})
        assert first_image(cli, "set/" + name.partition("/")[0]) == planes[0].tobytes(), name
    assert first_image(cli, place(cli, {"emnist-images": idx(GREY.transpose(0, 2, 1))})) == GREY[0].tobytes()
    assert first_image(cli, place(cli, {"dark.npy": npy(GREY // 15)})) == (GREY[0] // 15 * 15).tobytes()


def test_pictures_of_other_sizes_and_modes_are_fitted_and_damaged_ones_are_named(cli):
    flat = np.full((40, 24, 3), (200, 100, 50), np.uint8)
    others = {"cat/big.JPG": picture(flat, kind="JPEG"), "cat/inks.jpeg": picture(flat, "CMYK", "JPEG")}
    others["cat/deep.png"] = picture(np.full((3, 3), 100 * 257, np.uint16))
    others["dog/cut.png"] = picture(GREY[0])[:-40]
    others["dog/cut.jpg"] = picture(RANDOM.integers(0, 256, (64, 64), np.uint8), kind="JPEG")[:-900]
    place(cli, folders(GREY) | others)
    found = cli.json("data", "set")
    assert (found["count"], found["channels"], found["height"]) == (63, 3, 8)
    assert found["pixel_sum"] == pytest.approx(3 * CLEAN["pixel_sum"] + 64 * (2 * 350 + 300), abs=500)
    assert all(words in " ".join(found["reading"]) for words in ("Skipped 2 damaged", "dog/cut.png", "dog/cut.jpg"))


def test_the_first_samples_of_a_sorted_file_are_taken_only_on_request_and_with_a_warning(cli):
    options = ["--data", place(cli, {"a.csv": table(labelled(ROWS, sorted(LABELS)))}), "--samples", "30"]
    first = cli.race("cpu", options=[*options, "--pick", "first"])
    assert "only 5 of its 10 classes" in " ".join(first["warnings"])
    mixed = cli.race("cpu", options=options)
    assert "is sorted by class, so its first" not in " ".join(mixed["warnings"])
    assert mixed["data"]["label_sum"] > 100


def test_a_name_is_a_split_only_by_a_whole_word(cli):
    whole, part = table(labelled(ROWS)), table(labelled(ROWS[:9]))
    for folder, (files, held_out) in enumerate(
        [
            ({"latest.csv": whole}, 0),
            ({"intestine.csv": whole}, 0),
            ({"strain_train.csv": whole, "strain_test.csv": part}, 9),
            ({"digitsTrain.csv": whole, "testset.csv": part}, 9),
        ]
    ):
        place(cli, files, str(folder))
        check(cli, str(folder), {**CLEAN, "held_out": held_out})
    place(cli, {"digits.csv": part, "digits_latest.csv": whole})
    assert "holds several data sets" in cli.refuses("data", "set")


UNIT = RANDOM.uniform(-1, 1, (60, 64)).round(2)
OWN_RANGES = RANDOM.integers(0, 30, (60, 64)) + RANDOM.integers(0, 220, 64)
WORDS = [a + b for a in "abcdefgh" for b in "stuvwxyz"]
MEASUREMENTS = {
    "flowers.csv": table(labelled(UNIT[:, :4] + 5, NAMES[LABELS]), ["kind", "length", "girth", "weight", "age"]),
    "eight and a label.csv": table([[*x[:8], y % 2] for x, y in zip(UNIT, LABELS)]),
    "63 and a label.csv": table([[*x[:63], y % 2] for x, y in zip(UNIT, LABELS)]),
    "nine grades.csv": table(labelled(ROWS[:, :9] % 10)),
    "sixteen grades.csv": table(labelled(ROWS[:, :16] % 16, NAMES[LABELS])),
    "own ranges.csv": table(labelled(OWN_RANGES), ["class", *(f"V{i}" for i in range(64))]),
    "own names.csv": table(labelled(ROWS), ["class", *WORDS]),
    "no square.csv": table(labelled(UNIT[:, :60])),
    "passengers.csv": table([[i, f'"Doe, J{i}"', "female", i / 2, ""] for i in range(30)], list("abcde")),
    "features.npy": npy(UNIT[:, :13] * 50),
    "four features.npy": npy(UNIT[:, :4]),
    "features.npz": saved(np.savez, X=UNIT[:, :13], y=LABELS),
}


@pytest.mark.parametrize("name", MEASUREMENTS)
def test_a_table_of_measurements_is_refused_as_just_that(cli, name):
    file = place(cli, {name: MEASUREMENTS[name], "plot.png": picture(GREY[0])})
    for data in (file, "set"):
        assert "is a table of measurements" in cli.refuses("data", data)
        assert "--input" in cli.err


def test_pictures_under_a_header_of_any_names_are_still_pictures(cli):
    ramps = np.repeat(GREY[:, :1], 8, axis=1).reshape(60, -1)
    check(cli, place(cli, {"a.csv": table(labelled(ramps), ["class", *WORDS])}), {**CLEAN, "pixel_sum": ramps.sum()})


def bomb():
    header = npy(np.zeros((1, 1000, 1000), np.uint8)).replace(b"(1, 1000, 1000), }  ", b"(300, 1000, 1000), }")
    return zipped({"x.npy": header + bytes(299 * 10**6)})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", lambda: table(labelled(ROWS[:, 1:]), ["label", *PIXELS[1:]]), "63 pixels"),
        ("a.csv", lambda: table(labelled(ROWS[:, 1:]), ["label", *range(63)]), "63 pixels"),
        ("a.npy", lambda: npy(np.array([{}, []], object)), "pickle"),
        ("a.npz", lambda: saved(np.savez, x_train=np.array([{}, []], object)), "pickle"),
        ("a.npz", lambda: saved(np.savez, x_train=GREY, y_train=LABELS[1:]), "do not belong together"),
        ("a.npz", lambda: saved(np.savez, x_train=GREY, y_train=np.ones((60, 14))), "single 1"),
        ("a.npy", lambda: npy(GREY)[:-9], "cut off in image 60"),
        ("a.npy", lambda: npy(np.zeros((2, 5, 5, 5))), "5\N{MULTIPLICATION SIGN}5\N{MULTIPLICATION SIGN}5"),
        ("data_batch_1.bin", lambda: cifar(0, 3)[:-1], "cut off in CIFAR record 3"),
        ("a.zip", lambda: zipped(folders(GREY))[:-4000], "damaged archive"),
        ("a.tgz", lambda: tarred(folders(GREY))[:-400], "cut off"),
        ("a.xlsx", lambda: zipped({"[Content_Types].xml": b"<a/>", "xl/a.xml": b"<a/>"}), "Excel workbook"),
        ("a.zip", bomb, "more than 200 times"),
        ("a.gz", lambda: gzip.compress(zipped({"a.txt": b"Hello", "b.txt": b"there"})), "2 files with the ending .txt"),
        ("a.zip", lambda: zipped({"1.mat": b"MATLAB 5.0 MAT-file\0", "2.mat": b"MATLAB 5.0\0"}), "a MATLAB file"),
        ("a.zip", lambda: zipped({"a.parquet": b"PAR1\0", "README.md": b"About"}), "a Parquet file"),
        ("a.zip", lambda: zipped({"a.h5": b"\x89HDF\r\n", "README.md": b"About"}), "an HDF5 file"),
        ("a.zip", lambda: zipped({f"{i}.xml": b"<a/>" for i in range(2001)}), "2,000 files that are no pictures"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(cli, name, content, cause):
    assert cause in cli.refuses("data", place(cli, {name: content()}))


def test_a_text_gives_the_same_race_however_it_was_saved(cli):
    text = "天地玄黄\N{FULLWIDTH COMMA}宇宙洪荒。\nThe quick café fox.\n" * 60
    options = ["--workload", "transformer", "--width", "8", "--epochs", "1", "--data"]
    plain = cli.race("cpu", options=[*options, place(cli, {"a.txt": text.encode()})])["contenders"][0]
    assert plain["evaluation"]["prompt"] in text
    assert set(plain["evaluation"]["written"]) <= set(text)
    for content, more in [
        (text.replace("\n", "\r\n").encode("utf-16"), []),
        (unicodedata.normalize("NFD", text).encode(), []),
        (text.encode("gbk"), ["--encoding", "gbk"]),
    ]:
        other = cli.race("cpu", options=[*options, place(cli, {"b.txt": content}), *more])["contenders"][0]
        assert other["losses"] == plain["losses"]
    assert "at least 129" in cli.refuses("run", *options, place(cli, {"c.txt": b"short"}))
    assert "no text file" in cli.refuses("run", *options, place(cli, {"d.txt": idx(GREY)}))


@pytest.mark.parametrize("line", ["Once there was a race.", "Slowly, the hare woke.", "four words a line"])
def test_a_text_whose_lines_are_alike_is_no_table_of_measurements(cli, line):
    (cli.folder / "tale.txt").write_text(f"{line}\n" * 50)
    assert "transformer" in cli.refuses("data", "tale.txt")
