"""Finds the address by which one computer reaches another.

The name that ssh knows may mean nothing there, and a computer's own name often stands for its loopback address.
"""

from __future__ import annotations

import contextlib
import secrets
import socket
import struct
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ..ranks.ranks import free_port

GET_ADDRESS = 0x8915  # Linux's SIOCGIFADDR
PATIENCE = 3  # seconds for each address


def interfaces() -> dict[str, str]:
    """Each IPv4 address with its interface's name, loopback last. Empty on other systems than Linux."""
    found: dict[str, str] = {}
    if sys.platform == "linux":
        import fcntl

        with socket.socket() as asking:
            for _, name in socket.if_nameindex():
                with contextlib.suppress(OSError):  # it has none
                    answer = fcntl.ioctl(asking, GET_ADDRESS, struct.pack("256s", name.encode()))
                    found[socket.inet_ntoa(answer[20:24])] = name
    return dict(sorted(found.items(), key=lambda each: each[0].startswith("127.")))


def invite(guests: int) -> dict[str, Any]:
    """Tells each caller a word for a while, since a private address may be another computer's over there."""
    listener = socket.create_server(("", 0))
    listener.settimeout(5 * PATIENCE * guests)
    word = secrets.token_hex(8)

    def answer() -> None:
        with listener, contextlib.suppress(OSError):
            while True:
                with listener.accept()[0] as caller:
                    caller.sendall(word.encode())

    threading.Thread(target=answer, daemon=True).start()
    return {"interfaces": interfaces(), "port": listener.getsockname()[1], "word": word, "free_port": free_port()}


def reach(invitation: dict[str, Any]) -> list[dict[str, str]]:
    """Each of the inviter's addresses that answers, with this computer's interface to it."""

    def attempt(address: str) -> dict[str, str] | None:
        with contextlib.suppress(OSError), socket.create_connection((address, invitation["port"]), PATIENCE) as call:
            if call.recv(64) == invitation["word"].encode():
                return {"address": address, "interface": interfaces().get(call.getsockname()[0], "")}
        return None

    with ThreadPoolExecutor(16) as pool:
        return [way for way in pool.map(attempt, invitation["interfaces"]) if way and way["interface"]]
