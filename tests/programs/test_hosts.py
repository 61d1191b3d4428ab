"""Contenders on another computer, through a real ssh and sshd."""

import json
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from conftest import BIN, SMALL, largest_difference, stand_in, wait_until
from ssh_server import SSHD, Server

pytestmark = pytest.mark.skipif(sys.platform != "linux" or not SSHD, reason="it takes OpenSSH's server on Linux")
LONG = ["--samples", 2000, "--batch", 20, "--width", 32, "--epochs", 60, "--trials", 1]
MODEL = """
from torch import nn
from parts.sizes import HIDDEN
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Flatten(), nn.Linear(784, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 10))
    def forward(self, x):
        return self.layers(x)
"""
SCRIPT = """
import torch
from settings import RATE
from torch.utils.data import DataLoader, TensorDataset
data = torch.load("data.pt")
model = torch.nn.Linear(8, 1)
optimizer = torch.optim.SGD(model.parameters(), RATE)
torch.save(model.state_dict(), "model.pt")
loader = DataLoader(TensorDataset(data, data.sum(1, keepdim=True)), batch_size=200)
for epoch in range(500):
    for x, y in loader:
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(model(x), y).backward()
        optimizer.step()
"""


@pytest.fixture
def server(cli):
    """In a folder with a short path, since multiprocessing puts sockets below it."""
    with tempfile.TemporaryDirectory() as folder:
        started = Server(Path(folder))
        cli.env["BREAKEVEN_SSH"] = started.ssh
        yield started
        started.close()


@pytest.fixture
def project(cli, server):
    import torch

    (cli.folder / "train.py").write_text(SCRIPT)
    (cli.folder / "settings.py").write_text("RATE = 0.01\n")
    torch.save(torch.rand(2000, 8), cli.folder / "data.pt")
    (cli.folder / "model.pt").write_text("a week of training")
    return Path(shutil.copytree(cli.folder, server.home / "project"))


def codes(contender):
    return [note["code"] for note in contender["notes"]]


def test_a_far_contender_does_the_same_work_over_one_login_and_leaves_nothing(cli, server):
    result = cli.race("cpu", "cpu@lab", "cpu@lab,threads=1", options=[*SMALL, "--samples", 4000, "--trials", 2])
    assert [contender["plan"]["engine"] for contender in result["contenders"]] == ["python"] * 3
    near, far, other = result["contenders"]
    assert far["spec"] == "cpu@lab"
    assert far["name"].startswith("CPU on lab")
    assert largest_difference(far["losses"][:20], near["losses"][:20]) < 1e-3
    assert [verdict["trials"] for verdict in result["verdicts"]] == [2, 2]
    assert other["threads"] == 1
    (computer,) = far["computers"]
    assert computer["host"] == "lab"
    assert [computer["machine"][key] for key in ("cpu", "threads")] == [
        result["machine"][key] for key in ("cpu", "threads")
    ]
    assert "computers" not in near
    assert far["profile"]["hardware_gflops"] is None  # this computer's cores say nothing of that one's
    assert "Allotted cores" in cli.out
    assert server.link.logins == 1
    assert server.link.bytes < 4000 * 784  # the data crossed once, and compressed
    wait_until(server.is_clean)


def test_devices_are_listed_through_a_jump_host_and_by_user_and_port(cli, server):
    assert [device["id"] for device in cli.json("devices", "--host", "behind")] == ["cpu@behind"]
    assert server.link.logins == 2
    assert "miniconda3/bin/python3" in cli("devices", "--host", f"127.0.0.1:{server.port}")
    assert "choose cpu@lab" in cli.refuses("run", "--on", "gpu@lab")


@pytest.mark.parametrize(
    ("host", "words"),
    [
        ("no..such", "ssh knows no computer named no..such"),  # which no resolver is asked for
        ("closed", "Connection refused"),
        ("refusing", "refused the key or the password"),
        ("impostor", "The host key of impostor is unknown or has changed"),
        ("lab,python=~/bin/sh", "~/bin/sh on lab is no Python"),
        ("lab,launch=srun", "srun: not found"),
    ],
)
def test_each_way_of_not_getting_there_has_its_own_message(cli, server, host, words):
    assert words in cli.refuses("run", "--on", "cpu", "--on", f"cpu@{host}")
    wait_until(server.is_clean)


def test_a_computer_without_pytorch_says_what_to_name(cli, server):
    (server.home / "miniconda3").unlink()
    (server.home / "bin/python3").write_text(f'#!/bin/sh\nexec {sys.executable} -S "$@"\n')
    (server.home / "bin/python3").chmod(0o755)
    assert "Name one with python=PATH" in cli.refuses("devices", "--host", "lab")


def test_a_passphrase_is_asked_once_for_all_trials(cli, server):
    stand_in(cli.folder, ask='echo asked >>"$0.log"; echo open sesame')
    cli.env.update(SSH_ASKPASS=str(cli.folder / "ask"), SSH_ASKPASS_REQUIRE="force")
    cli.race("cpu", "cpu@locked", options=[*SMALL, "--epochs", 10, "--trials", 2])
    assert (cli.folder / "ask.log").read_text() == "asked\n"


def test_a_host_in_a_file_is_text_until_it_is_allowed(cli, server):
    stand_in(server.home / "bin", srun='printf "%s\\n" "$@" >"$HOME/words"; shift 3; exec "$@"')
    spec = "cpu@lab,launch=srun --nodes=a,,b '$(echo x >made); two words' `id`"
    (cli.folder / "e.json").write_text(json.dumps({"contenders": [spec]}))
    assert "--trust-model" in cli.refuses("run", "e.json")
    assert server.link.logins == 0
    cli("run", "e.json", *SMALL, "--trust-model", "--out", "r.json")
    assert (server.home / "words").read_text() == "--nodes=a,b\n$(echo x >made); two words\n`id`\nsh\n-s\n"
    assert not (server.home / "made").exists()
    assert cli.read("r.json")["experiment"]["contenders"] == [spec]
    cli("chart", "r.json", "--out", "r.csv")
    cli("merge", "r.json")
    cli.refuses("run", "r.json")
    trainer = subprocess.run([BIN / "breakeven-train", cli.folder / "e.json"], env=cli.env, capture_output=True)
    assert (trainer.returncode, b"another computer" in trainer.stderr) == (2, True)
    assert server.link.logins == 1


def test_waiting_in_a_queue_can_be_stopped_and_gives_up_its_place(cli, server):
    stand_in(server.home / "bin", srun='echo "job 7 queued" >&2; : >"$HOME/bin/queued"; while :; do sleep 1; done')
    process = cli.start("run", "--on", "cpu@lab,launch=srun --gres=gpu:1")
    wait_until((server.home / "bin/queued").exists)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    wait_until(server.is_clean)


@pytest.mark.parametrize("is_silent", [False, True])
def test_a_dropped_link_fails_only_its_contender_and_the_far_end_leaves(cli, server, is_silent):
    process = cli.start("run", "--on", "cpu", "--on", "cpu@lab", *LONG, "--out", "r.json")
    cli.wait_for_epochs(3)
    server.link.is_cut = True
    if not is_silent:
        server.link.close()
    errors = process.communicate(timeout=300)[1]
    near, far = cli.read("r.json")["contenders"]
    assert (process.returncode, near["status"], far["status"]) == (1, "finished", "failed")
    assert "The link to lab" in errors
    assert 0 < len(far["epochs"]) < len(near["epochs"])
    wait_until(server.is_clean)


def test_an_engine_that_dies_over_there_leaves_its_neighbour_running(cli, server):
    process = cli.start("run", "--on", "cpu@lab", "--on", "cpu@lab,threads=1", *LONG, "--out", "r.json")
    cli.wait_for_epochs(3)
    next(each for each in server.processes() if each.cmdline()[-1].endswith("/worker.py")).kill()
    assert "Python on lab crashed or was killed (signal 9)" in process.communicate(timeout=300)[1]
    assert sorted(each["status"] for each in cli.read("r.json")["contenders"]) == ["failed", "finished"]


def test_a_map_takes_a_far_contender_and_names_its_processor(cli, server):
    grid = ["--batch", "16,64", "--width", 16, "--samples", 500, "--budget", 3]
    cli("map", *grid, "--on", "cpu", "--on", "cpu@lab", "--out", "m.json")
    drawn = cli.read("m.json")
    assert drawn["devices"] == [f"CPU: {drawn['machine']['cpu']} @lab"]
    assert any(cell["status"] == "measured" for cell in drawn["cells"])
    assert server.link.logins == 1


def test_a_model_is_sent_with_the_files_that_build_it(cli, server):
    (cli.folder / "net.py").write_text(MODEL)
    (cli.folder / "parts").mkdir()
    (cli.folder / "parts/sizes.py").write_text("HIDDEN = 24\n")
    # The far end can read this folder too, so the model itself must tell where it was built from.
    (cli.folder / "parts/__init__.py").write_text(
        "import os\nassert ('SSH_CLIENT' in os.environ) == ('/model/' in __file__)"
    )
    cli.env.pop("SSH_CLIENT", None)
    near, far = cli.race("cpu", "cpu@lab", options=[*SMALL, "--model", "net.py"])["contenders"]
    assert largest_difference(far["losses"], near["losses"]) < 1e-3
    wait_until(server.is_clean)


def test_a_script_races_in_its_far_folder_whose_files_stay_as_they_are(cli, server, project):
    (project / "train.py").write_bytes(SCRIPT.replace("\n", "\r\n").encode())
    (project / "settings.py").write_text("RATE = 0.01  # changed\n")
    before = {file.name: file.read_bytes() for file in project.iterdir()}
    near, far = cli.race("cpu", "cpu@lab,folder=~/project", options=["train.py", "--sample-seconds", 1])["contenders"]
    assert largest_difference(far["losses"][:3], near["losses"][:3]) < 1e-3
    assert "The copy on lab differs from this computer's in settings.py." in cli.err
    assert far["lines"][0]["file"] == "train.py"
    assert {file.name: file.read_bytes() for file in project.iterdir()} == before
    assert "folder=~/project" in cli.refuses("run", "train.py", "--on", "cpu@lab")
    assert "There is no train.py" in cli.refuses("run", "train.py", "--on", "cpu@lab,folder=bin")
    wait_until(server.is_clean)


def test_a_script_is_tuned_over_there_without_a_pytorch_here(cli, server, project):
    cli.env["BREAKEVEN_PYTHON"] = "/bin/false"
    cli("tune", "train.py", "--on", "cpu@lab,folder=project", "--budget", 5, "--trials", 1, "--out", "t.json")
    tuning = cli.read("t.json")
    assert any(move["name"] == "sliced-batches" and move["speedup"] for move in tuning["moves"])
    assert not any("host:copies-differ" in codes(each) for each in tuning["contenders"])
    assert server.link.logins == 1
    wait_until(server.is_clean)


def test_ranks_on_two_hosts_train_as_one_device_does(cli, server):
    one, ranks = cli.race("cpu", "cpu@lab+cpu@other+cpu@lab,parallel=ddp")["contenders"]
    assert largest_difference(ranks["losses"], one["losses"]) < 1e-3
    assert [computer["host"] for computer in ranks["computers"]] == ["lab", "other"]
    assert len(ranks["ranks"]) == 3
    wait_until(server.is_clean)
