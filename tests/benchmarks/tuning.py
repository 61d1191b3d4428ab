"""Tunes scripts with a known fault, and one without: tuning.py BIN_FOLDER [ROUNDS]. Run it on a quiet machine."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

CLI = Path(sys.argv[1]).resolve() / "breakeven-cli"
SAMPLE = (Path(__file__).resolve().parents[2] / "packaging/gpu_kit/sample_script.py").read_text()
SECONDS = 3  # of each run by the script's own clock
IN_TENSORS = "torch.utils.data.TensorDataset(*torch.utils.data.default_collate(list(Rows(args.{}, 0))))"
FAULTS = {
    "a slow Dataset": ["--work", "100"],
    "workers that start in each epoch": ["--workers", "2", "--rows", "640"],
}
# Moves apply to it, so that luck can pick one. Its time is fixed, so that none of them can gain.
WITHOUT_FAULT = """import time, torch
class Slow(torch.nn.Linear):
    def forward(self, rows):
        time.sleep(0.02)
        return super().forward(rows)
def main():
    model = Slow(4, 1)
    optimizer = torch.optim.SGD(model.parameters(), 0.001)
    for step in range(10**5):
        model(torch.ones(8, 4)).sum().backward()
        optimizer.step()
        optimizer.zero_grad()
main()
"""


def with_fast_data(text):
    """The best fix by hand among the moves: batches that are ready, and a fused optimizer."""
    for name, rows in {"training": "rows", "validation": "tested"}.items():
        start = text.index(f"    {name} = ")
        line = f"    {name} = list(DataLoader({IN_TENSORS.format(rows)}, 64))"
        text = text[:start] + line + text[text.index("\n", start) :]
    return text.replace("model.parameters())", "model.parameters(), fused=True)")


def epoch_seconds(file, arguments):
    """The mean, as the whole job feels it, without the first epoch."""
    script = subprocess.Popen([sys.executable, file, *arguments], stdout=subprocess.PIPE)
    script.stdout.readline()
    epochs = []
    while sum(epochs) < SECONDS and (line := script.stdout.readline()):
        epochs.append(float(line.split()[0]))
    script.kill()
    script.wait()
    return mean(epochs)


def tuned(text, *options):
    Path("train.py").write_text(text)
    start = time.perf_counter()
    command = [CLI, "tune", "train.py", "--on=cpu", "--out", "t.json", "--patch", "t.diff", *options]
    subprocess.run(command, check=True, capture_output=True)
    return json.loads(Path("t.json").read_text()), time.perf_counter() - start


def with_fault(name, arguments):
    """Whether the script's own clock is inside the interval, its share of the gain by hand, and the seconds."""
    tuning, seconds = tuned(SAMPLE, "--", *arguments)
    subprocess.run(["patch", "-p1", "-s", "-i", "t.diff", "-o", "patched.py"], check=True)
    Path("by_hand.py").write_text(with_fast_data(SAMPLE))
    files = ["train.py", "patched.py" if tuning["speedup"] > 1 else "train.py", "by_hand.py"]
    original, patched, by_hand = (epoch_seconds(file, arguments) for file in files)
    kept = " + ".join(move["name"] for move in tuning["moves"] if move["kept"])
    claim = f"{tuning['speedup']:.2f}x ({tuning['low']:.2f} to {tuning['high']:.2f}) in {seconds:.0f} s by {kept}"
    print(f"{name}: {claim}; its own clock {original / patched:.2f}x; by hand {original / by_hand:.2f}x", flush=True)
    return tuning["low"] <= original / patched <= tuning["high"], by_hand / patched, seconds


def main(rounds):
    runs, claims = [], []
    for _ in range(rounds):
        runs += [with_fault(name, arguments) for name, arguments in FAULTS.items()]
        claims += [tuned(WITHOUT_FAULT, "--budget", "60")[0]["speedup"] > 1 for _ in FAULTS]
        inside, shares, seconds = zip(*runs)
        print(f"  inside the interval: {sum(inside)} of {len(runs)}; false claims: {sum(claims)} of {len(claims)}")
        print(f"  of the gain by hand: {median(shares):.0%} (least {min(shares):.0%}); longest {max(seconds):.0f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BREAKEVEN_HOME=str(Path(folder, "home")), BREAKEVEN_PYTHON=sys.executable)
        os.chdir(folder)
        main(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
        os.chdir(CLI.parent)
