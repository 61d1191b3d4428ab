"""Turns moves into the patched files, and into a diff that `patch -p1` applies."""

from __future__ import annotations

import difflib
import functools
import io
import json
import os
import re
import tokenize
from pathlib import Path
from typing import Any

from ...notes import note
from ..source import Source
from .edits import Code, Edit, NotPlacedError, applied
from .moves import Editor, NotApplicableError

Message = dict[str, Any]
CONTEXT = 2  # lines around each change


def encoding_of(content: bytes) -> str:
    """A byte-order mark stays a character of the first line."""
    return tokenize.detect_encoding(io.BytesIO(content).readline)[0].replace("-sig", "")


def diff_of(name: str, old: bytes, new: bytes) -> bytes:
    label = os.fsencode(name) + b"\t" * (" " in name)
    old_lines, new_lines = (io.BytesIO(content).readlines() for content in (old, new))
    lines = difflib.diff_bytes(difflib.unified_diff, old_lines, new_lines, b"a/" + label, b"b/" + label, n=CONTEXT)
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


class Patcher:
    def __init__(self, source: Source, folder: str, facts: Message) -> None:
        self._source = source
        self._folder = folder
        self._facts = {**facts, "main": str(source.path)}
        self._code_of = functools.cache(self._read)

    def _read(self, file: str) -> Code:
        if not file.startswith(os.path.join(self._folder, "")):
            raise NotPlacedError(note("Its place is in a file outside the folder that the script runs in."))
        if file == str(self._source.path):
            return Code(self._source.text)
        with tokenize.open(file) as stream:
            return Code(stream.read())

    def _editor(self) -> Editor:
        return Editor(self._facts, self._code_of, self._facts["forks"] or self._facts["is_guarded"])

    def offer(self, move: str) -> Message | None:
        """Nothing for a move that the script has already, or has no use for."""
        editor = self._editor()
        try:
            editor.add(move)
            for file, edits in editor.edits.items():
                compile("".join(self._edited_lines(file, edits)), file, "exec", dont_inherit=True)
        except NotApplicableError:
            return None
        except (NotPlacedError, SyntaxError) as error:
            problem = error if isinstance(error, NotPlacedError) else NotPlacedError()
            offer = {"move": move, "obstacle": problem.why}
            if problem.is_uncertain:
                file, line = editor.place or (self._facts["main"], 1)
                offer["place"] = self._source.origin.place(line, file)
            return offer
        return {"move": move}

    def _edited_lines(self, file: str, edits: list[Edit]) -> list[str]:
        return applied([line + "\n" for line in self._code_of(file).lines], edits)

    def patch(self, moves: list[str]) -> tuple[dict[str, bytes], Message]:
        """The new content of each file, and the fields of Patch in core/protocol/script.h."""
        contents, diff, shown = {}, b"", ""
        editor = self._editor()
        for move in moves:
            editor.add(move)
        for file, edits in editor.edits.items():
            old, lines = Path(file).read_bytes(), self._edited_lines(file, edits)
            name = os.path.relpath(file, self._folder).replace(os.sep, "/")
            if file == str(self._source.path) and self._source.is_notebook:
                contents[file], cells = self._notebook(old, lines)
                shown += cells
            else:
                contents[file] = self._script(old, lines)
                shown += diff_of(name, *(text_of(content).encode() for content in (old, contents[file]))).decode()
            diff += diff_of(name, old, contents[file])
        return contents, {"diff": diff.hex(), "shown": shown}

    @staticmethod
    def _script(old: bytes, lines: list[str]) -> bytes:
        """A line that has not changed keeps its very bytes."""
        encoding = encoding_of(old)
        originals = [*old.splitlines(keepends=True), b""][: len(lines)]
        usual_end = "\r\n" if old.count(b"\r\n") * 2 > old.count(b"\n") else "\n"
        mark = b"\xef\xbb\xbf" * old.startswith(b"\xef\xbb\xbf")
        new = []
        for number, (original, line) in enumerate(zip(originals, lines)):
            is_same = original.decode(encoding).lstrip("\ufeff").rstrip("\r\n") + "\n" == line
            new.append(original if is_same else mark * (number == 0) + line.replace("\n", usual_end).encode(encoding))
        return b"".join(new)

    def _notebook(self, old: bytes, lines: list[str]) -> tuple[bytes, str]:
        """The lines that are not Python stay as they were."""
        notebook = json.loads(old)
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        before = [line + "\n" for line in self._code_of(str(self._source.path)).lines]
        shown = ""
        for start, number in self._source.origin.cell_starts.items():
            own = [line + "\n" for line in re.split(r"\r\n?|\n", "".join(cells[number - 1]["source"]))]
            new = [a if b == c else c for a, b, c in zip(own, before[start - 1 :], lines[start - 1 :])]
            if new != own:
                text = "".join(new).removesuffix("\n")
                cells[number - 1]["source"] = text.splitlines(keepends=True)
                shown += f"# In [{number}]\n{text}\n\n"
        indent = re.match(rb"\{\r?\n( +)", old)
        text = json.dumps(notebook, indent=indent and len(indent.group(1)), ensure_ascii=False) + "\n"
        return text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode(), shown


def text_of(content: bytes) -> str:
    return content.decode(encoding_of(content)).lstrip("\ufeff").replace("\r\n", "\n")
