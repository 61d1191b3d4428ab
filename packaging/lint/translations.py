"""Brings the .ts file up to date with Qt's lupdate, or with --check fails unless it is, and is whole.

usage: translations.py LUPDATE [--check]
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import messages

ROOT = Path(__file__).parents[2]
TRANSLATION = ROOT / "resources/translations/breakeven_zh_CN.ts"
LESSON_TEXTS = ("title", "takeaway", "question", "explanation", "note", "source", "expect")
# Forms that another language may swap for one of the same kind.
KINDS = {"count": "count", "rough": "count", "#": "count", "and": "list", "or": "list", "*": "list"}


def lesson_texts(value: object) -> Iterator[str]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from [item] if key in LESSON_TEXTS else lesson_texts(item)


def marked_source() -> str:
    """The core and the lessons know nothing of Qt, so their texts are shown to lupdate in a file of its own."""
    terms = messages.terms()
    for file in sorted((ROOT / "resources/lessons").glob("*.json")):
        terms += lesson_texts(json.loads(file.read_text("utf-8")))
    for file in sorted((ROOT / "resources/examples").glob("[0-9]*.json")):
        terms.append(json.loads(file.read_text("utf-8"))["experiment"]["label"])
    texts = [("Core", text) for text in messages.sentences()] + [("Terms", text) for text in terms if text]
    return "".join(
        f'QT_TRANSLATE_NOOP("{context}", {json.dumps(text, ensure_ascii=False)});\n' for context, text in texts
    )


def places(text: str, context: str) -> list[str]:
    if context != "Core":
        return sorted(set(re.findall(r"%\d|<[^>]+>|\*\.\w+", text)))
    return sorted(
        {f"{name}:{KINDS.get(form, KINDS.get(form[:1], form))}" for name, form in messages.BLANK.findall(text)}
    )


def faults(file: Path) -> Iterator[str]:
    for context in ElementTree.parse(file).iter("context"):
        name = context.findtext("name", "")
        for message in context.iter("message"):
            source, text = message.findtext("source", ""), message.findtext("translation", "")
            if not text or message.find("translation[@type]") is not None:
                yield f"unfinished in {name}: {source}"
            elif places(source, name) != places(text, name):
                yield f"other placeholders in {name}: {source} -> {text}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        marked, updated = Path(folder, "marked.cpp"), Path(folder, TRANSLATION.name)
        marked.write_text(marked_source(), "utf-8")
        if TRANSLATION.exists():
            shutil.copy(TRANSLATION, updated)
        options = ["-silent", "-no-obsolete", "-locations", "none", "-target-language", "zh_CN", "-I", str(ROOT)]
        subprocess.run([sys.argv[1], *options, marked, ROOT / "ui", "-ts", updated], check=True)
        problems = list(faults(updated))
        stored = messages.stored_sentences()
        problems += [fault for source in messages.python_sources() for fault in messages.python_faults(source, stored)]
        if "--check" not in sys.argv:
            shutil.copy(updated, TRANSLATION)
        elif updated.read_bytes().count(b"<message") != TRANSLATION.read_bytes().count(b"<message"):
            problems.append(f"{TRANSLATION.name} is out of date; run ./dev translate")
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
