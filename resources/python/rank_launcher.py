"""PyTorch's torchrun, in a process that ends when its input closes."""

import contextlib
import os
import signal
import threading


def end_with_input() -> None:
    with contextlib.suppress(OSError):
        os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_input, daemon=True).start()
    from torch.distributed.run import main

    main()
