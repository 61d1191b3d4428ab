"""Writes data as the libraries that people use do."""

import io
import tarfile
import zipfile

import numpy as np
from PIL import Image

# Twelve pictures in three classes, none of which is like its mirror image.
TWELVE = np.random.default_rng(21).integers(0, 256, (12, 8, 8), np.uint8)
TWELVE[:, 0, 0] = 255
KINDS = ["ant", "bee", "cow"] * 4
UNLABELLED = {"count": 12, "height": 8, "width": 8, "classes": 0, "pixel_sum": int(TWELVE.sum())}
LABELLED = {**UNLABELLED, "classes": 3, "label_sum": 12}
NAMED = {**LABELLED, "class_names": KINDS[:3]}


def table(rows, header=(), separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in [*[header] * bool(header), *rows]).encode()


def saved(save, *arrays, **named):
    buffer = io.BytesIO()
    save(buffer, *arrays, **named)
    return buffer.getvalue()


def picture(pixels, mode=None, kind="PNG"):
    image = Image.fromarray(pixels)
    return saved((image.convert(mode) if mode else image).save, kind)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, packing="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{packing}") as archive:
        for name, content in reversed(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def place(cli, files, folder="set"):
    for name, content in files.items():
        (cli.folder / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (cli.folder / folder / name).write_bytes(content)
    return f"{folder}/{next(iter(files))}"


def first_image(cli, data):
    options = ["--data", data, "--width", "8", "--epochs", "1"]
    return bytes.fromhex(cli.race("cpu", options=options)["contenders"][0]["evaluation"]["examples"][0]["input"])


def pictures(pattern, count=12, write=picture):
    """`pattern` is a path, with {i} for a number from 1 and {kind} for the class."""
    return {pattern.format(i=i + 1, kind=KINDS[i]): write(TWELVE[i]) for i in range(count)}


def check(cli, data, expected, *options):
    found = cli.json("data", data, *options)
    assert {key: found[key] for key in expected} == expected, data
    return " ".join(found["reading"])
