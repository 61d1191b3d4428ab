"""Puts the recordings of a kit's archive, byte for byte, into a folder: ship.py ARCHIVE FOLDER"""

from __future__ import annotations

import hashlib
import json
import sys
import tarfile
from pathlib import Path, PurePosixPath

RECORDING_STAGES = ("recordings", "grid", "lessons", "more-lessons")


def read_stage(archive: Path, stage: str) -> dict[str, bytes]:
    """Only the files' own names are kept, so that no path in an archive can lead out of the folder."""
    files = {}
    with tarfile.open(archive) as packed:
        for member in packed:
            path = PurePosixPath(member.name)
            content = packed.extractfile(member) if member.isfile() else None
            if content and path.parent == PurePosixPath(stage):
                files[path.name] = content.read()
    return files


def finished_recordings(files: dict[str, bytes]) -> dict[str, bytes]:
    report = json.loads(files["report.json"])
    if not report["device"]["gpu"]:
        raise ValueError(f"it is of a rehearsal on {report['device']['name']}, which is no GPU")
    recordings = {}
    for name, digest in sorted(report["sha256"].items()):
        if name not in files or hashlib.sha256(files[name]).hexdigest() != digest:
            raise ValueError(f"{name} is not as it was recorded")
        if json.loads(files[name])["status"] == "finished":
            recordings[name] = files[name]
        else:
            print(f"{name} did not finish, and is left out")
    return recordings


def shippable_recordings(archive: Path) -> dict[str, bytes]:
    stages = [files for stage in RECORDING_STAGES if "report.json" in (files := read_stage(archive, stage))]
    if not stages:
        raise ValueError("it holds no recordings")
    recordings = {name: content for files in stages for name, content in finished_recordings(files).items()}
    if not recordings:
        raise ValueError("none of its recordings finished")
    return recordings


def main() -> None:
    archive, folder = map(Path, sys.argv[1:])
    try:
        recordings = shippable_recordings(archive)
    except (OSError, EOFError, ValueError, tarfile.TarError) as error:
        sys.exit(f"error: nothing of {archive} is shipped: {str(error).splitlines()[0]}")
    for name, content in recordings.items():
        (folder / name).write_bytes(content)
        print(f"wrote {folder / name}")


if __name__ == "__main__":
    main()
