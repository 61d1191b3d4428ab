"""A user's model that hangs, forks, starts programs or is edited ends with a message, and leaves no process."""

import json
import time

import psutil
from conftest import descendants, is_alive, posix_only, wait_until

TINY = ["--model", "net.py", "--samples", "64", "--batch", "4", "--epochs", "2", "--on", "cpu"]
STUCK = "re.match('(a+)+$', 'a' * 64 + 'b')"  # holds the interpreter's lock
NOTE_CHILD = "print(child, file=open('children', 'a'), flush=True)"


def write_model(cli, start="pass", step="pass", name="net.py"):
    (cli.folder / name).write_text(f"""import os, re, subprocess, sys, time
from torch import nn
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer, self.steps = nn.Linear(784, 10), 0
        {start}
    def forward(self, x):
        self.steps += 1
        {step}
        return self.layer(x)
""")


def assert_all_end(processes):
    deadline = time.monotonic() + 20
    wait_until(lambda: time.monotonic() > deadline or not any(map(is_alive, processes)))
    left = [process for process in processes if is_alive(process)]
    for process in left:
        process.kill()
    assert not left


def noted_children(cli):
    numbers = [int(word) for word in (cli.folder / "children").read_text().split()]
    assert numbers
    return [psutil.Process(number) for number in numbers if psutil.pid_exists(number)]


@posix_only
def test_a_model_that_forks_and_then_dies_ends_with_a_message(cli):
    fork = f"child = os.fork() or time.sleep(900); {NOTE_CHILD}"
    write_model(cli, fork, "if self.steps == 13: os._exit(3)")
    cli("run", *TINY, status=1)
    assert "ended with status 3" in cli.err
    assert_all_end(noted_children(cli))


def test_what_a_model_starts_ends_with_the_run_and_a_home_that_takes_no_files_will_do(cli):
    program = "[sys.executable, '-c', 'import time; time.sleep(900)']"
    write_model(cli, f"child = subprocess.Popen({program}, start_new_session=True).pid; {NOTE_CHILD}")
    (cli.folder / "home").mkdir()
    for name in ("trusted-models", "cache"):
        (cli.folder / "home" / name).touch()
    cli("run", *TINY)
    assert_all_end(noted_children(cli))


@posix_only
def test_a_hang_that_holds_the_interpreters_lock_is_stopped_with_its_line(cli):
    write_model(cli, step=STUCK)
    cli.env["BREAKEVEN_MODEL_SECONDS"] = "3"
    assert "net.py, line 10: the model's code was still here" in cli.refuses("run", *TINY)


@posix_only
def test_such_a_hang_does_not_outlive_a_killed_breakeven(cli):
    write_model(cli, step=f"open('stuck', 'w'); {STUCK}")
    process = cli.start("run", *TINY)
    wait_until((cli.folder / "stuck").exists)
    helpers = descendants(process.pid)
    process.kill()
    assert helpers
    assert_all_end(helpers)


def test_a_hang_after_the_first_batch_is_stopped_with_its_line(cli):
    write_model(cli, step="while self.steps > 12: time.sleep(1)")
    cli.env["BREAKEVEN_MODEL_SECONDS"] = "5"
    cli("run", *TINY, status=1)
    assert "net.py, line 10: the model's code was still here" in cli.err


def test_a_trial_is_refused_once_a_sibling_is_edited(cli):
    """Only the evaluation, which ends the race, runs the model outside training."""
    write_model(cli, step="self.training or len(x) == 10 or print('#', file=open(__file__, 'a'))", name="layers.py")
    (cli.folder / "net.py").write_text("from layers import Net\nmodel = Net()\n")
    process = cli.start("run", *TINY, "--on", "cpu,threads=1", "--trials", "2", "--out", "r.json")
    assert "layers.py has changed" in process.communicate(timeout=600)[1]
    result = json.loads((cli.folder / "r.json").read_text())
    assert result["own_model"]["parts_digest"]
    assert not result["contenders"][0].get("trials")


def test_a_model_built_from_a_set_of_names_is_the_same_in_every_process(cli):
    cli.env.pop("PYTHONHASHSEED", None)
    (cli.folder / "net.py").write_text(
        "from torch import nn\n"
        "sizes = [784, *(len(name) for name in {'a' * n for n in range(8, 20)}), 10]\n"
        "model = nn.Sequential(nn.Flatten(), *(nn.Linear(a, b) for a, b in zip(sizes, sizes[1:])))\n"
    )
    first, second = cli.race("cpu", "cpu", options=["--model", "net.py", "--samples", 16])["contenders"]
    assert first["losses"] == second["losses"]
