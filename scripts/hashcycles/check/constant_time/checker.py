"""What a checker of constant time is given, and what it answers."""

from __future__ import annotations

import enum
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, NamedTuple

from ...boards.runner import Runner
from ...operations.operation import Operation, Point
from ...plan.probe import ProvedLine
from ...protocol.checks import Marked


class Subject(NamedTuple):
    """A pair that has passed its other checks. Its callables raise BuildFailed."""

    runner: Runner
    operation: Operation
    proved: ProvedLine
    timeout: float
    """For one step of the plain checks."""
    program: Path
    """The one that is checked and timed."""
    with_lines: Callable[[], Path]
    """The same functions, with line tables."""
    with_tools: Callable[[Sequence[str], Sequence[str]], Path]
    """The same objects, with more files of harness/tools, and more flags for the harness."""
    given: Callable[[Sequence[Point]], list[str]]
    """The words of harness/given.h for a job at these points."""
    has_variables: bool
    """So one call may keep a secret for the next."""
    with_flags: Callable[[Sequence[str]], Subject | None]
    """The same sources with more flags, if the compiler and the code can do with them."""


class Kind(enum.Enum):
    """What depends on a secret."""

    BRANCH = "a branch"
    ADDRESS = "an address"
    DIVISION = "the time of a division"
    CONDITION = "the time of a conditional instruction"
    MULTIPLICATION = "on a Cortex-M3, the time of a long multiplication"

    @property
    def is_warning(self) -> bool:
        """It leaks only on another core that runs the same code."""
        return self is Kind.MULTIPLICATION


@dataclass(frozen=True)
class Finding:
    """A checker leaves empty what it does not know."""

    kind: Kind
    addresses: tuple[int, ...]
    """Of the instruction, and of some calls that led to it."""
    function: str = field(compare=False)
    source: str = field(default="", compare=False)
    """As in `hash.c:12`."""
    instruction: str = field(default="", compare=False)
    origin: str = field(default="", compare=False)
    """The inputs that the secret came from, as in `the key`."""

    def __str__(self) -> str:
        source = f" ({self.source})" * bool(self.source)
        origin = f" from {self.origin}" * bool(self.origin)
        instruction = f": `{self.instruction}`" * bool(self.instruction)
        where = f"in {self.function}{source}"
        return f"{self.kind.value} {where} depends on a secret{origin}{instruction}"


class Seen(NamedTuple):
    findings: dict[Finding, int]
    """With how often each came, in the order in which to report them."""
    log: str = ""


class NotChecked(Exception):
    """The checker cannot vouch for this code. Its text says why."""

    def __init__(self, reason: str, log: str = "") -> None:
        super().__init__(reason)
        self.log = log


class Checker(ABC):
    def __init__(self, subject: Subject) -> None:
        self.subject = subject

    @classmethod  # noqa: B027 (some need nothing)
    def prepare(cls) -> None:
        """Fetches or builds what it needs, before any pair is tried. Raises Failure."""

    @abstractmethod
    def watch(self, points: Sequence[Point], marked: Marked, needs_all: bool) -> Seen:
        """Unless the caller needs all findings and their counts, it may stop at the first leak.

        Raises NotChecked, BuildFailed, and PairFailed if the machine is at fault.
        """

    def substitute(self) -> Checker | None:
        """One that may find leaks where this one could not check, but cannot vouch for the pair."""
        return None
