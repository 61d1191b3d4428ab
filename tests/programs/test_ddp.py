"""parallel=ddp, on torchrun and Gloo."""

import itertools
import sys
from pathlib import Path

import pytest
import torch
from conftest import SMALL, descendants, is_alive, largest_difference, wait_until

sys.path.insert(0, str(Path(__file__).parents[2] / "resources/python"))
from breakeven_engine.ranks.share import Share

TWO = "cpu+cpu,parallel=ddp"
SUMMED = """
import torch
from torch import nn
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.used, self.unused = nn.Linear(784, 10), nn.Linear(3, 3)
    def forward(self, x):
        return self.used(x.flatten(1))
model = Net()
criterion = nn.CrossEntropyLoss(reduction="sum")
optimizer = torch.optim.SGD(model.parameters(), lr=0.001)
for x, y in loader:
    loss = criterion(model(x), y)
    loss.backward()
"""
FOR_TORCHRUN = """
import os, time
import torch
import torch.distributed as dist
from torch.utils.data import DataLoader, DistributedSampler, TensorDataset

rank = int(os.environ["LOCAL_RANK"])
torch.cuda.set_device(rank)
dist.init_process_group(backend="nccl")
if rank == 0:
    torch.save(torch.rand(640, 8), "data.pt")
dist.barrier(device_ids=[rank])
data = torch.load("data.pt")
samples = TensorDataset(data, data.sum(1, keepdim=True))
loader = DataLoader(samples, batch_size=32, sampler=DistributedSampler(samples))
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 1).to(rank), device_ids=[rank])
optimizer = torch.optim.SGD(model.parameters(), 0.01)
for epoch in range(40):
    for x, y in loader:
        time.sleep(0.02 * rank)
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(model(x.to(rank)), y.to(rank)).backward()
        optimizer.step()
dist.destroy_process_group()
"""


@pytest.mark.parametrize(("samples", "batch", "ranks"), [(20, 6, 2), (20, 7, 3), (9, 4, 3), (5, 2, 4), (6, 6, 4)])
def test_weighted_shares_add_up_to_each_batchs_mean(samples, batch, ranks):
    values = torch.arange(samples, dtype=torch.float64) ** 2
    means = torch.zeros(-(-samples // batch), dtype=torch.float64)
    for rank in range(ranks):
        share = Share(batch, rank, ranks)
        weights = list(itertools.islice(share.weights(samples, 0), len(means)))
        means += torch.stack(
            [part.mean() * weight for part, weight in zip(share.pick(values).split(share.size), weights, strict=True)]
        )
    assert torch.allclose(means / ranks, torch.stack([part.mean() for part in values.split(batch)]))


def test_losses_equal_one_devices_with_uneven_shares_and_a_rank_left_without_samples(cli):
    specs = ["cpu,engine=libtorch", "cpu+cpu+cpu,parallel=ddp", f"{TWO},data=device"]
    one, three, two = cli.race(*specs, options=[*SMALL, "--samples", 491, "--batch", 49])["contenders"]
    assert largest_difference(three["losses"], one["losses"]) < 1e-4
    assert largest_difference(two["losses"], one["losses"]) < 1e-4
    assert (three["name"], len(three["ranks"])) == ("3 CPU processes (DDP)", 3)
    assert three["samples_per_second"] == pytest.approx(491 / three["epoch_seconds"])
    assert three["profile"]["phases"]["exchange"] > 0
    assert three["evaluation"]["examples"]
    assert "Slowest rank" in cli.out


def test_a_users_model_with_a_summed_loss_and_an_unused_layer_trains_alike(cli):
    (cli.folder / "net.py").write_text(SUMMED)
    one, two = cli.race("cpu", TWO, options=[*SMALL, "--batch", 49, "--model", "net.py"])["contenders"]
    assert largest_difference(two["losses"], one["losses"]) < 1e-4


def test_a_rank_that_dies_ends_them_all_and_only_them(cli):
    process = cli.start("run", "--on", "cpu", "--on", TWO, *SMALL, "--epochs", 500, "--out", "r.json")
    cli.wait_for_epochs(3)
    family = descendants(process.pid)
    next(each for each in family if each.environ().get("RANK") == "1").kill()
    assert "Rank 1 crashed or was killed" in process.communicate(timeout=300)[1]
    assert [each["status"] for each in cli.read("r.json")["contenders"]] == ["finished", "failed"]
    wait_until(lambda: not any(map(is_alive, family)))


@pytest.mark.parametrize("subject", [["--epochs", 5000], ["train.py", "--sample-seconds", 200]])
def test_no_rank_outlives_a_killed_breakeven(cli, subject):
    (cli.folder / "train.py").write_text(FOR_TORCHRUN)
    process = cli.start("run", *subject, "--on", TWO, *([] if "train.py" in subject else SMALL[:6]))
    cli.wait_for_epochs(2)
    family = descendants(process.pid)
    assert {each.environ().get("RANK") for each in family} >= {"0", "1"}
    process.kill()
    wait_until(lambda: not any(map(is_alive, family)))


def test_a_script_for_torchrun_and_cuda_races_one_process_against_two(cli):
    (cli.folder / "train.py").write_text(FOR_TORCHRUN)
    result = cli.race("cpu", TWO, options=["train.py", "--sample-seconds", 2])
    one, two = result["contenders"]
    assert (result["script"]["steps_per_epoch"], result["script"]["batch"]) == (20, 32)
    assert (two["length"]["steps_per_epoch"], two["length"]["batch"]) == (10, 64)
    assert result["verdicts"][0]["speedup"] == pytest.approx(one["epoch_seconds"] / two["epoch_seconds"], rel=0.05)
    assert two["samples_per_second"] == pytest.approx(640 / two["epoch_seconds"])
    assert two["ranks"][1]["own_seconds"] >= 0.02  # a sleep is never shorter
    assert not (cli.folder / "data.pt").exists()


def test_a_script_that_would_train_apart_in_each_process_is_refused(cli):
    (cli.folder / "train.py").write_text(SUMMED.replace("loader", "[(torch.rand(2, 784), torch.tensor([1, 2]))] * 99"))
    assert "written for torchrun" in cli.refuses("run", "train.py", "--on", TWO)
