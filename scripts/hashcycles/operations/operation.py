"""What the driver knows of an operation. harness/operations/ has its C side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Point(NamedTuple):
    """One thing to time."""

    function: str
    bytes: int


@dataclass(frozen=True)
class CFunction:
    suffix: str
    parameters: str
    only_if: str = ""
    """The api.h macro, without CRYPTO_, by which an implementation offers it."""


@dataclass(frozen=True)
class Operation:
    name: str
    c_functions: tuple[CFunction, ...]
    """In the order of harness_functions."""
    sizes: tuple[str, ...]
    """The api.h macros, without CRYPTO_, in the order of harness_sizes."""
    score: tuple[Point, ...]
    """The pair for which these cost least, together, wins."""
    lanes: int = 1
    single_lane: str = ""
    """The operation whose primitive of the same name each lane must equal."""
    by_default: bool = True
    """It is part of a call with no selector."""
    fixed_lengths: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """For the timed functions that do not take every length."""

    switches: tuple[str, ...] = ()
    """Optional api.h macros, in the order of harness_switches."""
    signs: bool = False
    is_self_evident: bool = False
    """The harness knows the right answers, and checksums play no part."""
    without_message: tuple[str, ...] = ()
    """The timed functions that take none. They are stored at length 0."""
    lengths: tuple[int, ...] = ()
    full_lengths: tuple[int, ...] = ()
    """In the place of a hash's curve, without and with --full."""

    life: str = ""
    """The timed function whose length is the index of a signature in its key's life."""
    in_supercop: bool = True

    @property
    def steps(self) -> int:
        """The parts of a check or a measurement, each of which may take the whole time limit."""
        return 200 if self.signs else 1

    def points(self, functions: Sequence[str], lengths: Sequence[int]) -> list[Point]:
        return [
            Point(function, length)
            for function in functions
            if function != self.life
            for length in ((0,) if function in self.without_message else lengths)
            if length in self.fixed_lengths.get(function, (length,))
        ]
