"""The edit of each move in core/explain/moves.cpp. A move is named as NAME or NAME=VALUE."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ...notes import note
from .device_choice import device_edits
from .edits import Code, Edit, NotPlacedError, around, replacing

Message = dict[str, Any]
PLACES = {"dataset": 0, "batch_size": 1, "num_workers": 5, "collate_fn": 6, "pin_memory": 7}
LONGEST_PASS = 20  # seconds that reading all samples may add to each start
IN_MEMORY = '''

class InMemory(torch.utils.data.Dataset):
    """Reads each sample once, and then slices whole batches from tensors."""

    def __init__(self, dataset):
        samples = [dataset[index] for index in range(len(dataset))]
        self.columns = torch.utils.data.default_collate(samples){moved}

    def __len__(self):
        return len(self.columns[0])

    def __getitem__(self, index):
        return [column[index] for column in self.columns]

    __getitems__ = __getitem__
'''
AS_LIST = '''

def in_memory(dataset):
    """Reads each sample once."""
    return [dataset[index] for index in range(len(dataset))]
'''


class NotApplicableError(Exception):
    """The script has it already, or has no use for it."""


class Editor:
    """Collects the edits of several moves, by file."""

    def __init__(self, facts: Message, code_of: Callable[[str], Code], may_add_workers: bool) -> None:
        self.edits: dict[str, list[Edit]] = defaultdict(list)
        self.place: tuple[str, int] | None = None  # that the latest edit was meant for
        self._facts = dict(facts)

        self._code_of = code_of
        self._may_add_workers = may_add_workers
        self._training = next((loader for loader in facts["loaders"] if loader["trains"]), None)

    def add(self, move: str) -> None:
        name, _, value = move.partition("=")
        getattr(self, "_" + name.replace("-", "_"))(*[value] * bool(value))

    def _loaders(self, wanted: Callable[[Message], Any]) -> list[Message]:
        """One for each line that makes only wanted loaders. The training's must be among them."""
        if not self._training:
            raise NotApplicableError
        by_place: dict[Any, list[Message]] = defaultdict(list)
        for loader in self._facts["loaders"]:
            by_place[tuple(loader["place"])].append(loader)
        if not all(map(wanted, by_place[tuple(self._training["place"])])):
            raise NotApplicableError
        return [loaders[0] for loaders in by_place.values() if all(map(wanted, loaders))]

    def _call(self, loader: Message) -> tuple[str, Code, ast.Call]:
        file, line, column = loader["place"]
        self.place = file, line
        return file, self._code_of(file), self._code_of(file).call_at(line, "DataLoader", column)

    def _set(self, loader: Message, **values: object) -> None:
        file, code, call = self._call(loader)
        for name, value in values.items():
            if name in loader["given"] and not code.argument(call, name, PLACES.get(name)):
                raise NotPlacedError  # it comes from a dictionary
            self.edits[file].append(code.with_keyword(call, name, str(value), PLACES.get(name)))

    def _end_workers(self, loader: Message) -> None:
        off = {"num_workers": 0, "persistent_workers": False, "prefetch_factor": None}
        self._set(loader, **{name: off[name] for name in off if name in loader["given"] or name == "num_workers"})

    def _workers(self, count: str) -> None:
        if count != "0" and not self._may_add_workers:
            raise NotPlacedError(note("On this system, workers need the training under if __name__ == '__main__'."))
        for loader in self._loaders(lambda each: not each["is_iterable"] and each["workers"] != int(count)):
            if count == "0":
                self._end_workers(loader)
            else:
                self._set(loader, num_workers=count, persistent_workers=True)

    def _persistent_workers(self) -> None:
        for loader in self._loaders(lambda each: each["workers"] and not each["persists"]):
            self._set(loader, persistent_workers=True)

    def _pinned_memory(self) -> None:
        for loader in self._loaders(lambda each: not each["pins"]):
            self._set(loader, pin_memory=True)

    def _larger_batch(self, factor: str) -> None:
        for loader in self._loaders(lambda each: each["trains"] and each["batch"]):
            self._set(loader, batch_size=loader["batch"] * int(factor))

    def _kept_loaders(self, as_columns: bool) -> list[Message]:
        training = self._training
        if not training:
            raise NotApplicableError
        if not training["steady"]:
            if as_columns:
                raise NotApplicableError
            raise NotPlacedError(note("A sample is not the same each time, as with random augmentation."))
        if training["has_columns"] != as_columns:
            raise NotApplicableError
        steady = [loader for loader in self._facts["loaders"] if loader["steady"]]
        if sum(loader["bytes"] for loader in steady) > self._facts["spare_bytes"]:
            raise NotPlacedError(note("The samples do not fit into memory."))
        if (seconds := sum(loader["pass_seconds"] for loader in steady)) > LONGEST_PASS:
            raise NotPlacedError(note("Reading every sample takes {time:seconds}, too long to try here.", seconds))
        if re.search(r"\.dataset\.\w", self._code_of(training["place"][0]).text):
            raise NotPlacedError(note("The script reads other fields of the loader's data set."))
        return self._loaders(lambda each: each["steady"] and each["has_columns"] == as_columns)

    def _dataset_of(self, loader: Message) -> tuple[str, Code, ast.expr]:
        file, code, call = self._call(loader)
        data = code.argument(call, "dataset", 0)
        if not data:
            raise NotPlacedError
        if loader["workers"]:
            self._end_workers(loader)
        return file, code, data

    def _samples_in_memory(self) -> None:
        for loader in self._kept_loaders(False):
            file, code, data = self._dataset_of(loader)
            self.edits[file] += [*code.at_top(AS_LIST), *around(data, "in_memory")]

    def _sliced_batches(self, on_device: bool = False) -> None:
        for loader in self._kept_loaders(True):
            file, code, data = self._dataset_of(loader)
            device = code.quote + self._facts["device"] + code.quote
            moved = f"\n        self.columns = [column.to({device}) for column in self.columns]" if on_device else ""
            self.edits[file] += [*code.at_top(IN_MEMORY.format(moved=moved)), *around(data, "InMemory")]
            self._set(loader, collate_fn="list", **{"pin_memory": False} if on_device and loader["pins"] else {})

    def _data_on_device(self) -> None:
        self._sliced_batches(True)

    def _optimizer_call(self) -> tuple[str, Code, ast.Call]:
        if not self._facts["optimizer"]:
            raise NotApplicableError
        file, line = self._facts["optimizer"]["place"]
        self.place = file, line
        return file, self._code_of(file), self._code_of(file).call_at(line, self._facts["optimizer"]["name"])

    def _fused_optimizer(self) -> None:
        if not self._facts["can_fuse"]:
            raise NotApplicableError
        file, code, call = self._optimizer_call()
        self.edits[file].append(code.with_keyword(call, "fused", "True"))

    def _setting(self, name: str, statement: str) -> None:
        """It takes the place of the script's own statement, or else stands after the imports."""
        file = self._facts["main"]
        code = self._code_of(file)
        statements = [node for node in ast.walk(code.tree) if isinstance(node, (ast.Expr, ast.Assign))]
        own = [node for node in statements if re.match(rf"[\w.]*{name}\b", ast.unparse(node))]
        self.edits[file] += [replacing(node, statement) for node in own]  # type: ignore[arg-type]
        self.edits[file] += code.at_top("" if own else "\n" + statement)

    def _device(self, name: str) -> None:
        """It comes before the other moves, which are then for this device."""
        self._facts["device"] = name.partition(":")[0]
        if self._facts["optimizer"]:
            self.place = self._facts["optimizer"]["place"]
        if self._facts.get("is_adopted"):
            raise NotPlacedError  # it does not use the device that it chooses
        main = self._facts["main"]
        others = [self._code_of(file) for file in self._facts["modules"] if file != main]
        self.edits[main] += device_edits(self._code_of(main), others, name)

    def _threads(self, count: str) -> None:
        self._setting("set_num_threads", f"torch.set_num_threads({count})")

    def _cudnn_benchmark(self) -> None:
        if self._facts["autotunes"] or not self._facts["convolves"]:
            raise NotApplicableError
        self._setting("cudnn.benchmark", "torch.backends.cudnn.benchmark = True")

    def _to_the_model(self, statement: str) -> None:
        """The model is the one whose parameters the optimizer gets."""
        file, code, call = self._optimizer_call()
        given = code.argument(call, "params", 0)
        model = re.fullmatch(r"([\w.]+)\.parameters\(\)", ast.unparse(given) if given else "")
        if not model:
            raise NotPlacedError
        text = statement.format(model=model.group(1), device=code.quote + self._facts["device"] + code.quote)
        self.edits[file] += [*code.at_top(), code.before(call, text)]

    def _channels_last(self) -> None:
        if not self._facts["convolves"] or "channels_last" in self._code_of(self._facts["main"]).text:
            raise NotApplicableError
        self._to_the_model("{model}.to(memory_format=torch.channels_last)")

    def _compile(self) -> None:
        if re.search(r"\.compile\(", self._code_of(self._facts["main"]).text):
            raise NotApplicableError
        self._to_the_model("{model}.compile()")

    def _half_precision(self) -> None:
        self._to_the_model("{model}.forward = torch.autocast({device}, torch.bfloat16)({model}.forward)")
