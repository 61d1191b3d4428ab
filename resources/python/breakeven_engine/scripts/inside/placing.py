"""Sends a script to the contender's device, whichever one it names.

The wrappers are thin, and most are only put in once the script has named another device. A TorchFunctionMode would
be simpler, but it slows every operation, and so would move the break-even point.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from typing import Any

import torch

from ..patching import Function, answer, is_called_by_user, replace, when_imported, wrap

ACCELERATORS = ("cuda", "mps", "xpu")
DEVICE_NAMES = (str, torch.device, int)
FACTORIES = [
    "arange",
    "as_tensor",
    "asarray",
    "empty",
    "empty_like",
    "eye",
    "full",
    "full_like",
    "linspace",
    "normal",
    "ones",
    "ones_like",
    "rand",
    "rand_like",
    "randint",
    "randint_like",
    "randn",
    "randn_like",
    "randperm",
    "tensor",
    "zeros",
    "zeros_like",
]
OLD_TYPES = {"Float": "float", "Double": "double", "Half": "half", "Long": "long", "Int": "int", "Byte": "uint8"}
QUESTIONS = ("memory_allocated", "max_memory_allocated", "memory_reserved", "max_memory_reserved", "current_device")


def wrap_factory(name: str, around: Function) -> None:
    """TorchScript and `with torch.device(…)` must still know it."""
    from torch.jit import _builtins
    from torch.utils import _device

    _device._device_constructors()
    operator = _builtins._find_builtin(getattr(torch, name))
    wrap(torch, name, around)
    if operator:
        _builtins._register_builtin(getattr(torch, name), operator)


class Placing:
    def __init__(self, target: torch.device, wait: Callable[[], None], may_offer: bool = True) -> None:
        self.was_asked = False  # for CUDA, by the script
        self.has_offered = False
        self._may_offer = may_offer and target.type != "cpu"
        self._target = target
        self._wait = wait
        self._is_thorough = False
        self._device_for = functools.cache(self._chosen_device)

    def install(self) -> None:
        kind = self._target.type
        for name, module in (("cuda", torch.cuda), ("mps", torch.backends.mps), ("mps", torch.mps), ("xpu", torch.xpu)):
            if name != kind:
                wrap(module, "is_available", self._offer_cuda if name == "cuda" else lambda *_: False)
        if kind == "cpu" and hasattr(torch, "accelerator"):
            answer(torch.accelerator, "is_available", False)
            answer(torch.accelerator, "current_accelerator")
        self._redirect_to()
        wrap(torch.Tensor, "cuda", self._cuda)
        wrap(torch.nn.Module, "to", self._module_to)
        wrap(torch, "load", self._load)
        wrap(torch, "set_default_device", lambda plain, device: plain(self.device_for(device)))
        if self._target.index and kind == "cuda":  # a rank's own card
            torch.cuda.set_device(self._target)
        answer(torch.cuda, "set_device")
        when_imported("torch_directml", lambda directml: answer(directml, "device", self._target))

    def _offer_cuda(self, _: Function) -> bool:
        """A script that knows only CUDA and the CPU must choose CUDA, which then stands for another GPU."""
        if not is_called_by_user():
            return False
        self.was_asked = True
        if not self._may_offer:
            return False
        self.has_offered = True
        self.be_thorough()
        return True

    def device_for(self, named: Any) -> Any:
        return self._device_for(named) if type(named) in DEVICE_NAMES else named

    def _chosen_device(self, named: Any) -> Any:
        device = torch.device("cuda", named) if isinstance(named, int) else torch.device(named)
        if device.type not in ACCELERATORS or self._is_target(device):
            return named
        self.be_thorough()
        return self._target

    def _is_target(self, device: torch.device) -> bool:
        return device.type == self._target.type and device.index in (None, self._target.index or 0)

    def _redirect_to(self) -> None:
        plain, device_for = torch.Tensor.to, self._device_for

        @replace(torch.Tensor, "to")
        def to(tensor: torch.Tensor, *arguments: Any, **named: Any) -> Any:
            if not arguments:
                return self._with_device(plain, tensor, **named)
            first = arguments[0]
            return plain(tensor, device_for(first) if type(first) in DEVICE_NAMES else first, *arguments[1:], **named)

    def _module_to(self, plain: Function, module: Any, *arguments: Any, **named: Any) -> Any:
        """It looks up a bare number, as in model.to(rank), before any tensor is moved."""
        return self._with_device(plain, module, *map(self.device_for, arguments[:1]), *arguments[1:], **named)

    def _cuda(self, _: Function, tensor: Any, device: Any = None, non_blocking: bool = False, **named: Any) -> Any:
        return tensor.to("cuda", non_blocking=non_blocking, **named)

    def _with_device(self, plain: Function, *arguments: Any, **named: Any) -> Any:
        if "device" in named:
            named["device"] = self.device_for(named["device"])
        return plain(*arguments, **named)

    def _load(self, plain: Function, f: Any, map_location: Any = None, *more: Any, **named: Any) -> Any:
        def restore(storage: Any, saved_on: str) -> Any:
            wanted = torch.device(self.device_for(map_location or saved_on))
            return torch.serialization.default_restore_location(storage, str(wanted))

        is_a_device = isinstance(map_location, (str, torch.device, type(None)))
        return plain(
            f, restore if is_a_device and str(map_location) not in ("cpu", "meta") else map_location, *more, **named
        )

    def be_thorough(self) -> None:
        if self._is_thorough:
            return
        self._is_thorough = True
        for name in FACTORIES:
            wrap_factory(name, self._with_device)
        for name in ("new_empty", "new_full", "new_ones", "new_tensor", "new_zeros"):
            wrap(torch.Tensor, name, self._with_device)
        if self._target.type != "cuda":
            self._stand_in_for_cuda()

    def _stand_in_for_cuda(self) -> None:
        def for_the_user(value: Any) -> Function:
            def around(plain: Function, *arguments: Any, **named: Any) -> Any:
                return value if is_called_by_user() else plain(*arguments, **named)

            return around

        for name in QUESTIONS:
            wrap(torch.cuda, name, for_the_user(0))
        wrap(torch.cuda, "device_count", for_the_user(1))
        wrap(torch.cuda, "get_device_name", for_the_user(str(self._target)))
        wrap(torch.cuda, "synchronize", lambda *_, **__: self._wait())
        answer(torch.cuda, "reset_peak_memory_stats")
        wrap(torch.Tensor, "pin_memory", lambda _, tensor, *__: tensor)
        wrap(torch.Tensor, "type", self._type)
        for name in OLD_TYPES:
            setattr(torch.cuda, f"{name}Tensor", self._old_type(name))

    def _old_type(self, name: str) -> Function:
        def make(*arguments: Any) -> Any:
            return getattr(torch, f"{name}Tensor")(*arguments).to(self._target)

        vars(make)["dtype"] = getattr(torch, OLD_TYPES[name])
        return make

    def _type(self, plain: Function, tensor: torch.Tensor, *arguments: Any, **named: Any) -> Any:
        with contextlib.suppress(IndexError, AttributeError):
            if not isinstance(arguments[0], type):
                return tensor.to(self._target, arguments[0].dtype)
        return plain(tensor, *arguments, **named)
