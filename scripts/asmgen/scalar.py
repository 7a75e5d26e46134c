"""Words in core registers. A rotation costs nothing at first: it is carried along until an
instruction can apply it to its second operand, or until one cannot do without it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .isas import Isa
from .program import CORE, Constant, Node, Program, Value
from .syntax import ror
from .words import Word, Words


class Scalar(Words):
    def __init__(self, program: Program, isa: Isa) -> None:
        super().__init__(program, isa.word_bits)
        self._isa = isa
        self._known: dict[tuple[str, Word, Word], Word] = {}

    def instruction(self, name: str, *words: Word, last: str = "") -> Word:
        operands = [f"{{{i}:{self._isa.word_view}}}" for i in range(len(words) + 1)]
        template = f"{name} {', '.join(filter(None, [*operands, last]))}"
        return Word(self.program.emit(CORE, template, *(word.value for word in words)))

    def settled(self, x: Word) -> Word:
        """With its rotation applied."""
        return self.instruction("ror", x, last=f"#{x.rotation}") if x.rotation else x

    def swap_bytes(self, x: Word) -> Word:
        return self.instruction("rev", self.settled(x))

    def constant(self, number: int) -> Word:
        return Word(self.program.emit(CORE, self._isa.load_constant, constant=self.in_pool(number)))

    def constants(self, numbers: Sequence[Constant]) -> list[Word]:
        """In AArch32, by one instruction."""
        results = [Value(CORE) for _ in numbers]
        names = ", ".join(f"{{{i}:r}}" for i in range(len(numbers)))
        template = f"ldm ip!, {{{{{names}}}}}" if numbers[1:] else "ldr {0:r}, [ip], #4"
        return [*map(Word, self.program.add(Node(template, results, [], constant=tuple(numbers))))]

    def binary(self, operation: str, a: Word, b: Word) -> Word:
        if known := self._known.get((operation, a, b)):
            return known
        key = operation, a, b
        if operation == "add":  # a carry does not commute with a rotation
            a, b = (b, a) if a.rotation and not b.rotation else (a, b)
            a, b = self.settled(a), b if self._isa.can_add_rotated else self.settled(b)
        result = self.instruction(operation, a, b, last=ror(b.rotation - a.rotation, self.bits))
        self._known[key] = replace(result, rotation=a.rotation)
        return self._known[key]

    def rotate(self, x: Word, bits: int) -> Word:
        return replace(x, rotation=(x.rotation + bits) % self.bits)

    def shift_into(self, x: Word, bits: int, other: Word) -> Word:
        return self.instruction("eor", self.settled(other), self.settled(x), last=f"lsr #{bits}")

    def select(self, mask: Word, ones: Word, zeros: Word) -> Word:
        return self.binary("eor", self.binary("and", self.binary("eor", ones, zeros), mask), zeros)

    def vote(self, a: Word, b: Word, c: Word) -> Word:
        """In SHA-256, b ^ c is the last round's a ^ b, and is not computed again."""
        return self.binary(
            "eor", self.binary("and", self.binary("eor", a, b), self.binary("eor", b, c)), b
        )
