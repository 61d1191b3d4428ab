"""Sets of picture files: their folders, names, links and formats."""

import io
import tarfile

import numpy as np
import pytest
from conftest import posix_only
from data_files import LABELLED, NAMED, TWELVE, UNLABELLED, check, first_image, picture, pictures, place, saved, zipped
from PIL import Image, ImageOps

BY_CLASS = pictures("{kind}/{i}.png")
HELD = {**NAMED, "held_out": 3}
LAYOUTS = {
    "classes in names": (pictures("train/{kind}.{i}.png") | pictures("test1/{i}.png", 3), {**NAMED, "held_out": 0}),
    "numbers first": (pictures("train/{i}_{kind}.png") | pictures("test/9{i}_{kind}.png", 3), HELD),
    "splits in names": (pictures("Train_{i}.png") | pictures("Test_{i}.png", 3), {**UNLABELLED, "held_out": 3}),
    "cameras' names": (
        dict(zip([f"{x}_{i}.png" for x in ("IMG", "DSC") for i in range(6)], BY_CLASS.values())),
        UNLABELLED,
    ),
    "two numbers in a name": (pictures("{kind}_7_{i}.png"), UNLABELLED),
    "flat splits": (pictures("train_small/{i}.png") | pictures("test_small/{i}.png", 3), UNLABELLED),
    "a folder to predict for": (
        pictures("seg_train/seg_train/{kind}/{i}.png")
        | pictures("seg_test/{kind}/{i}.png", 3)
        | pictures("seg_pred/{i}.png"),
        HELD,
    ),
    "classes in the splits' names": (pictures("train_{kind}/{i}.png") | pictures("test_{kind}/{i}.png", 3), HELD),
    "splits in the classes": (pictures("{kind}/train/{i}.png") | pictures("{kind}/test/{i}.png", 3), HELD),
    "a test folder among the classes": (BY_CLASS | pictures("test/{kind}/{i}.png", 3), HELD),
    "a class that only the test has": (
        pictures("train/{kind}/{i}.png") | pictures("test/{kind}/{i}.png", 3) | pictures("test/owl/{i}.png", 1),
        HELD,
    ),
    "masks in a folder": (
        pictures("images/{i}.png") | pictures("masks/{i}.png", write=lambda x: picture(~x)),
        UNLABELLED,
    ),
    "masks of a split": (pictures("train/{i}.png") | pictures("train_masks/{i}_mask.png"), UNLABELLED),
    "masks in the classes": (pictures("{kind}/images/{i}.png") | pictures("{kind}/masks/{i}.png"), NAMED),
    "masks by name": (BY_CLASS | pictures("{kind}/{i}_mask.png"), NAMED),
    "pictures of a readme": (pictures("insects/{kind}/{i}.png") | pictures("plots/{i}.png", 2), NAMED),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_splits_and_masks_are_never_classes(cli, layout):
    files, expected = LAYOUTS[layout]
    check(cli, place(cli, {"a.zip": zipped(files)}), expected)


@pytest.mark.parametrize(
    "names", [("bullet_train", "car", "test_tube"), ("car", "ship", "train"), ("invalid", "valid"), ("mask", "no_mask")]
)
def test_classes_may_sound_like_splits_or_masks(cli, names):
    files = {f"{name}/{i}.png": picture(TWELVE[i]) for name in names for i in range(2)}
    check(cli, place(cli, {"a.zip": zipped(files)}), {"count": len(files), "class_names": list(names)})


def test_two_sets_side_by_side_are_no_classes(cli):
    place(cli, pictures("first/train/{kind}/{i}.png") | pictures("second/train/{kind}/{i}.png"))
    assert "holds several data sets" in cli.refuses("data", "set")


def test_the_held_out_folder_is_called_by_its_name(cli):
    place(cli, pictures("train/{kind}/{i}.png") | pictures("val/{kind}/{i}.png", 3))
    assert "3 held-out pictures from the folder 'val'" in check(cli, "set", HELD)


def test_split_folders_are_found_in_the_named_encoding_and_never_guessed(cli):
    content = zipped(pictures("AAAAAA/{kind}/{i}.png") | pictures("BBBBBB/{kind}/{i}.png", 3))
    content = content.replace(b"AAAAAA", "训练集".encode("gbk")).replace(b"BBBBBB", "测试集".encode("gbk"))
    data = place(cli, {"a.zip": content})
    check(cli, data, HELD, "--encoding", "gbk")
    assert "--encoding gbk" in cli.refuses("data", data)


def in_alpha(ink):
    return lambda x: picture(np.dstack([np.full((8, 8, 3), ink, np.uint8), x]))


def twelve_bits(kind):
    return lambda x: picture(np.round(x * (4095 / 255)).astype(np.uint16), kind=kind)


FORMATS = {
    "twelve bits.png": twelve_bits("PNG"),
    "twelve bits.pgm": lambda x: b"P5 8 8 65535\n" + np.round(x * (4095 / 255)).astype(">u2").tobytes(),
    "black ink.png": in_alpha(0),
    "white ink.png": in_alpha(255),
    "cut out.png": lambda x: picture(np.dstack([x, x, x, x.T])),
    "bytes.pgm": lambda x: picture(x, kind="PPM"),
    "text.pgm": lambda x: b"P2\n# a comment\n8 8\n510\n" + " ".join(map(str, 2 * x.astype(int).ravel())).encode(),
    "palette.bmp": lambda x: picture(x, kind="BMP"),
    "alpha.BMP": lambda x: picture(x, "RGBA", "BMP"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_same_pixels(cli, name):
    check(cli, place(cli, {"a.zip": zipped(pictures("{kind}/{i} " + name, write=FORMATS[name]))}), LABELLED)


def test_colours_and_bits_reach_the_model_as_other_programs_show_them(cli):
    colours = TWELVE[:3, :5, :7].transpose(1, 2, 0)
    for mode, kind in [("RGB", "BMP"), ("RGB", "PPM"), ("1", "BMP"), ("1", "PPM")]:
        content = picture(colours, mode, kind)
        shown = np.array(Image.open(io.BytesIO(content)).convert("L" if mode == "1" else mode))
        place(cli, {"1.bmp": content})
        assert first_image(cli, "set") == np.atleast_3d(shown).transpose(2, 0, 1).tobytes(), (mode, kind)


@pytest.mark.parametrize(("kind", "orientation"), [("JPEG", 6), *(("PNG", turn) for turn in range(2, 9))])
def test_a_picture_is_set_upright_as_its_exif_says(cli, kind, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    content = saved(Image.fromarray(TWELVE[0, :4]).save, kind, exif=exif)
    upright = np.array(ImageOps.exif_transpose(Image.open(io.BytesIO(content))))
    place(cli, {"1.jpg": content})
    check(cli, "set", {"height": upright.shape[0], "width": upright.shape[1]})
    assert list(first_image(cli, "set")) == pytest.approx(upright.ravel().tolist(), abs=1)


def test_pictures_in_other_formats_are_counted_or_named(cli):
    tiffs = pictures("{kind}/{i}.tif", write=lambda x: picture(x, kind="TIFF"))
    place(cli, BY_CLASS | tiffs)
    assert "Left out 12 pictures in formats that are not read, such as ant/1.tif" in check(cli, "set", NAMED)
    place(cli, tiffs | pictures("preview.png", 1), "other")
    assert "12 pictures in the format .tif" in cli.refuses("data", "other")


@posix_only
def test_links_that_lead_back_into_the_set_add_nothing(cli):
    place(cli, BY_CLASS)
    (cli.folder / "set/cow").rename(cli.folder / "elsewhere")
    for link, target in {
        "cow": "../elsewhere",
        "ant/up": "..",
        "ant/top": "../..",
        "ant/b": "../bee",
        "new": "ant",
    }.items():
        (cli.folder / "set" / link).symlink_to(target)
    (cli.folder / "elsewhere/back").symlink_to("../set")
    check(cli, "set", NAMED)


def tar_of(members):
    """A member is its content, or a link's type and target."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, member in members:
            entry = tarfile.TarInfo(name)
            if isinstance(member, bytes):
                entry.size = len(member)
                archive.addfile(entry, io.BytesIO(member))
            else:
                entry.type, entry.linkname = member
                archive.addfile(entry)
    return buffer.getvalue()


def test_a_tar_gives_what_unpacking_it_would_leave(cli):
    stored = [(f"./.store/{name}", content) for name, content in BY_CLASS.items()]
    for members in [
        stored + [(name, (tarfile.LNKTYPE, f"./.store/{name}")) for name in BY_CLASS],
        stored + [(name, (tarfile.SYMTYPE, f"../.store/{name}")) for name in BY_CLASS],
        stored + [(kind, (tarfile.SYMTYPE, f".store/{kind}")) for kind in NAMED["class_names"]],
        [*BY_CLASS.items(), ("ant/up", (tarfile.SYMTYPE, ".."))],
        [("./ant/1.png", picture(TWELVE[5])), *BY_CLASS.items()],
    ]:
        check(cli, place(cli, {"a.tar": tar_of(members)}), NAMED)
    copies = [(f"doe/{i}.png", (tarfile.LNKTYPE, name)) for i, name in enumerate(BY_CLASS)]
    twice = {"count": 24, "classes": 4, "pixel_sum": 2 * NAMED["pixel_sum"]}
    check(cli, place(cli, {"a.tar": tar_of([*BY_CLASS.items(), *copies])}), twice)


def test_a_tar_that_is_cut_between_two_members_is_refused(cli):
    assert "cut off after 8 members" in cli.refuses("data", place(cli, {"a.tar": tar_of(BY_CLASS.items())[: 8 * 1024]}))
