"""Words in NEON vectors. A rotation is a shift and a shift-and-accumulate: on the A8 and the A72
each issues in one cycle, where a shift-and-insert takes two. Later cores get other idioms."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence

from .function import Function
from .isas import AARCH64, ARMV7_NEON
from .program import CORE, VECTOR, Constant, Node, Value
from .words import Operand, Word, Words


class Neon(Words):
    choose_overwrites = True

    @abstractmethod
    def instruction(self, name: str, *words: Word, bits: int = 0, in_place: bool = False) -> Word:
        """By its name in AArch64. In place, the first word is the destination."""

    @abstractmethod
    def swap_bytes(self, x: Word) -> Word: ...

    @abstractmethod
    def load_bytes(self, pointer: str, offset: int) -> Word:
        """16 bytes anywhere. Offsets must rise without a gap, for the pointer may be advanced."""

    @abstractmethod
    def store_bytes(self, x: Word, pointer: str, offset: int) -> None: ...

    @abstractmethod
    def load_lanes(self, pointers: Sequence[str], offset: int) -> list[Word]:
        """The next few words of four messages at any alignment, one lane in each element."""

    @abstractmethod
    def advance(self, pointer: str, bytes_read: int) -> list[str]:
        """What is left to do to a pointer after such loads."""

    def binary(self, operation: str, a: Word, b: Word) -> Word:
        return self.instruction(operation, a, b)

    def rotate(self, x: Word, bits: int) -> Word:
        high = self.instruction("shl", x, bits=self.bits - bits)
        return self.instruction("usra", high, x, bits=bits, in_place=True)

    def shift_into(self, x: Word, bits: int, other: Word) -> Word:
        return self.binary("eor", other, self.instruction("ushr", x, bits=bits))

    def select(self, mask: Word, ones: Word, zeros: Word) -> Word:
        return self.instruction("bit", zeros, ones, mask, in_place=True)

    def vote(self, a: Word, b: Word, c: Word) -> Word:
        """`a` is the newest, so it passes through one instruction only."""
        return self.instruction("bsl", self.binary("eor", b, c), a, b, in_place=True)


MNEMONICS32 = {"add": "vadd.i32", "shl": "vshl.i32", "ushr": "vshr.u32", "usra": "vsra.u32"}
"""Any other only gains a v."""


class Neon32(Neon):
    def instruction(self, name: str, *words: Word, bits: int = 0, in_place: bool = False) -> Word:
        view = words[0].view if in_place or words[0].view == "q" else "lo"
        operands = [f"{{{i}:{word.view}}}" for i, word in enumerate(words, 1)][in_place:]
        text = ", ".join([f"{{0:{view}}}", *operands, *([f"#{bits}"] if bits else [])])
        values = (word.value for word in words)
        template = f"{MNEMONICS32.get(name, f'v{name}').replace('32', str(self.bits))} {text}"
        return Word(self.program.emit(VECTOR, template, *values, in_place=in_place), view=view)

    def constant(self, number: int) -> Word:
        template = "vld1.32 {{{0:lo}[], {0:hi}[]}}, [ip:32]!"
        return Word(self.program.emit(VECTOR, template, constant=(number,)))

    def constants(self, numbers: Sequence[int]) -> Word:
        """Four, one in each element. Not to be mixed with `constant`, which misaligns `ip`."""
        template = "vld1.32 {{{0:lo}, {0:hi}}}, [ip:128]!"
        return Word(self.program.emit(VECTOR, template, constant=tuple(numbers)))

    def swap_bytes(self, x: Word) -> Word:
        return Word(self.program.emit(VECTOR, f"vrev{self.bits}.8 {{0:q}}, {{1:q}}", x.value))

    def extract(self, low: Word, high: Word) -> Word:
        """The four words that follow the first of `low`."""
        return Word(
            self.program.emit(VECTOR, "vext.8 {0:q}, {1:q}, {2:q}, #4", low.value, high.value)
        )

    def load_bytes(self, pointer: str, offset: int) -> Word:
        template = f"vld1.8 {{{{{{0:lo}}, {{0:hi}}}}}}, [{pointer}]!"
        return Word(self.program.emit(VECTOR, template, writes=pointer))

    def store_bytes(self, x: Word, pointer: str, offset: int) -> None:
        self.program.store(f"vst1.8 {{{{{{0:lo}}, {{0:hi}}}}}}, [{pointer}]!", x.value, pointer)

    def _load_halves(self, first: str, second: str) -> Value:
        low = self.program.emit(VECTOR, f"vld1.8 {{{{{{0:lo}}}}}}, [{first}]!", writes=first)
        template = f"vld1.8 {{{{{{0:hi}}}}}}, [{second}]!"
        return self.program.emit(VECTOR, template, low, in_place=True, writes=second)

    def load_lanes(self, pointers: Sequence[str], offset: int) -> list[Word]:
        """Loading halves does half of the transposition."""
        sources = [self._load_halves(*pointers[0::2]), self._load_halves(*pointers[1::2])]
        results = [Value(VECTOR), Value(VECTOR)]
        self.program.add(Node("vtrn.32 {0:q}, {1:q}", results, sources, in_place=2))
        return [Word(value) for value in results]

    def advance(self, pointer: str, bytes_read: int) -> list[str]:
        return []


class Neon64(Neon):
    ON_BYTES = ("eor", "and", "bic", "bit", "bsl", "rev32", "rev64", "ext")

    def instruction(self, name: str, *words: Word, bits: int = 0, in_place: bool = False) -> Word:
        name, _, view = name.partition(".")
        view = view or ("16b" if name in self.ON_BYTES else {32: "4s", 64: "2d"}[self.bits])
        operands = [f"{{{i}:{view}}}" for i in range(1, len(words) + 1)][in_place:]
        text = ", ".join([f"{{0:{view}}}", *operands, *([f"#{bits}"] if bits else [])])
        values = (word.value for word in words)
        return Word(self.program.emit(VECTOR, f"{name} {text}", *values, in_place=in_place))

    def constant(self, number: int) -> Word:
        """Stored for each lane, because loading to all lanes takes a further micro-op."""
        return self.constants(self.in_pool(number) * (128 // self.bits))

    def constants(self, pieces: Sequence[Constant]) -> Word:
        """Of four pieces of 32 bits."""
        template = "ldr {0:q}, [x16, #{offset}]"
        return Word(self.program.emit(VECTOR, template, constant=tuple(pieces)))

    def swap_bytes(self, x: Word) -> Word:
        return self.instruction(f"rev{self.bits}", x)

    def load_bytes(self, pointer: str, offset: int) -> Word:
        return Word(self.program.emit(VECTOR, f"ldr {{0:q}}, [{pointer}, #{offset}]"))

    def store_bytes(self, x: Word, pointer: str, offset: int) -> None:
        self.program.store(f"str {{0:q}}, [{pointer}, #{offset}]", x.value, f"{pointer}+{offset}")

    def load_lanes(self, pointers: Sequence[str], offset: int) -> list[Word]:
        a, b, c, d = (self.load_bytes(pointer, offset) for pointer in pointers)
        halves = [
            [self.instruction(zip_, *pair) for pair in ((a, b), (c, d))]
            for zip_ in ("zip1", "zip2")
        ]
        return [
            self.instruction(f"{zip_}.2d", *pair) for pair in halves for zip_ in ("zip1", "zip2")
        ]

    def advance(self, pointer: str, bytes_read: int) -> list[str]:
        return [f"add {pointer}, {pointer}, #{bytes_read}"]


class Inserting(Neon64):
    """For a core whose shift-and-insert is as frequent as its shift-and-accumulate, and sooner."""

    def rotate(self, x: Word, bits: int) -> Word:
        # More pipes can add than can shift.
        left = self.bits - bits
        high = self.binary("add", x, x) if left == 1 else self.instruction("shl", x, bits=left)
        return self.instruction("sri", high, x, bits=bits, in_place=True)


class Multiplying(Inserting):
    """For a core with one vector instruction a cycle, be it a multiplication, and with a free slot
    for scalar work beside it. Words have 32 bits."""

    OUTER_ROTATIONS = (2, 6)
    _powers: Word | None = None

    def constant(self, number: int) -> Word:
        """By way of a core register, for a load of 128 bits would stop all else for two cycles."""
        word = self.program.emit(CORE, AARCH64.load_constant, constant=(number,))
        return Word(self.program.emit(VECTOR, "dup {0:4s}, {1:w}", word))

    def add_mix(self, total: Operand, x: Operand, rotations: Sequence[int]) -> Operand:
        """The rotations are nested. Then the outermost joins the sum in two instructions, of which
        a multiplication by a power of two is the shift to the left."""
        if isinstance(x, int) or rotations[0] not in self.OUTER_ROTATIONS:
            return super().add_mix(total, x, rotations)
        nested = x
        for inner, outer in zip(rotations[::-1], rotations[-2::-1]):
            nested = self.binary("eor", x, self.rotate(nested, inner - outer))
        powers = [1 << 32 - bits for bits in self.OUTER_ROTATIONS]
        self._powers = self._powers or self.constants(powers * 2)
        template = f"mla {{0:4s}}, {{2:4s}}, {{3:v}}.s[{self.OUTER_ROTATIONS.index(rotations[0])}]"
        sources = self.word(total).value, nested.value, self._powers.value
        left = Word(self.program.emit(VECTOR, template, *sources, in_place=True))
        return self.instruction("usra", left, nested, bits=rotations[0], in_place=True)


IDIOMS: dict[str, type[Neon64]] = {
    "accumulating": Neon64,
    "inserting": Inserting,
    "multiplying": Multiplying,
}


def neon64_for(function: Function) -> Neon64:
    idioms = IDIOMS[function.tuning.idioms]
    if idioms is Multiplying and not function.core_registers:
        function.core_registers = range(9, 16)
    return idioms(function.program, function.isa.word_bits)


def neon_for(function: Function) -> Neon:
    return Neon32(function.program) if function.isa is ARMV7_NEON else neon64_for(function)
