from __future__ import annotations

import inspect
from typing import Any


class StateMaker:
    """The method with which a recurrent model makes its first state. `name` is empty if it has none."""

    NAMES = ("init_hidden", "initHidden", "init_state", "initial_state", "begin_state")

    def __init__(self, model: Any) -> None:
        self.name = next((name for name in self.NAMES if hasattr(model, name)), "")
        wanted = inspect.signature(getattr(model, self.name)).parameters if self.name else {}
        self.arguments = [name for name, each in wanted.items() if each.default is each.empty or "batch" in name]

    def make(self, model: Any, batch: int, device: Any) -> Any:
        return getattr(model, self.name)(**{name: device if "device" in name else batch for name in self.arguments})
