"""What the driver runs. usage: MODEL HWCAP HWCAP2 KEY-SIZE PROGRAM ARGUMENT...

It answers with a line `use JSON` for each finding, perhaps a line `obstacle ADDRESS REASON`, and
`done`. playing.py explains KEY-SIZE.
"""

from __future__ import annotations

import importlib
import json
from pathlib import Path

from ..model.processors import ARM_MAX, Processor
from ..support.elf import Elf
from .leaks import Use
from .library import provide_follower
from .without_sve2 import without_sve2


def prepare() -> None:
    provide_follower()
    importlib.import_module(f"{__package__}.playing")


def main(model: str, features: str, more: str, key_size: str, path: str, *arguments: str) -> int:
    from .follower import Follower
    from .playing import Job, play

    program, processor = Elf(Path(path).read_bytes()), Processor(model, int(features), int(more))
    program, overlap_tests = without_sve2(program) if processor == ARM_MAX else (program, [])
    symbols = {own.name: own.address for own in program.symbols() if own.is_defined}
    job = Job(program, symbols, processor, arguments, int(key_size), overlap_tests)
    follower = Follower(program.machine, processor)
    follower.know_functions(program)

    # The public keys are known only afterwards, and a finding's inputs only by trying each alone.
    played = play(follower, job)
    if played.public_keys and played.has_leak:
        follower.publish(played.public_keys)
        played = play(follower, job)
    alone = {
        name: play(follower, job, name).findings if played.inputs[1:] else played.findings
        for name in played.inputs
        if played.has_leak or not played.inputs[1:]
    }
    for key, times in played.findings.items():
        leak, (address, *returns) = key
        origins = [name for name, findings in alone.items() if key in findings]
        addresses = [address, *(own - 1 for own in returns)]
        use = Use(leak.name, addresses, follower.known[address].text, times, origins)
        print("use", json.dumps(use))
    if played.obstacle:
        print("obstacle", played.obstacle.address, played.obstacle)
    print("done")
    return 0
