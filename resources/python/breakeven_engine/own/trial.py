"""One small batch on the CPU, and what it shows of a model."""

from __future__ import annotations

import contextlib
import inspect
import random
import re
import sys
import time
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from ..models.own import Own
from ..models.own_feeding import tensors_of
from ..notes import Note, coded, note
from .guard import Origin, RefusalError, is_out_of_memory

BATCH = 5  # unlike any usual count of channels or sides, so that a wrong form cannot pass by chance
CPU = torch.device("cpu")
STATE_NAMES = re.compile(r"h|hx|hc|h_?0|(\w+_)?(hidden|states?|memory|cache)(_\w+)?")
SEQUENCE_LAYERS = (nn.RNNBase, nn.RNNCellBase, nn.MultiheadAttention, nn.Embedding)


def written(sizes: Any) -> str:
    return "x".join(map(str, sizes))


class Trial:
    def __init__(self, own: Own, shape: dict[str, int], width: int, origin: Origin) -> None:
        self.own, self.origin = own, origin
        self.model = own.run(CPU, width).model
        if not own.trained_parameters():
            raise RefusalError(note("{place}: the model has no parameters to train.", self.place()))
        self.give(shape)
        tables = [module for module in self.model.modules() if isinstance(module, nn.Embedding)]
        own.facts["vocabulary"] = min((table.num_embeddings for table in tables), default=0)

    def give(self, shape: dict[str, int]) -> None:
        self.shape = shape
        self.inputs = torch.rand(BATCH, shape["channels"], shape["height"], shape["width"])
        self.targets = torch.arange(BATCH) % max(shape["classes"], 1)

    def place(self) -> dict[str, Any]:
        """Of the model's forward method, or else of the line that builds it."""
        code = getattr(type(self.model).forward, "__code__", self.own.code)
        if self.origin.owns(code.co_filename):
            return self.origin.place(code.co_firstlineno, code.co_filename)
        return self.origin.place(self.own.facts["line"])

    def reads_sequences(self) -> bool:
        return any(isinstance(module, SEQUENCE_LAYERS) for module in self.model.modules())

    def find_states(self) -> list[Note]:
        """For the arguments of forward beyond the input. Returns what was assumed."""
        parameters = inspect.signature(self.model.forward).parameters.values()
        needed = [each.name for each in parameters if each.default is each.empty and each.kind < each.VAR_POSITIONAL][
            1:
        ]
        if others := [name for name in needed if not STATE_NAMES.fullmatch(name)]:
            raise RefusalError(
                note(
                    "{place}: the model's forward method also needs {arguments:and}, and Breakeven gives it one "
                    "input. Give the others defaults, or wrap the model in one that makes them.",
                    self.place(),
                    others,
                )
            )
        made = len(needed) == 1 and bool(self.own.fed.state_maker.name)
        self.own.facts["states"] = [made] * len(needed)
        return [] if made else [coded("model:assumed-state", name) for name in needed]

    def has_rows_for_each(self, output: Tensor, inputs: Tensor) -> bool:
        """A sequence model may give a row for each position, and may have time first."""
        if output.shape[:1] == (BATCH,):
            return True
        positions = self.own.fed.shaped(inputs).shape[:2]
        return self.reads_sequences() and (output.shape[:2] == positions or output.shape[:1] == (positions.numel(),))

    def attempt_as_it_is(self, inputs: Tensor) -> tuple[Any, int, bool]:
        """The output or the error, how many layers it got through, and whether one took the batch for time."""
        passed: list[None] = []
        misread: list[bool] = []

        def look(layer: nn.Module, given: tuple[Any, ...]) -> None:
            if getattr(layer, "batch_first", True) is False and given and isinstance(given[0], Tensor):
                misread.append(given[0].dim() == 3 and len(given[0]) == BATCH != given[0].shape[1])

        hooks = nn.modules.module
        with (
            hooks.register_module_forward_hook(lambda *_: passed.append(None)),
            hooks.register_module_forward_pre_hook(look),
        ):
            try:
                output = self.own.fed(inputs)
                if not self.has_rows_for_each(tensors_of(output)[0], inputs):
                    raise ValueError(f"{BATCH} samples gave an output of {written(tensors_of(output)[0].shape)}")
            except (RuntimeError, ValueError, IndexError, AssertionError) as error:
                if is_out_of_memory(error):
                    raise
                output = error
        return output, len(passed), any(misread)

    def attempt(self, inputs: Tensor) -> tuple[Any, int]:
        """PyTorch's sequence layers take time first unless they are told otherwise."""
        self.own.facts["time_first"] = False
        output, passed, misread = self.attempt_as_it_is(inputs)
        if misread:
            self.own.facts["time_first"] = True
            turned, further, misread = self.attempt_as_it_is(inputs)
            if not misread and not isinstance(turned, Exception):
                return turned, further
            self.own.facts["time_first"] = False
        return output, passed

    def loss(self) -> Tensor:
        return self.own.loss_of(self.own.fed(self.inputs), self.inputs, self.targets)

    def draws(self) -> bool:
        def state() -> Any:
            numpy = sys.modules.get("numpy")
            theirs = numpy.random.get_state() if numpy else None
            return torch.get_rng_state().tolist(), random.getstate(), theirs and (theirs[1].tobytes(), theirs[2])

        before = state()
        self.loss()
        return bool(state() != before)

    def size(self, width: int) -> dict[str, Any]:
        """The arithmetic is counted on plain kernels, since the counter does not know the fused ones."""
        saved: dict[int, int] = {}

        def keep(tensor: Tensor) -> Tensor:
            saved[tensor.untyped_storage().data_ptr()] = tensor.untyped_storage().nbytes()
            return tensor

        start = time.perf_counter()
        with torch.autograd.graph.saved_tensors_hooks(keep, lambda tensor: tensor):
            loss = self.loss()
        if not isinstance(loss, Tensor) or loss.numel() != 1 or not loss.requires_grad:
            raise RefusalError(
                note("{place}: the loss is not one number that depends on the model's parameters.", self.place())
            )
        torch.autograd.backward(loss)
        seconds = (time.perf_counter() - start) / BATCH
        self.own.facts["sample_seconds"] = max(self.own.facts["sample_seconds"], seconds)
        parameters = list(self.model.parameters())
        for parameter in parameters:
            saved.pop(parameter.untyped_storage().data_ptr(), None)
        counter = FlopCounterMode(display=False)
        with contextlib.suppress(Exception), torch.backends.mkldnn.flags(False), sdpa_kernel(SDPBackend.MATH), counter:
            torch.autograd.backward(self.loss())
        return {
            "width": width,
            "parameters": sum(parameter.numel() for parameter in parameters),
            "largest_tensor": max(parameter.numel() for parameter in parameters),
            "activations": sum(saved.values()) // (8 * BATCH),
            "flops": counter.get_total_flops() / BATCH,
        }
