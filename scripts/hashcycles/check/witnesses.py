"""Vouches for a pair's results at each point, before it is timed there."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterable, Mapping, Sequence

from ..boards.runner import Runner
from ..build.compiling import BuildFailed
from ..discover.sources import Unreadable
from ..operations.operation import Point
from ..plan.pairs import Pair, skip_reason
from ..protocol.asking import PairFailed
from ..protocol.checks import Answers
from ..store.records import Caveat
from ..support.errors import Failure
from .answers import differences, examine, wrong_at
from .changes import Evidence
from .checking import REFERENCE_LINES
from .checks import blame_alignment
from .lengths import is_long
from .trials import Trials

MOST_VOTERS = 4
SHORT_LENGTHS = (0, 1, 17, 65)


class Witnesses:
    """Compares a pair with `ref`, or with the other passing pairs if no `ref` works.

    Threads may share it.
    """

    def __init__(self, runner: Runner, trials: Trials) -> None:
        self._runner, self._trials = runner, trials
        self._answers: dict[tuple[str, bool], dict[Point, str | None]] = {}
        """By machine code, and by whether its buffers were aligned."""
        self._unfit: dict[tuple[str, bool, bool], PairFailed | BuildFailed | Unreadable] = {}
        """The same, and by whether it failed only at long messages."""
        self._locks: dict[str, threading.Lock] = {}
        self._vouched: dict[Pair, set[Point]] = {}
        self._contested: list[Pair] = []
        """Those that failed in a drawn vote. They keep their own, or their rivals would pass."""

    def _answers_of(self, pair: Pair, points: Iterable[Point], aligned: bool = False) -> Answers:
        """Raises PairFailed, BuildFailed and Unreadable."""
        trials = self._trials
        aligned, points = aligned or trials.policy.aligned, list(points)
        are_long = bool(points) and all(map(is_long, points))
        code = trials.code(pair) or str(pair)
        with self._locks.setdefault(code, threading.Lock()):
            known = self._answers.setdefault((code, aligned), {})
            if (code, aligned, are_long) in self._unfit:
                raise self._unfit[code, aligned, are_long]
            if checked := trials.checking.passed.get((code, aligned)):
                known.update(checked.swept_answers(points))
            if new := [point for point in points if point not in known]:
                limits = aligned, trials.timeout, pair.implementation.operation.steps
                try:
                    given = trials.given(pair, new)
                    found = examine(self._runner, trials.program(pair), new, *limits, given)
                except (PairFailed, BuildFailed, Unreadable) as error:
                    self._unfit[code, aligned, are_long] = error
                    raise
                known.update({point: found.get(point) for point in new})
            return {point: answer for point, answer in known.items() if answer}

    def _testimony(self, witness: Pair, points: Iterable[Point]) -> Answers | None:
        """Of the points that its operation has too. None if it fails, even with aligned buffers."""
        names = {function.name for function in witness.implementation.operation.functions}
        own = [point for point in points if point.function in names]
        for aligned in (False, True):
            with contextlib.suppress(PairFailed, BuildFailed, Unreadable):
                return self._answers_of(witness, own, aligned)
        return None

    def _refs_for(self, pair: Pair) -> list[Pair]:
        ref = self._trials.expecting.of(pair.implementation.primitive).witness
        lines = self._trials.lines[:REFERENCE_LINES]
        refs = (self._trials.recipes.witness(ref, line) for line in lines if ref)
        return [witness for witness in refs if not skip_reason(witness)]

    def _agrees_with_ref(self, pair: Pair, own: Mapping[Point, str | None]) -> bool:
        """False if no `ref` works. Raises PairFailed if one does, and disagrees."""
        expected = self._trials.expecting.of(pair.implementation.primitive)
        if (right := self._trials.host_refs.answers(expected, list(own))) is not None:
            if wrong := differences(own.items(), right):
                raise wrong_at(wrong, "differs from ref")
            return True
        for witness in self._refs_for(pair):
            if (right := self._testimony(witness, own)) is None:
                continue
            if not (wrong := differences(own.items(), right)):
                return True
            # This is asked only now, because a signer's ref is slow to check.
            if not self._trials.objection_to(witness):
                how = " linked with each subroutine's ref" * witness.calls_refs
                raise wrong_at(wrong, f"differs from ref{how}")
        return False

    def _refused_refs(self, pair: Pair, own: Mapping[Point, str | None]) -> list[Pair]:
        """A ref keeps a vote if it was refused for its conduct, and agrees at short lengths."""
        operation = pair.implementation.operation
        short = operation.points(sorted({point.function for point in own}), SHORT_LENGTHS)
        for ref in self._refs_for(pair):
            if self._testimony(ref, own) is None:
                continue
            if str(self._trials.objection_to(ref)).startswith("wrong result"):
                continue
            right, mine = self._testimony(ref, short), self._answers_of(pair, short)
            if right is not None and not differences(((p, mine.get(p)) for p in short), right):
                return [ref]
        return []

    def _hold_vote(self, pair: Pair, own: Mapping[Point, str | None], passing: list[Pair]) -> bool:
        """One vote for each implementation; or for each compiler line, if there is only one.

        False if no other implementation has voted. Raises PairFailed.
        """
        function = pair.implementation.primitive.operation, pair.implementation.primitive.name
        firsts = {ref.implementation: ref for ref in self._refused_refs(pair, own)}
        lines = []
        for other in sorted({*passing, *self._contested}, key=str):
            if (
                other.implementation.primitive.operation,
                other.implementation.primitive.name,
            ) == function:
                firsts.setdefault(other.implementation, other)
                lines += [other] * (other != pair)
        firsts.pop(pair.implementation, None)
        voters = (list(firsts.values()) or lines)[:MOST_VOTERS]
        votes = [right for voter in voters if (right := self._testimony(voter, own)) is not None]
        against = [point for right in votes for point in differences(own.items(), right)]
        if lost := [point for point in own if 2 * against.count(point) > len(votes) + 1]:
            raise wrong_at(lost, "differs from most other pairs, and no ref works")
        if drawn := [point for point in own if 2 * against.count(point) == len(votes) + 1]:
            error = wrong_at(drawn, "other pairs disagree, and no ref says which is right")
            error.by_machine = True  # The fault may be the other pair's, so it is tried again.
            self._contested.append(pair)
            self._vouched.clear()
            raise error
        return bool(firsts and votes)

    def limit_shown_by(
        self, pair: Pair, points: Sequence[Point], error: PairFailed
    ) -> Caveat | None:
        """A failure at long messages that are not timed is a limit of the primitive if no ref does
        better. That takes a clean refusal, or checksums, which show that it is published so."""
        if error.by_machine or any(self._testimony(ref, points) for ref in self._refs_for(pair)):
            return None
        if str(error).startswith("returned "):
            return Caveat.REFUSES_LONG
        is_published = self._trials.expecting.of(pair.implementation.primitive).checksums
        return Caveat.FAILS_WHEN_LONG if is_published and error.status != "wrong" else None

    def rivals(self, passing: Iterable[Pair]) -> list[Pair]:
        names = {pair.implementation.primitive.name for pair in self._contested}
        return [pair for pair in passing if pair.implementation.primitive.name in names]

    def unvouched(self, pair: Pair, points: Iterable[Point]) -> list[Point]:
        return [point for point in points if point not in self._vouched.get(pair, ())]

    def vouch(self, pair: Pair, points: Sequence[Point], passing: list[Pair]) -> bool:
        """Whether anything has confirmed them. Raises PairFailed, BuildFailed and Unreadable."""
        try:
            answers = self._answers_of(pair, points)
        except PairFailed as error:
            raise blame_alignment(error, lambda: self._answers_of(pair, points, True)) from error
        own = {point: answers.get(point) for point in points}
        is_confirmed = self._agrees_with_ref(pair, own) or self._hold_vote(pair, own, passing)
        self._vouched.setdefault(pair, set()).update(points)
        return is_confirmed

    def evidence(self, pair: Pair) -> Evidence:
        """Of a passing pair, at the points that have been vouched for."""
        try:
            return Evidence(self._trials.checked(pair), self._answers_of(pair, ()))
        except (PairFailed, BuildFailed, Unreadable) as error:
            raise Failure(f"{pair} has passed, and now fails: {error}") from error

    def confirm(self, pair: Pair, timed: Iterable[tuple[Point, str]]) -> None:
        """With the answers that came from the timed process. Raises PairFailed."""
        if wrong := differences(timed, self._answers_of(pair, ())):
            raise wrong_at(wrong, "differs while it is timed from when it was checked")
