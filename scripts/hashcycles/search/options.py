"""What a call of `run` or `check` asks for."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from ..boards.runner import Runner
from ..check.policy import Policy
from ..discover.trees import Implementation, Tree


@dataclass(frozen=True)
class Options:
    command: list[str]
    trees: list[Tree]
    implementations: list[Implementation]
    compiler_lines: list[tuple[str, ...]]
    measure: bool
    depth: str
    lengths: tuple[int, ...] | None
    deadline: float | None
    """On the monotonic clock."""
    out: Path | None
    name: str | None
    jobs: int
    timeout: float | None
    fresh: bool
    aligned: bool
    explain: bool
    shard: str
    """K/N, or empty. `implementations` is already this shard's share."""
    sanitize: bool = False
    constant_time_rounds: int = 0
    needs_checkers: bool = True
    """Otherwise a claim stays untested if a tool is missing."""
    tests_unclaimed: bool = False
    """If no implementation claims constant time, all are tested for it."""
    counter: str = ""
    """If set, no other counter is used."""
    beside_builds: Callable[[], AbstractContextManager[object]] = nullcontext
    """Is entered around the main wave of builds, during which nothing is timed."""
    prune: bool = False
    waits: bool = True
    """For quiet moments, and for figures to settle."""
    flags: tuple[str, ...] = ()
    """Those of --cflags and --libs, which every compiler line gets."""
    every_line: bool = False
    explain_all: bool = False
    functions: tuple[str, ...] = ()
    """If there are any, no others are timed."""

    def policy(self, runner: Runner, timeout: float) -> Policy:
        selected = frozenset(self.implementations)
        tests_all = self.tests_unclaimed and not any(own.claims_constant_time() for own in selected)
        return Policy(
            timeout,
            self.aligned,
            self.sanitize,
            self.constant_time_rounds,
            is_full=self.depth == "full",
            spares_keys=bool(self.depth == "quick" and not self.lengths and runner.exact_clock),
            functions=self.functions,
            lengths=self.lengths or (),
            selected=selected,
            tested_anyway=selected if tests_all else frozenset(),
        )
