"""Runs the script as `python FILE` would, and reports how it ends."""

from __future__ import annotations

import builtins
import json
import os
import random
import sys
import threading
import traceback
import types
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from ...channel import run_at_full_speed
from ...notes import Note, coded
from ...own.sentinel import keep_children_in_group
from ..failures import is_about_a_device, note_for, wants_torchrun
from ..files.commands import programs
from ..files.kernel import confine_this_process
from ..files.protection import IN_A_CHILD, VARIABLE, traffic
from ..patching import Function, when_imported, wrap
from ..source import Source
from .link import Link
from .trainers import place_trainers

if TYPE_CHECKING:
    from .turns import Turns

Message = dict[str, Any]
CARDS = "CUDA_VISIBLE_DEVICES"


def show_only(devices: list[str]) -> None:
    """Hides every other NVIDIA card, whatever the script sets."""
    kind = devices[0].partition(":")[0]
    cards = [device.partition(":")[2] for device in devices if kind == "cuda"]
    if visible := os.environ.get(CARDS):
        cards = [visible.split(",")[int(index)] for index in cards]
    os.environ[CARDS] = ",".join(cards) or "-1"
    if kind == "mps":
        os.environ["PYTORCH_ENABLE_MPS_FALLBACK"] = "1"  # such operators are then named in a warning

    def keep_ours(plain: Function, variables: Any, key: str, value: str) -> None:
        if key not in (CARDS, "CUDA_DEVICE_ORDER"):
            plain(variables, key, value)

    wrap(type(os.environ), "__setitem__", keep_ours)
    place_trainers(kind)


class Launch:
    def __init__(self) -> None:
        told = json.loads(os.environ[VARIABLE])
        confine_this_process(told["open_folders"])
        run_at_full_speed()
        self._link = Link()
        self._order = self._link.read()
        self._script = self._order["work"]["script"]
        self._source = Source(self._script, told["patched"].get(self._script["path"]))
        self._scratch = Path(self._order["scratch"])
        self._turns: Turns | None = None
        self._process = os.getpid()
        self._link.listen(self._where)

    def _place(self) -> Note:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        return self._source.origin.place_among(traceback.extract_stack(frame))

    def _where(self) -> Message:
        count = self._turns.steps.count if self._turns else 0
        return {"where": self._place(), "has_trained": count > 0, "progress": count or -traffic.progress}

    def _refuse(self, why: Note, needs: str = "") -> NoReturn:
        """With `needs`, another start that has it may succeed."""
        self._link.finish({"error": why, "facts": {"needs": needs, "downloads": traffic.finish() if needs else []}})

    def _hook_into(self, torch: Any) -> None:
        from .turns import Turns

        self._turns = Turns(self._link, self._order, self._source, self._refuse)
        torch.manual_seed(self._order["work"]["seed"])

    def _ask(self, *_: Any, **__: Any) -> NoReturn:
        self._refuse(coded("script:asks", self._place()))

    def _spawn(self, _: Function, fn: Function, args: Any = (), nprocs: int = 1, *more: Any, **named: Any) -> None:
        """The one process of a script that is written for several runs in this one."""
        if nprocs != 1:
            self._refuse(coded("script:several-processes", self._place(), nprocs))
        fn(0, *args)

    def _main_module(self) -> types.ModuleType:
        main = types.ModuleType("__main__")
        main.__file__ = str(self._source.path)
        if self._source.is_notebook:
            main.__file__ = str(self._scratch / "notebook.py")
            Path(main.__file__).write_text(self._source.definitions(), "utf-8")
            vars(builtins).setdefault("display", lambda *_, **__: None)
        return main

    def run(self) -> NoReturn:
        seed = self._order["work"]["seed"]
        if sys.platform != "win32":
            keep_children_in_group()
        devices = self._order["work"]["plan"]["devices"]
        show_only(devices)
        os.environ[IN_A_CHILD] = "1"
        if devices[0].startswith("dml"):  # it imports PyTorch, whose hooks need it whole
            __import__("torch_directml")
        when_imported("torch", self._hook_into)
        when_imported("numpy.random", lambda numbers: numbers.seed(seed % 2**32))
        when_imported("getpass", lambda module: wrap(module, "getpass", self._ask))
        when_imported("torch.multiprocessing", lambda module: wrap(module, "spawn", self._spawn))
        wrap(builtins, "input", self._ask)
        self._launcher = sys.modules["__main__"]  # its globals must outlive the change of name
        main = sys.modules["__main__"] = self._main_module()
        sys.argv = [self._script["as_named"], *self._script["arguments"]]
        sys.path[0] = str(self._source.path.parent)
        random.seed(seed)
        try:
            exec(compile(self._source.tree, str(self._source.path), "exec", dont_inherit=True), vars(main))
        except BaseException as error:
            if os.getpid() != self._process:
                raise
            if not isinstance(error, SystemExit) or error.code:
                self._fail(error)
        if os.getpid() != self._process:
            sys.exit(0)
        self._end()

    def _fail(self, error: BaseException) -> NoReturn:
        for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
            if not stream.closed:
                stream.flush()
        why = note_for(error, self._source.origin, self._scratch / "output")
        if programs:
            why = coded("script:after-program", why, programs[-1])
        if "adoption" in self._order["needs"]:
            why = coded("script:not-moved", why)
        if self._has_begun():
            self._refuse(why)
        if not self._link.is_rank and wants_torchrun(error, self._source.text):
            kind = self._order["work"]["plan"]["devices"][0].partition(":")[0]
            if kind not in ("cpu", "cuda"):
                self._refuse(coded("ranks:other-device", self._source.origin.name, kind))
            self._refuse(why, "torchrun")
        counts_cards = self._link.is_rank and isinstance(error, ZeroDivisionError)  # rank % device_count()
        if not counts_cards and not is_about_a_device(error):
            self._refuse(why)
        self._refuse(why, "no_offer" if self._turns and self._turns.placing.has_offered else "redirection")

    def _end(self) -> NoReturn:
        for thread in threading.enumerate():  # the training may run in one of them
            if not thread.daemon and thread is not threading.current_thread() and not self._has_begun():
                thread.join()
        name = self._source.origin.name
        if not self._turns or not self._turns.steps.count:
            self._refuse(coded("script:no-step", name))
        self._turns.script_ended()
        self._refuse(coded("script:few-steps", name), "by_hand" if self._turns.steps.optimizers else "")

    def _has_begun(self) -> bool:
        return bool(self._turns and self._turns.has_begun)
