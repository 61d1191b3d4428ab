"""Measures the figures of docs/benchmarks.md: bench.py BIN_FOLDER [NAME...]. Run it on a quiet machine."""

import gzip
import json
import os
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).parents[2] / "packaging/gpu_kit"))
from accuracy import describe_coverage, describe_errors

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
    once = ["--trials", 1] if command == "run" else []
    cli(command, *DATA, *once, *options, *(f"--on={spec}" for spec in specs), "--out", SCRATCH / "out.json")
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


def fastest():
    """Against the tuned recipe, in one race."""
    for title, device, options in [
        ("w 256, batch 32", "cpu", ["--batch", 32, "--epochs", 1]),
        ("w 256, batch 1024", "cpu", ["--epochs", 3]),
        ("w 1872, batch 1024", "cpu", ["--width", 1872, "--samples", 20480, "--epochs", 1]),
        ("regression", "cpu", ["--workload", "regression"]),
        ("CNN, batch 64", "cpu", ["--workload", "cnn", "--batch", 64, "--sample-seconds", 8]),
        ("ResNet", "cpu", ["--workload", "resnet", "--sample-seconds", 8]),
        ("OpenCL, batch 32", "opencl:0", ["--batch", 32, "--sample-seconds", 8]),
    ]:
        result = measured("run", [f"{device},recipe=fastest", f"{device},recipe=tuned"], *options)
        ours, tuned = (contender["profile"] for contender in result["contenders"])
        rate = result["model"]["flops"] * (result["experiment"]["batch"] or result["data"]["count"]) / 1e9
        rate /= step_seconds(result["contenders"][0])
        print(f"{title}: {times_longer(result['verdicts'][0])}; {describe_profile(result['contenders'][0])}")
        memory = f"{ours['peak_bytes'] / 1e6:.0f} MB against {tuned['peak_bytes'] / 1e6:.0f}"
        limits = f"library {ours['matrix_gflops']:.0f}, cores {ours['hardware_gflops'] or 0:.0f}"
        print(f"  {memory}; {rate:.0f} GFLOP/s, {limits}")


def peers():
    """Each side is a process that trains a burst when told to, so all take turns."""
    script = Path(__file__).with_name("peers.py")
    for width, batch, steps in [(256, 32, 256), (256, 1024, 16), (1872, 1024, 2)]:
        commands = {
            "fastest": [BIN / "bench-core", "peer"],
            **{k: [sys.executable, script, k] for k in ("eager", "compile")},
        }
        commands["jax"] = [os.environ["BREAKEVEN_JAX"], script, "jax"]
        sides = {}
        for name, command in commands.items():
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
            sides[name] = subprocess.Popen([*command, *map(str, (width, batch, steps))], **pipes)
            assert sides[name].stdout.readline() == "ready\n", name
        times = {name: [] for name in sides}
        for turn in range(24):
            for name in list(sides)[:: 1 if turn % 2 else -1]:
                time.sleep(0.25)  # until the last one's threads have stopped spinning
                sides[name].stdin.write("\n")
                times[name].append(float(sides[name].stdout.readline()))
        print(f"w {width}, batch {batch}: fastest {median(times['fastest']) * 1e3:.2f} ms")
        for name, side in sides.items():
            side.communicate()
            assert side.returncode == 0, f"{name} ended with status {side.returncode}"
            ratios = sorted(theirs / ours for theirs, ours in zip(times[name], times["fastest"]))
            if name != "fastest":  # the 7th and 18th of 24 hold the median with 95%
                interval = f"({ratios[6]:.2f} to {ratios[17]:.2f})"
                print(f"  {name} {median(times[name]) * 1e3:.2f} ms: {median(ratios):.2f}x {interval}")


BURSTS = """
import random, time
while True:
    until = time.time() + random.uniform(0.2, 1.5)
    while time.time() < until:
        pass
    time.sleep(random.uniform(0.5, 3))
"""


def coverage(busy=False):
    races = {
        "threads, batch 256": (["cpu,threads=1", "cpu"], ["--batch", 256]),
        "recipes, batch 32": (["cpu", "cpu,recipe=fastest"], ["--batch", 32]),
        "regression, tuned": (
            ["cpu", "cpu,recipe=tuned"],
            ["--workload", "regression", "--samples", 200000, "--epochs", 1000],
        ),
    }
    neighbour = subprocess.Popen([sys.executable, "-c", BURSTS]) if busy else None
    try:
        for title, (specs, options) in races.items():
            short = ["--data", "builtin", "--samples", 12000, "--sample-seconds", 1.5]
            runs = [measured("run", specs, *short, *options, "--trials", 5) for _ in range(10)]
            assert not neighbour or neighbour.poll() is None, "the program that takes a core has ended"
            print(f"{title}: {describe_coverage(runs)}")
    finally:
        if neighbour:
            neighbour.kill()


def workers():
    """PyTorch starts a loader's workers anew in every epoch, which the verdict must count."""
    specs = ["cpu,engine=python", "cpu,engine=python,workers=1"]
    for trials in (1, 5):
        result = measured("run", specs, "--samples", 3000, "--batch", 64, "--trials", trials)
        plain, loaded = (median(epoch["seconds"] for epoch in each["epochs"]) for each in result["contenders"])
        epochs = f"epochs of {loaded:.2f} s against {plain:.2f} s, or {loaded / plain:.2f}x"
        print(f"{trials} trial(s): {times_longer(result['verdicts'][0])} slower; {epochs}")


def opencl():
    result = measured("run", ["cpu", "opencl:0"], "--epochs", 1)
    device = result["contenders"][1]
    print(f"w 256, batch 1024: OpenCL takes {times_longer(result['verdicts'][0])} the CPU's time")
    print(f"  {device['facts']['CLBlast parameters']}; first start-up {device['startup_seconds']:.0f} s")


def map_estimates():
    """A fifth of the images keeps the epochs that are really run within a few minutes."""
    specs, samples = ["cpu", "cpu,threads=1"], ["--samples", 12000, "--epochs", 1]
    grid = ["--batch", "8,32,128,512,2048", "--width", "64,128,256,512,1024"]
    start = time.perf_counter()
    drawn = measured("map", specs, *samples, *grid, "--budget", 60)
    done = [cell for cell in drawn["cells"] if cell["status"] == "measured"]
    print(f"{len(done)} of 25 cells in {drawn['seconds']:.1f} s; in all {time.perf_counter() - start:.1f} s")

    def epochs(cell):
        real = measured("run", specs, *samples, "--batch", cell["batch"], "--width", cell["width"])
        return [contender["epochs"][0]["seconds"] for contender in real["contenders"]]

    def report(title, guesses, truths):
        for line in describe_errors(guesses, truths):
            print(f"{title}, {line}")

    real = [epochs(cell) for cell in done]
    report("error against epochs really run", [cell["epoch_seconds"] for cell in done], real)
    report("error of the same epochs run again, in every third cell", map(epochs, done[1::3]), real[1::3])


def write_pictures(folder, pixels, first):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    head = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">2I5B", 28, 28, 8, 0, 0, 0, 0))
    for label in range(10):
        (folder / str(label)).mkdir(parents=True, exist_ok=True)
    for i in range(60000):
        rows = b"".join(b"\0" + pixels[at : at + 28] for at in range(i * 784, (i + 1) * 784, 28))
        picture = head + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
        (folder / str(i % 10) / f"{first + i}.png").write_bytes(picture)


def loading():
    packed = (FASHION / "train-images-idx3-ubyte.gz").read_bytes()
    pixels = gzip.decompress(packed)[16:]
    words = [str(value) for value in range(256)]
    table = "".join(
        f"{i % 10}," + ",".join(map(words.__getitem__, pixels[i * 784 : (i + 1) * 784])) + "\n" for i in range(60000)
    )
    body = gzip.compress(pixels, 6)
    for times in (1, 10):
        (SCRATCH / "idx").write_bytes(
            gzip.compress(struct.pack(">4B3I", 0, 0, 8, 3, 60000 * times, 28, 28)) + body * times
        )
        with (SCRATCH / "csv").open("w") as file:
            file.writelines([table] * times)
        for copy in range(times // 10, times):
            write_pictures(SCRATCH / "png", pixels, 60000 * copy)
        for name in ("idx", "csv", "png"):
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
        program = subprocess.Popen([BIN / "bench-window"], stdout=subprocess.PIPE, text=True, env=variables)
        for line in program.stdout:
            name, value = line.split("=")
            figures[name] = time.perf_counter() - start if name == "shown" else float(value)
        assert program.wait() == 0, f"bench-window ended with status {program.returncode}"
        print(f"{place}: " + ", ".join(f"{name} {value:.3f}" for name, value in figures.items()))


def beside(name):
    return lambda: subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), BIN], check=True)


def in_core(name):
    return lambda: subprocess.run([BIN / "bench-core", name], check=True)


BENCHMARKS = {"pytorch": pytorch, "opencl": opencl, "map": map_estimates, "loading": loading, "window": window}
BENCHMARKS.update({"fastest": fastest, "peers": peers, "coverage": coverage, "coverage-busy": lambda: coverage(True)})
BENCHMARKS["workers"] = workers
BENCHMARKS.update({name: beside(name) for name in ("scripts", "tuning", "hosts")})
BENCHMARKS.update({name: in_core(name) for name in ("harness", "apart", "memory", "library")})

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for chosen in sys.argv[2:] or BENCHMARKS:
        if chosen not in BENCHMARKS:
            sys.exit(f"error: there is no benchmark '{chosen}'; choose from {', '.join(BENCHMARKS)}")
        print(f"== {chosen}")
        BENCHMARKS[chosen]()
