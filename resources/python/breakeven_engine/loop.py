"""The training loop."""

from __future__ import annotations

import contextlib
import importlib
import os
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils._pytree import tree_map_only

from .data import Batch, Data, Samples, loader_batches, resident_batches
from .devices import Devices
from .optimizers import make_optimizer, starts_from_zeros
from .own.guard import Origin
from .own.training import WithoutDropout, workload_of
from .ranks.share import Share
from .ranks.team import Team

HALF_TYPES = {"bf16": torch.bfloat16, "fp16": torch.float16}
SIZE_VARIATIONS = 32
SIZE_STRIDE = 13
REPEATS = 4  # of two samples, which multiply a sum by as much and leave a mean as it is


class WithPrecision(nn.Module):
    """Autocast inside the model, because nn.DataParallel's threads would forget its type and use fp16."""

    def __init__(self, model: nn.Module, kind: str, half: torch.dtype) -> None:
        super().__init__()
        self.model, self.kind, self.half_type = model, kind, half

    def forward(self, inputs: Tensor) -> Any:
        with torch.autocast(self.kind, self.half_type):
            outputs = self.model(inputs)
        return outputs.float() if isinstance(outputs, Tensor) else tree_map_only(Tensor, Tensor.float, outputs)

    def train(self, mode: bool = True) -> WithPrecision:
        self.model.train(mode)
        return self


class Loop:
    def __init__(self, work: dict[str, Any], data: Data, devices: Devices, origin: Origin | None, team: Team) -> None:
        self.work, self.plan, self.data, self.devices, self.origin = work, work["plan"], data, devices, origin
        self.workload: Any = (
            workload_of(work, origin, devices.first)
            if origin
            else importlib.import_module(f".models.{work['workload']}", __package__)
        )
        self.with_targets = self.workload.PURPOSE != "rebuild" or origin is not None
        torch.manual_seed(work["seed"])
        self.model: nn.Module = self.workload.build(work["width"], data.rows, data.columns, data.classes, data.channels)
        self.mode: contextlib.AbstractContextManager[Any] = contextlib.nullcontext()
        if work["pass"] == "steady":
            self.mode = WithoutDropout(self.model)
        self.whole: Batch
        if hasattr(self.workload, "draw"):
            self.whole = self.workload.draw(data.count)
        else:
            inputs = data.train["inputs"]
            self.whole = (
                inputs.long() if self.workload.PURPOSE == "write" else inputs,
                data.train.get("targets", torch.zeros(data.count)).long(),
            )
        if self.plan["feed"] == "loader":
            as_pictures = data.channels in (1, 3) and self.workload.PURPOSE != "none"
            self.samples = Samples(*self.whole, work["seed"] if work["augment"] else None, as_pictures)
        else:
            inputs = self.whole[0] / 255 if self.whole[0].dtype == torch.uint8 else self.whole[0]
            self.resident = (inputs.to(devices.first), self.whole[1].to(devices.first))
        self.model.to(devices.first)
        if self.plan["precision"] in HALF_TYPES:
            self.model = WithPrecision(self.model, devices.kind, HALF_TYPES[self.plan["precision"]])
        if len(devices.indexes) > 1:
            self.model = nn.DataParallel(self.model, devices.indexes)
        # The optimizer is built only now. On DirectML, moving a model replaces its parameters, and an
        # optimizer built earlier would go on updating the old ones.
        self.parameters = list(self.model.parameters())
        self.optimizer = make_optimizer(self.workload, self.model, work, devices.kind)
        self.rates = [group["lr"] for group in self.optimizer.param_groups]
        self.updated = [each for group in self.optimizer.param_groups for each in group["params"] if each.requires_grad]
        self.share = Share(work["batch"], team.rank, team.size)
        self.trained = self.model  # as a step calls it
        self.batches: Iterator[tuple[Batch, float]]  # each with the weight of its loss
        self.loss_for: Callable[[Tensor, Tensor], Tensor] = self._loss_for
        self.scaler: torch.GradScaler | None = None
        self.steps = 0
        self.not_compiled = ""
        if team.is_rank:
            self._distribute()
        self.rewind()
        if self.plan["step"] == "compiled":
            self._compile()

    def _loss_for(self, inputs: Tensor, targets: Tensor) -> Tensor:
        padding = self.steps * SIZE_STRIDE % SIZE_VARIATIONS if self.work["vary_size"] else 0
        outputs = self.trained(nn.functional.pad(inputs, (0, padding, 0, padding)) if padding else inputs)
        loss: Tensor = self.workload.loss_of(outputs, inputs, targets)
        return loss

    def _distribute(self) -> None:
        has_unused = self.origin is not None and self._try_users_model()
        cards = self.devices.indexes if self.devices.kind == "cuda" else None
        self.trained = nn.parallel.DistributedDataParallel(self.model, cards, find_unused_parameters=has_unused)

    def _try_users_model(self) -> bool:
        """Finds whether its loss is a sum over the samples, and returns whether it leaves any parameter out."""
        inputs, targets = (values[:2].to(self.devices.first) for values in self.whole)
        inputs = inputs / 255 if inputs.dtype == torch.uint8 else inputs
        with self.leaving_no_trace():
            once = self._loss_for(inputs, targets)
            torch.autograd.backward(once)
            with torch.no_grad():
                often = self._loss_for(torch.cat([inputs] * REPEATS), torch.cat([targets] * REPEATS))
        self.share.loss_is_sum = abs(often.item()) > REPEATS**0.5 * abs(once.item())
        has_unused = any(each.requires_grad and each.grad is None for each in self.parameters)
        self.model.zero_grad()
        return has_unused

    def _compile(self) -> None:
        """It takes a compiler, which many computers lack, so one step is tried."""
        torch.compiler.reset()  # after a few shapes it would give up in silence
        os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")  # a pool of workers would start in mid-race
        try:
            self.loss_for = torch.compile(self._loss_for, dynamic=False)
            with self.mode, self.leaving_no_trace():
                self.step(False)
        except Exception as error:
            self.loss_for, self.not_compiled = self._loss_for, (str(error).strip() or repr(error)).splitlines()[0][:200]
        self.rewind()

    @contextlib.contextmanager
    def leaving_no_trace(self) -> Iterator[None]:
        """Batch norm's averages and dropout's generator are afterwards as they were."""
        kind = self.devices.kind
        moving = [*self.model.buffers(), *([] if starts_from_zeros(self.optimizer) else self.updated)]
        saved = [(tensor, tensor.detach().clone()) for tensor in moving]
        native = self.origin is not None and kind in ("cuda", "mps", "xpu")
        states = [getattr(torch, kind).get_rng_state(device) for device in self.devices.all if native]
        try:
            with torch.random.fork_rng([]):
                yield
        finally:
            with torch.no_grad():
                for buffer, value in saved:
                    buffer.copy_(value)
            for state, device in zip(states, self.devices.all):
                getattr(torch, kind).set_rng_state(state, device)

    def step_aside(self, more: Callable[[], bool]) -> None:
        """Takes a step that does not learn for as long as `more` says so, and then puts all back as it was.

        It keeps to the first input size, so that what a new size costs stays on the clock.
        """
        batches, scaler, steps = self.batches, self.scaler, self.steps
        groups = [dict(group) for group in self.optimizer.param_groups]
        states = {weight: tree_map_only(Tensor, Tensor.clone, state) for weight, state in self.optimizer.state.items()}
        self.batches = self._batches_from(0)
        self.scaler = self._new_scaler()
        with self.leaving_no_trace():
            while more():
                self.steps = 0
                self.step(False)
        self.batches, self.scaler, self.steps = batches, scaler, steps
        self.optimizer.state.clear()
        self.optimizer.state.update(states)
        for group, kept in zip(self.optimizer.param_groups, groups):
            group.update(kept)

    def _batches_from(self, step: int) -> Iterator[tuple[Batch, float]]:
        first = step * self.work["batch"]
        if self.plan["feed"] == "loader":
            batches = loader_batches(self.samples, self.work, first, self.share)
        else:
            batches = resident_batches(self.resident, self.work, first, self.share, self.with_targets)
        return zip(batches, self.share.weights(self.data.count, step))

    def _new_scaler(self) -> torch.GradScaler | None:
        """With a low first scale, so that no step is skipped while it settles."""
        return torch.GradScaler(self.devices.kind, init_scale=1024) if self.plan["precision"] == "fp16" else None

    def rewind(self, step: int = 0) -> None:
        """Goes back to a step of the first epoch with a fresh optimizer."""
        self.batches = self._batches_from(step)
        if starts_from_zeros(self.optimizer):
            for value in (value for state in self.optimizer.state.values() for value in state.values()):
                if isinstance(value, Tensor):
                    value.zero_()
        else:
            self.optimizer = make_optimizer(self.workload, self.model, self.work, self.devices.kind)
        self.scaler = self._new_scaler()
        self.steps = 0

    def step(self, learn: bool, ended: Callable[[str], None] = lambda _: None) -> Tensor:
        """Queues one step and returns its loss. A learning rate of 0 leaves the weights as they are."""
        for group, rate in zip(self.optimizer.param_groups, self.rates):
            group["lr"] = rate if learn else 0.0
        (inputs, targets), weight = next(self.batches)
        ended("data")
        self.devices.latest = inputs = inputs.to(self.devices.first, non_blocking=self.plan["pin"])
        if self.with_targets:
            targets = targets.to(self.devices.first, non_blocking=self.plan["pin"])
        ended("copy")
        self.optimizer.zero_grad()  # here, for the reason in core/training/loop.cpp
        loss = self.loss_for(inputs, targets)
        self.devices.latest = loss = loss if weight == 1 else loss * weight
        ended("forward")
        torch.autograd.backward(self.scaler.scale(loss) if self.scaler else loss)
        self.devices.latest = self.updated[0].grad
        ended("backward")
        if self.scaler:
            self.scaler.step(self.optimizer)
            self.scaler.update()
        else:
            self.optimizer.step()
        self.devices.latest = self.updated[-1]
        ended("optimizer")
        self.steps += 1
        detached: Tensor = loss.detach()
        return detached
