"""The lines to this computer's ranks. torchrun starts them, so they call back on the loopback interface."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import secrets
import signal
import socket
import sys
import threading
import time
from pathlib import Path
from typing import IO, Any

from ..notes import coded

Message = dict[str, Any]
CALL_BACK = "BREAKEVEN_RANKS"
LOOPBACK = {"linux": "lo", "darwin": "lo0"}
ALONE = {"nodes": 1, "node": 0, "processes": 1}
GRACE = 0.5  # seconds in which a rank's death comes before the errors that it causes in the others


def call_back() -> socket.socket | None:
    """A rank's end of its line. None in any other process."""
    port, _, word = os.environ.pop(CALL_BACK, "").partition(" ")
    if not port:
        return None
    line = socket.create_connection(("127.0.0.1", int(port)))
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    line.sendall(f"{word} {os.environ['LOCAL_RANK']} {os.environ['RANK']} {os.getpid()}\n".encode())
    return line


def free_port() -> int:
    with socket.create_server(("", 0)) as unused:
        return int(unused.getsockname()[1])


class Ranks:
    """They pass for one process: what is written goes to all, and the first one's reply comes once all have replied.

    `place` has "nodes", "node" and "processes". With several nodes it also has "address", "port" and "interface".
    """

    def __init__(self, place: Message, program: Path, logs: Path, replies: queue.Queue[Message]) -> None:
        self.processes: list[int] = []  # each leads a process group
        self._place = place
        self._replies = replies
        self._word = secrets.token_hex(16)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._unsent: list[queue.SimpleQueue[bytes | bytearray | None]] = [
            queue.SimpleQueue() for _ in range(place["processes"])
        ]
        self._answers: dict[int, Message] = {}
        self._lock = threading.Lock()
        options = {
            "nnodes": place["nodes"],
            "node-rank": place["node"],
            "nproc-per-node": place["processes"],
            "master-addr": place.get("address", "127.0.0.1"),
            "master-port": place.get("port") or free_port(),
            "max-restarts": 0,
            "log-dir": logs,
        }
        launcher = Path(__file__).parents[2] / "rank_launcher.py"
        self.command = [sys.executable, str(launcher), *(f"--{key}={value}" for key, value in options.items())]
        self.command.append(str(program))
        threading.Thread(target=self._accept, daemon=True).start()

    def environment(self, inherited: dict[str, str]) -> dict[str, str]:
        """The user's own choice of interface stands. PyTorch for Windows has no libuv."""
        interface = self._place.get("interface") or LOOPBACK.get(sys.platform)
        defaults = dict.fromkeys(("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"), interface) if interface else {}
        defaults["TORCH_NCCL_ENABLE_MONITORING"] = "0"  # it would take a script that awaits its turn for a hang
        if sys.platform == "win32":
            defaults["USE_LIBUV"] = "0"
        return {**defaults, **inherited, CALL_BACK: f"{self._listener.getsockname()[1]} {self._word}"}

    def write(self, data: bytes | bytearray) -> None:
        for unsent in self._unsent:
            unsent.put(data)

    def end(self) -> None:
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)  # which wakes the thread that accepts
        self._listener.close()
        for unsent in self._unsent:
            unsent.put(None)
        while self.processes:
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    os.kill(self.processes.pop(), signal.SIGTERM)
                else:
                    os.killpg(self.processes.pop(), signal.SIGKILL)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=[self._listener.accept()[0]], daemon=True).start()

    def _serve(self, line: socket.socket) -> None:
        """Any user of this computer could call, but only the ranks know the word."""
        with line, line.makefile("rb") as lines:
            word, *numbers = lines.readline(200).split() or [b""]
            if not secrets.compare_digest(word, self._word.encode()):
                return
            local_rank, rank, process = map(int, numbers)
            self.processes.append(process)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._send, args=[line, self._unsent[local_rank]], daemon=True).start()
            with contextlib.suppress(OSError, ValueError):
                self._listen(lines, local_rank)
        self._replies.put({"error": coded("ranks:died", rank)})

    def _send(self, line: socket.socket, unsent: queue.SimpleQueue[bytes | bytearray | None]) -> None:
        with contextlib.suppress(OSError):
            while (data := unsent.get()) is not None:
                line.sendall(data)

    def _listen(self, lines: IO[bytes], local_rank: int) -> None:
        for text in lines:
            message = json.loads(text)
            if "error" in message:
                time.sleep(GRACE)
                self._replies.put(message)
            elif "done" in message:
                self._take(local_rank, message)
            elif local_rank == 0:
                self._replies.put(message)

    def _take(self, local_rank: int, message: Message) -> None:
        with self._lock:
            self._answers[local_rank] = message
            if len(self._answers) == len(self._unsent):
                self._replies.put(self._answers[0])
                self._answers = {}
