"""Tells quiet samples from disturbed ones by the probes beside them, never by their own time.

The wide probe over the chain has a sharp floor while no other thread shares the core. The floor
differs between cores, so each run finds it in its own probes.
"""

from __future__ import annotations

import collections
import math

from ..store.series import ProbeLog, Round

TOLERANCE = 0.03
"""How far a quiet sample's probes may lie from the floor, and from each other."""
MOST_SLOWDOWN = 2
"""The factor by which a neighbour on the core may slow a sample."""
BIN = 0.005
WINDOW = 3
"""The bins on each side of a floor that belong to it."""
LEAST_AT_FLOOR, LEAST_SHARE_AT_FLOOR = 4, 0.003
SHARPNESS = 3
MOST_STRAYS = 0.03
"""The samples that may lie below a floor, as a share of those at it."""


class _Levels:
    """A histogram of the ratios at which both probes of a sample agreed."""

    def __init__(self) -> None:
        self.counts: collections.Counter[int] = collections.Counter()
        self.samples_seen = 0
        self.floor: float | None = None

    def _near(self, middle: int) -> int:
        return sum(self.counts[b] for b in range(middle - WINDOW, middle + WINDOW + 1))

    def _lowest_peak(self) -> float | None:
        least = max(LEAST_AT_FLOOR, LEAST_SHARE_AT_FLOOR * sum(self.counts.values()))
        starts = [b for b in sorted(self.counts) if self._near(b) >= least]
        for start in starts:
            peak = max(range(start, start + 2 * WINDOW + 1), key=lambda b: self.counts[b])
            # A neighbour that never rests gives a broad hill, whose lower edge is no floor.
            if self._near(peak) < SHARPNESS * self._near(peak + 3 * WINDOW):
                continue
            below = sum(count for b, count in self.counts.items() if b < start - WINDOW)
            if start == starts[0] or below <= MOST_STRAYS * self._near(peak):
                return math.exp(BIN * peak)
        return None

    def catch_up(self, log: ProbeLog) -> None:
        new = (column[self.samples_seen :] for column in (log.before, log.after, log.drift))
        self.counts.update(
            round(math.log((before + after) / 2) / BIN)
            for before, after, drift in zip(*new)
            if before and abs(after / before - 1) <= TOLERANCE and abs(drift - 1) <= TOLERANCE
        )
        self.samples_seen, self.floor = len(log.drift), self._lowest_peak()


def own_floor(log: ProbeLog) -> float | None:
    """The one that this run's probes show, if they show any."""
    if not isinstance(levels := log.memo, _Levels):
        levels = log.memo = _Levels()
    if levels.samples_seen != len(log.drift):
        levels.catch_up(log)
    return levels.floor


def floor_of(log: ProbeLog) -> float | None:
    """The run's own, unless an earlier run on the machine has seen a clearly lower one."""
    own, known = own_floor(log), log.known_floor
    return known if known > 0 and not (own and own <= known * (1 + TOLERANCE)) else own


def quiet_places(span: Round, floor: float | None) -> list[int]:
    """Where in their series the quiet samples of a round are."""
    if not (floor and (log := span.log)):
        return []
    low, high = floor * (1 - TOLERANCE), floor * (1 + TOLERANCE)
    before, after, drift, places = log.before, log.after, log.drift, []
    for at, place in enumerate(range(span.start, span.stop), span.start_in_log):
        is_at_floor = low <= before[at] <= high and low <= after[at] <= high
        if is_at_floor and abs(drift[at] - 1) <= TOLERANCE:
            places.append(place)
    return places
