"""A real OpenSSH server on the loopback interface, and a link to it that can be slowed and cut."""

import contextlib
import getpass
import os
import queue
import shlex
import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
from conftest import is_alive, wait_until

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")


def make_key(file, passphrase=""):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", passphrase, "-f", file], check=True)
    return file.with_suffix(".pub").read_text()


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Link:
    """Passes bytes on after `delay` seconds each way. Once it is cut, neither end hears anything, not even a close."""

    def __init__(self, port):
        self.delay, self.is_cut, self.bytes, self.logins = 0.0, False, 0, 0
        self._target, self._ends = port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._target))
                self._ends += [near, far]
                self.logins += 1
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    on_the_way = queue.SimpleQueue()
                    threading.Thread(target=self._take, args=[source, on_the_way], daemon=True).start()
                    threading.Thread(target=self._give, args=[sink, on_the_way], daemon=True).start()

    def _take(self, source, on_the_way):
        with contextlib.suppress(OSError):
            while block := source.recv(1 << 16):
                self.bytes += len(block)
                on_the_way.put((time.monotonic() + self.delay, block))
        on_the_way.put((0, b""))

    def _give(self, sink, on_the_way):
        with contextlib.suppress(OSError):
            while not self.is_cut:
                due, block = on_the_way.get()
                time.sleep(max(due - time.monotonic(), 0))
                if not self.is_cut:
                    sink.sendall(block) if block else sink.shutdown(socket.SHUT_WR)

    def close(self):
        for end in [self._listener, *self._ends]:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class Server:
    """Its logins have a home of their own, with a Python that is not on the PATH, and print a banner."""

    def __init__(self, folder):
        self.folder, self.home, self.temporary = folder, folder / "far home", folder / "t"
        for each in (self.home / "bin", self.temporary):
            each.mkdir(parents=True)
        (self.home / "miniconda3").symlink_to(Path(sys.executable).parents[1])
        for tool in ("sh", "sleep", "tail", "printenv"):
            (self.home / "bin" / tool).symlink_to(shutil.which(tool))
        (folder / "authorized").write_text(make_key(folder / "key") + make_key(folder / "locked", "open sesame"))
        make_key(folder / "stranger")
        with socket.create_server(("127.0.0.1", 0)) as unused:
            self.port = unused.getsockname()[1]
        self.link = Link(self.port)
        (folder / "known").write_text(f"lab {make_key(folder / 'host')}")
        self._write_configurations()
        if os.geteuid() == 0:
            os.makedirs("/run/sshd", exist_ok=True)
        self._process = subprocess.Popen([SSHD, "-D", "-f", folder / "sshd_config", "-E", folder / "log"])
        wait_until(lambda: answers(self.port) or self._process.poll() is not None)
        assert self._process.poll() is None, (folder / "log").read_text()

    def _write_configurations(self):
        folder = self.folder
        (folder / "login").write_text(
            f"export HOME={shlex.quote(str(self.home))} TMPDIR={self.temporary} KMP_BLOCKTIME=0 SHELL=/bin/false\n"
            'export PATH="$HOME/bin"; cd\n'
            "printf 'Welcome!\\n{\"quota\": 7}\\nno end of line'; echo 'mail for you' >&2\n"
            'exec sh -c "$SSH_ORIGINAL_COMMAND"\n'
        )
        (folder / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/authorized\n"
            f"PidFile none\nStrictModes no\nPasswordAuthentication no\nForceCommand /bin/sh {folder}/login\n"
        )
        (folder / "ssh_config").write_text(
            f"Host refusing\n IdentityFile {folder}/stranger\nHost locked\n IdentityFile {folder}/locked\n"
            "Host impostor\n HostKeyAlias impostor\nHost behind\n ProxyJump lab\nHost closed\n Port 1\n"
            f"Host lab other behind impostor 127.0.0.1\n IdentityFile {folder}/key\n"
            f"Host lab other behind impostor refusing locked closed\n HostName 127.0.0.1\n Port {self.link.port}\n"
            f"Host *\n User {getpass.getuser()}\n HostKeyAlias lab\n UserKnownHostsFile {folder}/known\n"
            " StrictHostKeyChecking yes\n IdentitiesOnly yes\n IdentityAgent none\n"
        )

    @property
    def ssh(self):
        return f"ssh -F {self.folder}/ssh_config"

    def processes(self):
        """Those that a login has started, wherever they have moved since."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                if process.environ().get("HOME") == str(self.home) and is_alive(process):
                    found.append(process)
        return found

    def is_clean(self):
        left = {each.name for each in self.home.iterdir()} - {"bin", "miniconda3", "project"}
        return not self.processes() and not any(self.temporary.iterdir()) and not left

    def close(self):
        self.link.close()
        self._process.terminate()
        self._process.wait()
