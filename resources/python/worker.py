"""Breakeven's helper for engine=python."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from breakeven_engine.channel import Channel, leave, run_at_full_speed
from breakeven_engine.notes import Note, note
from breakeven_engine.own.guard import Guard
from breakeven_engine.own.sentinel import Sentinel
from breakeven_engine.ranks.ranks import call_back


def main() -> None:
    line = call_back()
    channel = Channel(line)
    try:
        from breakeven_engine import devices, engine
    except (ImportError, OSError) as error:
        why = note("The PyTorch of {python} does not load ({cause}). Install it again.", sys.executable, str(error))
        channel.send({"error": why})
        leave()
    channel.greet(devices.versions(), json.loads(Path(engine.__file__).with_name("abilities.json").read_bytes()))

    def give_up(why: Note) -> None:
        channel.send({"error": why, "facts": {"ends": True}})
        leave()

    guard = Guard(give_up, Sentinel(*channel.descriptors()).announce)
    channel.serve(engine.Engine(guard, is_rank=line is not None).answer)


run_at_full_speed()  # also in a loader's workers, which import this file again
if __name__ == "__main__":
    main()
