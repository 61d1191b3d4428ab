"""Each note's code against the phrases of core/wording, which no compiler compares."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
CODE = r"[a-z-]+:(?!\d\")[a-z0-9-]*[a-z0-9]"  # neither a device nor the start of several codes
TEXT = r'"(?:[^"\\]|\\.)*"'
MADE_FROM_A_KEY = ("experiment-", "contender-", "detail:", "status:", "call:", "choice:", "term:")
READ_BY_LOGIC = {"cuda:not-in-build": 1}  # values that the phrase leaves out
SOURCES = "".join(
    re.sub(r"(?m)^ *//.*", "", file.read_text())
    for folder in ("core", "app", "ui", "resources/python")
    for file in (ROOT / folder).rglob("*")
    if file.suffix in (".h", ".cpp", ".py") and not file.name.startswith("phrases_")
)
ROWS = [
    row
    for file in (ROOT / "core/wording").glob("phrases_*.cpp")
    for row in re.findall(rf'\{{"({CODE})",((?:\s*{TEXT})+)\}}', file.read_text())
]


def values_given(rest):
    """The commas before the call's own closing bracket."""
    depth = count = 0
    for token in re.findall(rf"{TEXT}|'[^']'|[][(){{}},]", rest):
        depth += (token in tuple("([{")) - (token in tuple(")]}"))
        count += token == "," and depth == 0
        if depth < 0:
            break
    return count


def test_each_code_has_one_phrase_and_each_phrase_is_used():
    codes = [code for code, _ in ROWS]
    used = set(re.findall(rf'"({CODE})"', SOURCES))
    assert len(codes) == len(set(codes))
    assert used - set(codes) == set()
    assert {code for code in codes if not code.startswith(MADE_FROM_A_KEY)} - used == set()


def test_each_note_is_given_the_values_that_its_phrase_takes():
    phrases = dict(ROWS)
    for call in re.finditer(rf'\(\s*"({CODE})"(?=\s*[,)])', SOURCES):
        places = re.findall(r"\{(\d*)(?::[^}]*)?\}", phrases[call[1]])
        taken = max([int(place) + 1 for place in places if place] + [places.count("")])
        taken += READ_BY_LOGIC.get(call[1], 0)
        assert values_given(SOURCES[call.end() : call.end() + 1000]) == taken, call[1]


def test_no_sentence_is_written_in_the_core_outside_the_wording_room():
    for file in (ROOT / "core").rglob("*.cpp"):
        if file.parent.name not in ("wording", "opencl") and file.name != "note_forms.cpp":
            code = re.sub(r"//.*|spdlog::.*", "", file.read_text())
            assert not re.findall(r'"[A-Z][a-z]* [a-z]+ [a-z]+[^"\n]*\."', code), file
