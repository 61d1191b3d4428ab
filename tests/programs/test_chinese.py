"""The command line in Chinese, and the check that guards the translation."""

import importlib
import json
import re
from pathlib import Path

import pytest
from conftest import SMALL

ROOT = Path(__file__).parents[2]
OLD = ROOT / "tests/fixtures/version-1"
CHINESE = re.compile("[一-鿿]")


@pytest.fixture
def chinese(cli):
    cli.env["BREAKEVEN_LANGUAGE"] = "zh_CN"
    return cli


@pytest.fixture
def lint(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging/lint")
    return importlib.import_module


def test_sentences_are_chinese_and_what_scripts_read_stays_english(chinese):
    assert "自编码器" in chinese("run", *SMALL, "--on=cpu", "--on=cpu,threads=1", "--out", "r.json")
    assert "自编码器" in chinese("library")
    assert CHINESE.search(chinese.refuses("run", "--batch", "0"))
    assert CHINESE.search(chinese("run", "--help"))
    chinese("chart", "r.json", "--out", "a.csv")
    chinese("merge", "r.json", OLD / "stopped.json", "--out", "b.csv")
    stored = [(chinese.folder / name).read_text() for name in ("r.json", "a.csv", "b.csv")]
    printed = [chinese.json("library"), chinese.json("data", "builtin"), chinese.json("devices")]
    assert not CHINESE.search(json.dumps(printed, ensure_ascii=False) + "".join(stored))
    chinese.env["BREAKEVEN_LANGUAGE"] = "en"
    assert not CHINESE.search(chinese("merge", "r.json"))


def test_a_result_of_version_1_gets_a_chinese_headline(chinese):
    chinese("chart", OLD / "gpu.json", "--kind", "page", "--out", "a.svg")
    runs = re.findall(r">([^<]*)</text>", (chinese.folder / "a.svg").read_text())  # one for each change of font
    assert "GPU 的速度是 CPU 的 1.27 倍" in "".join(runs)


def test_another_language_is_refused(cli):
    cli.env["BREAKEVEN_LANGUAGE"] = "zh"
    assert "must be en or zh_CN, not 'zh'" in cli.refuses("devices")


@pytest.mark.parametrize(
    ("context", "source", "translation", "fault"),
    [
        ("Core", "{who} in {epochs:#epoch}", "<translation>{epochs:count} 轮 {who}</translation>", None),
        ("Core", "{who} in {time:seconds}", "<translation>{who} {time}</translation>", "placeholders"),
        ("Core", "{who} in {time}", "<translation>{time}</translation>", "placeholders"),
        ("Page", "%1 of %2", "<translation>%1</translation>", "placeholders"),
        ("Page", "Start", '<translation type="unfinished">开始</translation>', "unfinished"),
    ],
)
def test_the_check_finds_an_unfinished_string_or_a_lost_placeholder(
    tmp_path, lint, context, source, translation, fault
):
    module = lint("translations")
    message = f"<message><source>{source}</source>{translation}</message>"
    (tmp_path / "a.ts").write_text(f"<TS><context><name>{context}</name>{message}</context></TS>")
    assert [fault in line for line in module.faults(tmp_path / "a.ts")] == ([True] if fault else [])


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        ('note("{file} has {count}, says {file}.", a, b)', None),
        ('note("{file} has {count}.", a)', "do not fit"),
        ('coded("model:line", a, b)', None),
        ('coded("model:line", a)', "do not fit"),
        ('coded("model:lines", a, b)', "no row"),
    ],
)
def test_the_check_finds_a_message_in_python_with_the_wrong_values(lint, call, fault):
    messages = lint("messages")
    found = messages.python_faults(call, messages.stored_sentences())
    assert [fault in line for line in found] == ([True] if fault else [])
