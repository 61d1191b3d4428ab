"""Holds the script at the end of a step until the race gives it its next turn."""

from __future__ import annotations

import ast
import contextlib
import functools
import hashlib
import itertools
import json
import multiprocessing
import os
import random
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import torch

from ... import cpu_libraries
from ...devices import Devices, versions
from ...notes import Note, coded
from ...ranks.team import Team
from ..files.protection import traffic
from ..patching import is_users, users_frames
from ..source import Source
from ..tuning.survey import first_sample, survey
from .adoption import Adoption
from .distribution import Distribution
from .epochs import Epochs
from .habits import trains_again
from .link import Link
from .loaders import Loaders
from .loops import loops_around
from .placing import Placing
from .settings import Settings
from .steps import Step, Steps, losses_of
from .tracing import Pass, Tracing

Message = dict[str, Any]
LEAD_IN = 0.05  # seconds of work that bring an idle GPU back to its pace
CEILING_SECONDS = 0.1
MOST_FREE_STEPS = 300


class Turns:
    """It is made as soon as the script has imported PyTorch. `refuse` ends the script with a message."""

    def __init__(self, link: Link, order: Message, source: Source, refuse: Callable[..., NoReturn]) -> None:
        plan, needs = order["work"]["plan"], order["needs"]
        self._link = link
        self._source = source
        self._refuse = refuse
        self._began = order["began"]
        script = order["work"].get("script", {})
        self._surveys = script.get("is_surveyed")
        # Tuning must see which device the script takes by itself.
        self._withholds_cuda = bool(self._surveys or script.get("moves")) and "offer" not in needs
        self._driver: Pass | None = None
        self._parameters: dict[int, torch.Tensor] = {}
        # The process sees only the contender's cards.
        card = os.environ["LOCAL_RANK"] if link.is_rank else 0
        self._devices = Devices([f"cuda:{card}" if plan["devices"][0].startswith("cuda") else plan["devices"][0]])
        self._team = Team()
        self._distribution = Distribution(self._devices.kind)
        target = self._devices.first
        overridden = {key: plan[key] if key in plan["overrides"] else None for key in ("workers", "pin")}
        self._loaders = Loaders(**overridden)
        self._loaders.before_spawning = self._require_guard
        self._settings = Settings(plan, target.type)
        self.steps = Steps(self._loaders, "by_hand" in needs)
        self.steps.first = self._begin
        self.steps.over = self.script_ended
        self.steps.on_loss = self._check_device
        self.steps.needs_by_hand = lambda: refuse(coded("script:no-step", source.origin.name), "by_hand")
        placing = self.placing = Placing(
            target, self._devices.wait, "no_offer" not in needs and not self._withholds_cuda
        )
        placing.install()
        if "redirection" in needs:
            placing.be_thorough()
        if "adoption" in needs:
            adoption = Adoption(target, self._loaders)
            adoption.install()
            self._settings.on_first_call.append(adoption.adopt)
            self._settings.around_models.append(adoption.with_moved_inputs)
        for part in (self._loaders, self._settings, self.steps, self._distribution):
            part.install()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.steps.uninstall)

    @property
    def has_begun(self) -> bool:
        return self._driver is not None

    def script_ended(self) -> None:
        if self._driver:
            self._driver.send(None)

    def _place(self) -> Note:
        frame = users_frames(sys._getframe())[-1]
        return self._source.origin.place(frame.f_lineno, frame.f_code.co_filename)

    def _require_guard(self) -> None:
        frames = users_frames(sys._getframe())
        if frames and not self._source.is_guarded(frames[0].f_lineno):
            self._refuse(coded("script:needs-guard", self._place()))

    def _check_device(self, loss: torch.Tensor) -> None:
        """A loss may be moved to the CPU for its last sum, so its parameters decide."""
        self._settings.apply_flags()
        self._devices.latest = loss
        leaves = leaves_of(loss)
        self._parameters.update({id(leaf): leaf for leaf in leaves if isinstance(leaf, torch.nn.Parameter)})
        self._require_device({leaf.device.type for leaf in leaves})

    def _require_device(self, places: set[str]) -> None:
        if places and self._devices.first.type not in places:
            why = coded("script:other-device", self._place(), min(places), self._devices.kind)
            need = "offer" if self._withholds_cuda and self.placing.was_asked else "adoption"
            self._refuse(why, need if places == {"cpu"} else "")

    def _tree_of(self, file: str) -> ast.AST:
        with contextlib.suppress(OSError, SyntaxError):
            return self._source.tree if file == str(self._source.path) else ast.parse(Path(file).read_bytes())
        return ast.Module([], [])

    def _begin(self, first: list[Step]) -> None:
        self._devices.wait()
        first[-1] = first[-1]._replace(end=time.perf_counter())
        source = self.steps.source
        updated = {each.device.type for group in getattr(source, "param_groups", []) for each in group["params"]}
        self._require_device(updated)
        frames, tree_of = users_frames(sys._getframe()), functools.cache(self._tree_of)
        main = str(self._source.path)
        frames = list(itertools.dropwhile(lambda frame: frame.f_code.co_filename != main, frames)) or frames
        loops = loops_around(frames, tree_of)
        self._trains_again = trains_again(frames, loops, tree_of)
        self._epochs = Epochs(first, loops, self.steps.optimizers.get(source, []), sys._getframe())
        for made in self._loaders.made if self._surveys else []:
            made.first_sample = first_sample(made.loader)
        self._join_team()
        self._driver = self._conduct(self._startup(first))
        self.steps.each = self._driver.send
        next(self._driver)

    def _join_team(self) -> None:
        if not self._link.is_rank or os.environ["WORLD_SIZE"] == "1":
            return
        if not self._distribution.has_joined():
            self._refuse(coded("ranks:not-for-torchrun", self._source.origin.name))
        self._team = Team(is_rank=True)

    def _startup(self, first: list[Step]) -> Message:
        parameters = list(self._parameters.values())
        self._parameters.clear()
        files = users_files([str(self._source.path), *module_files(), *traffic.read])
        fallbacks = ", ".join(sorted(self._settings.fallbacks))
        starts = [first[0].end, *(step.end for step in first)]
        length = self._epochs.facts()
        length.update(batch=self._team.total_count(length["batch"]), trains_again=self._trains_again)
        first_steps = {
            "seconds": [first[-1].end - first[0].end],
            "losses": losses_of(first),
            "openings": [{"step": i, "seconds": first[i].end - starts[i]} for i in self._epochs.first_openings],
            "processor_seconds": None,
        }
        return {
            "seconds": 0,
            "threads": torch.get_num_threads(),
            "peak_bytes": self._team.total_count(self._devices.peak_bytes()),
            "parameters": sum(parameter.numel() for parameter in parameters),
            "facts": versions(),
            "mixed": bool(fallbacks),
            "notes": [coded("engine:fell-back", fallbacks)] if fallbacks else [],
            "script": {
                "length": length,
                "plan": self._settings.as_run(self._epochs.loader, self.steps.source, parameters),
                "seconds": time.time() - self._began - (time.perf_counter() - first[0].end),
                "draws": self._draws(),
                "files": files,
            },
            "downloads": traffic.finish(),
            "first_steps": self._team.combined(first_steps),
        }

    def _draws(self) -> str:
        """Equal for two contenders that have drawn the same numbers from the seeded generators."""
        numpy = sys.modules.get("numpy.random")
        states = [torch.get_rng_state().tolist(), random.getstate(), getattr(self._epochs.loader, "num_workers", 0)]
        if re.search(r"Generator\(\s*[\w'\"]", self._source.text):  # one on a device draws that device's numbers
            states.append(self._devices.kind)
        if numpy:
            _, keys, position, *_ = numpy.get_state()
            states.append((keys.tolist(), position))
        return hashlib.sha256(repr(states).encode()).hexdigest()[:16]

    def _conduct(self, reply: Message) -> Pass:
        tracing = Tracing(self._source, self._loaders, self._epochs, self._devices, self._team)
        while True:
            if reply.get("ended"):
                self._link.finish({"done": reply})
            cpu_libraries.park_threads()
            order = self._link.reply(reply)
            if order["call"] == "steps":
                reply = yield from self._round(order["burst"])
            elif order["moves"]:
                reply = yield from self._survey(order)
            else:
                reply = yield from tracing.run(order)
                reply["ranks"] = reply["ranks"] if self._distribution.has_ddp else []  # or its exchange is unseen
                reply["fallbacks"] = sorted(self._settings.fallbacks)

    def _survey(self, order: Message) -> Pass:
        """It also times the steps while the loader only repeats one batch."""
        source = self.steps.source
        made_at = self.steps.optimizers.get(source, [])
        facts = survey(self._loaders.made, self._epochs.loader, source, made_at, self._devices.kind)
        frames = users_frames(sys._getframe())
        is_guarded = bool(frames) and not self._source.is_notebook and self._source.is_guarded(frames[0].f_lineno)
        modules = [file for file in users_files(module_files()) if file.endswith(".py")]
        facts |= {"is_guarded": is_guarded, "spare_bytes": order["spare_bytes"], "modules": modules}
        reply = {"survey": json.dumps(facts)}
        if self._epochs.loader is None:
            return reply
        self._loaders.repeats_batch = True
        played = yield from self._round(2)
        if not played["ended"]:
            count = max(min(int(CEILING_SECONDS / (played["seconds"][0] / 2)) * 4, MOST_FREE_STEPS), 2)
            played = yield from self._round(count)
        is_whole = not played["ended"] and not played["openings"]
        free = played["seconds"][0] / len(played["losses"]) if is_whole else None
        return {**reply, "free_step_seconds": free, "ended": played["ended"]}

    def _lead_in(self) -> None:
        """Not beside a loader's workers, which would fill their queue meanwhile."""
        if self._devices.kind == "cpu" or multiprocessing.active_children():
            return
        matrix = torch.ones(512, 512, device=self._devices.first)
        start = time.perf_counter()
        while time.perf_counter() - start < LEAD_IN:
            self._devices.latest = matrix @ matrix
            self._devices.wait()

    def _round(self, count: int) -> Pass:
        self._lead_in()
        self._team.meet()
        taken: list[Step] = []
        openings = []
        busy = time.process_time()
        start = last = time.perf_counter()
        while len(taken) < count and (step := (yield)):
            if self._epochs.opens(step):
                openings.append({"step": len(taken), "seconds": step.end - last})
            taken.append(step)
            last = step.end
        if len(taken) == count:
            self._devices.latest = next((term for term in taken[-1].terms if isinstance(term, torch.Tensor)), None)
            self._devices.wait()
            last = time.perf_counter()
        timings = {
            "seconds": [last - start],
            "losses": losses_of(taken),
            "openings": openings,
            "ended": len(taken) < count,
            "processor_seconds": None if multiprocessing.active_children() else time.process_time() - busy,
        }
        return self._team.combined(timings)


def module_files() -> list[Any]:
    """A notebook's own module has a stand-in for its file, and is left out."""
    modules = [module for name, module in list(sys.modules.items()) if name not in ("__main__", "__mp_main__")]
    return [getattr(module, "__dict__", {}).get("__file__") for module in modules]


def users_files(files: list[Any]) -> list[str]:
    return sorted({file for file in files if isinstance(file, str) and is_users(file)})


def leaves_of(loss: torch.Tensor) -> list[torch.Tensor]:
    """The tensors that will get a gradient from it."""
    leaves, seen, waiting = [], set(), [loss.grad_fn]
    while waiting:
        node = waiting.pop()
        if node is None or node in seen:
            continue
        seen.add(node)
        if hasattr(node, "variable"):
            leaves.append(node.variable)
        waiting += [following for following, _ in node.next_functions]
    return leaves
