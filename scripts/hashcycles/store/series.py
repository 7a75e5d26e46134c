"""The samples at one point, in cycles per call, with the probes that were timed beside them."""

from __future__ import annotations

import itertools
from array import array
from collections.abc import Iterator
from operator import truediv
from typing import NamedTuple

from ..protocol.samples import PROBES_PER_SAMPLE, Visit
from ..support.quartiles import Quartiles, quartiles
from .records import TimingRecord

SAME_FREQUENCY = 1.03


class ProbeLog:
    """The probes beside all samples of one run."""

    def __init__(self, known_floor: float) -> None:
        self.known_floor = known_floor
        self.before, self.after = array("f"), array("f")
        """The wide probe over the chain."""
        self.drift = array("f")
        """The chain after the sample over the one before it."""
        self.memo: object = None
        """A place for the analysis to keep what it has found so far."""

    def add(self, timing: TimingRecord) -> None:
        chain, wide, next_chain, next_wide, _ = _probes_of(timing)
        divisor = [ticks or 1 for ticks in chain]
        self.before.extend(map(truediv, wide, divisor))
        self.after.extend(map(truediv, next_wide, [ticks or 1 for ticks in next_chain]))
        self.drift.extend(map(truediv, next_chain, divisor))


class Round(NamedTuple):
    """Where the samples of one process are in their series, and in the log of their probes."""

    start: int
    stop: int
    log: ProbeLog | None = None
    start_in_log: int = 0


def _probes_of(timing: TimingRecord) -> list[list[int]]:
    """A column for each kind of probe, through all visits."""
    probes = list(map(abs, itertools.chain.from_iterable(v.probes for v in timing.visits)))
    return [probes[kind::PROBES_PER_SAMPLE] for kind in range(PROBES_PER_SAMPLE)]


def _chain_between(before: int, after: int) -> float:
    """Of two that differ much, the longer was interrupted."""
    is_alike = before <= SAME_FREQUENCY * after and after <= SAME_FREQUENCY * before
    return (before + after) / 2 if is_alike else min(before, after)


def per_call(timing: TimingRecord) -> Iterator[tuple[Visit, list[float]]]:
    """Each visit, with its samples."""
    is_scaled, cycles = timing.clock == "estimated", timing.chain_cycles
    before, _, after, _, absences = _probes_of(timing)
    beside = zip(map(_chain_between, before, after), absences)
    for visit in timing.visits:
        _, _, calls, idle, usual, samples, _, _, probes = visit
        scale = cycles / usual if is_scaled else 1
        if not probes:
            yield visit, [max(ticks - idle, 0) * scale / calls for ticks in samples]
            continue
        own, overhead = [], idle * scale
        for ticks, (chain, absent) in zip(samples, beside):
            spent = ticks * (1 - absent / 1e6) * (cycles / (chain or usual) if is_scaled else 1)
            own.append((spent - overhead) / calls if spent > overhead else 0.0)
        yield visit, own


class Series:
    """On one clock. analysis/estimates.py makes a figure of it."""

    __slots__ = (
        "counter",
        "first_run",
        "further",
        "instructions",
        "memo",
        "rough",
        "samples",
        "spans",
        "warnings",
    )

    def __init__(self, first_run: str, counter: str, rough: bool) -> None:
        self.first_run, self.counter, self.rough = first_run, counter, rough
        self.samples = array("d")
        self.spans: tuple[Round, ...] = ()
        self.further: tuple[float, ...] = ()
        self.instructions = 0
        self.warnings: tuple[str, ...] = ()
        self.memo: object = None
        """A place for the analysis to keep its last result."""

    def add(self, visit: Visit, samples: list[float], log: ProbeLog | None, at: int) -> None:
        """The visit's probes begin `at` this place in the log."""
        start, count = len(self.samples), len(samples)
        self.samples.fromlist(samples)
        self.spans += (Round(start, start + count, log, at),)
        if visit.instructions:
            total = self.instructions * start + visit.instructions * count
            self.instructions = round(total / (start + count))

    def quartiles(self) -> Quartiles:
        """Of all samples, quiet or not."""
        return quartiles(self.samples)

    def rounds(self) -> list[float]:
        """The median of all samples of each round."""
        own = [quartiles(self.samples[span.start : span.stop]).median for span in self.spans]
        return [*(own or [self.quartiles().median]), *self.further]

    @property
    def count(self) -> int:
        return len(self.samples)

    @property
    def visits(self) -> int:
        return len(self.spans)
