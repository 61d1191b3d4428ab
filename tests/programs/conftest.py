"""The programs as outside scripts use them."""

import json
import os
import shutil
import ssl
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

BIN = Path(os.environ["BREAKEVEN_BIN"])
SMALL = ["--samples", "500", "--batch", "48", "--width", "32", "--epochs", "2", "--trials", "1"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither resource limits nor signals")


class Cli:
    def __init__(self, folder):
        self.folder = folder
        self.env = {**os.environ, "BREAKEVEN_HOME": str(folder / "home"), "BREAKEVEN_PYTHON": sys.executable}
        self.env.pop("DISPLAY", None)

    def start(self, *args, **options):
        command = [BIN / "breakeven-cli", *map(str, args)]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=pipe, stderr=pipe, text=True, **options)

    def __call__(self, *args, status=0, **options):
        process = self.start(*args, **options)
        self.out, self.err = process.communicate(timeout=600)
        assert process.returncode == status, self.err
        return self.out

    def json(self, *args):
        return json.loads(self(*args, "--json"))

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def race(self, *specs, options=SMALL, status=0):
        self("run", "--trials", 1, *options, *(f"--on={spec}" for spec in specs), "--out", "r.json", status=status)
        return self.read("r.json")

    def refuses(self, *args, **options):
        self(*args, status=2, **options)
        assert self.err.startswith("error: ")
        assert self.err.count("\n") == 1
        return self.err

    def wait_for_epochs(self, count):
        wait_until(lambda: any(e["status"] == "running" and e["epochs_done"] >= count for e in self.json("library")))


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def stand_in(folder, **programs):
    for name, script in programs.items():
        (folder / name.replace("__", "-")).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name.replace("__", "-")).chmod(0o755)


def switch_to_https(server, folder):
    """Returns the server's certificate, which no system trusts."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([shutil.which("openssl"), *request, *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    return certificate


def largest_difference(losses, reference):
    return max(abs(a - b) / abs(b) for a, b in zip(losses, reference, strict=True))


def descendants(pid):
    return psutil.Process(pid).children(recursive=True)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def cli(tmp_path):
    folder = tmp_path / "用户 folder"
    folder.mkdir()
    return Cli(folder)
