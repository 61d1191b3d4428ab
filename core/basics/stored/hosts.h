#pragma once

#include <array>
#include "core/basics/stored/row.h"

namespace breakeven {

// What results store about other computers, and about the ranks of DistributedDataParallel.
inline constexpr auto stored_for_hosts = std::to_array<StoredRow>({
    {"name:on-hosts", Severity::part, "{name} on {hosts:and}"},
    {"name:cpus", Severity::part, "{count} CPU processes"},
    {"detail:ddp", Severity::part, "DDP"},
    {"host:link", Severity::part, "The link to {host}"},
    {"host:other-program", Severity::caution,
     "Other programs kept {cores:.1f} of the cores of {host} busy during the race."},
    {"host:busy-gpu", Severity::caution,
     "Other programs kept {device} busy for {share} of the time just before the race."},
    {"host:copies-differ", Severity::caution,
     "The copy on {host} differs from this computer's in {files:and}. What ran there is that copy."},
    {"host:other-engine", Severity::caution,
     "{python:and} trained in Python and {libtorch:and} in LibTorch, whose lower overhead is part of the "
     "result. To compare like with like, use engine=python, which needs a PyTorch on this computer."},
    {"host:no-energy", Severity::remark, "Energy is measured only on this computer."},
    {"host:unknown", Severity::error,
     "ssh knows no computer named {host}. Check the name, and ssh's own configuration."},
    {"host:unreachable", Severity::error, "ssh could not reach {host}: {cause}"},
    {"host:refused", Severity::error,
     "{host} refused the key or the password. Check that you can log in there with ssh. {cause}"},
    {"host:key", Severity::error,
     "The host key of {host} is unknown or has changed, so ssh did not connect. Log in once with ssh to "
     "check it."},
    {"host:not-started", Severity::error, "Nothing could be started on {host}: {cause}"},
    {"host:dropped", Severity::error, "The link to {host} was lost. {cause}"},
    {"host:no-python", Severity::error,
     "No Python with PyTorch 2.4 or later was found on {host}. Name one with python=PATH."},
    {"host:bad-python", Severity::error,
     "{python} on {host} is no Python 3.9 or later with PyTorch 2.4 or later."},
    {"host:no-script", Severity::error,
     "There is no {file} in the folder {folder} over there. Copy the project to it, or correct folder=."},
    {"ranks:apart", Severity::error,
     "{host} cannot reach {other} at any of its IPv4 addresses. DDP needs Linux on both, and no firewall "
     "between them."},
    {"ranks:other-device", Severity::error,
     "{file} is written for torchrun, which Breakeven runs on cpu and cuda, but not on {device}."},
    {"ranks:died", Severity::error, "Rank {rank} crashed or was killed, so all ranks were ended."},
    {"ranks:not-for-torchrun", Severity::error,
     "{file} trains without init_process_group, so its processes would each train alone. parallel=ddp needs "
     "a script that is written for torchrun."},
});

}  // namespace breakeven
