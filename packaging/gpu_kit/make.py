"""Makes the kit: make.py ENVIRONMENT DOWNLOADS OUTPUT_FOLDER

The kit holds Breakeven's sources, and the libraries of a conda environment that they need besides LibTorch.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LARGEST_BYTES = 55_000_000
SOURCES = ("CMakeLists.txt", "CMakePresets.json", "LICENSE", "app", "core", "packaging", "resources")
FOR_THE_SERVER = ("sample_script.py", "sample_ranks.py", "run.py", "stage.py", "stages.py", "accuracy.py")
# The packages that are compiled against. Of those that they depend on, only the shared libraries are taken.
DIRECT = [
    "fmt",
    "spdlog",
    "nlohmann_json",
    "cli11",
    "zlib",
    "openssl",
    "libcurl",
    "reproc",
    "reproc-cpp",
    "indicators",
    "termcolor",
    "fast_float",
    "sqlitecpp",
    "libsqlite",
    "icu",
    "libarchive",
    "libpng",
    "libjpeg-turbo",
    "ocl-icd",
    "opencl-headers",
    "clhpp",
    "onednn",
]
# A second OpenMP runtime beside PyTorch's would compete with it for the cores.
THE_SERVERS_OWN = ("_openmp_mutex", "libgomp", "llvm-openmp")


def package_records(environment: Path) -> dict[str, dict[str, Any]]:
    """The direct packages that are installed, and all that they depend on."""
    records = [json.loads(file.read_text("utf-8")) for file in (environment / "conda-meta").glob("*.json")]
    installed = {record["name"]: record for record in records}
    chosen: dict[str, dict[str, Any]] = {}
    wanted = list(DIRECT)
    while wanted:
        name = wanted.pop()
        if name in installed and name not in chosen and name not in THE_SERVERS_OWN:
            chosen[name] = installed[name]
            wanted += [needed.split()[0] for needed in chosen[name]["depends"]]
    return chosen


def is_needed(file: Path, package: str) -> bool:
    is_library = file.parent == Path("lib") and ".so" in file.suffixes
    is_for_building = file.parts[0] == "include" or file.suffix == ".cmake"
    return is_library or (is_for_building and package in DIRECT)


def boost_headers(environment: Path) -> set[Path]:
    """Boost is too large to take whole, so the compiler says which headers the sources reach."""
    lines = [line for file in (ROOT / "core").rglob("*.cpp") for line in file.read_text("utf-8").splitlines()]
    includes = "\n".join(line for line in lines if line.startswith("#include <boost/"))
    command = [str(environment / "bin/g++"), "-std=c++20", "-M", f"-I{environment / 'include'}", "-xc++", "-"]
    reached = subprocess.run(command, input=includes, capture_output=True, text=True, check=True).stdout.split()
    boost = environment / "include/boost"
    # Another compiler takes other files of these folders. CMake looks for x3.hpp.
    by_compiler = [file for name in ("config", "preprocessor") for file in (boost / name).rglob("*.hpp")]
    files = [*map(Path, reached), *by_compiler, boost / "spirit/home/x3.hpp"]
    return {file.relative_to(environment) for file in files if boost in file.parents}


def copy_libraries(environment: Path, into: Path) -> None:
    records = package_records(environment)
    files = {Path(file) for name, record in records.items() for file in record["files"] if is_needed(Path(file), name)}
    for file in files | boost_headers(environment):
        (into / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(environment / file, into / file, follow_symlinks=False)
        if file.suffix == ".cmake":
            text = (into / file).read_text("utf-8")
            (into / file).write_text(text.replace(str(environment), "${KIT_LIBRARIES}"), "utf-8")
    # conda's SQLiteCpp asks for SQLite by its full path, since that library has no name of its own.
    patchelf, sqlite = environment / "bin/patchelf", "libsqlite3.so"
    by_path, user = environment / "lib" / sqlite, (into / "lib/libSQLiteCpp.so").resolve()
    subprocess.run([patchelf, "--replace-needed", by_path, sqlite, user], check=True)
    licences = [f"{name} {record['version']}: {record.get('license')}\n" for name, record in sorted(records.items())]
    (into / "README.txt").write_text("These libraries are conda-forge's builds.\n\n" + "".join(licences), "utf-8")


def copy_sources(into: Path) -> None:
    into.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, into / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy2(ROOT / name, into / name)


def main() -> None:
    environment, downloads, kit = (Path(argument).resolve() for argument in sys.argv[1:])
    shutil.rmtree(kit, ignore_errors=True)
    kit.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        copy_libraries(environment, Path(folder, "libraries"))
        shutil.copytree(downloads, Path(folder, "downloads"), ignore=shutil.ignore_patterns("[qQ]*", "apt-*"))
        pack = ["tar", "-I", "xz -T0 -3", "-cf", str(kit / "libraries.tar.xz"), "libraries", "downloads"]
        subprocess.run(pack, cwd=folder, check=True)
    copy_sources(kit / "source")
    for name in FOR_THE_SERVER:
        shutil.copy(HERE / name, kit)
    shutil.copy(ROOT / "docs/contributing/gpu-kit.md", kit / "README.md")
    size = sum(file.stat().st_size for file in kit.rglob("*") if file.is_file())
    if size >= LARGEST_BYTES:
        sys.exit(f"error: the kit takes {size / 1e6:.1f} MB, and may take {LARGEST_BYTES / 1e6:.0f}")
    print(f"{kit} takes {size / 1e6:.1f} MB. Copy it to the server, and run: python3 gpu-kit/run.py")


if __name__ == "__main__":
    main()
