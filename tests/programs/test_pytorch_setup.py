"""Setting up PyTorch, from a small channel on a local server. Its Python is a script that starts the tests' own."""

import hashlib
import io
import json
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import posix_only, switch_to_https

pytestmark = posix_only


def add_package(folder, name, version, files):
    record = {"name": name, "version": version, "build": "cpu_0", "build_number": 0, "depends": [], "subdir": "noarch"}
    file = folder / f"{name}-{version}-cpu_0.tar.bz2"
    with tarfile.open(file, "w:bz2") as archive:
        for path, text in {**files, "info/index.json": json.dumps(record), "info/files": "\n".join(files)}.items():
            entry = tarfile.TarInfo(path)
            entry.size, entry.mode = len(text.encode()), 0o755
            archive.addfile(entry, io.BytesIO(text.encode()))
    return {file.name: {**record, "size": file.stat().st_size, "sha256": hashlib.sha256(file.read_bytes()).hexdigest()}}


@pytest.fixture
def channel(cli):
    folder = cli.folder / "channel/noarch"
    folder.mkdir(parents=True)
    packages = add_package(folder, "python", "3.12.0", {"bin/python3": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
    for name in ("pytorch", "torchvision", "pip"):
        packages |= add_package(folder, name, "2.9", {f"share/{name}": name})
    (folder / "repodata.json").write_text(json.dumps({"packages": packages}))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder.parent)) as server:
        cli.env["SSL_CERT_FILE"] = str(switch_to_https(server, cli.folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cli.env.update(BREAKEVEN_CHANNEL=f"https://127.0.0.1:{server.server_port}", no_proxy="*")
        yield folder
        server.shutdown()


def test_it_is_set_up_in_the_data_folder_and_can_be_removed(cli, channel):
    assert "has set up no PyTorch" in cli("pytorch")
    cli("pytorch", "add")
    assert "PyTorch is set up" in cli("pytorch")
    assert (cli.folder / "home/pytorch/env/share/torchvision").exists()
    assert sorted(path.name for path in (cli.folder / "home/pytorch").iterdir()) == ["env", "ready"]
    cli("pytorch", "remove")
    assert not (cli.folder / "home/pytorch").exists()


def test_a_damaged_download_sets_up_nothing(cli, channel):
    file = next(channel.glob("pytorch*"))
    file.write_bytes(bytes(file.stat().st_size))
    assert "wrong checksum" in cli.refuses("pytorch", "add")
    assert "has set up no PyTorch" in cli("pytorch")


def test_a_channel_with_an_unknown_certificate_is_refused(cli, channel):
    del cli.env["SSL_CERT_FILE"]
    assert "certificate" in cli.refuses("pytorch", "add")
    assert "has set up no PyTorch" in cli("pytorch")


def test_a_package_that_the_channel_lacks_is_named(cli, channel):
    index = channel / "repodata.json"
    index.write_text(index.read_text().replace("torchvision", "other"))
    assert "torchvision" in cli.refuses("pytorch", "add")
    assert "log_history" not in cli.err
