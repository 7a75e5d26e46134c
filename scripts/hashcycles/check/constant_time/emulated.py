"""The checker for emulated boards: the package `taint` follows the program that is timed."""

from __future__ import annotations

import functools
import json
from collections.abc import Sequence
from pathlib import Path

from ...operations.operation import Point
from ...protocol.asking import PairFailed, ask, lines_of_kind
from ...protocol.checks import Marked
from ...support.forking import run_module
from ...support.process import Finished
from ...taint.leaks import Use
from ...taint.library import provide_follower
from .checker import Checker, Finding, Kind, NotChecked, Seen
from .places import Places

SLOWDOWN = 30


class Emulator(Checker):
    @classmethod
    def prepare(cls) -> None:
        provide_follower()

    @functools.cached_property
    def _places(self) -> Places:
        return Places(self.subject.program, self.subject.with_lines)

    def _finding(self, use: Use) -> Finding:
        facts = *self._places.of(use.addresses), use.instruction, " and ".join(use.origins)
        return Finding(Kind[use.leak], tuple(use.addresses), *facts)

    def _execute(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        sizes, processor = self.subject.operation.sizes, self.subject.runner.followed_on
        key_size = sizes.index("PUBLICKEYBYTES") if "PUBLICKEYBYTES" in sizes else -1
        assert processor
        words = [*map(str, (*processor, key_size, program)), *arguments]
        return run_module("taint.job", words, timeout)

    def watch(self, points: Sequence[Point], marked: Marked, needs_all: bool) -> Seen:
        subject = self.subject
        job = [*subject.given(points), *marked.words(points)]
        limits = SLOWDOWN * subject.timeout, subject.operation.steps
        try:
            answer = ask(self._execute, subject.program, job, *limits)
        except PairFailed as error:
            raise NotChecked(f"the follower of secrets has failed: {error}", error.log) from error
        uses = [Use(*json.loads(" ".join(words[1:]))) for words in lines_of_kind(answer, "use")]
        findings = {self._finding(use): use.times for use in uses}
        for _, address, *words in lines_of_kind(answer, "obstacle"):
            if needs_all or all(own.kind.is_warning for own in findings):
                where = f" in {self._places.function_at(int(address)).name}" * bool(int(address))
                raise NotChecked(" ".join(words) + where)
        return Seen(findings)
