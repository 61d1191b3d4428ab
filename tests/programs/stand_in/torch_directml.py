"""Stands in for torch-directml in the tests: its calls, on the CPU, with its warning about fall-backs."""

import os
import warnings

import torch


def device_count():
    return 1


def device_name(index):
    return "Stand-in adapter\0"


def device(index):
    return torch.device("cpu")


real_addcdiv = torch.Tensor.addcdiv_


def addcdiv(*args, **options):
    warnings.warn(
        "The operator 'aten::addcdiv.out' is not currently supported on the DML backend and will fall back to "
        "run on the CPU.",
        stacklevel=1,
    )
    if os.environ.get("STAND_IN_LEARNS") != "no":
        real_addcdiv(*args, **options)


torch.Tensor.addcdiv_ = addcdiv
