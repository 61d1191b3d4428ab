"""Measures the figures of docs/benchmarks.md: bench.py BIN_FOLDER [NAME...]. Run it on a quiet machine."""

import gzip
import json
import os
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

BIN = Path(sys.argv[1])
FOLDER = tempfile.TemporaryDirectory()
SCRATCH = Path(FOLDER.name)
os.environ.update(BREAKEVEN_HOME=str(SCRATCH / "home"), BREAKEVEN_PYTHON=sys.executable)
FASHION = Path("/usr/share/datasets/fashion-mnist")
DATA = ["--data", "fashion-mnist" if FASHION.exists() else "builtin"]


def cli(*args):
    """Returns the seconds taken and the peak memory in MB."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([BIN / "breakeven-cli", *map(str, args)], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, args
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measured(command, specs, *options):
    cli(command, *DATA, *options, *(f"--on={spec}" for spec in specs), "--out", SCRATCH / "out.json")
    return json.loads((SCRATCH / "out.json").read_text())


def times_longer(verdict):
    return f"{1 / verdict['speedup']:.2f}x ({1 / verdict['high']:.2f} to {1 / verdict['low']:.2f})"


def step_seconds(contender):
    return median(r["seconds"] / r["steps"] for r in contender["rounds"])


def describe_profile(contender):
    profile = contender["profile"]
    total = sum(profile["phases"].values())
    shares = ", ".join(f"{phase} {seconds / total:.0%}" for phase, seconds in profile["phases"].items())
    step = step_seconds(contender)
    sums = f"{total / profile['step_seconds']:.0%} of an unsplit step beside them and {total / step:.0%} of the race's"
    return f"step {step * 1e3:.1f} ms; {shares}; the phases add up to {sums}"


def pytorch():
    """The tuned recipe takes turns with PyTorch in one race."""
    specs = ["cpu,recipe=tuned", "cpu,engine=python", "cpu,engine=python,data=device,optimizer=fused"]
    for title, rivals, options in [
        ("w 256, batch 32", specs, ["--batch", 32, "--epochs", 1]),
        ("w 256, batch 1024", specs, ["--epochs", 3]),
        ("regression", specs[:2], ["--workload", "regression"]),
    ]:
        result = measured("run", rivals, *options)
        print(f"{title}: {describe_profile(result['contenders'][0])}")
        for name, verdict in zip(["as tutorials write it", "resident and fused"], result["verdicts"]):
            print(f"  faster than PyTorch {name} by {times_longer(verdict)}")
    wide = measured("run", specs[:1], "--width", 1872, "--samples", 20480, "--epochs", 1)["contenders"][0]
    sizes = [784, 1872, 936, 234, 936, 1872, 784]
    flops = 1024 * sum((4 if i == 0 else 6) * sizes[i] * sizes[i + 1] for i in range(6))
    rate, peak = flops / step_seconds(wide) / 1e9, wide["profile"]["matrix_gflops"]
    print(f"w 1872, batch 1024: {rate:.0f} of {peak:.0f} GFLOP/s, {rate / peak:.0%}; {describe_profile(wide)}")


def opencl():
    result = measured("run", ["cpu", "opencl:0"], "--epochs", 1)
    device = result["contenders"][1]
    print(f"w 256, batch 1024: OpenCL takes {times_longer(result['verdicts'][0])} the CPU's time")
    print(f"  {device['facts']['CLBlast parameters']}; first start-up {device['startup_seconds']:.0f} s")


def map_estimates():
    """A fifth of the images keeps the epochs that are really run within a few minutes."""
    specs, samples = ["cpu", "cpu,threads=1"], ["--samples", 12000]
    start = time.perf_counter()
    drawn = measured("map", specs, *samples, "--batch", "32,128,512,2048", "--width", "64,256,600", "--budget", 45)
    done = [cell for cell in drawn["cells"] if cell["status"] == "measured"]
    print(f"{len(done)} of 12 cells in {drawn['seconds']:.1f} s; in all {time.perf_counter() - start:.1f} s")
    errors = []
    for cell in done:
        real = measured("run", specs, *samples, "--batch", cell["batch"], "--width", cell["width"], "--epochs", 1)
        errors += [abs(e / c["epochs"][0]["seconds"] - 1) for e, c in zip(cell["epoch_seconds"], real["contenders"])]
    print(f"error against epochs really run: median {median(errors):.0%}, worst {max(errors):.0%}")


def loading():
    packed = (FASHION / "train-images-idx3-ubyte.gz").read_bytes()
    pixels = gzip.decompress(packed)[16:]
    words = [str(value) for value in range(256)]
    table = "".join(
        f"{i % 10}," + ",".join(map(words.__getitem__, pixels[i * 784 : (i + 1) * 784])) + "\n" for i in range(60000)
    )
    body = gzip.compress(pixels, 6)
    del pixels
    for times in (1, 10):
        (SCRATCH / "idx").write_bytes(
            gzip.compress(struct.pack(">4B3I", 0, 0, 8, 3, 60000 * times, 28, 28)) + body * times
        )
        with (SCRATCH / "csv").open("w") as file:
            file.writelines([table] * times)
        for name in ("idx", "csv"):
            seconds, memory = min(cli("data", SCRATCH / name) for _ in range(2))
            print(
                f"{60000 * times} images as {name}: {seconds:.2f} s, at most {memory:.0f} MB, with the program's start"
            )


def window():
    """The window's first race, with the engine on its thread and in the helper."""
    for place in ("thread", "process"):
        start = time.perf_counter()
        figures = {}
        variables = {**os.environ, "BREAKEVEN_ENGINE": place}
        for line in subprocess.Popen([BIN / "bench-window"], stdout=subprocess.PIPE, text=True, env=variables).stdout:
            name, value = line.split("=")
            figures[name] = time.perf_counter() - start if name == "shown" else float(value)
        print(f"{place}: " + ", ".join(f"{name} {value:.3f}" for name, value in figures.items()))


def in_core(name):
    return lambda: subprocess.run([BIN / "bench-core", name], check=True)


BENCHMARKS = {"pytorch": pytorch, "opencl": opencl, "map": map_estimates, "loading": loading, "window": window}
BENCHMARKS.update({name: in_core(name) for name in ("harness", "apart", "memory", "library")})

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for chosen in sys.argv[2:] or BENCHMARKS:
        if chosen not in BENCHMARKS:
            sys.exit(f"error: there is no benchmark '{chosen}'; choose from {', '.join(BENCHMARKS)}")
        print(f"== {chosen}")
        BENCHMARKS[chosen]()
