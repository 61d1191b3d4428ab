"""PyTorch's torchrun, in a process that ends when its input closes."""

import contextlib
import functools
import importlib
import os
import signal
import sys
import threading


def end_with(orders: int) -> None:
    with contextlib.suppress(OSError):
        os.read(orders, 1)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # On Windows, a read that waits on the standard input blocks the loading of libraries, and the ranks' start.
    orders = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=end_with, args=[orders], daemon=True).start()
    if sys.platform == "win32":  # where PyTorch has no libuv, and this module does not read USE_LIBUV
        rendezvous = importlib.import_module("torch.distributed.elastic.rendezvous.static_tcp_rendezvous")
        vars(rendezvous)["TCPStore"] = functools.partial(rendezvous.TCPStore, use_libuv=False)
    importlib.import_module("torch.distributed.run").main()


if __name__ == "__main__":
    main()
