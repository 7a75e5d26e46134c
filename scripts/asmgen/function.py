"""From a kernel's straight code to the text of a function."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .allocate import Allocated, allocate
from .clocks import Clock, Hints
from .isas import AARCH64_LONG_WORDS, Isa
from .program import CORE, PAIR, VECTOR, Program
from .scalar import Scalar
from .schedule import Style, scheduled
from .spill import spilled, with_copies
from .syntax import labelled_words
from .targets import Target
from .words import Word


@dataclass(frozen=True)
class Tuning:
    target: Target
    spare: int
    """Vector registers that spilling leaves to the scheduler."""
    style: Style
    spare_core: int = 0
    patience: float = 0
    lead: int = 0
    """A value is spilled as if each use of it came this many instructions sooner."""
    order: Sequence[int] = ()
    seed: int = 0
    """For kernels whose steps can be taken in several orders."""
    settled: Sequence[int] = ()
    """The places in a row of Keccak, or the words of Ascon, whose rotations are not left to later
    instructions."""
    idioms: str = "accumulating"
    """Which NEON instructions of AArch64 to prefer; see neon.py."""

    def with_long_words(self) -> Tuning:
        """For a kernel in AArch64 whose words have 64 bits."""
        return replace(self, target=replace(self.target, isa=AARCH64_LONG_WORDS))


@dataclass
class Function:
    name: str
    contract: str
    tuning: Tuning
    core_registers: Sequence[int] = ()
    """Those that values may have."""
    fixed_registers: Sequence[int] = ()
    """Those that its own lines use."""
    frame: int = 0
    """Bytes at the stack pointer for its own use."""
    before: list[str] = field(default_factory=list)
    program: Program = field(default_factory=Program)
    repeat: list[str] = field(default_factory=list)
    """If there are any, the program is a loop, and these end it with a branch to `1b`."""
    after: list[str] = field(default_factory=list)
    pair_registers: Sequence[int] = ()
    least_frame: int = 0
    """For a function that also uses the stack above the spills."""
    passes: int = 0
    """If not 0, the loop reads on through the pool, with other constants in each pass."""
    table: Sequence[int] = ()
    table_name: str = ""
    """In the place of a pool: words that its own lines read. Functions may share them by name."""

    @property
    def isa(self) -> Isa:
        return self.tuning.target.isa

    def argument(self, number: int) -> str:
        return self.isa.argument(number)

    def scalar(self) -> Scalar:
        return Scalar(self.program, self.isa)

    def load(self, bank: str, base: str, offset: int) -> Word:
        return Word(self.isa.load(self.program, bank, base, offset))

    def store(self, word: Word, base: str, offset: int) -> None:
        """Its rotation must be settled."""
        self.isa.store(self.program, word.value, base, offset)

    def _clock(self) -> Clock:
        target = self.tuning.target
        banks = [value.bank for node in self.program.nodes for value in node.results]
        neon_bound = 2 * banks.count(VECTOR) > len(banks)
        return target.clock(target.core, Hints(neon_bound, self.tuning.patience))

    def _code(self, clock: Clock) -> tuple[Allocated, int]:
        """With the size of the frame."""
        tuning, isa = self.tuning, self.isa
        registers = {CORE: self.core_registers, PAIR: self.pair_registers}
        registers[VECTOR] = range(isa.vectors)
        room = {bank: len(numbers) for bank, numbers in registers.items()}
        spare = {CORE: tuning.spare_core, PAIR: 0, VECTOR: tuning.spare}
        budgets = {bank: room[bank] - spare[bank] for bank in room}
        nodes = with_copies(self.program.needed(), isa)
        nodes, frame = spilled(nodes, isa, budgets, self.frame, tuning.lead)
        code = allocate(scheduled(nodes, tuning.target, clock, room, tuning.style), registers)
        code.used[CORE].update(self.fixed_registers)
        return code, max(frame, self.least_frame)

    def estimate(self) -> tuple[float, int]:
        """The cycles and instructions of its straight code."""
        clock = self._clock()
        instructions = len(self._code(clock)[0].lines)
        return clock.elapsed, instructions

    def text(self) -> str:
        isa, pool = self.isa, self.table_name or f"{self.name}_constants"
        code, frame = self._code(self._clock())
        rewind = []
        if self.passes and not isa.advances_pool:
            code.pool.extend([0] * (-len(code.pool) % 4))  # Each pass's vectors stay aligned.
            rewind = [f"add {isa.pool}, {isa.pool}, #{4 * len(code.pool)}"]
        elif isa.advances_pool and code.pool and not self.passes:
            rewind = [f"sub {isa.pool}, {isa.pool}, #{4 * len(code.pool)}"]
        body = ["1:", *code.lines, *rewind, *self.repeat] if self.repeat else code.lines
        pointing = isa.point_at_pool(pool) if self.table or self.table_name or code.pool else []
        lines = [*isa.enter(code.used, frame), *pointing, *self.before, *body]
        lines += [*self.after, *isa.leave(code.used, frame)]

        words = self.table or [
            constant if isinstance(constant, int) else constant[turn]
            for turn in range(self.passes or 1)
            for constant in code.pool
        ]
        data = [
            f"  READ_ONLY_DATA\n  .p2align {5 if self.table else 4}",
            *labelled_words(pool, words),
        ]
        return "\n".join(
            [
                f"\n/* {self.contract} */",
                f"FUNCTION(CRYPTO_NAMESPACE({self.name}))",
                *(line if line[0].isdigit() else f"  {line}" for line in lines),
                f"END(CRYPTO_NAMESPACE({self.name}))",
                *(data if words else []),
                "",
            ]
        )
