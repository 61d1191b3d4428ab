"""A script's process with all that it starts. Between its turns they all stand still, so that a loader's workers
neither disturb a rival nor fill their queue off the clock."""

from __future__ import annotations

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from typing import Any

if sys.platform == "win32":
    from ctypes import wintypes

    kernel, system = ctypes.WinDLL("kernel32"), ctypes.WinDLL("ntdll")
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
    CREATE_SUSPENDED = 0x4
    ALL_ACCESS = 0x1F0FFF
    KILL_ON_CLOSE = 0x2000
    PROCESS_LIST, EXTENDED_LIMITS = 3, 9
    MOST_PROCESSES = 1024

    class Tree:
        """A job object, which also ends them if this process is killed."""

        def __init__(self, command: list[str], ranks: list[int], **options: Any) -> None:
            self._job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
            limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
            limits[4] = KILL_ON_CLOSE
            kernel.SetInformationJobObject(self._job, EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
            flags = CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW
            self.process = subprocess.Popen(command, creationflags=flags, **options)
            self._suspended = [wintypes.HANDLE(kernel.OpenProcess(ALL_ACCESS, False, self.process.pid))]
            kernel.AssignProcessToJobObject(self._job, self._suspended[0])
            self.resume()

        def _members(self) -> list[int]:
            members = (ctypes.c_size_t * (1 + MOST_PROCESSES))()  # two 32-bit counts, then the numbers
            kernel.QueryInformationJobObject(self._job, PROCESS_LIST, members, ctypes.sizeof(members), None)
            return list(members[1 : 1 + (members[0] >> 32)])

        def suspend(self) -> None:
            for number in self._members():
                if handle := kernel.OpenProcess(ALL_ACCESS, False, number):
                    self._suspended.append(wintypes.HANDLE(handle))
                    system.NtSuspendProcess(self._suspended[-1])

        def resume(self) -> None:
            while self._suspended:
                handle = self._suspended.pop()
                system.NtResumeProcess(handle)
                kernel.CloseHandle(handle)

        def end(self) -> None:
            kernel.TerminateJobObject(self._job, 1)
            self.process.wait()
            self.resume()
            deadline = time.monotonic() + 3  # they hold their files until they have ended
            while self._members() and time.monotonic() < deadline:
                time.sleep(0.01)
            kernel.CloseHandle(self._job)

else:

    class Tree:
        """A process group. The script's own process ends it if this one is killed.

        torchrun gives each rank a group of its own. Their numbers come into `ranks` as they start.
        """

        def __init__(self, command: list[str], ranks: list[int], **options: Any) -> None:
            self.process = subprocess.Popen(command, **options)
            self._ranks = ranks

        def _send(self, number: int) -> bool:
            has_reached = False
            for group in [self.process.pid, *self._ranks]:
                with contextlib.suppress(OSError):
                    os.killpg(group, number)
                    has_reached = True
            return has_reached

        def suspend(self) -> None:
            self._send(signal.SIGSTOP)

        def resume(self) -> None:
            self._send(signal.SIGCONT)

        def end(self) -> None:
            """No further line of the script runs. multiprocessing's tracker gets a moment to free its semaphores."""
            for rank in self._ranks:
                with contextlib.suppress(OSError):
                    os.kill(rank, signal.SIGKILL)
            self.process.kill()
            self.process.wait()
            self._send(signal.SIGTERM)
            self.resume()
            deadline = time.monotonic() + 0.3
            while self._send(0) and time.monotonic() < deadline:
                time.sleep(0.01)
            self._send(signal.SIGKILL)
