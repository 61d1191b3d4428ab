"""Talks to a child that answers in lines of JSON: an engine behind the agent, or a user's script."""

from __future__ import annotations

import contextlib
import json
import queue
import subprocess
from pathlib import Path
from typing import Any

from .notes import Note, coded
from .ranks.ranks import Ranks
from .scripts.failures import last_line

Message = dict[str, Any]


def read_replies(child: subprocess.Popen[bytes], replies: queue.Queue[Message]) -> None:
    """Until its output ends. Ranks have lines of their own."""
    for line in child.stdout or ():
        with contextlib.suppress(ValueError):  # start-up files may print before the child takes the stream
            replies.put(dict(json.loads(line[line.find(b"{") :])))


def send_order(
    child: subprocess.Popen[bytes], ranks: Ranks | None, order: Message, payload: bytes | bytearray = b""
) -> None:
    """To its ranks, if it is torchrun. A child that has gone is noticed by whoever awaits its reply."""
    parts = (json.dumps(order).encode() + b"\n", payload)
    if ranks:
        for part in parts:
            ranks.write(part)
        return
    assert child.stdin
    with contextlib.suppress(OSError):
        child.stdin.writelines(parts)
        child.stdin.flush()


def why_ended(child: subprocess.Popen[bytes], name: Note, output: Path) -> Note:
    status = child.returncode
    ending = coded("process:killed", name, -status) if status < 0 else coded("process:exited", name, status)
    words = last_line(output)
    return coded("process:last-line", ending, words) if words else ending
