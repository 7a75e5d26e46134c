"""The search on one board, in the steps that docs/method.md describes under "The winner"."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Callable

from ..analysis.estimates import estimate
from ..analysis.quiet import TOLERANCE, floor_of, own_floor
from ..boards.conditions import warnings_from_earlier
from ..boards.remedies import best_remedy, setting_of
from ..boards.runner import Runner
from ..build.builder import Builder
from ..check.changes import Evidence
from ..check.trials import Trials
from ..check.witnesses import Witnesses
from ..measure.counters import survey
from ..measure.floors import FloorMemory
from ..measure.schedule import make_schedule
from ..plan.matrix import Matrix
from ..plan.pairs import Pair, skip_reason
from ..plan.probe import ProvedLine
from ..report.answer import leader_so_far
from ..store.records import Untried
from ..store.results import PairResult, Results
from ..support import console
from ..support.cache import Cache, machine_lock
from ..support.errors import Failure
from ..support.text import counted
from .admission import Admission
from .explaining import explanations
from .forecast import Forecast
from .opening import open_store
from .options import Options
from .rounds import CounterLost, Rounds
from .scouting import Scout
from .subroutines import Subroutines, best_first
from .timing import Timing
from .vouching import Vouching


class NoCounter(Failure):
    pass


@dataclass(frozen=True)
class Outcome:
    folder: Path
    results: Results
    pairs: list[PairResult]
    """Those that this call selected."""
    explanation: str
    end: Callable[[], None] = lambda: None
    """Until this is called, the same --fresh command resumes the run."""
    evidence: Mapping[PairResult, Evidence] = field(default_factory=dict)
    """Of the passing pairs of revisions in git."""


class Search:
    """For the compiler lines of one ABI."""

    def __init__(
        self, options: Options, runner: Runner, cache: Cache, lines: Sequence[ProvedLine], name: str
    ) -> None:
        self._options, self._runner, self._lines = options, runner, lines
        with machine_lock():
            counters = survey(
                runner, lambda: Builder(runner, cache).survey(lines[0].line, options.jobs)
            )
        self._surveyed = counters
        usable = (c for c in counters if c.verdict in ("works", "untried"))
        self._counters = [c for c in usable if options.counter in ("", c.name)]
        best = next(iter(self._counters), None)
        schedule = make_schedule(best, options.depth, options.lengths, options.timeout)
        self._schedule = replace(schedule, every_line=options.every_line)
        facts = lines[0].abi, runner.machine, counters
        self._floors = FloorMemory(runner.machine.identity, lines[0].abi, best.name if best else "")
        self._writer = open_store(options, name, *facts, self._floors.lowest(), cache.files)
        policy = options.policy(runner, self._schedule.timeout)
        self._trials = Trials(policy, options.trees, runner, cache, self._writer, lines)
        self._witnesses = Witnesses(runner, self._trials)
        timing_jobs = (options.jobs if runner.exact_clock else 1) * options.measure
        self._forecast = Forecast(options.jobs, timing_jobs, options.deadline)
        self._admission = self._new_admission()
        self._wanted: set[Pair] = set()
        """The pairs after the first look that were not pruned."""

    def _new_admission(self) -> Admission:
        return Admission(self._options, self._runner, self._writer, self._trials, self._forecast)

    def run(self) -> Outcome:
        first, rest = self._waves()
        self._forecast.expect([*first, *rest])
        with contextlib.closing(self._writer):
            self._announce()
            self._settle_subroutines([*first, *rest])
            self._take_first_look(first, is_all=not rest)
            if scout := self._scout(first, rest):
                self._timed(self._admission, Timing.score)
            self._admit_other_lines(rest, scout)
            while True:
                untried = self._store_untried(rest, scout)
                self._timed(self._admission, self._decide)
                # The rival that others were pruned against may have failed at some length.
                if not self._admit_other_lines(rest, scout):
                    break
            self._check_untimed_lengths()
            if floor := own_floor(self._writer.results.probes):
                self._floors.add(floor)
        left_out = self._wanted - self._admission.results.keys()
        self._tell_left_out([pair for pair in rest if pair in left_out])
        texts = explanations(self._runner, self._admission, self._options)
        pairs, writer = [*self._admission.results.values(), *untried], self._writer
        explanation, evidence = "".join(texts), dict(self._evidence())
        return Outcome(writer.folder, writer.results, pairs, explanation, writer.end, evidence)

    def _check_untimed_lengths(self) -> None:
        """Neither `check` nor the gate, which times only a table, may pass what a run refuses."""
        options, is_gate = self._options, any(tree.checkout for tree in self._options.trees)
        if is_gate or not options.measure:
            schedule = make_schedule(None, options.depth, None, None) if is_gate else self._schedule
            vouching = Vouching(self._runner, self._admission, self._witnesses, options.jobs)
            vouching.vouch_as_a_run_would(schedule)

    def _evidence(self) -> Iterator[tuple[PairResult, Evidence]]:
        for pair in self._admission.passing():
            if pair.implementation.primitive.tree.checkout:
                yield self._admission.results[pair], self._witnesses.evidence(pair)

    def _scout(self, first: Sequence[Pair], rest: Sequence[Pair]) -> Scout | None:
        """If the run prunes, as it also does where every check makes a key under an emulator."""
        options = self._options
        if not (
            rest and options.measure and (options.prune or all(map(self._trials.is_brief, rest)))
        ):
            return None
        return Scout(options, self._runner, self._writer, self._admission, [*first, *rest])

    def _take_first_look(self, pairs: Sequence[Pair], is_all: bool) -> None:
        def look(timing: Timing) -> None:
            if self._runner.exact_clock:  # One count gives the score and the table alike.
                timing.first_table(own)
            timing.score_roughly()
            operations = {pair.implementation.operation.name for pair in own}
            for ranking in timing.rankings() if self._writer.path.exists() else ():
                if (name := ranking.operation.name) in operations:
                    topic = f"{ranking.board} {name}/{ranking.primitive}"
                    console.aside(leader_so_far(ranking), topic)
            timing.first_table(own)

        # A signer's checks take seconds, and the first winners need not wait for them.
        for is_slow in (False, True):
            own = [pair for pair in pairs if pair.implementation.operation.is_slow == is_slow]
            self._admission.admit(own, None)
            if own and not is_all:
                self._timed(self._admission, look)

    def _admit_other_lines(self, pairs: Sequence[Pair], scout: Scout | None) -> bool:
        """All that the scout finds worth it, until its choice stands. Whether any were new."""
        options, admission, before = self._options, self._admission, len(self._wanted)
        while new := [pair for pair in pairs if pair not in self._wanted]:
            if (
                scout
                and self._counters
                and not (new := scout.worth_checking(new, self._counters[0]))
            ):
                break
            # A run that merely reads stored results has written nothing.
            is_first = self._writer.path.exists() and not self._wanted
            with options.beside_builds() if is_first else contextlib.nullcontext():
                admission.admit(new, options.deadline)
            self._wanted.update(new)
            self._timed(admission, Timing.score_roughly)
        self._forecast.settle(pairs)
        return len(self._wanted) > before

    def _store_untried(self, pairs: Sequence[Pair], scout: Scout | None) -> list[PairResult]:
        """So that the results say which lines a winner has not met."""
        results, stored = self._writer.results, []
        for pair in (pair for pair in pairs if pair not in self._admission.results):
            why = Untried.OUT_OF_TIME if pair in self._wanted else Untried.PRUNED
            record = self._trials.untried(pair, why, scout.records.get(pair) if scout else None)
            if results.is_news(record):
                self._writer.add(record)
            stored.append(results.find(record.key))
        return [own for own in stored if own and own.record.untried and results.is_current(own)]

    def _decide(self, timing: Timing) -> None:
        """Again if a leader fails at some length or falls behind, or if a lower floor shows that
        samples were not quiet after all. Curves are dear, so they wait until the leaders stand."""
        timing.vouch_for_stored()
        while True:
            timing.score()
            timing.race()
            leaders, floor = set(timing.leaders()), floor_of(self._writer.results.probes) or 0
            timing.tables()
            if not leaders >= set(timing.leaders()):
                continue
            timing.curves()
            lower = (floor_of(self._writer.results.probes) or 0) < floor * (1 - TOLERANCE)
            if leaders >= set(timing.leaders()) and not lower:
                break
        timing.vouch_for_stored()  # A pair may have been contested since.
        self._admission.size_functions(self._worth_sizing(timing))
        self._tell_disturbed(timing)
        for pair in filter(timing.is_too_slow_for_a_curve, timing.leaders()):
            console.note(
                f"{self._writer.board}: {pair.implementation} is so slow that it got only the "
                "lengths of the table. Without --quick, `./do run` measures its curve too."
            )

    def _worth_sizing(self, timing: Timing) -> list[Pair]:
        """Each takes another build."""
        if self._options.functions:  # Then the smallest may matter as much as the fastest.
            return self._admission.passing()
        return timing.winners() if self._options.prune else timing.leaders()

    def _waves(self) -> tuple[list[Pair], list[Pair]]:
        implementations = self._options.implementations
        first = []
        for implementation in implementations:
            pairs = [Pair(implementation, line) for line in self._lines]
            first.append(next((pair for pair in pairs if not skip_reason(pair)), pairs[0]))
        every = (
            Pair(implementation, line) for line in self._lines for implementation in implementations
        )
        taken = set(first)
        return first, [pair for pair in every if pair not in taken]

    def _timed(self, admission: Admission, steps: Callable[[Timing], None]) -> None:
        """Takes the steps with the best counter that holds out, if anything is to be measured."""
        while self._options.measure:
            if not self._counters:
                raise NoCounter("no counter works on this board. `./do doctor` says why.")
            counter, tools = self._counters[0], (admission, self._witnesses, self._writer)
            rounds = Rounds(self._runner, *tools, counter, self._options.jobs, self._options.waits)
            try:
                steps(Timing(admission, rounds, self._schedule, self._runner.platform))
                return
            except CounterLost as error:
                del self._counters[0]
                then = "".join(f"; going on with {c.name} ({c.clock})" for c in self._counters[:1])
                console.warn(f"{self._writer.board}: counter {counter.name} failed ({error}){then}")

    def _settle_subroutines(self, callers: Sequence[Pair]) -> None:
        """With nothing to measure, the first pair of a subroutine that passes wins."""
        subroutines = Subroutines(self._trials, self._lines[: None if self._options.measure else 1])
        for primitive in subroutines.needed(callers):
            name = f"{primitive.operation}/{primitive.name}"
            console.aside(f"{self._writer.board}: choosing the subroutine {name}")
            admission = self._new_admission()
            admission.admit(subroutines.entrants(primitive), None)
            self._timed(admission, Timing.score_subroutine)
            clock = self._counters[0].clock if self._counters else ""
            ranked = best_first(admission.results, clock)
            subroutines.settle(primitive, {p: admission.results[p].record for p in ranked})

    def _announce(self) -> None:
        board = self._writer.board
        if self._runner.checks_left_out:
            console.note(f"{board}: {self._runner.checks_left_out}")
        if self._options.measure and self._counters:
            counter = self._counters[0]
            self._runner.prepare_clock()
            console.aside(f"{board}: counter {counter.name}, clock {counter.clock}", board)
            if counter.clock == "estimated" and not self._options.counter:
                setting = setting_of(self._runner, self._lines[0].abi)
                console.note(f"{board}: no true cycles: {best_remedy(self._surveyed, setting)}")
            conditions = self._runner.conditions()
            for warning in warnings_from_earlier(conditions) if conditions else ():
                console.warn(f"{board}: {warning}")

    def _tell_disturbed(self, timing: Timing) -> None:
        entries = (entry for ranking in timing.rankings() for entry in ranking.best_of_each())
        figures = [estimate(series) for entry in entries for series in entry.series.values()]
        if disturbed := sum(figure.is_disturbed for figure in figures):
            console.warn(
                f"{self._writer.board}: other work shared the core all the while that {disturbed} "
                f"of {counted(len(figures), 'figure')} were measured. They are marked with ?, and "
                "may be too high. Run the same command when the machine is idle, or add --cpu to "
                "choose another core; only those figures are measured again."
            )

    def _tell_left_out(self, pairs: list[Pair]) -> None:
        if pairs:
            lines = ", ".join(dict.fromkeys(f"`{pair.proved.line}`" for pair in pairs))
            console.warn(
                f"{self._writer.board}: the budget ran out, and left out "
                f"{counted(len(pairs), 'pair')} with {lines}. The next run goes on from there."
            )


def search_board(options: Options, runner: Runner, cache: Cache) -> list[Outcome]:
    """Lines of another ABI, such as `gcc -m32`, make another board of the same machine."""
    with machine_lock():
        matrix = Matrix(runner, cache, options.jobs)
        lines = matrix.lines(options.compiler_lines, options.depth == "quick", options.flags)
    abis = list(dict.fromkeys(line.abi for line in lines))
    outcomes = []
    for abi in abis:
        name = options.name or runner.machine.name
        name += f"-{abi}" if len(abis) > 1 or not (options.name or runner.exact_clock) else ""
        own = [line for line in lines if line.abi == abi]
        outcomes.append(Search(options, runner, cache, own, name).run())
    return outcomes
