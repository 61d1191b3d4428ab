"""The far computer, in the fields of core/platform/machine.h. It runs Linux or macOS."""

from __future__ import annotations

import functools
import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def text_of(path: str | Path) -> str:
    """Empty for a file that this system lacks."""
    try:
        return Path(path).read_text("utf-8", "replace").strip()
    except OSError:
        return ""


def field_of(path: str, name: str) -> str:
    found = re.search(rf"(?m)^{name}\s*[:=]\s*(.*)", text_of(path))
    return found.group(1).strip('"') if found else ""


def allotted_threads() -> set[int]:
    """A scheduler such as Slurm allots them."""
    return os.sched_getaffinity(0) if sys.platform == "linux" else set(range(os.cpu_count() or 1))


def control_groups(controller: str) -> Iterator[Path]:
    """This process's, and all above it."""
    for line in text_of("/proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(name.lstrip("/"))
            yield from (Path("/sys/fs/cgroup", controllers, each) for each in (group, *group.parents))


def cpu_quota() -> float | None:
    """In cores. Rented containers often see far more than they may use."""
    quotas = []
    for group in control_groups("cpu"):
        parts = " ".join(text_of(group / name) for name in ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")).split()
        if len(parts) == 2 and parts[0].isdigit():
            quotas.append(int(parts[0]) / int(parts[1]))
    return min(quotas, default=None)


def memory_bytes(kind: str) -> int:
    """MemTotal or MemAvailable, within a container's limit."""
    stated = field_of("/proc/meminfo", kind).split()
    sizes = [int(stated[0]) * 1024 if stated else os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for group in control_groups("memory"):
        limit = text_of(group / "memory.max") or text_of(group / "memory.limit_in_bytes")
        sizes += [int(limit)] if limit.isdigit() else []
    return min(sizes)


def describe_mac() -> dict[str, Any]:
    names = ["machdep.cpu.brand_string", "hw.physicalcpu"]
    cpu, cores = subprocess.check_output(["/usr/sbin/sysctl", "-n", *names], text=True).splitlines()
    return {"os": f"macOS {platform.mac_ver()[0]}", "cpu": cpu, "cores": int(cores)}


def describe_linux() -> dict[str, Any]:
    topology = "/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list"
    flags = set((field_of("/proc/cpuinfo", "flags") or field_of("/proc/cpuinfo", "Features")).split())
    return {
        "os": field_of("/etc/os-release", "PRETTY_NAME") or platform.system(),
        "cpu": field_of("/proc/cpuinfo", "model name") or platform.machine(),
        "cores": len({text_of(topology.format(thread)) or thread for thread in allotted_threads()}),
        "has_fp16": bool(flags & {"avx512_fp16", "amx_fp16", "asimdhp"}),
        "has_bf16": bool(flags & {"avx512_bf16", "amx_bf16", "bf16"}),
    }


@functools.cache
def describe_machine() -> dict[str, Any]:
    machine = describe_mac() if platform.system() == "Darwin" else describe_linux()
    machine.update(threads=len(allotted_threads()), memory_bytes=memory_bytes("MemTotal"))
    quota = cpu_quota()
    if quota and quota < machine["threads"]:
        most = max(int(quota), 1)
        machine.update(cpu_quota=quota, cores=min(machine["cores"], most), threads=most)
    return machine
