"""Runs clang-tidy on every source of a build: tidy.py CLANG_TIDY BUILD_FOLDER [FOLDER_PREFIX...]

Parsing LibTorch's or Qt's headers takes far longer than checking our code, so the sources of each target
are checked together as one translation unit. A target that passed is not checked again until it changes.
"""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from compile_commands import commands_by_source

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Target:
    flags: list[str] = field(default_factory=list)
    sources: list[Path] = field(default_factory=list)


def clang_flags(words: list[str]) -> list[str]:
    """The include folders and definitions, and the compiler's own standard library."""
    compiler = Path(next(word for word in words if "ccache" not in Path(word).name))
    flags = ["-std=c++20", "-w", *(word for word in words if word.startswith(("-I", "-D")))]
    flags += [f"-isystem{words[i + 1]}" for i, word in enumerate(words) if word == "-isystem"]
    if sys.platform == "linux":
        for option, flag in (("-print-sysroot", "--sysroot="), ("-print-file-name=", "--gcc-install-dir=")):
            flags.append(flag + subprocess.check_output([compiler, option], text=True).strip())
    return [*flags, f"-isystem{compiler.parents[1] / 'include'}"]


def targets_of(build: Path) -> dict[str, Target]:
    targets: dict[str, Target] = defaultdict(Target)
    for source, words in commands_by_source(build).items():
        name = re.search(r"CMakeFiles/(.+?)\.dir", words[words.index("-o") + 1])
        if name and source.suffix == ".cpp" and ROOT in source.parents and build not in source.parents:
            target = targets[name.group(1)]
            if not target.flags:
                target.flags = clang_flags(words)
            target.flags += [flag for flag in words if flag.startswith("-DBREAKEVEN")]
            target.sources.append(source)
    return targets


def check(tidy: str, folder: Path, name: str, target: Target) -> bool:
    unit = folder / f"{name}.cpp"
    unit.write_text("".join(f'#include "{path}"  // NOLINT(bugprone-suspicious-include)\n' for path in target.sources))
    own = [path for source in target.sources for path in (source, *source.parent.glob("*.h"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted({*own, ROOT / ".clang-tidy"}))).hexdigest()
    stamp = folder / f"{name}.passed"
    if stamp.exists() and stamp.read_text() == digest:
        return True
    ours = f"^{re.escape(str(ROOT))}/(app|core|ui|tests|resources)/"
    command = [tidy, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", f"--header-filter={ours}", str(unit)]
    done = subprocess.run([*command, "--", *target.flags], capture_output=True, text=True, check=False)
    print(f"clang-tidy {name}: {'passed' if done.returncode == 0 else 'FAILED'}\n{done.stdout}", end="", flush=True)
    if done.returncode == 0:
        stamp.write_text(digest)
    elif not done.stdout:
        print(done.stderr)
    return done.returncode == 0


def main() -> int:
    tidy, build, only = sys.argv[1], Path(sys.argv[2]).resolve(), tuple(sys.argv[3:]) or ("",)
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    chosen = [item for item in targets_of(build).items() if str(item[1].sources[0].relative_to(ROOT)).startswith(only)]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 6)) as pool:
        passed = list(pool.map(lambda item: check(tidy, folder, *item), chosen))
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
