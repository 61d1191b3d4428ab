"""Answers the agent's calls in docs/contributing/protocol.md."""

from __future__ import annotations

import sys
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import meeting
from .helper import START, Helper
from .load import OtherLoad, busy_gpus
from .machine import memory_bytes
from .users_code import code_digests, keep_model_files, move_model, move_script

Message = dict[str, Any]
VISIT_FOLDER = "BREAKEVEN_VISIT"


@dataclass
class Tenant:
    helper: Helper
    opened: Message  # the call that opened it
    data: Message | None = None  # that it was last given to keep
    lead_in: Message | None = None
    load: OtherLoad = field(default_factory=OtherLoad)


class Agent:
    def __init__(self, visit: str | None) -> None:
        """`visit` is the temporary folder on another computer."""
        self._visit = Path(visit) if visit else None
        self._tenants: dict[int, Tenant] = {}
        self._data: Message | None = None
        self._payload = bytearray()
        self._devices: list[Message] | None = None
        self._stop = threading.Event()

    def answer(self, message: Message, payload: bytearray, stop: threading.Event) -> Message:
        """Its seconds begin when the whole call has arrived, and so hold nothing of the link."""
        self._stop = stop
        start = time.perf_counter()
        reply = getattr(self, f"call_{message['call']}")(message, payload)
        return {"reply": reply, "seconds": time.perf_counter() - start}

    def end(self) -> None:
        endings = [threading.Thread(target=tenant.helper.end) for tenant in list(self._tenants.values())]
        for ending in endings:
            ending.start()
        for ending in endings:
            ending.join()

    def call_open(self, message: Message, _: bytearray) -> Any:
        """A script's engine starts torchrun itself, for each start of the script."""
        place = message["ranks"] if message["program"] == "worker.py" else None
        helper = Helper(message["program"], message["title"], place)
        self._tenants[message["helper"]] = Tenant(helper, message)
        return helper.greeting(self._stop)

    def call_close(self, message: Message, _: bytearray) -> None:
        if tenant := self._tenants.pop(message["helper"], None):
            tenant.helper.end()

    def call_devices(self, message: Message, _: bytearray) -> Message:
        if self._devices is None:
            try:
                self.call_open({**message, "program": "worker.py", "ranks": None}, _)
                order = {"call": "devices", "with_uuids": True, "seconds": START}
                self._devices = self._tenants[message["helper"]].helper.ask(order, b"", self._stop)["devices"]
            finally:
                self.call_close(message, _)
        devices = [dict(device) for device in self._devices or []]
        busy = busy_gpus() if devices else {}
        for device in devices:
            if percent := busy.get(device.pop("uuid", "")):
                device["facts"] = {**device["facts"], "other load": f"{percent}%"}
        return {"devices": devices, "free_bytes": memory_bytes("MemAvailable"), "python": sys.executable}

    def call_data(self, message: Message, payload: bytearray) -> None:
        self._data = message["data"]
        self._payload = payload

    def call_files(self, message: Message, payload: bytearray) -> None:
        assert self._visit
        keep_model_files(message["sizes"], payload, self._visit)

    def call_invite(self, message: Message, _: bytearray) -> Message:
        return meeting.invite(message["guests"])

    def call_reach(self, message: Message, _: bytearray) -> list[dict[str, str]]:
        return meeting.reach(message["invitation"])

    def call_forward(self, message: Message, payload: bytearray) -> Any:
        tenant, order = self._tenants[message["helper"]], message["order"]
        if order["call"] == "prepare":
            return self._prepare(tenant, order, payload)
        if order["call"] == "steps" and order["aside"]:
            tenant.lead_in = order  # or the device would idle again while the round's order crosses the link
            return {"seconds": [0]}
        if tenant.lead_in:
            lead_in, tenant.lead_in = tenant.lead_in, None
            tenant.helper.ask(lead_in, b"", self._stop)
        if not self._visit or order["call"] != "steps" or not order["learn"]:
            return tenant.helper.ask(order, payload, self._stop)
        with tenant.load.watching():
            timings = tenant.helper.ask(order, payload, self._stop)
        return {**timings, "load": tenant.load.cores()}

    def _prepare(self, tenant: Tenant, order: Message, payload: bytearray) -> Any:
        work = order["work"]
        if order["keep"] and tenant.data is not self._data:
            order["data"] = tenant.data = self._data
            payload = self._payload
        if self._visit and work["own"]:
            move_model(work["own"], self._visit)
        if self._visit and work["script"]:
            move_script(work["script"], tenant.opened["folder"], self._visit)
        startup = tenant.helper.ask({**order, "ranks": tenant.opened["ranks"]}, payload, self._stop)
        if self._visit and work["script"]:
            startup["copies"] = code_digests(work["script"], startup["script"]["files"])
        return startup
