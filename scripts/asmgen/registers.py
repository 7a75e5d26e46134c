"""A register, and the ways in which a template may write it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Register:
    number: int

    def __format__(self, view: str) -> str:
        """{0:r}, {0:w}, {0:q}, {0:4s} and the like. The halves of an AArch32 vector are {0:lo} and
        {0:hi}, and those of a pair {0:even} and {0:odd}."""
        if view in ("even", "odd"):
            return f"r{2 * self.number + (view == 'odd')}"
        if view in ("lo", "hi"):
            return f"d{2 * self.number + (view == 'hi')}"
        return f"v{self.number}.{view}" if view[0].isdigit() else f"{view}{self.number}"
