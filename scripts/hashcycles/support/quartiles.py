"""The quartiles of some numbers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Quartiles(NamedTuple):
    q1: float
    median: float
    q3: float

    def divided(self, divisor: float) -> Quartiles:
        return Quartiles(self.q1 / divisor, self.median / divisor, self.q3 / divisor)


def _at(ordered: list[float], quarters: int) -> float:
    below, rest = divmod(quarters * (len(ordered) - 1), 4)
    low = ordered[below]
    return low + rest / 4 * (ordered[below + 1] - low) if rest else low


def quartiles(samples: Iterable[float]) -> Quartiles:
    """Interpolated between ranks, as R and NumPy do by default."""
    ordered = sorted(samples)
    return Quartiles(_at(ordered, 1), _at(ordered, 2), _at(ordered, 3))
