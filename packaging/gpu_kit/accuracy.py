"""How well intervals and maps foretell real runs. The kit's stages and ./dev bench both judge by these."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import permutations
from statistics import mean, median
from typing import Any


def describe_coverage(runs: Sequence[dict[str, Any]]) -> str:
    """Holds every run's interval against every other run, which is a next run as good as any."""
    verdicts = [run["verdicts"][0] for run in runs]
    pairs = list(permutations(verdicts, 2))
    held = mean(a["low"] <= b["speedup"] <= a["high"] for a, b in pairs)
    single = mean(a["low"] <= b["trial_speedups"][0] <= a["high"] for a, b in pairs)
    width = median((verdict["high"] / verdict["low"]) ** 0.5 - 1 for verdict in verdicts)
    speedup = median(verdict["speedup"] for verdict in verdicts)
    noticed = sum(any(note["code"] == "race:other-program" for note in run["notes"]) for run in runs)
    return (
        f"{speedup:.2f}x, within {width:.1%}; holds {held:.0%} of next runs, and {single:.0%} of those without "
        f"trials; another program noticed in {noticed} of {len(runs)}"
    )


def describe_errors(estimates: Iterable[Sequence[float]], truths: Iterable[Sequence[float]]) -> list[str]:
    """Both give two contenders' seconds per epoch for each cell."""
    pairs = list(zip(estimates, truths))
    times = [a / b - 1 for estimate, truth in pairs for a, b in zip(estimate, truth)]
    ratios = [estimate[0] / estimate[1] / (truth[0] / truth[1]) - 1 for estimate, truth in pairs]
    lines = []
    for kind, errors in [("times", times), ("speed-ups", ratios)]:
        sizes = [abs(error) for error in errors]
        lines.append(f"{kind}: median {median(sizes):.0%}, worst {max(sizes):.0%}, bias {median(errors):+.0%}")
    return lines
