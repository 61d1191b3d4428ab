"""The engine's end of the protocol in docs/contributing/protocol.md."""

from __future__ import annotations

import ctypes
import json
import math
import os
import queue
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import IO, Any, NoReturn

from .notes import foreign
from .own.guard import CancelledError, RefusalError

Message = dict[str, Any]
PROTOCOL = 3
THIS_PROCESS = os.getpid()
end_process = os._exit  # a user's model is kept from the real one
before_leaving: list[Callable[[], None]] = []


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

    def __init__(self, line: socket.socket | None = None) -> None:
        """A rank has a `line` in their place."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches Breakeven, which then asks for a stop
        self._input: IO[bytes] = line.makefile("rb") if line else os.fdopen(os.dup(0), "rb")
        self._output: IO[bytes] = line.makefile("wb") if line else os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        self._lock = threading.Lock()
        self._heard = threading.Event()
        self.calls: queue.Queue[tuple[Message, bytearray, threading.Event]] = queue.Queue()
        self.busy = threading.Event()
        self.busy.set()
        threading.Thread(target=self.beat, daemon=True).start()

    def greet(self, versions: dict[str, str], abilities: Message, machine: Message | None = None) -> None:
        self.busy.clear()
        threading.Thread(target=self.listen, daemon=True).start()
        greeting = {"protocol": PROTOCOL, "versions": versions, "abilities": abilities}
        self.send({"done": {**greeting, "machine": machine} if machine else greeting})

    def leave_after_silence(self, seconds: float) -> None:
        """A link that is cut never closes the input. Breakeven pings while it has nothing else to send."""

        def watch() -> None:
            while self._heard.wait(seconds):
                self._heard.clear()
                time.sleep(1)
            leave()

        threading.Thread(target=watch, daemon=True).start()

    def serve(self, answer: Callable[[Message, bytearray, threading.Event], Any]) -> NoReturn:
        while True:
            message, payload, stop = self.calls.get()
            self.busy.set()
            reply: Message
            try:
                reply = {"done": answer(message, payload, stop)}
            except CancelledError:
                reply = {"cancelled": True}
            except RefusalError as error:
                reply = {"error": error.note, "facts": error.facts}
            except Exception as error:
                traceback.print_exc()
                reply = {"error": foreign(f"{type(error).__name__}: {error}")}
            self.busy.clear()
            self.send(reply)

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
                self._heard.set()
                message = json.loads(line)
                if message["call"] == "stop":
                    stop.set()
                elif message["call"] not in ("skip", "ping"):
                    stop = threading.Event()
                    self.calls.put((message, self._payload_of(message), stop))
        finally:  # on Windows the input is a socket, whose end can be an error
            leave()

    def _payload_of(self, message: Message) -> bytearray:
        """Only this end knows how much has crossed a slow link."""
        payload, size, told = bytearray(), message.get("bytes", 0), 0.0
        while len(payload) < size:
            block = self._input.read(min(size - len(payload), 1 << 16))
            if not block:
                leave()
            payload += block
            self._heard.set()
            if "sending" in message and time.monotonic() - told > 0.1:
                told = time.monotonic()
                self.send({"stage": {**message["sending"], "fraction": len(payload) / size}})
        return payload


def leave() -> NoReturn:
    """Ends at once, with the loader's worker processes."""
    for action in before_leaving:
        action()
    multiprocessing = sys.modules.get("multiprocessing")
    for child in multiprocessing.active_children() if multiprocessing else []:
        child.kill()
    end_process(0)
