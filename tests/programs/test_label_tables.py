"""Pictures whose labels stand in a table, as competitions hand them out."""

import pytest
from data_files import KINDS, LABELLED, NAMED, UNLABELLED, check, picture, pictures, place, table, zipped
from data_files import TWELVE as PIXELS


def rows(pattern, header="", count=12, first=0):
    """`pattern` is a line, with {i} for the picture's number, {kind} or {n} for its class, and {hot} for one-hot."""
    lines = [header] * bool(header)
    for i in range(first, first + count):
        hot = ",".join(str(int(i % 3 == n)) for n in range(3))
        lines.append(pattern.format(i=i + 1, kind=KINDS[i % 12], n=i % 3, hot=hot, split=["train", "val"][i // 12]))
    return table([line] for line in lines)


TRAIN = pictures("train/{i}.png")
OTHER_TEST = pictures("test/{i}.png", 3, write=lambda x: picture(~x))
FLAT = pictures("images/{i}.png") | {f"images/{i}.png": picture(PIXELS[0]) for i in (13, 14, 15)}
HELD = {**NAMED, "held_out": 3}
TABLES = {
    "a competition": (
        {"trainLabels.csv": rows("{i},{kind}", "id,label"), "sampleSubmission.csv": rows("{i},ant", "id,label")}
        | {"test.csv": rows("{i}", "id", 3)}
        | TRAIN
        | OTHER_TEST,
        {**NAMED, "held_out": 0},
    ),
    "numbers": ({"train.csv": rows("{i}.png,{n}", "image_id,has_legs")} | pictures("train_images/{i}.png"), LABELLED),
    "paths from elsewhere": (
        {"a.tsv": rows("C:\\me\\train\\{i}.png\t{kind}", "path\tkind")} | TRAIN | OTHER_TEST,
        NAMED,
    ),
    "another ending": ({"a.csv": rows("{kind};{i}.tif", "类别;文件")} | TRAIN, NAMED),
    "lost zeros": ({"a.csv": rows("{i},{n}.0", "id,target")} | pictures("{i:04}.png"), LABELLED),
    "a list without a header": ({"train.txt": rows("train/{i}.png {n}")} | TRAIN, LABELLED),
    "an index and more columns": (
        {"a.csv": rows("{i},x{i},8,{n},{kind}", ",name,width,class_id,class_name")} | pictures("x{i}.png") | TRAIN,
        LABELLED,
    ),
    "decomposed accents": (
        {"a.csv": rows("{i},{kind}", "id,label").replace(b"ant", "a\u0308nt".encode())} | TRAIN,
        {"class_names": ["bee", "cow", "änt"]},
    ),
    "names that sound like labels": (
        {"a.csv": rows("class_{i}.png,{kind}")} | pictures("class_{i}.png"),
        NAMED,
    ),
    "the same names in each class": (
        {"a.csv": table([f"{i // 3}.png", kind] for i, kind in enumerate(KINDS))}
        | {f"{KINDS[i]}/{i // 3}.png": picture(x) for i, x in enumerate(PIXELS)},
        NAMED,
    ),
    "one-hot": ({"a.csv": rows("{i},{hot}", "image,ant,bee,cow")} | TRAIN, NAMED),
    "train and val": (
        {"train.csv": rows("{i}.png,{kind}", "file,label"), "val.csv": rows("{i}.png,{kind}", "file,label", 3, 12)}
        | FLAT,
        HELD,
    ),
    "a test table with labels": (
        {"train.csv": rows("{i},{kind}", "id,label"), "test.csv": rows("{i},{kind}", "id,label", 3)}
        | TRAIN
        | OTHER_TEST,
        HELD,
    ),
    "a test table with stand-ins": (
        {"train.csv": rows("{i},{n}", "id,label"), "test.csv": rows("{i},0", "id,label", 3)} | TRAIN | OTHER_TEST,
        {**LABELLED, "held_out": 0},
    ),
    "a column of splits": ({"a.csv": rows("{i}.png,{kind},{split}", "file,animal,part", 15)} | FLAT, HELD),
    "a folder of tables": ({"annotations/a.csv": rows("{i}.png,{kind}", "file,label")} | TRAIN, NAMED),
    "folders that are no classes": (
        {"a.csv": rows("{i},{kind}", "id,label")}
        | {f"{'ab'[i // 6]}/{i + 1}.png": picture(x) for i, x in enumerate(PIXELS)},
        NAMED,
    ),
}


@pytest.mark.parametrize("layout", TABLES)
def test_the_labels_come_from_the_table_whichever_part_is_opened(cli, layout):
    files, expected = TABLES[layout]
    first = place(cli, files)
    for data in ("set", first, place(cli, {"a.zip": zipped(files)}, "packed")):
        check(cli, data, expected)


def test_a_table_finds_its_pictures_in_the_archives_beside_it(cli):
    files = {"train.zip": zipped(TRAIN), "test.zip": zipped(OTHER_TEST), "labels.csv": rows("{i},{kind}", "id,label")}
    place(cli, files)
    for data in ("set", place(cli, {"a.zip": zipped(files)}, "packed")):
        check(cli, data, NAMED)


def test_each_split_may_have_its_own_table_inside_its_folder(cli):
    files = {"train/_classes.csv": rows("{i}.png,{hot}", "filename, ant, bee, cow")} | TRAIN
    place(
        cli,
        files
        | {"valid/_classes.csv": rows("{i}.png,{hot}", "filename, ant, bee, cow", 3)}
        | pictures("valid/{i}.png", 3),
    )
    check(cli, "set", HELD)


def test_class_folders_keep_their_names_and_a_table_labels_the_test_pictures(cli):
    tables = {
        "train.csv": rows("{kind}/{i}.png,{kind}", "path,label"),
        "test.csv": rows("{i}.png,{kind}", "path,label", 3),
    }
    place(cli, pictures("train/{kind}/{i}.png") | OTHER_TEST | tables)
    assert "from its folder" in check(cli, "set", HELD)


def test_rows_without_a_picture_or_a_label_are_counted(cli):
    text = rows("{i},{kind}", "id,label") + b"13,\n99,ant\n98,bee\n"
    reading = check(cli, place(cli, {"a.csv": text} | FLAT), NAMED)
    assert "1 row of a.csv without a label, the first in line 14" in reading
    assert "2 rows of a.csv whose picture was not found, the first in line 15: '99'" in reading


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rows("{i}.png,{kind}", "file,label") + b"1.png,bee\n", "line 14: a picture has several classes"),
        (rows("{i}.png,{hot},1", "file,ant,bee,cow,grass"), "line 2: a picture has several classes"),
        (rows("{i}.png,{n} 7", "file,labels"), "line 2: a picture has several classes"),
        (rows("1.png,{kind},{i}", "file,animal,left") + b"1.png,bee,1\n", "a picture has several classes"),
        (rows("{i}.png,{n}.5", "file,weight"), "holds quantities such as '0.5'"),
        (rows("{i}.png,Photo {i}", "file,caption"), "no column gives their classes"),
    ],
)
def test_a_table_without_one_class_for_each_picture_gives_no_labels(cli, text, cause):
    assert cause in cli.refuses("data", place(cli, {"a.csv": text} | TRAIN))
    assert cause in check(cli, "set", UNLABELLED)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (
            {"a.csv": table([[i + 1, i % 2, i % 3] for i in range(12)], ["id", "sex", "age"])} | TRAIN,
            "both 'sex' and 'age'",
        ),
        (
            {"a.csv": rows("{i},{kind}", "id,label")} | pictures("big/{i}.png") | pictures("small/{i}.png"),
            "could be big/1.png",
        ),
        ({"a.csv": rows("{i},{n}", "id,label", 11) + b"12,#REF!\n"} | TRAIN, "line 13: the label '#REF!' is no number"),
        ({"a.csv": rows("{i},{kind}", "id,label", 11) + b"12,cow,brown\n"} | TRAIN, "line 13: it has 3 values"),
        ({"a.csv": rows("{i}.png,{kind}", "file,label")}, "none of them lies in or near its folder"),
    ],
)
def test_a_table_that_leaves_a_doubt_is_refused_with_its_cause(cli, files, cause):
    for data in (place(cli, files), "set"):
        assert cause in cli.refuses("data", data)


def test_two_tables_that_disagree_are_refused_and_either_can_be_opened(cli):
    first = place(cli, {"a.csv": rows("{i},{kind}", "id,label"), "b.csv": rows("{i},{n}", "id,label")} | TRAIN)
    assert "could be the labels" in cli.refuses("data", "set")
    check(cli, first, NAMED)
