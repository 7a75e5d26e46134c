"""Runs our refs on this machine where they only judge the pairs of another board.

They are textbook code, many times slower than the pairs, and their results are the same on every
machine. Another's ref may depend on the word size or the byte order, so it stays on the board.
"""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from ..boards.runner import Runner
from ..build.pair_recipes import Recipes
from ..build.programs import Programs
from ..discover.expectations import Expectation
from ..discover.trees import BUILT_IN, Implementation, Tree
from ..operations.operation import Point
from ..plan.pairs import Pair
from ..plan.probe import ProvedLine, Unusable, prove
from ..protocol.asking import PairFailed
from ..protocol.checks import Answers
from ..support.cache import Cache
from ..support.errors import Failure
from ..support.once import Once
from .answers import examine
from .checking import Checking, Reference
from .host import host_line, host_runner
from .policy import Policy


class _Host(NamedTuple):
    runner: Runner
    line: ProvedLine
    programs: Programs
    checking: Checking


class HostRefs:
    """Whatever fails here is left to the board. Threads may share it."""

    def __init__(self, policy: Policy, board: Runner, trees: list[Tree], cache: Cache) -> None:
        self._policy, self._board, self._trees, self._cache = policy, board, trees, cache
        self._once = Once()
        self._answers: dict[str, Answers] = {}
        """By machine code."""

    def _open(self) -> _Host | None:
        with contextlib.suppress(Failure, Unusable):
            cache, runner = self._cache, host_runner(self._cache)
            line = prove(host_line(cache), runner, cache)
            programs = Programs(runner, cache, Recipes(self._trees, cache, runner.machine))
            checking = Checking(self._policy, runner, programs, [line], lambda pair: [])
            return _Host(runner, line, programs, checking)
        return None

    def _host_for(self, ref: Implementation | None) -> _Host | None:
        """A signer's ref depends on the keys that its board has made."""
        is_fit = ref and ref.primitive.tree.name == BUILT_IN and not ref.operation.is_slow
        return (
            self._once("host", self._open) if is_fit and not self._board.is_this_machine else None
        )

    def reference(self, expected: Expectation) -> Reference | None:
        """It has given the checksums here. A ref that is selected runs on the board anyway."""
        is_wanted = expected.checksums and expected.reference not in self._policy.selected
        with contextlib.suppress(Failure):
            if is_wanted and (host := self._host_for(expected.reference)):
                return host.checking.reference(expected)
        return None

    def code_by_line(self, ref: Implementation | None) -> dict[str, str] | None:
        """As the record of a pair has it that was compared with the ref here."""
        with contextlib.suppress(Failure):
            if ref and (host := self._host_for(ref)):
                return {str(host.line.line): host.programs.code(Pair(ref, host.line))}
        return None

    def answers(self, expected: Expectation, points: Sequence[Point]) -> Answers | None:
        """At those of the points that the ref's operation has too."""
        if not ((ref := self.reference(expected)) and (host := self._host_for(expected.reference))):
            return None
        policy, operation = self._policy, ref.pair.implementation.operation
        known = self._answers.setdefault(ref.code, {})
        known.update(ref.checked.swept_answers(points))
        names = {function.name for function in operation.functions}
        new = [point for point in points if point.function in names and point not in known]
        program, limits = host.programs.get(ref.pair).path, (policy.timeout, operation.steps)
        try:
            known.update(examine(host.runner, program, new, policy.aligned, *limits))
        except PairFailed:
            return None
        return known
