"""Searches the spills, orders and schedules of an ARM11 kernel, by the generator's own estimate.

usage: python3 benchmarks/tune_arm11.py KERNEL [TRIES]

Put what it prints into scripts/codegen/arm11_assembly.py, and confirm it on the model.
"""

from __future__ import annotations

import random
import sys
from dataclasses import replace

import driver  # noqa: F401 (it puts scripts/ on the path)
from asmgen.function import Tuning
from codegen.arm11_assembly import KERNELS, TUNINGS

STYLES = {
    "window": (8, 15, 30, 60, 120),
    "load_window": (3, 6, 12, 24, 60),
    "urgency": (0, 0.3, 1, 2, 4),
}


def neighbour(tuning: Tuning, chance: random.Random) -> Tuning:
    name = chance.choice(list(STYLES))
    order = [*chance.sample(range(4), 4), *chance.sample(range(4, 8), 4)]
    choices = [
        *[replace(tuning, style=replace(tuning.style, **{name: chance.choice(STYLES[name])}))] * 3,  # type: ignore[arg-type]
        replace(tuning, spare_core=chance.randrange(3), lead=chance.choice((0, 2, 3, 4, 6))),
        replace(tuning, lead=chance.randrange(10)),
        *[replace(tuning, order=tuple(order))] * (2 if tuning.order else 0),
        *[replace(tuning, seed=chance.randrange(1, 10_000))] * (4 if tuning.seed else 0),
    ]
    return chance.choice(choices)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in KERNELS:
        sys.exit(f"{__doc__}\nThe kernels: {', '.join(KERNELS)}")
    kernel, best, chance = KERNELS[sys.argv[1]][0], TUNINGS[sys.argv[1]], random.Random(0)
    least = kernel(best).estimate()
    for _ in range(int(sys.argv[2]) if sys.argv[2:] else 100):
        tuning = neighbour(best, chance)
        try:
            estimate = kernel(tuning).estimate()
        except ValueError:
            continue  # too few registers are left
        if estimate <= least:
            best, least = tuning, estimate
    print(f"{least[0]:.0f} cycles for {least[1]} instructions: {best.style}")
    print(f"  spare_core={best.spare_core}, lead={best.lead}, order={best.order}, seed={best.seed}")


if __name__ == "__main__":
    main()
