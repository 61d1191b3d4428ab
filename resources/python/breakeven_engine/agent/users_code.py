"""Turns the paths in an order into the far computer's: a model's files are sent, and a script is there already."""

from __future__ import annotations

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

from ..notes import coded
from ..own.guard import RefusalError
from .machine import memory_bytes

Message = dict[str, Any]


def copy_of(path: str, visit: Path) -> Path:
    """Where a file or folder of the user's computer stands here, whichever system wrote its path."""
    return visit.joinpath("model", *(part for part in re.split(r"[\\/:]+", path) if part != ".."))


def keep_model_files(sizes: dict[str, int], payload: bytearray, visit: Path) -> None:
    start = 0
    for path, size in sizes.items():
        copy_of(path, visit).parent.mkdir(parents=True, exist_ok=True)
        copy_of(path, visit).write_bytes(payload[start : start + size])
        start += size


def move_model(model: Message, visit: Path) -> None:
    local = model["local"]
    facts = json.loads(local["facts"])
    if model["digest"]:
        local["source"] = str(copy_of(local["source"], visit))
    for key in ("folder", "start"):
        if facts[key]:
            facts[key] = str(copy_of(facts[key], visit))
            os.makedirs(facts[key], exist_ok=True)
    facts["digests"] = {str(copy_of(file, visit)): digest for file, digest in facts["digests"].items()}
    local.update(facts=json.dumps(facts), spare_bytes=memory_bytes("MemAvailable"))


def move_script(script: Message, named_folder: str, visit: Path) -> None:
    """The script lies in the far folder as it does in the near one, or else straight in it."""
    folder = (Path.home() / os.path.expanduser(named_folder)).resolve()
    if not folder.is_dir():
        raise RefusalError(coded("script:no-folder", named_folder))
    names = [script["as_named"].replace("\\", "/"), script["name"]]
    found = next((name for name in names if not os.path.isabs(name) and (folder / name).is_file()), None)
    if found is None:
        raise RefusalError(coded("host:no-script", script["name"], named_folder))
    path = (folder / found).resolve()
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    script.update(folder=str(folder), path=str(path), as_named=found, digest=digest, cache=str(visit / "scripts"))


def code_digests(script: Message, files: list[str]) -> dict[str, str]:
    """Of the code that it has read, by paths from the script's own folder. Git may change the ends of lines."""
    main = Path(script["path"])
    code = [file for file in map(Path, files) if file.suffix == ".py" and Path(script["folder"]) in file.parents]
    return {
        os.path.relpath(file, main.parent): hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
        for file in [main, *code]
        if file.is_file()
    }
