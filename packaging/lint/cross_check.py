"""Compiles the sources for macOS and Windows, for syntax only: cross_check.py ZIG BUILD_FOLDER JOBS [each]

zig carries Clang with the C and C++ headers of both systems. The libraries' headers, and each file's definitions and
warnings, are those of the Linux build in BUILD_FOLDER. Ninja does the work, so only what changed is compiled again.
The sources of a target are joined into one unit. With `each` they are not, which is slower, and also finds an include
that one file gets only through another.
"""

from __future__ import annotations

import hashlib
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from compile_commands import commands_by_source

ROOT = Path(__file__).resolve().parents[2]
ENCODING = "utf-8"
FOLDERS = ("core", "app", "ui", "tests")
LEFT_OUT = {"core/platform/macos.mm": "it needs Apple's frameworks, whose headers come only with Apple's own tools"}

# mingw-w64 has these POSIX headers, and Microsoft's compiler does not. Libraries may still ask for them.
POSIX_HEADERS = ("unistd.h", "dirent.h", "pthread.h", "sched.h", "strings.h", "getopt.h", "sys/file.h", "sys/time.h")
REFUSAL = "#if __INCLUDE_LEVEL__ == 1\n#error Microsoft's compiler has no <{0}>\n#endif\n#include_next <{0}>\n"

# What the macOS 27 SDK does to a Clang that is not Apple's, and the options that the build answers it with.
NEWEST_MATH_H = "#include_next <math.h>\n#if __has_feature(modules)\n#undef NAN\n#undef INFINITY\n#endif\n"
MAC_OPTIONS = (ROOT / "packaging/macos/clang-options.txt").read_text(ENCODING).split()


@dataclass(frozen=True)
class System:
    title: str
    target: str
    foreign: str  # how the names of other systems' files start, as in core/platform/CMakeLists.txt
    flags: tuple[str, ...]
    headers: dict[str, str]  # put before all others
    canary: str  # code that Linux compiles, and that must fail here


SYSTEMS = (
    System(
        "macOS arm64",
        "aarch64-macos",
        "linux|windows",
        (*MAC_OPTIONS, "-DQT_NO_OPENGL"),  # whose headers are Apple's, and which the window does not use
        {
            "OpenCL/opencl.h": "#include <CL/opencl.h>\n",  # Khronos' own, for Apple's copy
            "math.h": NEWEST_MATH_H,
        },
        "#include <unistd.h>\nauto* f = &pipe2;\n",
    ),
    System(
        "Windows x64",
        "x86_64-windows-gnu",
        "linux|posix|macos",
        # As in Rooms.cmake. C10_IPHONE selects the form of one thread_local that LibTorch has for MSVC.
        ("-DNOMINMAX", "-DWIN32_LEAN_AND_MEAN", "-DC10_IPHONE", "-Wno-pragma-pack"),
        {
            **{name: REFUSAL.format(name) for name in POSIX_HEADERS},
            # Linux's Qt lacks this header, which declares a few of Windows' types. The real ones serve, macros and all.
            "QtGui/qwindowdefs_win.h": "#include <windows.h>\n",
        },
        "#include <unistd.h>\nauto* f = &getpid;\n",
    ),
)


def compiler_for(system: System, zig: Path, folder: Path) -> list[str]:
    """`zig c++` cannot stop at the syntax, so this asks it for the headers and definitions that it gives Clang."""
    (folder / "empty.cpp").write_text("")
    caches = {"ZIG_GLOBAL_CACHE_DIR": str(folder / "zig"), "ZIG_LOCAL_CACHE_DIR": str(folder / "zig")}
    command = [str(zig), "c++", "-target", system.target, "-###", "-c", str(folder / "empty.cpp")]
    told = subprocess.run(
        command, cwd="/", env={**caches, "ZIG_VERBOSE_CC": "1"}, capture_output=True, text=True
    ).stderr
    words = next(line for line in told.splitlines() if " clang " in line).split()
    flags = ["-target", words[words.index("-target") + 1], "-nostdinc", f"-isystem{folder / 'include'}"]
    flags += [word for word in words if word.startswith("-D")]
    flags += [f"-isystem{Path('/', words[i + 1])}" for i, word in enumerate(words) if word == "-isystem"]
    for name, text in system.headers.items():
        write_if_changed(folder / "include" / name, text)
    return [str(zig), "clang", "--no-default-config", "-std=c++20", *flags, *system.flags]


def write_if_changed(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists() or file.read_text(ENCODING) != text:
        file.write_text(text, ENCODING)


def linux_flags(words: list[str]) -> list[str]:
    environment = Path(next(word for word in words if "ccache" not in Path(word).name)).parents[1]
    flags = [word for word in words if word.startswith(("-I", "-D", "-W")) and word != "-Winvalid-pch"]
    flags += [f"-isystem{words[i + 1]}" for i, word in enumerate(words) if word == "-isystem"]
    return [*flags, f"-idirafter{environment / 'include'}", "-Wno-unknown-warning-option", "-Werror"]


def ninja_text(path: Path | str) -> str:
    return re.sub(r"([$ :])", r"$\1", str(path))


def units_of(sources: list[Path], commands: dict[Path, list[str]], each: bool) -> list[list[Path]]:
    """Files with the same flags go together. One that Linux does not build stays alone, with its system's macros."""
    units: dict[object, list[Path]] = {}
    for source in sources:
        words = None if each else commands.get(source)
        key = (*words[: words.index("-o")], words[words.index("-o") + 1].partition(".dir/")[0]) if words else source
        units.setdefault(key, []).append(source)
    return list(units.values())


def joined(unit: list[Path], folder: Path) -> Path:
    """Copied, since Clang does not warn of unused names in an included file."""
    file = folder / "units" / unit[0].relative_to(ROOT)
    write_if_changed(file, "".join(f'#line 1 "{source}"\n{source.read_text(ENCODING)}\n' for source in unit))
    return file


def build_file(compiler: list[str], units: list[list[Path]], commands: dict[Path, list[str]], folder: Path) -> str:
    lines = [
        f"compiler = {shlex.join(compiler).replace('$', '$$')}",
        "rule header\n  command = $compiler $flags -MD -MF $out.d -x c++-header -c $in -o $out",
        "  depfile = $out.d\n  deps = gcc\n  description = $in",
        "rule syntax\n  command = $compiler $flags -MD -MF $out.d -MT $out -fsyntax-only $in && touch $out",
        "  depfile = $out.d\n  deps = gcc\n  description = $in",
    ]
    precompiled: set[str] = set()

    def add(rule: str, output: str, source: Path, flags: list[str], needs: str = "") -> None:
        lines.append(f"build {ninja_text(output)}: {rule} {ninja_text(source)} {needs}")
        lines.append(f"  flags = {shlex.join(flags).replace('$', '$$')}")

    for unit in units:
        source = unit[0]
        # Linux does not build another system's file, so that takes the flags of a neighbour.
        words = commands.get(source) or next(words for file, words in commands.items() if file.parent in source.parents)
        flags, needs = linux_flags(words), ""
        if "-include" in words:
            header = Path(words[words.index("-include") + 1])
            name = hashlib.sha256(header.read_bytes()).hexdigest()[:16] + ".pch"
            if name not in precompiled:
                precompiled.add(name)
                add("header", name, header, [*flags, "-fpch-instantiate-templates", "-w"])
            flags, needs = [*flags, "-include-pch", name], f"| {name}"
        add(
            "syntax",
            f"{source.relative_to(ROOT)}.passed",
            joined(unit, folder),
            [*flags, f"-iquote{source.parent}"],
            needs,
        )
    return "\n".join([*lines, ""])


def check(system: System, zig: Path, build: Path, jobs: str, each: bool) -> bool:
    folder = build / "cross" / system.target
    folder.mkdir(parents=True, exist_ok=True)
    compiler = compiler_for(system, zig, folder)
    for code, compiles in (("#include <complex>\ndouble unknown = NAN;\n", True), (system.canary, False)):
        tried = subprocess.run([*compiler, "-fsyntax-only", "-xc++", "-"], input=code, capture_output=True, text=True)
        if (tried.returncode == 0) != compiles:
            sys.exit(f"error: the compiler for {system.title} misjudges this code:\n{code}{tried.stderr}")

    commands = commands_by_source(build)
    found = sorted(file for name in FOLDERS for kind in ("*.cpp", "*.mm") for file in (ROOT / name).rglob(kind))
    own = [file for file in found if not re.match(system.foreign, file.name)]
    sources = [file for file in own if str(file.relative_to(ROOT)) not in LEFT_OUT]
    write_if_changed(folder / "build.ninja", build_file(compiler, units_of(sources, commands, each), commands, folder))
    if subprocess.run(["ninja", "-C", str(folder), "-j", jobs, "-k", "0", "--quiet"]).returncode != 0:
        print(f"{system.title}: FAILED", flush=True)
        return False

    def count(files: list[Path], name: str) -> int:
        return sum(ROOT / name in file.parents for file in files)

    shares = ", ".join(f"{name} {count(sources, name)} of {count(own, name)}" for name in FOLDERS)
    print(f"{system.title}: compiled {len(sources)} of {len(own)} files ({shares})", flush=True)
    for name in (str(file.relative_to(ROOT)) for file in own if file not in sources):
        print(f"  left out {name}: {LEFT_OUT[name]}", flush=True)
    return True


def main() -> int:
    zig, build, jobs = Path(sys.argv[1]), Path(sys.argv[2]).resolve(), sys.argv[3]
    passed = [check(system, zig, build, jobs, sys.argv[4:] == ["each"]) for system in SYSTEMS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
