"""The figures of one pair along the lengths that plots show."""

from __future__ import annotations

import weakref
from typing import NamedTuple

from ..analysis.estimates import estimate
from ..analysis.ranking import Ranking, Scored
from ..analysis.staircase import Staircase
from ..operations import OPERATIONS
from ..operations.operation import TableKind
from ..support.quartiles import Quartiles
from .figures import doubt_of

LEAST_STAIRCASE = 8
SHAKY_SHARE = 0.1


class Trace(NamedTuple):
    lengths: list[int]
    figures: list[Quartiles]
    """Of whole calls."""
    doubtful: list[int]
    """The lengths whose figures are disturbed."""
    stairs: Staircase | None

    @property
    def is_shaky(self) -> bool:
        """Whether so many figures are disturbed that the curve's shape may be the neighbour's."""
        return len(self.doubtful) > SHAKY_SHARE * len(self.lengths)

    def dense(self) -> list[int]:
        """The places of the lengths that have a neighbour, or all if that makes no staircase."""
        known = set(self.lengths)
        places = [i for i, n in enumerate(self.lengths) if n - 1 in known or n + 1 in known]
        return places if len(places) >= LEAST_STAIRCASE else [*range(len(self.lengths))]


known_traces: weakref.WeakKeyDictionary[Scored, Trace] = weakref.WeakKeyDictionary()
"""A trace is dear, and several pages show a winner's. Other processes hand theirs in here."""


def trace_of(entry: Scored) -> Trace:
    if entry not in known_traces:
        sweep = OPERATIONS[entry.pair.record.operation].main_sweep
        points = {n: p for p in entry.series if (n := sweep.length_of(p)) is not None}
        found = {length: estimate(entry.series[points[length]]) for length in sorted(points)}
        is_doubtful = doubt_of(entry, sweep.function)
        known_traces[entry] = Trace(
            list(found),
            [figure.quartiles for figure in found.values()],
            [length for length, figure in found.items() if is_doubtful(figure)],
            entry.staircase if isinstance(entry.staircase, Staircase) else None,
        )
    return known_traces[entry]


def has_curves(ranking: Ranking) -> bool:
    is_per_byte = ranking.operation.table is TableKind.PER_BYTE
    return is_per_byte or len(trace_of(ranking.winner).lengths) > 1
