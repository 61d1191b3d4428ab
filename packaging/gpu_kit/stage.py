"""One stage of the kit while it runs: its folder, its deadline, and what it has to report."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Document = dict[str, Any]
SECONDS_TO_SAVE = 5  # for an interrupted command, which saves what it has measured


class OutOfTimeError(Exception):
    pass


@dataclass
class Stage:
    program: Path
    folder: Path  # all that is written here goes into the archive
    home: Path
    deadline: float
    gpu: str  # the device under test
    devices: list[Document]
    findings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def device(self) -> Document:
        return next(device for device in self.devices if device["id"] == self.gpu)

    @property
    def is_nvidia(self) -> bool:
        return bool(self.device["route"] == "CUDA")

    def opencl_route(self) -> list[str]:
        """The same card through OpenCL, if its driver offers that."""
        return [each["id"] for each in self.devices if each["id"].startswith("opencl") and each["same_as"] == self.gpu]

    def seconds_left(self) -> float:
        return self.deadline - SECONDS_TO_SAVE - time.monotonic()

    def cli(self, name: str, *arguments: object) -> bool:
        """Runs the command line, with its output in NAME.txt. A failure is noted, and the stage goes on."""
        if self.seconds_left() <= 0:
            raise OutOfTimeError(name)
        command = [str(self.program), *map(str, arguments)]
        variables = {"BREAKEVEN_HOME": str(self.home), "BREAKEVEN_PYTHON": sys.executable, "BREAKEVEN_LANGUAGE": "en"}
        variables["BREAKEVEN_SSH"] = "sh -c 'exec sh -s'"  # the server has no network, so it stands for every host
        with (self.folder / f"{name}.txt").open("w", encoding="utf-8") as log:
            print("breakeven-cli", *arguments, file=log, flush=True)
            process = subprocess.Popen(command, cwd=self.folder, env=os.environ | variables, stdout=log, stderr=log)
            try:
                status = process.wait(self.seconds_left())
            except subprocess.TimeoutExpired:
                process.send_signal(signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(SECONDS_TO_SAVE)
                process.kill()
                process.wait()
                raise OutOfTimeError(name) from None
        if status != 0:
            last_line = (self.folder / f"{name}.txt").read_text("utf-8", "replace").splitlines()[-1]
            self.problems.append(f"{name} ended with status {status}: {last_line}")
        return status == 0

    def measure(self, name: str, command: str, specs: list[str], *options: object) -> Document | None:
        """Races or maps into NAME.json, and returns that if all went well."""
        contenders = [f"--on={spec}" for spec in specs]
        if not self.cli(name, command, *options, *contenders, "--out", f"{name}.json"):
            return None
        document: Document = json.loads((self.folder / f"{name}.json").read_text("utf-8"))
        return document

    def race(self, name: str, specs: list[str], *options: object) -> Document | None:
        """One trial, whose verdicts are reported."""
        result = self.measure(name, "run", specs, "--trials", 1, *options)
        if result:
            self.findings += [f"{name}: {sentence}" for sentence in result["summary"]]
        return result
