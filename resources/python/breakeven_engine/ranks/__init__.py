"""Several processes that train one model, on PyTorch's torchrun and DistributedDataParallel."""
