"""What the kit measures. A new stage is one function and one row of STAGES."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from accuracy import describe_coverage, describe_errors
from stage import Document, Stage

# The window's own first race, whose model visibly learns.
SHOWCASE = ("--samples", 16000, "--batch", 128, "--width", 256, "--epochs", 6, "--learning-rate", 0.002)
GRID_BATCHES = (8, 32, 128, 256, 1024, 4096)
GRID_WIDTHS = (16, 64, 256, 1024, 4096)

WORKLOADS = ("autoencoder", "regression", "cnn", "resnet", "transformer")


def selftest(stage: Stage) -> None:
    for route in [stage.gpu, *stage.opencl_route(), f"{stage.gpu},engine=python"]:
        name = route.replace(":", "").replace(",engine=", "-")
        if stage.cli(name, "selftest", "--on", route):
            stage.findings.append(f"{route} passes every check")


def require_graphs(stage: Stage, name: str, result: Document | None) -> None:
    """A contender that cannot record its step trains as tuned, which is no failure of the race."""
    for contender in result["contenders"] if result and stage.is_nvidia else []:
        if contender["gpu"] and "recipe=fastest" in contender["spec"]:
            fell_back = any(note["code"] == "plan:as-tuned" for note in contender["notes"])
            if fell_back or contender["plan"]["step"] != "graph":
                stage.problems.append(f"{name}: {contender['spec']} ran without a CUDA graph")


def workloads(stage: Stage) -> None:
    gpu, short = stage.gpu, ("--sample-seconds", 4)
    recipes = ["cpu", "cpu,recipe=fastest", gpu, f"{gpu},recipe=tuned", f"{gpu},recipe=fastest"]
    for workload in WORKLOADS:
        require_graphs(stage, workload, stage.race(workload, recipes, "--workload", workload, *short))
    if stage.is_nvidia:
        precisions = [f"{gpu},recipe=fastest,precision={each}" for each in ("fp32", "tf32", "bf16", "fp16")]
        require_graphs(stage, "precisions", stage.race("precisions", precisions, "--workload", "resnet", *short))
    stage.race("pytorch", [gpu, f"{gpu},engine=python", f"{gpu},engine=python,workers=2"], "--samples", 12000)
    model = ("--model", "torchvision.models:resnet18(num_classes=10)", "--input", "3x32x32")
    stage.race("own-model", ["cpu", gpu], *model, *short)


def intervals(stage: Stage) -> None:
    """Repeats one race for as long as there is time. Its rounds are short, where a GPU is hardest to time."""
    specs = ["cpu,recipe=tuned", f"{stage.gpu},recipe=tuned"]
    options = ("--batch", 256, "--samples", 12000, "--sample-seconds", 1.5, "--trials", 5)
    runs: list[Document] = []
    longest = 0.0
    while len(runs) < 10 and stage.seconds_left() > 1.5 * longest:
        start = time.monotonic()
        result = stage.measure(f"run-{len(runs) + 1}", "run", specs, *options)
        if not result:
            break
        runs.append(result)
        longest = max(longest, time.monotonic() - start)
    if len(runs) < 3:
        stage.problems.append(f"only {len(runs)} runs finished, which says nothing about intervals")
    else:
        stage.findings.append(describe_coverage(runs))


def map_estimates(stage: Stage) -> None:
    specs, job = ["cpu", stage.gpu], ("--samples", 12000, "--epochs", 1)
    grid = ("--batch", "32,256,2048", "--width", "64,256,1024")
    drawn = stage.measure("map", "map", specs, *job, *grid, "--budget", 30)
    estimates, truths = [], []
    try:
        for cell in drawn["cells"] if drawn else []:
            name = f"batch-{cell['batch']}-width-{cell['width']}"
            size = ("--batch", cell["batch"], "--width", cell["width"])
            if cell["status"] != "measured":
                stage.problems.append(f"{name} was not measured in the map")
            elif real := stage.measure(name, "run", specs, *job, *size, "--trials", 1):
                estimates.append(cell["epoch_seconds"])
                truths.append([contender["epochs"][0]["seconds"] for contender in real["contenders"]])
    finally:  # also when the stage's time runs out
        for line in describe_errors(estimates, truths) if truths else []:
            stage.findings.append(f"against {len(truths)} real races, {line}")


def energy(stage: Stage) -> None:
    """The driver's own log of the card's power is kept beside the result, to check it by."""
    with ExitStack() as stack:
        if stage.is_nvidia:
            log = stack.enter_context((stage.folder / "nvidia-smi.csv").open("w"))
            query = ["nvidia-smi", "--query-gpu=timestamp,index,power.draw", "--format=csv", "--loop-ms=500"]
            watcher = stack.enter_context(subprocess.Popen(query, stdout=log))
            stack.callback(watcher.terminate)
        specs = ["cpu", f"{stage.gpu},recipe=tuned"]
        result = stage.race("energy", specs, "--energy", "--width", 1872, "--sample-seconds", 3)
    measured = result["contenders"][1]["energy"] if result else None
    if measured:
        stage.findings.append(f"{stage.gpu}: {measured}")
    else:
        stage.findings.append("no meter was read")
    if stage.is_nvidia and "NVML" not in str(measured):
        stage.problems.append("NVML gave no energy")


def scripts(stage: Stage) -> None:
    """A script must reach the GPU whether it chooses its device, says .cuda(), or names none."""
    script = Path(__file__).with_name("sample_script.py")
    half = f"{stage.gpu},precision=bf16,workers=2,pin=on"
    for style, specs in {"chooses": [stage.gpu, half], "cuda": [stage.gpu], "none": [stage.gpu]}.items():
        name = f"script-{style}"
        options = ["--sample-seconds", 4, "--trials", 1, *(f"--on={spec}" for spec in ["cpu", *specs])]
        if not stage.cli(
            name, "run", script, *options, "--out", f"{name}.json", "--", "--style", style, "--width", 2048
        ):
            continue
        result = json.loads((stage.folder / f"{name}.json").read_text("utf-8"))
        stage.findings += [f"{name}: {sentence}" for sentence in result["summary"] + result["warnings"]]
        if any("not compared" in warning for warning in result["warnings"]):
            stage.problems.append(f"{name}: the losses differ from the CPU's")
        if not all(contender["lines"] for contender in result["contenders"]):
            stage.problems.append(f"{name}: a contender has no lines")


def tuning(stage: Stage) -> None:
    """The script's Dataset is slow, so some move must help."""
    script = shutil.copy(Path(__file__).with_name("sample_script.py"), stage.folder)  # a patch stays in that folder
    options = [f"--on={stage.gpu}", "--budget", 80, "--out", "tuning.json", "--patch", "tuning.diff"]
    if stage.cli("tuning", "tune", script, *options, "--", "--work", 100):
        result = json.loads((stage.folder / "tuning.json").read_text("utf-8"))
        stage.findings += [f"{move['name']}: {move['speedup']} {move['remark']}" for move in result["moves"]]
        if result["speedup"] == 1:
            stage.problems.append("no move was proven to help")


def ranks(stage: Stage) -> None:
    """With one card, NCCL runs with one rank. The agent of another computer runs too, though without ssh."""
    gpu, short = stage.gpu, ("--samples", 12000, "--batch", 1001, "--sample-seconds", 3)
    cards = [each["id"] for each in stage.devices if each["id"].startswith("cuda")]
    together = "+".join(cards if len(cards) > 1 else [gpu] * (2 if gpu == "cpu" else 1))
    if len(cards) < 2:
        stage.findings.append("there are no two cards, so nothing was exchanged between GPUs")
    one_process = [together, f"{together},engine=python"] if len(cards) > 1 else []
    stage.race("ddp", [f"{gpu},engine=python", *one_process, f"{together},parallel=ddp"], *short)
    script = Path(__file__).with_name("sample_ranks.py")
    stage.race("ddp-script", [gpu, f"{together},parallel=ddp"], script, "--sample-seconds", 3)
    stage.race("agent", [f"{gpu},engine=python", f"{gpu}@server,python={sys.executable}"], *short)


def recordings(stage: Stage) -> None:
    """Each is named as in resources/examples, and labelled here so that nobody needs to edit it."""
    gpu, label = stage.gpu, stage.device["name"]
    stage.measure("1-race", "run", ["cpu", gpu], *SHOWCASE, "--glimpses", "--label", label)
    grid = ("--batch", "8,32,256,1024", "--width", "16,64,256,1024", "--sample-counts", "15000,30000,60000")
    stage.measure("2-map", "map", ["cpu", gpu], *grid, "--budget", 45, "--label", label)
    routes = [gpu, *stage.opencl_route()]
    specs = ["cpu", *routes, *(f"{route},recipe=tuned" for route in routes)]
    detail = "CUDA and OpenCL" if len(routes) > 1 else "two recipes"
    stage.measure("3-routes", "run", specs, "--epochs", 3, "--label", f"{label}, {detail}")


def grid(stage: Stage) -> None:
    """The races that answer the window's sliders. Unlike a map's cells they keep their losses and their cause."""
    options = ("--learning-rate", 0.002, "--epochs", 3, "--sample-seconds", 4, "--trials", 1)
    for width in GRID_WIDTHS:
        for batch in GRID_BATCHES:
            size = ("--batch", batch, "--width", width)
            stage.measure(f"grid-{batch}-{width}", "run", ["cpu", stage.gpu], *size, *options)


def lessons(numbers: range, stage: Stage) -> None:
    """The window shows these on a computer without a GPU."""
    for number in numbers:
        stage.cli(f"lesson-{number}", "lesson", number, "--out", f"lesson-{number}.json")


# Most valuable first, each with the seconds that it may take. Those up to the recordings stay within 20 minutes.
STAGES: dict[str, tuple[Callable[[Stage], None], int]] = {
    "selftest": (selftest, 180),
    "workloads": (workloads, 210),
    "scripts": (scripts, 100),
    "tuning": (tuning, 110),
    "intervals": (intervals, 150),
    "map": (map_estimates, 150),
    "energy": (energy, 120),
    "recordings": (recordings, 180),
    "ranks": (ranks, 180),
    "grid": (grid, 470),
    "lessons": (partial(lessons, range(1, 7)), 470),
    "more-lessons": (partial(lessons, range(7, 13)), 470),
}
