"""Breakeven's helper for engine=python: speaks the protocol of docs/contributing/protocol.md."""

from __future__ import annotations

import ctypes
import json
import math
import os
import queue
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import IO, Any, NoReturn

from breakeven_engine.notes import Note, foreign, note
from breakeven_engine.own.guard import CancelledError, Guard, RefusalError
from breakeven_engine.own.sentinel import Sentinel

Message = dict[str, Any]
end_process = os._exit  # a user's model is kept from the real one
THIS_PROCESS = os.getpid()


def run_at_full_speed() -> None:
    """Windows slows each process by itself when the window is hidden or the computer is on battery."""
    if sys.platform == "win32":
        power_throttling, execution_speed = 4, 1
        state = (ctypes.c_ulong * 3)(1, execution_speed, 0)  # the version, what we decide, and what of that is on
        this_process = ctypes.c_void_p(-1)
        ctypes.WinDLL("kernel32").SetProcessInformation(this_process, power_throttling, state, ctypes.sizeof(state))


def without_nan(value: Any) -> Any:
    """JSON has no NaN or infinity; the protocol writes null."""
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, dict):
        return {key: without_nan(item) for key, item in value.items()}
    return [without_nan(item) for item in value] if isinstance(value, list) else value


class Channel:
    """Takes the standard streams for itself, so that neither print() nor a child process can disturb them."""

    def __init__(self) -> None:
        self._input: IO[bytes] = os.fdopen(os.dup(0), "rb")
        self._output: IO[bytes] = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        self._lock = threading.Lock()
        self.calls: queue.Queue[tuple[Message, bytearray, threading.Event]] = queue.Queue()
        self.busy = threading.Event()

    def send(self, message: Message) -> None:
        if os.getpid() != THIS_PROCESS:  # a copy that a user's model has forked
            end_process(0)
        with self._lock:
            try:
                self._output.write(json.dumps(without_nan(message)).encode() + b"\n")
                self._output.flush()
            except OSError:
                leave()

    def descriptors(self) -> tuple[int, int]:
        return self._input.fileno(), self._output.fileno()

    def beat(self) -> NoReturn:
        while True:
            self.busy.wait()
            time.sleep(1)
            if self.busy.is_set():
                self.send({"alive": True})

    def listen(self) -> NoReturn:
        """The end of the input means that Breakeven is gone, however it went."""
        stop = threading.Event()
        try:
            for line in self._input:
                message = json.loads(line)
                if message["call"] == "stop":
                    stop.set()
                elif message["call"] != "skip":
                    stop = threading.Event()
                    self.calls.put((message, bytearray(self._input.read(message.get("bytes", 0))), stop))
        finally:  # on Windows the input is a socket, whose end can be an error
            leave()


def leave() -> NoReturn:
    """Ends at once, with the loader's worker processes."""
    multiprocessing = sys.modules.get("multiprocessing")
    for child in multiprocessing.active_children() if multiprocessing else []:
        child.kill()
    end_process(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches Breakeven, which then asks for a stop
    channel = Channel()
    channel.busy.set()
    threading.Thread(target=channel.beat, daemon=True).start()
    try:
        from breakeven_engine import engine
    except (ImportError, OSError) as error:
        why = note("The PyTorch of {python} does not load ({cause}). Install it again.", sys.executable, str(error))
        channel.send({"error": why})
        leave()
    channel.busy.clear()
    threading.Thread(target=channel.listen, daemon=True).start()
    abilities = json.loads(Path(engine.__file__).with_name("abilities.json").read_bytes())
    channel.send({"done": {"protocol": 3, "versions": engine.versions(), "abilities": abilities}})

    def give_up(why: Note) -> None:
        channel.send({"error": why, "facts": {"ends": True}})
        leave()

    service = engine.Engine(Guard(give_up, Sentinel(*channel.descriptors()).announce))
    while True:
        message, payload, stop = channel.calls.get()
        channel.busy.set()
        reply: Message
        try:
            reply = {"done": service.answer(message, payload, stop)}
        except CancelledError:
            reply = {"cancelled": True}
        except RefusalError as error:
            reply = {"error": error.note, "facts": error.facts}
        except Exception as error:
            traceback.print_exc()
            reply = {"error": foreign(f"{type(error).__name__}: {error}")}
        channel.busy.clear()
        channel.send(reply)


run_at_full_speed()  # also in a loader's workers, which import this file again
if __name__ == "__main__":
    main()
