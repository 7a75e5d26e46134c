"""Tries pairs in parallel, and stores a verdict on each that lacks one."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence
from typing import Callable

from ..boards.runner import Runner
from ..build.tracking import NotBuilt
from ..check.claims import Claims
from ..check.constant_time.choice import checkers_for
from ..check.trials import Trials
from ..plan.pairs import Pair, skip_reason
from ..store.records import PairRecord
from ..store.results import PairResult
from ..store.writer import Writer
from ..support.cache import machine_lock
from ..support.process import in_parallel
from ..support.text import counted
from .forecast import Forecast
from .options import Options


class Admission:
    def __init__(
        self, options: Options, runner: Runner, writer: Writer, trials: Trials, forecast: Forecast
    ) -> None:
        self._options, self._runner, self._writer, self.trials = options, runner, writer, trials
        self.results: dict[Pair, PairResult] = {}
        """The pairs that have a verdict."""
        self._claims = Claims(trials, runner, writer)
        self._claims_tried: set[Pair] = set()
        self.checked: set[Pair] = set()
        """Those whose verdict is of this run."""
        self.forecast, self._seconds = forecast, forecast.seconds
        if options.constant_time_rounds and options.needs_checkers:
            for checker in checkers_for(runner):
                checker.prepare()

    def store(self, pair: Pair, record: PairRecord) -> None:
        results = self._writer.results
        known = results.find(record.key)
        if known is None or known.record != record or not results.is_current(known):
            self._writer.add(record)
        self.results[pair] = results.find(record.key) or self.results[pair]
        self.forecast.settle([pair])

    def _in_order(self, pairs: Sequence[Pair]) -> list[Pair]:
        """Line by line, and the longest jobs of each first, so that no core waits at the end.

        Pairs that every run tries again come last, or they could use up every run's budget.
        One that has had the machine code of another waits for that one's build and checks, so it
        ends its line. A compiler that has broken an implementation may well do so again, and slowly
        if the code hangs, so the others go first.
        """
        retried = {
            (r.tree, r.path, r.compiler)
            for r in (result.record for result in self._writer.results.pairs())
            if r.retry_above is not None and not r.untried
        }
        lines = list(dict.fromkeys(pair.proved for pair in pairs))
        codes = {pair: self.results[pair].record.code for pair in self.passing()}
        owners = {code: pair.implementation for pair, code in codes.items()}
        twins = {
            pair.implementation
            for pair, code in codes.items()
            if owners[code] != pair.implementation
        }
        broken = {
            (pair.implementation, pair.proved.line.compiler)
            for pair, result in self.results.items()
            if result.record.status not in ("ok", "skipped")
        }

        def place(pair: Pair) -> tuple[float, ...]:
            own = pair.implementation
            return (
                (own.primitive.tree.name, own.path, str(pair.proved.line)) in retried,
                (own, pair.proved.line.compiler) in broken,
                lines.index(pair.proved),
                own in twins,
                -self._seconds.get(own, 0),
                not own.is_reference,  # A ref is slow, and the others wait for its answers.
                own.architectures() is not None,  # Portable code is likely to be slow too.
            )

        return sorted(pairs, key=place)

    def _in_parallel(
        self, doing: str, work: Callable[[Pair], PairRecord | None], pairs: Sequence[Pair]
    ) -> None:
        if not pairs:
            return
        title = f"{self._writer.board}: {doing} {counted(len(pairs), 'pair')}"
        expected = {pair: self._seconds.get(pair.implementation, 1) for pair in pairs}
        with (
            machine_lock(),
            machine_lock(self._runner.measuring_lock),
            self.forecast.checking(title, len(pairs), sum(expected.values())) as bar,
        ):
            for pair, record in in_parallel(work, pairs, self._options.jobs):
                if record:
                    self.store(pair, record)
                bar.advance(expected[pair])

    def admit(self, pairs: Sequence[Pair], deadline: float | None) -> None:
        """Their subroutines must be settled.

        Starts no build after the deadline, save one, so that every run gets further.
        """
        self.trials.recipes.resolve(self.trials.to_be_built(pairs))
        for pair in pairs:
            with contextlib.suppress(NotBuilt):
                if stored := self.trials.stored_verdict(pair, may_build=False):
                    self.store(pair, stored)
                elif skip_reason(pair):
                    self.store(pair, self.trials.verdict(pair))
        untried = self._in_order([pair for pair in pairs if pair not in self.results])

        def try_in_time(pair: Pair) -> PairRecord | None:
            if deadline is not None and time.monotonic() > deadline and pair is not untried[0]:
                return None
            started = time.monotonic()
            if not (record := self.trials.stored_verdict(pair, may_build=True)):
                record = self.trials.verdict(pair)
                self.checked.add(pair)
            self._seconds[pair.implementation] = time.monotonic() - started
            return record

        self._in_parallel("building and checking", try_in_time, untried)
        for pair, result in list(self.results.items()):
            self.store(pair, result.record)  # A change in another line may have cast doubt on it.
        self._test_claims()

    def _test_claims(self) -> None:
        records = {pair: self.results[pair].record for pair in self.passing()}
        claims = [
            pair
            for pair, record in records.items()
            if self._claims.is_untested(pair, record) and pair not in self._claims_tried
        ]
        self._claims_tried.update(claims)
        self._in_parallel(
            "checking the constant time of",
            lambda pair: self._claims.tested(pair, records[pair]),
            claims,
        )

    def size_functions(self, pairs: Sequence[Pair]) -> None:
        """It takes another build, which is spared where one function is all that there is."""
        records = {pair: self.results[pair].record for pair in pairs}
        self._in_parallel(
            "sizing the functions of",
            lambda pair: self.trials.with_function_bytes(pair, records[pair]),
            [
                pair
                for pair, own in records.items()
                if {*(own.scored or own.functions)} - {*own.function_bytes}
                and (own.scored or own.functions[1:])
                and not pair.implementation.primitive.tree.checkout
            ],
        )

    def passing(self) -> list[Pair]:
        return [pair for pair, result in self.results.items() if result.record.status == "ok"]
