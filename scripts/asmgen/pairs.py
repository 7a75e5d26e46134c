"""64 bits in an even and an odd core register of AArch32, which load and store in one cycle."""

from __future__ import annotations

from dataclasses import dataclass

from .function import Function
from .program import CORE, PAIR, Value
from .words import Word

HALVES = ("even", "odd")


@dataclass
class Pair:
    """It is updated in place, a half at a time. Half 0 is at the lower address."""

    value: Value | None = None

    def __getitem__(self, half: int) -> Word:
        assert self.value
        return Word(self.value, view=HALVES[half])


class Pairs:
    def __init__(self, function: Function) -> None:
        self.program, self._isa = function.program, function.isa

    def load(self, base: str, offset: int) -> Pair:
        return Pair(self._isa.load(self.program, PAIR, base, offset))

    def store(self, pair: Pair, base: str, offset: int) -> None:
        self._isa.store(self.program, pair[0].value, base, offset)

    @staticmethod
    def _operands(words: tuple[Word, ...], first: int, last: str) -> str:
        named = (
            f"{{{i}:{w.view if w.view in HALVES else 'r'}}}" for i, w in enumerate(words, first)
        )
        return ", ".join(filter(None, [*named, last]))

    def single(self, name: str, *words: Word, last: str = "") -> Word:
        """Into a register of its own. `last` is a shift or a number."""
        template = f"{name} {{0:r}}, {self._operands(words, 1, last)}"
        return Word(self.program.emit(CORE, template, *(word.value for word in words)))

    def into(self, pair: Pair, half: int, name: str, *words: Word, last: str = "") -> None:
        kept = [pair.value] if pair.value else []
        template = f"{name} {{0:{HALVES[half]}}}, {self._operands(words, 1 + len(kept), last)}"
        flags = "flags" if name in ("adds", "adc") else ""
        sources = [*kept, *(word.value for word in words)]
        pair.value = self.program.emit(PAIR, template, *sources, in_place=bool(kept), writes=flags)

    def add(self, total: Pair, term: Pair | int) -> None:
        """A number is below 256."""
        for half, name in enumerate(("adds", "adc")):
            if isinstance(term, int):
                self.into(total, half, name, total[half], last=f"#{0 if half else term}")
            else:
                self.into(total, half, name, total[half], term[half])

    def xor(self, total: Pair, term: Pair) -> None:
        for half in (0, 1):
            self.into(total, half, "eor", total[half], term[half])
