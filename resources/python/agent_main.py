"""Breakeven's agent on another computer, or on this one for several processes. It starts the engines there."""

import os

from breakeven_engine.agent.machine import describe_machine
from breakeven_engine.agent.service import VISIT_FOLDER, Agent
from breakeven_engine.channel import Channel, before_leaving

LONGEST_SILENCE = 30  # seconds, after which the link is taken to be cut


def main() -> None:
    channel = Channel()
    is_far = VISIT_FOLDER in os.environ
    agent = Agent(os.environ.pop(VISIT_FOLDER, None))
    before_leaving.append(agent.end)
    channel.greet({}, {}, describe_machine() if is_far else None)
    if is_far:
        channel.leave_after_silence(LONGEST_SILENCE)
    channel.serve(agent.answer)


if __name__ == "__main__":
    main()
