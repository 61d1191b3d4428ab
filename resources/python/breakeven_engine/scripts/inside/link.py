"""The script's line to the process outside."""

from __future__ import annotations

import ctypes
import functools
import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, NoReturn

from ...channel import without_nan
from ...ranks.ranks import call_back

Message = dict[str, Any]
end_process = os._exit
ON_PARENTS_DEATH = 1  # Linux's PR_SET_PDEATHSIG


class Link:
    """Takes the standard streams for itself. The script then prints into a file, and reads an empty input."""

    def __init__(self) -> None:
        if sys.platform != "win32" and os.getpgrp() != os.getpid():
            os.setpgid(0, 0)
        if sys.platform == "linux":  # a suspended process must wake up to see that it is alone
            ctypes.CDLL(None).prctl(ON_PARENTS_DEATH, int(signal.SIGCONT), 0, 0, 0)
        # Without buffers, whose locks a forked worker would inherit.
        line = call_back()
        self.is_rank = line is not None
        self._read = line.recv if line else functools.partial(os.read, os.dup(0))
        self._write = line.send if line else functools.partial(os.write, os.dup(1))
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._unread = b""
        self._lock = threading.Lock()
        self._orders: queue.SimpleQueue[Message] = queue.SimpleQueue()

    def read(self) -> Message:
        while b"\n" not in self._unread:
            try:
                block = self._read(1 << 16)
            except OSError:
                block = b""
            if not block:
                self.leave()
            self._unread += block
        line, _, self._unread = self._unread.partition(b"\n")
        return dict(json.loads(line))

    def listen(self, where: Callable[[], Message]) -> None:
        def serve() -> None:
            while True:
                order = self.read()
                if order["call"] == "where":
                    self.send(where())
                else:
                    self._orders.put(order)

        threading.Thread(target=serve, daemon=True).start()

    def send(self, message: Message) -> None:
        unsent = json.dumps(without_nan(message)).encode() + b"\n"
        with self._lock:
            try:
                while unsent:
                    unsent = unsent[self._write(unsent) :]
            except OSError:
                self.leave()

    def reply(self, done: Message) -> Message:
        """Waits for the next turn, and gives its order."""
        self.send({"done": done})
        return self._orders.get()

    def finish(self, message: Message) -> NoReturn:
        """Waits to be killed, so that no further line of the script runs, not even a `finally`."""
        self.send(message)
        while True:
            self._orders.get()

    def leave(self) -> NoReturn:
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        end_process(0)
