"""The function and the source line at an address of a watched program."""

from __future__ import annotations

import bisect
import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Callable, NamedTuple

from ...model.source_lines import SourceLine, SourceLines
from ...support import elf
from ...support.packages import Unavailable


class Function(NamedTuple):
    address: int
    size: int
    name: str


def _functions_in(data: bytes) -> list[Function]:
    """Assembly may not say which of its labels are functions, but those are global."""
    program = elf.Elf(data, any_order=True)
    thumb = int(program.machine == elf.ARM)
    named = (own for own in program.symbols() if own.is_function or own.is_global)
    return sorted(Function(o.address & ~thumb, o.size, o.name) for o in named if o.is_defined)


class Places:
    """The program with line tables has the same functions, but may have them elsewhere."""

    def __init__(self, watched: Path, with_lines: Callable[[], Path]) -> None:
        self._watched, self._with_lines = watched, with_lines

    @functools.cached_property
    def _functions(self) -> list[Function]:
        return _functions_in(self._watched.read_bytes())

    @functools.cached_property
    def _debugged(self) -> tuple[list[Function], SourceLines]:
        program = self._with_lines().read_bytes()
        try:
            return _functions_in(program), SourceLines(program, 0)
        except Unavailable:
            return [], SourceLines(b"", 0)

    def function_at(self, address: int) -> Function:
        place = bisect.bisect(self._functions, (address + 1,))
        return self._functions[place - 1] if place else Function(address, 0, f"{address:#x}")

    def line_at(self, address: int) -> SourceLine | None:
        """An instruction that the compiler gave no line gets that of the code before it."""
        own, (functions, lines) = self.function_at(address), self._debugged
        # Static functions may share a name, and a checker's come before the implementation's.
        later = sum(other[1:] == own[1:] and other > own for other in self._functions)
        twins = [other for other in reversed(functions) if other[1:] == own[1:]][later:]
        offset = address - own.address
        offsets = range(offset, -1, -1) if offset < own.size else [offset]
        found = (lines.at(twin.address + at) for twin in twins[:1] for at in offsets)
        return next(filter(None, found), None)

    def of(self, addresses: Sequence[int], within: str = "") -> tuple[str, str]:
        """The function and the line, from the address of an instruction and of the calls around it.

        In a routine of the compiler or the C library, the line is that of the call, which the user
        can mend. `within` names such a routine if it lies outside the program.
        """
        frames: list[tuple[str, SourceLine | None]] = [(within, None)] if within else []
        frames += [(self.function_at(own).name, self.line_at(own)) for own in addresses]
        function, first_line = frames[0]
        for depth, (name, line) in enumerate(frames):
            if not name.startswith("__") and line and Path(line.path).is_file():
                return function + f", called from {name}" * bool(depth), str(line)
        return ", called from ".join(name for name, _ in frames[:2]), str(first_line or "")
