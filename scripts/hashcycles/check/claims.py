"""Tests a passing pair's claim of constant time, and adds the outcome to its record."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from ..boards.runner import Runner
from ..build.compiling import BuildFailed
from ..plan.pairs import Pair, skip_reason
from ..plan.probe import Unusable, prove
from ..protocol.asking import PairFailed
from ..store.records import ConstantTime, PairRecord
from ..store.writer import Writer
from .constant_time.checker import Subject
from .constant_time.judging import check_constant_time
from .trials import Trials


class Claims:
    """Threads may share it."""

    def __init__(self, trials: Trials, runner: Runner, writer: Writer) -> None:
        self._trials, self._runner, self._writer = trials, runner, writer

    def is_untested(self, pair: Pair, record: PairRecord) -> bool:
        rounds = self._trials.policy.constant_time_rounds
        is_wanted = (
            record.constant_time.holds or pair.implementation in self._trials.policy.tested_anyway
        )
        return is_wanted and record.constant_time_rounds < rounds

    def _subject(self, pair: Pair) -> Subject:
        """Raises BuildFailed."""
        operation, recipe = pair.implementation.operation, self._trials.recipes.recipe(pair)

        def with_flags(flags: Sequence[str]) -> Subject | None:
            try:
                proved = prove(
                    pair.proved.line.with_flags(*flags), self._runner, self._trials.cache
                )
            except Unusable:
                return None
            other = dataclasses.replace(pair, proved=proved)
            return None if skip_reason(other) else self._subject(other)

        return Subject(
            self._runner,
            operation,
            pair.proved,
            self._trials.timeout,
            self._trials.program(pair),
            lambda: self._trials.program_with_lines(pair, is_run=False),
            lambda tools, flags: self._trials.programs.builder.program(
                recipe, operation, tools, flags
            ),
            lambda points: self._trials.given(pair, points),
            self._trials.has_variables(pair),
            with_flags,
        )

    def tested(self, pair: Pair, record: PairRecord) -> PairRecord:
        """Of a pair that has passed its other checks."""
        rounds = self._trials.policy.constant_time_rounds
        try:
            verdict = check_constant_time(self._subject(pair), record.functions, rounds)
        except (BuildFailed, PairFailed) as error:
            return self._trials.failed(pair, error)
        is_checked = verdict.constant_time is not ConstantTime.CLAIMED
        return dataclasses.replace(
            record,
            constant_time=verdict.constant_time
            if is_checked
            else self._trials.record(pair).constant_time,
            constant_time_note=verdict.note,
            leaks=verdict.leaks(),
            # What kept it from being checked may be gone next time.
            constant_time_rounds=rounds * is_checked,
            log=verdict.log and self._writer.write_log(str(pair), record.key, verdict.log),
        )
