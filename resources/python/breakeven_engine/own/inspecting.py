"""Tries one small batch on the CPU to learn what a model takes, what it gives and how large it is."""

from __future__ import annotations

import ast
import contextlib
import importlib
import os
import random
import socket
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn
from unittest import mock

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from ..models.own import Fed, Own, first_tensor
from .choosing import choose, origin_of
from .guard import Guard, Origin, RefusalError, is_out_of_memory, peak_bytes, summary_of
from .training import WithoutDropout, own_from, sizes_of

BATCH = 5  # unlike any usual count of channels or sides, so that a wrong form cannot pass by chance
USUAL_INPUTS = [[3, 32, 32], [1, 28, 28], [1, 32, 32], [3, 64, 64], [3, 224, 224], [1, 224, 224]]
CPU = torch.device("cpu")


def written(sizes: Any) -> str:
    return "x".join(map(str, sizes))


@contextlib.contextmanager
def contained(origin: Origin, spare_bytes: int) -> Iterator[None]:
    """Catches mistakes, and is no sandbox. A single huge request for memory would be over before the guard looks."""

    def no_network(*_: Any, **__: Any) -> NoReturn:
        raise RefusalError("model:downloads", origin.place_among(traceback.extract_stack()))

    with contextlib.ExitStack() as stack:
        stack.enter_context(mock.patch.object(os, "_exit", sys.exit))
        stack.enter_context(mock.patch.object(socket, "getaddrinfo", no_network))
        if sys.platform == "linux":
            import resource

            before = resource.getrlimit(resource.RLIMIT_DATA)
            held = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
            if before[0] == resource.RLIM_INFINITY:
                resource.setrlimit(resource.RLIMIT_DATA, (held + 2 * spare_bytes, before[1]))
                stack.callback(resource.setrlimit, resource.RLIMIT_DATA, before)
        known, path = set(sys.modules), list(sys.path)
        importlib.invalidate_caches()
        try:
            yield
        finally:  # so that the next look sees what has been edited since
            sys.path[:] = path
            for name in set(sys.modules) - known if origin.path else ():
                found = getattr(sys.modules[name], "__dict__", {})
                if origin.owns(found.get("__file__") or "") or (
                    "__path__" in found and not found.get("__file__") and "torch" not in name
                ):
                    del sys.modules[name]


class Trial:
    def __init__(self, own: Own, shape: dict[str, int], width: int, origin: Origin) -> None:
        self.own, self.shape, self.origin = own, shape, origin
        self.model = own.run(CPU, width)
        if not any(parameter.requires_grad for parameter in self.model.parameters()):
            raise RefusalError("model:no-parameters", self.place())
        own.fed = Fed(self.model, own.facts).train()
        self.inputs = torch.rand(BATCH, shape["channels"], shape["height"], shape["width"])
        self.targets = torch.arange(BATCH) % max(shape["classes"], 1)
        tables = [module for module in self.model.modules() if isinstance(module, nn.Embedding)]
        own.facts["vocabulary"] = min((table.num_embeddings for table in tables), default=0)

    def place(self) -> dict[str, Any]:
        """Of the model's forward method, or else of the line that builds it."""
        code = getattr(type(self.model).forward, "__code__", self.own.code)
        if self.origin.owns(code.co_filename):
            return self.origin.place(code.co_firstlineno, code.co_filename)
        return self.origin.place(self.own.facts["line"])

    def attempt(self, inputs: Tensor) -> tuple[Any, int]:
        """The output or the error, and how many layers it got through."""
        passed: list[None] = []
        hook = nn.modules.module.register_module_forward_hook(lambda *_: passed.append(None))
        try:
            output = self.own.fed(inputs)
            if first_tensor(output).shape[:1] != (BATCH,):
                raise ValueError(f"{BATCH} samples gave an output of {written(first_tensor(output).shape)}")
            return output, len(passed)
        except (RuntimeError, ValueError, IndexError, AssertionError) as error:
            if is_out_of_memory(error):
                raise
            return error, len(passed)
        finally:
            hook.remove()

    def fitting_input(self) -> str:
        self.own.facts["form"] = "tokens" if self.own.facts["vocabulary"] else "image"
        first = next((module for module in self.model.modules() if list(module.parameters(False))), None)
        features = getattr(first, "in_features", 0) or getattr(first, "input_size", 0)
        own_sizes = [[32], [8]] if self.own.facts["vocabulary"] else [[features], [32, features]] if features else []
        for sizes in own_sizes[:: -1 if isinstance(first, nn.RNNBase) else 1] + USUAL_INPUTS:
            self.own.facts["sizes"] = sizes
            with torch.no_grad():
                if not isinstance(self.attempt(torch.rand(BATCH, *sizes))[0], Exception):
                    return written(sizes)
        return ""

    def find_form(self, asked: str | None, drawn: bool) -> Any:
        facts, failures = self.own.facts, []
        forms = [
            "image",
            "flat",
            "rows",
            *["colour"] * (self.shape["channels"] == 1),
            *["tokens"] * bool(drawn and facts["vocabulary"]),
        ]
        given = written(facts["sizes"] or self.inputs.shape[1:])
        for facts["form"] in [asked] if asked else forms:
            output, passed = self.attempt(self.inputs)
            if not isinstance(output, Exception):
                return output
            failures.append((passed, output))
        error = max(failures, key=lambda failure: failure[0])[1]
        frames = traceback.extract_tb(error.__traceback__)
        place = (
            self.origin.place_among(frames) if any(self.origin.owns(each.filename) for each in frames) else self.place()
        )
        fitting = "" if asked else self.fitting_input()
        if fitting and fitting != given:
            raise RefusalError("model:takes-other-input", place, given, summary_of(error), fitting)
        raise RefusalError("model:wrong-shape", place, given, summary_of(error))

    def find_loss(self, output: Tensor, asked: str | None, drawn: bool) -> None:
        facts, classes, values = self.own.facts, self.shape["classes"], output[0].numel()
        rebuilds = facts["form"] != "tokens" and output.numel() == self.own.fed.shaped(self.inputs).numel()
        scores = values > 1 and output.dim() > 1 and output.shape[1] == values
        classifies = scores and (not rebuilds or values == classes or asked == "cross-entropy")
        facts["loss"] = asked or (
            "file" if hasattr(self.own.race, "loss") else "cross-entropy" if classifies else "mse"
        )
        usable = {"file": hasattr(self.own.race, "loss"), "cross-entropy": classifies, "mse": rebuilds or values == 1}
        if not usable[facts["loss"]]:
            raise RefusalError("model:no-loss", self.place(), written(output.shape[1:]) or "1")
        if facts["loss"] != "file" and not classes and not (facts["loss"] == "mse" and rebuilds):
            raise RefusalError("model:needs-labels", self.origin.name)
        if facts["loss"] == "cross-entropy" and values < classes and not drawn:
            raise RefusalError("model:too-few-outputs", self.place(), values, classes)
        facts["outputs"] = values if classifies and drawn else 0
        shows_classes = classifies and facts["loss"] != "mse" and 0 < classes <= values
        facts["purpose"] = "none" if drawn else "classify" if shows_classes else "rebuild" if rebuilds else "none"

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

        with torch.autograd.graph.saved_tensors_hooks(keep, lambda tensor: tensor):
            loss = self.loss()
        if not isinstance(loss, Tensor) or loss.numel() != 1 or not loss.requires_grad:
            raise RefusalError("model:no-gradient", self.place())
        torch.autograd.backward(loss)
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


def inspect(question: dict[str, Any], guard: Guard) -> dict[str, Any]:
    model, shape, widths = question["own"], question["shape"], question["widths"]
    local, origin = model["local"], origin_of(question["own"])
    spare = local["spare_bytes"] // 3  # training holds the weights four times over

    with contained(origin, spare):
        with guard.over(origin, question["seconds"], peak_bytes() + spare):
            chosen = choose(model, sizes_of(shape), origin)
            own = own_from(chosen, model, shape, origin, CPU, question["seed"])
            own.facts["line"] = max(node.lineno for node in chosen.tree.body)
            trial = Trial(own, shape, widths[0], origin)
            output = trial.find_form(question["form"], question["drawn"])
            trial.find_loss(first_tensor(output), question["loss"], question["drawn"])
            sizes = [trial.size(widths[0])]
            randomness = "none"
            if trial.draws():
                with WithoutDropout(trial.model):
                    randomness = "more" if trial.draws() else "dropout"
        for width in widths[1:] if chosen.takes_width else []:
            # A width that does not work fails its own cells of the map, with the reason.
            with contextlib.suppress(RefusalError), guard.over(origin, question["seconds"], peak_bytes() + spare):
                sizes.append(Trial(own, shape, width, origin).size(width))

    layers = list(trial.model.modules())
    code = "from __future__ import annotations\n" + ast.unparse(chosen.tree) + "\n"
    return {
        **model,
        **{key: own.facts[key] for key in ("form", "loss", "purpose", "outputs", "vocabulary")},
        "call": chosen.call,
        "random": randomness,
        "takes_width": chosen.takes_width,
        "from_tuple": not isinstance(output, Tensor),
        "pretrained": chosen.pretrained,
        "convolves": any(isinstance(layer, nn.modules.conv._ConvNd) for layer in layers),
        "batch_statistics": any(isinstance(layer, nn.modules.batchnorm._BatchNorm) for layer in layers),
        "tensors": len(list(trial.model.parameters())),
        "sizes": sizes,
        "local": {**local, "code": code, "choices": chosen.choices},
    }
