"""Takes rounds until the figures are settled, one program at a time, with the pairs in turn."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..analysis.quiet import TOLERANCE, floor_of, quiet_places
from ..analysis.ranking import operation_of
from ..boards.runner import Runner
from ..build.compiling import BuildFailed
from ..check.witnesses import Witnesses
from ..discover.sources import Unreadable
from ..measure.sampler import sample
from ..measure.schedule import Effort
from ..operations.operation import Point
from ..plan.pairs import Pair
from ..protocol.asking import PairFailed
from ..protocol.counters import Counter
from ..protocol.points import portions
from ..protocol.samples import Sampled, Sampling
from ..store.records import TimingRecord
from ..store.series import Series
from ..store.writer import Writer
from ..support import console
from ..support.cache import machine_lock
from ..support.process import in_parallel
from ..support.text import counted
from .admission import Admission
from .settling import Need, lacks_brief_draws, lacks_draws, need_of
from .vouching import Vouching, Wanted

WAIT_PER_ROUND, WAIT_PER_POINT = 0.01, 0.0002
"""The seconds that a program may wait for quiet moments."""
PATIENCE, PATIENCE_ONCE_LOST = 3, 0.3
"""The seconds without a quiet sample after which no further rounds are taken."""
REFINING_SECONDS = 2
"""How long further rounds go on for figures that only lack precision."""
CONDITIONS_SECONDS = 0.25
"""Between two readings of the conditions, each of which costs more than a short round."""


class CounterLost(Exception):
    pass


@dataclass(frozen=True)
class Turn:
    """One run of a pair's program."""

    pair: Pair
    points: Sequence[Point]
    samples: int
    draw: int
    twins: list[Pair] = field(default_factory=list)
    """Other pairs with the same machine code, which need the same samples."""


class Rounds:
    """On one counter. It takes only what the store lacks."""

    def __init__(
        self,
        runner: Runner,
        admission: Admission,
        witnesses: Witnesses,
        writer: Writer,
        counter: Counter,
        jobs: int,
        waits: bool = True,
    ) -> None:
        self._runner, self._admission, self._witnesses = runner, admission, witnesses
        self.vouch = Vouching(runner, admission, witnesses, jobs).vouch
        self._writer, self.counter, self._jobs = writer, counter, jobs
        self._waits, self._noted = waits, -math.inf
        self._patience: float = PATIENCE * waits
        self._finished: dict[tuple[Pair, Effort, tuple[Point, ...]], float] = {}
        """The jobs that have had their time, each with the floor that judged its samples."""

    def _series(self, pair: Pair) -> Mapping[Point, Series]:
        return self._admission.results[pair].series.get(self.counter.clock, {})

    def _passes(self, pair: Pair) -> bool:
        return self._admission.results[pair].record.status == "ok"

    def _effort_for(self, pair: Pair, function: str, effort: Effort) -> Effort:
        if pair.implementation.operation.function(function).varies:
            effort = effort.for_varying_time()
        return effort.at_pace(self._admission.results[pair].record.pace)

    def _lacking(
        self, pair: Pair, points: Sequence[Point], effort: Effort, least: Need
    ) -> Iterator[tuple[Point, int, int]]:
        """Each point that needs another round, with its samples and its draw."""
        stored, operation = self._series(pair), operation_of(self._admission.results[pair].record)
        efforts = {f: self._effort_for(pair, f, effort) for f in {p.function for p in points}}
        cost = max((stored[p].samples[0] for p in operation.score if p in stored), default=0)
        for point in points if effort.rounds and self._passes(pair) else ():
            series, own = stored.get(point), efforts[point.function]
            if self._runner.exact_clock:
                function = operation.function(point.function)
                most = min(own.most_draws, self._admission.trials.expecting.most_draws(pair, point))
                draws = lacks_draws(series, most if function.varies else 1, cost)
                if self._admission.trials.is_brief(pair):
                    draws = lacks_brief_draws(series, function)
                if draws:
                    yield point, draws, series.count if series else 0
            elif need_of(series, own, self._writer.results.probes) >= least:
                yield point, own.samples, series.visits if series else 0

    def _turns(self, wanted: Wanted, effort: Effort, least: Need) -> list[Turn]:
        turns: dict[tuple[object, ...], Turn] = {}
        for pair, points in wanted.items():
            code = self._admission.results[pair].record.code
            groups: dict[tuple[int, int], list[Point]] = {}
            for point, samples, draw in self._lacking(pair, points, effort, least):
                varies = pair.implementation.operation.function(point.function).varies
                groups.setdefault((samples, draw * varies), []).append(point)
            for (samples, draw), own in groups.items():
                for portion in portions(own):
                    new = Turn(pair, portion, samples, draw)
                    turn = turns.setdefault((code, samples, draw, *portion), new)
                    turn.twins.extend([pair] * (turn is not new))
        return list(turns.values())

    def _fail(self, pair: Pair, error: PairFailed | BuildFailed | Unreadable) -> None:
        self._admission.store(pair, self._admission.trials.failed(pair, error))

    def rivals(self) -> list[Pair]:
        """The passing pairs that another has contested."""
        return self._witnesses.rivals(self._admission.passing())

    def _sample(self, turn: Turn) -> Sampled | PairFailed | None:
        if not self._passes(turn.pair):
            return None
        trials = self._admission.trials
        wait = (WAIT_PER_ROUND + WAIT_PER_POINT * len(turn.points)) * self._patience / PATIENCE
        sampling = Sampling(
            turn.samples, turn.draw, floor_of(self._writer.results.probes) or 0, wait
        )
        job = turn.points, sampling, trials.timeout, turn.pair.implementation.operation.steps
        try:
            return sample(
                self._runner,
                trials.program(turn.pair),
                self.counter.name,
                *job,
                trials.given(turn.pair, turn.points),
                lambda taken: self._witnesses.confirm(turn.pair, taken.answers),
            )
        except PairFailed as error:
            return error

    def _store(self, turn: Turn, taken: Sampled | PairFailed | None) -> None:
        if isinstance(taken, PairFailed):
            for pair in (turn.pair, *turn.twins):
                self._fail(pair, taken)
        elif taken:
            results, counter = self._admission.results, self.counter
            key, *twins = (results[pair].record.key for pair in (turn.pair, *turn.twins))
            if taken.visits:
                figures = taken.chain_cycles, taken.visits, taken.dropped
                self._writer.add(
                    TimingRecord(key, counter.clock, counter.name, *figures, twins=twins)
                )
            if taken.lost:
                raise CounterLost(taken.lost)

    def _note_conditions(self) -> None:
        if conditions := self._runner.conditions():
            self._writer.add(conditions)
        self._noted = time.monotonic()

    def _take(self, turns: list[Turn], number: int, progress: console.Progress) -> None:
        # Shuffled, so that no pair always follows one other. Nothing disturbs a count.
        order = random.Random(number).sample(turns, len(turns))
        if self._runner.exact_clock:
            ended = in_parallel(self._sample, order, self._jobs)
        else:
            ended = ((turn, self._sample(turn)) for turn in order)
        for turn, taken in ended:
            self._store(turn, taken)
            progress.advance()

    def _met_quiet(self, turns: list[Turn]) -> bool:
        """Whether the last round of any of their points had a quiet sample."""
        floor = floor_of(self._writer.results.probes)
        own = (self._series(turn.pair).get(point) for turn in turns for point in turn.points)
        return any(quiet_places(series.spans[-1], floor) for series in own if series)

    def _floor(self) -> float:
        return floor_of(self._writer.results.probes) or math.inf

    def settle(self, doing: str, wanted: Wanted, effort: Effort) -> None:
        """The same job gets no more time unless the floor has fallen. Raises CounterLost."""
        jobs = {pair: (pair, effort, tuple(points)) for pair, points in wanted.items()}
        bar = self._floor() / (1 - TOLERANCE)
        due = {
            pair: wanted[pair]
            for pair, job in jobs.items()
            if job not in self._finished or self._finished[job] > bar
        }
        self._take_rounds(doing, due, effort)
        self._finished.update({jobs[pair]: self._floor() for pair in due})

    def _take_rounds(self, doing: str, wanted: Wanted, effort: Effort) -> None:
        least = Need.PRECISION if self._waits else Need.ROUNDS
        if not (turns := self._turns(wanted, effort, least)):
            return
        with self._admission.forecast.as_timing():
            self.vouch(_points_by_pair(turns))
        title = f"{self._writer.board}: {doing} {counted(len(_points_by_pair(turns)), 'pair')}"
        is_exact = bool(self._runner.exact_clock)
        steps = len(turns) * (1 if is_exact else effort.rounds)
        with (
            machine_lock(self._runner.measuring_lock, alone=not is_exact),
            self._admission.forecast.timing(title, steps) as progress,
        ):
            self._note_conditions()
            started = last_quiet = time.monotonic()
            number, sure_seconds = 0, math.inf
            while turns:
                self._take(turns, number := number + 1, progress)
                now = time.monotonic()
                if self._waits and self._met_quiet(turns):
                    last_quiet, self._patience = now, PATIENCE
                elif self._waits and now - last_quiet > self._patience:
                    self._patience = PATIENCE_ONCE_LOST
                if number == effort.rounds:
                    sure_seconds = now - started
                is_patient = self._waits and now - last_quiet <= self._patience
                further = now - started - sure_seconds
                least = _least_need(further, sure_seconds, effort) if is_patient else Need.ROUNDS
                turns = self._turns(_points_by_pair(turns), effort, least)
                if not turns or now - self._noted > CONDITIONS_SECONDS:
                    self._note_conditions()


def _least_need(further: float, sure_seconds: float, effort: Effort) -> Need:
    """That is worth a round, after so many seconds of further rounds and of the fewest ones."""
    if further > max(effort.seconds, sure_seconds):
        return Need.ROUNDS
    return Need.QUIET if further > max(REFINING_SECONDS, sure_seconds / 2) else Need.PRECISION


def _points_by_pair(turns: Sequence[Turn]) -> dict[Pair, list[Point]]:
    points: dict[Pair, list[Point]] = {}
    for turn in turns:
        for pair in (turn.pair, *turn.twins):
            points.setdefault(pair, []).extend(turn.points)
    return points
