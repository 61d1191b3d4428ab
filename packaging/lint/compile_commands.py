"""Reads a build's compile_commands.json, in which a unity build lists its batches in place of their sources."""

from __future__ import annotations

import json
import re
import shlex
from pathlib import Path


def commands_by_source(build: Path) -> dict[Path, list[str]]:
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        file = Path(entry["file"])
        is_batch = file.parent.name == "Unity"
        for source in re.findall(r'^#include "(.+)"', file.read_text("utf-8"), re.MULTILINE) if is_batch else [file]:
            commands[Path(source)] = shlex.split(entry["command"])
    return dict(sorted(commands.items()))
