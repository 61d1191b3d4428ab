"""What differs between PyTorch's devices: finding them, waiting for them, and the settings of the process."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import platform
import re
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import torch


def versions() -> dict[str, str]:
    return {"PyTorch": str(torch.__version__), "Python": platform.python_version(), "built for": platform.machine()}


def list_devices(with_uuids: bool) -> dict[str, Any]:
    devices: list[dict[str, Any]] = []

    def add(identity: str, name: str, route: str, **more: Any) -> None:
        devices.append({"id": identity, "name": name, "route": route, "gpu": True, **more})

    for index in range(torch.cuda.device_count()):
        card = torch.cuda.get_device_properties(index)
        facts = {} if torch.version.hip else {"compute capability": f"{card.major}.{card.minor}"}
        route = "ROCm" if torch.version.hip else "CUDA"
        add(f"cuda:{index}", card.name, route, shares_memory=False, memory_bytes=card.total_memory, facts=facts)
        if with_uuids:
            devices[-1]["uuid"] = str(getattr(card, "uuid", ""))
    if torch.backends.mps.is_available():
        add("mps", "Apple GPU", "MPS")
    for index in range(torch.xpu.device_count()):
        add(f"xpu:{index}", torch.xpu.get_device_name(index), "XPU")
    if importlib.util.find_spec("torch_directml"):
        directml = importlib.import_module("torch_directml")
        for index in range(directml.device_count()):
            name = directml.device_name(index).rstrip("\0 ")
            add(f"dml:{index}", name, "DirectML", gpu="Basic Render" not in name)
    return {"devices": devices}


class Devices:
    """The devices of one contender. The first holds the model."""

    def __init__(self, identities: list[str]) -> None:
        self.kind = identities[0].partition(":")[0]
        self.indexes = [int(identity.partition(":")[2] or 0) for identity in identities]
        if len(identities) > 1 and self.kind not in ("cuda", "xpu"):
            raise ValueError(f"nn.DataParallel works on CUDA and XPU only, not on {self.kind}")
        if self.kind == "cuda" and not (torch.version.cuda or torch.version.hip):
            page = "https://pytorch.org/get-started/locally/"
            raise ValueError(f"PyTorch {torch.__version__} is built without CUDA. For one with it, see {page}")
        self.first: torch.device
        if self.kind == "dml":
            self.first = importlib.import_module("torch_directml").device(self.indexes[0])
        else:
            self.first = torch.device(identities[0])
        self.all = [self.first, *map(torch.device, identities[1:])]
        self.latest: torch.Tensor | None = None  # the result of the work that was queued last

    def wait(self) -> None:
        if self.kind in ("cuda", "xpu"):
            for index in self.indexes:
                getattr(torch, self.kind).synchronize(index)
        elif self.kind == "mps":
            torch.mps.synchronize()
        elif self.kind == "dml" and self.latest is not None:
            self.latest.detach().view(-1)[:1].cpu()  # DirectML has no call that waits, but a read does

    def time(self, work: Callable[[], object]) -> float:
        self.wait()
        start = time.perf_counter()
        work()
        self.wait()
        return time.perf_counter() - start

    def reset_peak(self) -> None:
        if self.kind == "cuda" and torch.cuda.is_initialized():
            for index in self.indexes:
                torch.cuda.reset_peak_memory_stats(index)

    def peak_bytes(self) -> int | None:
        if self.kind != "cuda":
            return None
        return sum(torch.cuda.max_memory_allocated(index) for index in self.indexes)

    def release(self) -> None:
        self.latest = None
        if self.kind in ("cuda", "xpu", "mps"):
            getattr(torch, self.kind).empty_cache()


def apply_settings(plan: dict[str, Any]) -> None:
    """Each contender has a process of its own, so these need no undoing."""
    torch.backends.cudnn.benchmark = plan["cudnn_benchmark"]
    torch.backends.cudnn.deterministic = plan["deterministic"]
    torch.backends.cudnn.allow_tf32 = plan["precision"] == "tf32"
    torch.backends.cuda.matmul.allow_tf32 = plan["precision"] == "tf32"
    torch.set_flush_denormal(plan["flush_denormals"])
    torch.backends.nnpack.set_flags(plan["nnpack"])


@contextlib.contextmanager
def watch_fallbacks(operators: set[str]) -> Iterator[None]:
    """Collects the operators that DirectML or MPS says it ran on the CPU."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield
    for warning in caught:
        text = str(warning.message)
        if re.search(r"fall(s|ing)? ?back", text) and "CPU" in text:
            named = re.search(r"'([\w:.]+)'", text)
            operators.add(named.group(1) if named else "an operator")
