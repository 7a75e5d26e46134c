"""From a kernel's straight code to the text of a function."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from hashcycles.model.rules.rule import Core

from .allocate import allocate
from .clocks import Clock, InOrder, OutOfOrder
from .isas import AArch32, AArch64, Isa
from .program import CORE, VECTOR, Program
from .schedule import Style, scheduled
from .spill import spilled, with_copies


@dataclass(frozen=True)
class Tuning:
    core: Core
    spare: int
    """Vector registers that spilling leaves to the scheduler."""
    style: Style
    spare_core: int = 0
    patience: float = 0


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

    @property
    def isa(self) -> Isa:
        core = self.tuning.core
        return AArch64() if core.is_64_bit else AArch32(is_armv6=core.name == "arm11")

    def argument(self, number: int) -> str:
        return f"{'x' if self.tuning.core.is_64_bit else 'r'}{number}"

    def _clock(self) -> Clock:
        core = self.tuning.core
        if core.is_64_bit:
            return OutOfOrder(core, self.tuning.patience)
        return InOrder(core, neon_bound=not self.core_registers)

    def text(self) -> str:
        tuning, isa, pool = self.tuning, self.isa, f"{self.name}_constants"
        registers = {CORE: self.core_registers, VECTOR: range(32 if tuning.core.is_64_bit else 16)}
        room = {bank: len(numbers) for bank, numbers in registers.items()}
        budgets = {CORE: room[CORE] - tuning.spare_core, VECTOR: room[VECTOR] - tuning.spare}
        nodes, frame = spilled(with_copies(self.program.needed(), isa), isa, budgets, self.frame)
        code = allocate(scheduled(nodes, tuning.core, self._clock(), room, tuning.style), registers)
        code.used[CORE].update(self.fixed_registers)

        rewind = [f"sub ip, ip, #{4 * len(code.pool)}"] if isa.pool == "ip" else []
        body = ["1:", *code.lines, *rewind, *self.repeat] if self.repeat else code.lines
        lines = [*isa.enter(code.used, frame), *isa.point_at_pool(pool), *self.before, *body]
        lines += [*self.after, *isa.leave(code.used, frame)]
        rows = (code.pool[at : at + 8] for at in range(0, len(code.pool), 8))
        return "\n".join(
            [
                f"\n/* {self.contract} */",
                f"FUNCTION(CRYPTO_NAMESPACE({self.name}))",
                *(line if line[0].isdigit() else f"  {line}" for line in lines),
                f"END(CRYPTO_NAMESPACE({self.name}))",
                "  READ_ONLY_DATA\n  .p2align 4",
                f"LOCAL({pool}):",
                *(f"  .long {', '.join(f'0x{word:08x}' for word in row)}" for row in rows),
                "",
            ]
        )
