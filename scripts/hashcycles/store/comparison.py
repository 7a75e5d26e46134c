"""Whether two series differ, allowing for what their samples do not show."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from .results import Series
from .statistics import quartiles

RESAMPLES, TAIL, CLUSTER = 400, 0.025, 0.012
DRIFT = {"core": 0.01, "estimated": 0.025}
"""What differs between two runs of one program, and is the same all through each."""


class Ratio(NamedTuple):
    """Of B's cost to A's."""

    low: float
    value: float
    high: float

    @property
    def verdict(self) -> str:
        return "slower" if self.low > 1 else "faster" if self.high < 1 else "no difference"


def _quiet_level(rounds: Sequence[float]) -> float | None:
    """A busy neighbour adds any amount of time, while undisturbed rounds agree. So the lowest
    cluster shows the code itself, if it is among the fastest rounds."""
    ordered, size = sorted(rounds), max(3, len(rounds) // 15)
    for at in range(min(len(ordered) // 4, len(ordered) - size) + 1):
        if ordered[at + size - 1] <= ordered[at] * (1 + CLUSTER):
            cluster = [r for r in ordered[at:] if r <= ordered[at] * (1 + 3 * CLUSTER)]
            # A few rounds may lie lower, if the yardstick was disturbed and the code was not.
            lower = sum(r < ordered[at] * (1 - 2 * CLUSTER) for r in ordered)
            return median(cluster) if len(cluster) >= 5 * lower else None
    return None


def _level(rounds: Sequence[float]) -> tuple[float, float, float]:
    """With its errors downward and upward, as logarithms."""
    if quiet := _quiet_level(rounds):
        return quiet, 0, 0
    level, chance = quartiles(rounds).q1, random.Random(0)
    again = sorted(quartiles(chance.choices(rounds, k=len(rounds))).q1 for _ in range(RESAMPLES))
    lowest, highest = min(rounds), again[-1 - int(TAIL * RESAMPLES)]
    return level, math.log(level / lowest), math.log(highest / level)


def ratio(a: Series, b: Series, clock: str) -> Ratio | None:
    """With a 95% interval, from whole rounds, since the samples of one share their luck."""
    first, second = a.rounds(), b.rounds()
    if min(first) <= 0 or min(second) <= 0:
        return None
    if clock not in DRIFT:
        value = median(second) / median(first)
        return Ratio(value, value, value)
    if min(len(first), len(second)) < 3:
        return Ratio(0, median(second) / median(first), math.inf)
    (level_a, below_a, above_a), (level_b, below_b, above_b) = _level(first), _level(second)
    value = level_b / level_a
    below = math.hypot(below_b, above_a, DRIFT[clock])
    above = math.hypot(above_b, below_a, DRIFT[clock])
    return Ratio(value * math.exp(-below), value, value * math.exp(above))
