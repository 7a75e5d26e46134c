"""Runs the checks of each piece of machine code once, and judges them against the reference."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import Callable, NamedTuple

from ..boards.runner import Runner
from ..build.compiling import BuildFailed
from ..build.programs import Programs
from ..discover.expectations import Expectation
from ..discover.sources import Unreadable
from ..discover.vectors import Vectors
from ..plan.pairs import Pair
from ..plan.probe import ProvedLine
from ..protocol.asking import PairFailed
from ..protocol.checks import Checked
from ..support.once import Once
from .arguments import require_alike
from .checks import LENIENT, blame_alignment, judge, run_checks
from .policy import Policy
from .vectors import require_vectors

SANITIZER_SLOWDOWN = 5
REFERENCE_LINES = 2


class Reference(NamedTuple):
    pair: Pair
    code: str
    checked: Checked


class Checking:
    """Threads may share it."""

    def __init__(
        self,
        policy: Policy,
        runner: Runner,
        programs: Programs,
        lines: Sequence[ProvedLine],
        given: Callable[[Pair], list[str]],
        elsewhere: Callable[[Expectation], Reference | None] = lambda expected: None,
    ) -> None:
        """`given` has the words that come before the checks of a pair. `elsewhere` may spare the
        board a reference."""
        self._given, self._elsewhere = given, elsewhere
        self._policy, self._runner, self._programs = policy, runner, programs
        self._lines, self._once = lines, Once()
        self.keys: dict[str, str] = {}
        """What the brief check of each piece of machine code has made."""
        self.passed: dict[tuple[str, bool], Checked] = {}
        """By machine code, and by whether its buffers were aligned."""

    def _shared(self, key: tuple[object, ...], check: Callable[[], Checked]) -> Checked:
        def outcome() -> Checked | PairFailed:
            try:
                return check()
            except PairFailed as error:
                return error

        if isinstance(shared := self._once(key, outcome), PairFailed):
            raise shared
        return shared

    def _run(self, pair: Pair, sanitized: bool = False, aligned: bool = False) -> Checked:
        policy, program = self._policy, self._programs.get(pair, sanitized=sanitized)
        timeout = policy.timeout * (SANITIZER_SLOWDOWN if sanitized else 1)
        operation = pair.implementation.operation
        limits = timeout, operation.steps, policy.is_full
        given = self._given(pair)
        cuts = (operation.opens_ciphertexts or LENIENT in given) and not sanitized
        is_brief, aligned = policy.is_brief(operation), aligned or policy.aligned

        def run() -> Checked:
            try:
                checked = run_checks(
                    self._runner, program.path, aligned, *limits, is_brief, cuts, given
                )
                self.keys[program.code] = checked.keys
                self.passed[program.code, aligned] = checked
                return checked
            finally:
                self._programs.builder.require_unchanged(program.path)

        is_ref = pair.implementation.is_reference  # It is asked for twice.
        return self._shared(("answers", program.code, aligned), run) if is_ref else run()

    def _require_known_answers(self, pair: Pair, expected: Expectation, checked: Checked) -> None:
        program, steps = self._programs.get(pair), pair.implementation.operation.steps

        def run(vectors: Vectors) -> Checked:
            require_vectors(
                self._runner, program.path, vectors, checked.sizes, self._policy.timeout, steps
            )
            return checked

        if checked.doubt and not (expected.checksums or expected.vectors):
            raise PairFailed(
                "wrong", f"{checked.doubt}, and no known answers show that as meant", ""
            )
        for own in expected.vectors:
            self._shared(("vectors", own, program.code), functools.partial(run, own))

    def reference(self, expected: Expectation) -> Reference | None:
        """From `ref` with the first line that gives the known answers, selected or not.

        One that gives them only with aligned buffers is refused, and still knows what is right.
        """
        alignments = [False, True] if expected.checksums or expected.vectors else [False]

        def find() -> Reference | None:
            assert expected.reference
            if found := self._elsewhere(expected):
                return found
            for aligned, proved in itertools.product(alignments, self._lines[:REFERENCE_LINES]):
                pair = self._programs.recipes.witness(expected.reference, proved)
                try:
                    judge(checked := self._run(pair, aligned=aligned), expected.checksums, None)
                    self._require_known_answers(pair, expected, checked)
                except (BuildFailed, Unreadable, PairFailed):
                    continue
                return Reference(pair, self._programs.code(pair), checked)
            return None

        key = "reference", expected.reference, expected.vectors, *expected.checksums.items()
        return self._once(key, find) if expected.reference else None

    def check(self, pair: Pair, expected: Expectation, sanitized: bool = False) -> Checked:
        """Raises BuildFailed, PairFailed and Unreadable."""

        def run_and_judge(aligned: bool = False) -> Checked:
            try:
                checked = self._run(pair, sanitized, aligned)
            except PairFailed as error:
                if aligned or self._policy.aligned:
                    raise
                raise blame_alignment(error, lambda: run_and_judge(aligned=True)) from error
            reference = self.reference(expected)
            if reference and pair.implementation.operation.takes_prototype:
                require_alike(checked, reference.checked)
            # Right code may draw its random bytes in other pieces than the vectors were made with.
            is_seeded = any(own.form.is_seeded for own in expected.vectors)
            is_vouched = reference or expected.checksums
            if not (is_seeded and is_vouched) or pair.implementation == expected.witness:
                self._require_known_answers(pair, expected, checked)
            judge(checked, expected.checksums, reference.checked if reference else None)
            return checked

        code = self._programs.get(pair, sanitized=sanitized).code
        return self._shared(("verdict", pair.implementation.primitive, code), run_and_judge)
