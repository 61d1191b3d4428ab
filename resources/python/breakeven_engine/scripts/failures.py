"""Says why a script ended, in one message with its own file and line."""

from __future__ import annotations

import os
import re
import sys
import traceback
from pathlib import Path

from ..notes import Note, coded
from ..own.guard import Origin, RefusalError, is_out_of_memory, summary_of
from .files.commands import UnsafeProgramError
from .files.offline import UploadError

ABSENT_DEVICE = re.compile(r"CUDA|NVIDIA|\bcuda\b|\bmps\b|\bxpu\b")
TORCHRUNS_VARIABLES = re.compile(r"\b(LOCAL_RANK|RANK|WORLD_SIZE)\b")


def last_line(output: Path) -> str:
    with output.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 4096, 0))
        lines = file.read().decode("utf-8", "replace").strip().splitlines()
    return lines[-1][:300].rstrip(".") if lines else ""


def causes_of(error: BaseException | None) -> list[BaseException]:
    causes: list[BaseException] = []
    while error and error not in causes:
        causes.append(error)
        error = error.__cause__ or error.__context__
    return causes


def place_of(error: BaseException, origin: Origin) -> Note:
    """A loader's worker sends its own stack as text."""
    in_worker = [(file, int(line), "", "") for file, line in re.findall(r'File "(.+)", line (\d+)', str(error))]
    frames = traceback.extract_tb(error.__traceback__) + traceback.StackSummary.from_list(in_worker)
    return origin.place_among(traceback.StackSummary(frames))


def note_for(error: BaseException, origin: Origin, output: Path) -> Note:
    if isinstance(error, RefusalError):
        return error.note
    place = place_of(error, origin)
    if isinstance(error, SyntaxError):
        return coded("model:syntax", origin.place(error.lineno, error.filename), error.msg)
    if isinstance(error, ModuleNotFoundError):
        return coded("script:missing-import", place, error.name or str(error), sys.executable)
    if isinstance(error, FileNotFoundError) and error.filename:
        return coded("script:needs-file", place, os.fsdecode(error.filename))
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return coded("script:asks", place)
    if isinstance(error, SystemExit):
        words = error.code if isinstance(error.code, str) else last_line(output)
        return coded("script:exits", place, words.rstrip(".") or str(error.code))
    if isinstance(error, UnsafeProgramError):
        return coded("script:unsafe-program", place, error.filename)
    if is_out_of_memory(error) or "out of memory" in str(error):
        return coded("script:memory", place)
    if any(isinstance(cause, UploadError) for cause in causes_of(error)):
        return coded("script:uploads", place)
    summary = summary_of(error)
    if "DataLoader worker process" in summary and "Original Traceback" in str(error):
        summary = str(error).strip().splitlines()[-1][:300].rstrip(".")
    if "Permission denied" in str(error) or "Operation not permitted" in str(error):
        return coded("script:may-not-write", place, summary)
    return coded("model:failed", place, summary)


def wants_torchrun(error: BaseException, script: str) -> bool:
    """Whether it missed one of torchrun's variables. int(os.getenv("RANK")) does not say which."""
    reads_none = isinstance(error, TypeError) and "NoneType" in str(error)
    return bool(TORCHRUNS_VARIABLES.search(script if reads_none else str(error)))


def is_about_a_device(error: BaseException) -> bool:
    return not isinstance(error, RefusalError) and bool(ABSENT_DEVICE.search(str(error)))
