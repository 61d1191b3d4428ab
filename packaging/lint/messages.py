"""Finds the core's and the Python engine's messages, and checks those in Python as the compiler does those in C++."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
LITERALS = r'((?:\s*"(?:[^"\\]|\\.)*")+)'
SENTENCE = re.compile(rf"\b(?:Note(?: \w+)?|refuse|fail|worded)\({LITERALS}\s*[,)]")
STORED_ROW = re.compile(rf'\{{"([\w:-]+)",\s*Severity::\w+,{LITERALS}\}}')
TERM = re.compile(rf"\bas_term\({LITERALS}\)")
BLANK = re.compile(r"\{([a-z_]+)(?::([^}]*))?\}")


def text_of(literals: str) -> str:
    return str(ast.literal_eval(f"({literals})"))


def cpp_sources() -> Iterator[str]:
    for folder in ("app", "core", "ui"):
        for file in sorted((ROOT / folder).rglob("*")):
            if file.suffix in (".cpp", ".h"):
                yield re.sub(r"(?m)^\s*//.*", "", file.read_text("utf-8"))


def stored_sentences() -> dict[str, str]:
    return {code: text_of(text) for source in cpp_sources() for code, text in STORED_ROW.findall(source)}


def python_calls(source: str, function: str) -> Iterator[tuple[str, int]]:
    """The first argument of each call, and the number of values after it."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == function:
            first = node.args[0]
            yield str(first.value) if isinstance(first, ast.Constant) else ast.unparse(first), len(node.args) - 1


def python_sources() -> Iterator[str]:
    for file in sorted((ROOT / "resources/python").rglob("*.py")):
        if file.name != "notes.py":
            yield file.read_text("utf-8")


def sentences() -> list[str]:
    in_cpp = [text_of(text) for source in cpp_sources() for text in SENTENCE.findall(source)]
    in_python = [english for source in python_sources() for english, _ in python_calls(source, "note")]
    return sorted({*in_cpp, *in_python, *stored_sentences().values()})


def terms() -> list[str]:
    return sorted({text_of(text) for source in cpp_sources() for text in TERM.findall(source)})


def python_faults(source: str, stored: dict[str, str]) -> Iterator[str]:
    calls = list(python_calls(source, "note"))
    for code, values in python_calls(source, "coded"):
        if code in stored:
            calls.append((stored[code], values))
        else:
            yield f"no row in core/basics/stored has the code {code}"
    for english, values in calls:
        if len({name for name, _ in BLANK.findall(english)}) != values:
            yield f"{values} values do not fit the blanks of: {english}"
