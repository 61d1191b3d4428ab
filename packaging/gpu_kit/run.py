"""Builds Breakeven against this Python's PyTorch, runs the kit's stages, and packs what they wrote."""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import time
import traceback
from pathlib import Path

from stage import Document, OutOfTimeError, Stage
from stages import STAGES

KIT = Path(__file__).resolve().parent
ARCHIVE = "gpu-kit-results.tar.xz"
LARGEST_BYTES = 15_500_000


def unpack_libraries(work: Path) -> None:
    archive, stamp = KIT / "libraries.tar.xz", work / "libraries.sha256"
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        shutil.unpack_archive(archive, work)
        stamp.write_text(digest)


def find_drivers(work: Path) -> None:
    """A server often has the CUDA toolkit off the path, and NVIDIA's OpenCL library without the file that names it."""
    os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent), "/usr/local/cuda/bin"])
    vendors = Path("/etc/OpenCL/vendors")
    if not any(vendors.glob("*.icd")):
        vendors = work / "vendors"
        vendors.mkdir(exist_ok=True)
        (vendors / "nvidia.icd").write_text("libnvidia-opencl.so.1\n")
    os.environ.setdefault("OCL_ICD_VENDORS", str(vendors))


def build(work: Path, log: Path) -> Path | None:
    """Returns the command line. If the whole does not build, it is tried without the optional parts."""
    unpack_libraries(work)
    question = [sys.executable, "-c", "import torch; print(torch.utils.cmake_prefix_path)"]
    libtorch = subprocess.run(question, stdout=subprocess.PIPE, text=True, check=False).stdout.strip()
    libraries, folder = work / "libraries", work / "build"
    configure = ["cmake", "-S", str(KIT / "source"), "-B", str(folder), "--preset", "headless", "-Wno-dev"]
    configure += [f"-DCMAKE_PREFIX_PATH={libraries};{libtorch}", f"-DKIT_LIBRARIES={libraries}"]
    configure += [f"-DBREAKEVEN_DOWNLOADS={work / 'downloads'}", "-DBREAKEVEN_OPENCL=ON"]
    # The kit's libraries need its C++ library, which may be newer than the server's. The old kind of
    # search path also serves the libraries' own needs, as a PyTorch from conda requires.
    configure += [f"-DCMAKE_EXE_LINKER_FLAGS=-L{libraries}/lib -Wl,-rpath,{libraries}/lib,--disable-new-dtags"]
    compile_all = ["cmake", "--build", str(folder), "--parallel", str(len(os.sched_getaffinity(0)))]
    with log.open("w") as output:
        for left_out in ("", "OpenCL oneDNN"):
            steps = [[*configure, f"-DBREAKEVEN_LEFT_OUT={left_out}"], compile_all]
            if all(subprocess.run(step, stdout=output, stderr=output, check=False).returncode == 0 for step in steps):
                return folder / "bin/breakeven-cli"
            print(f"The build failed{f' without {left_out} too' if left_out else ''}; see {log}", flush=True)
    return None


def list_devices(program: Path, work: Path) -> list[Document]:
    variables = os.environ | {"BREAKEVEN_HOME": str(work / "home")}
    with (work / "results/devices.txt").open("w") as notes:
        command = [str(program), "devices", "--json"]
        listed = subprocess.run(command, env=variables, stdout=subprocess.PIPE, stderr=notes, text=True, check=False)
        notes.write(listed.stdout)
    devices: list[Document] = json.loads(listed.stdout) if listed.returncode == 0 else []
    return devices


def run_stage(name: str, program: Path, work: Path, gpu: str, devices: list[Document]) -> bool:
    """Whatever happens in it ends up in its report.json."""
    measure, seconds = STAGES[name]
    folder, start = work / "results" / name, time.monotonic()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    stage = Stage(program, folder, work / "home", start + seconds, gpu, devices)
    try:
        measure(stage)
    except OutOfTimeError as error:
        stage.problems.append(f"its {seconds} s ran out in {error}")
    except Exception:
        stage.problems.append(traceback.format_exc())
    taken = round(time.monotonic() - start)
    report = {
        "device": stage.device,
        "seconds": taken,
        "findings": stage.findings,
        "problems": stage.problems,
        "sha256": {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in folder.glob("*.json")},
    }
    (folder / "report.json").write_text(json.dumps(report, indent=1))
    print(f"== {name}: {'FAILED' if stage.problems else 'passed'} in {taken} s")
    for line in stage.findings + [f"PROBLEM: {problem}" for problem in stage.problems]:
        print(f"   {line}", flush=True)
    return not stage.problems


def pack(results: Path, archive: Path) -> None:
    """The largest files stay behind until the rest fits, and the recordings last of all."""
    files = [file for file in results.rglob("*") if file.is_file()]
    files.sort(key=lambda file: (file.parent.name != "recordings", file.stat().st_size))
    draft = archive.with_suffix(".part")
    while True:
        with tarfile.open(draft, "w:xz", preset=1) as packed:
            for file in files:
                packed.add(file, file.relative_to(results).as_posix())
        if draft.stat().st_size <= LARGEST_BYTES:
            break
        print(f"{files.pop()} is too large for the archive", flush=True)
    draft.replace(archive)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", help=f"of {', '.join(STAGES)}; all by default, and none for 'build'")
    parser.add_argument("--out", type=Path, default=Path(), help=f"the folder for {ARCHIVE}")
    parser.add_argument("--work", type=Path, default=Path("gpu-kit-work"), help="keeps the build and the results")
    parser.add_argument("--gpu", default="cuda:0", help="the device under test; cpu makes a rehearsal")
    options = parser.parse_args()
    for name in set(options.stages) - {*STAGES, "build"}:
        parser.error(f"there is no stage '{name}'; choose from {', '.join(STAGES)}")
    return options


def main() -> int:
    options = read_options()
    work, archive = options.work.resolve(), options.out / ARCHIVE
    results = work / "results"
    results.mkdir(parents=True, exist_ok=True)
    options.out.mkdir(parents=True, exist_ok=True)
    find_drivers(work)
    start = time.monotonic()
    program = build(work, results / "build.txt")
    print(f"== build: {'passed' if program else 'FAILED'} in {time.monotonic() - start:.0f} s", flush=True)
    devices = list_devices(program, work) if program else []
    pack(results, archive)
    if not program or options.gpu not in [device["id"] for device in devices]:
        log = results / ("devices.txt" if program else "build.txt")
        sys.exit(f"{log.read_text(errors='replace')[-4000:]}\nerror: nothing can run on {options.gpu}; see above")
    passed = []
    for name in [name for name in options.stages or STAGES if name != "build"]:
        passed.append(run_stage(name, program, work, options.gpu, devices))
        pack(results, archive)  # after each, since the server may be taken away
    print(f"{sum(passed)} of {len(passed)} stages passed. {archive} takes {archive.stat().st_size / 1e6:.1f} MB.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
