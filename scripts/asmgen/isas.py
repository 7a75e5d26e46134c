"""What differs between AArch32 and AArch64 outside a kernel's arithmetic."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import ClassVar

from .program import CORE, PAIR, VECTOR, Program, Value

SIZES = {CORE: 4, PAIR: 8, VECTOR: 16}


class Isa(ABC):
    pool: str
    """The register that points at the constants."""
    copies: ClassVar[dict[str, str]]

    @abstractmethod
    def load(self, program: Program, bank: str, base: str, offset: int) -> Value: ...

    @abstractmethod
    def store(self, program: Program, value: Value, base: str, offset: int) -> None: ...

    @abstractmethod
    def enter(self, used: dict[str, set[int]], frame: int) -> list[str]:
        """Saves what belongs to the caller, and makes room for `frame` bytes."""

    @abstractmethod
    def leave(self, used: dict[str, set[int]], frame: int) -> list[str]: ...

    @abstractmethod
    def point_at_pool(self, label: str) -> list[str]: ...


class AArch32(Isa):
    """A vector moves as two halves, because only those instructions take an offset. They cost
    nothing beside arithmetic."""

    pool = "ip"
    copies: ClassVar = {CORE: "mov {0:r}, {1:r}", VECTOR: "vorr {0:q}, {1:q}, {1:q}"}

    def __init__(self, is_armv6: bool) -> None:
        self.is_armv6 = is_armv6

    def load(self, program: Program, bank: str, base: str, offset: int) -> Value:
        place = f"{base}+{offset}"
        if bank == CORE:
            return program.emit(CORE, f"ldr {{0:r}}, [{base}, #{offset}]", reads=place)
        if bank == PAIR:
            return program.emit(
                PAIR, f"ldrd {{0:even}}, {{0:odd}}, [{base}, #{offset}]", reads=place
            )
        low = program.emit(VECTOR, f"vldr {{0:lo}}, [{base}, #{offset}]", reads=place)
        template = f"vldr {{0:hi}}, [{base}, #{offset + 8}]"
        return program.emit(VECTOR, template, low, in_place=True, reads=place)

    def store(self, program: Program, value: Value, base: str, offset: int) -> None:
        halves = [("vstr {0:lo}", offset), ("vstr {0:hi}", offset + 8)]
        whole = {CORE: [("str {0:r}", offset)], PAIR: [("strd {0:even}, {0:odd}", offset)]}
        for start, at in whole.get(value.bank, halves):
            program.store(f"{start}, [{base}, #{at}]", value, f"{base}+{offset}")

    @staticmethod
    def _saved(used: dict[str, set[int]]) -> tuple[str, bool]:
        paired = {2 * pair + half for pair in used[PAIR] for half in (0, 1)}
        numbers = sorted((used[CORE] | paired) & set(range(4, 12)))
        numbers += [12] if len(numbers) % 2 == 0 else []  # keeps the stack aligned to 8
        return "".join(f"r{n}, " for n in numbers), bool(used[VECTOR] & set(range(4, 8)))

    def enter(self, used: dict[str, set[int]], frame: int) -> list[str]:
        core, vectors = self._saved(used)
        return [f"push {{{core}lr}}", *["vpush {d8-d15}"] * vectors, f"sub sp, sp, #{frame}"]

    def leave(self, used: dict[str, set[int]], frame: int) -> list[str]:
        core, vectors = self._saved(used)
        return [f"add sp, sp, #{frame}", *["vpop {d8-d15}"] * vectors, f"pop {{{core}pc}}"]

    def point_at_pool(self, label: str) -> list[str]:
        if self.is_armv6:
            return [
                "ldr ip, 3f",
                "2: add ip, pc, ip",
                "b 4f",
                f"3: .word LOCAL({label}) - 2b - 8",
                "4:",
            ]
        distance = f"(LOCAL({label}) - 2f - 8)"
        return [
            f"movw ip, #:lower16:{distance}",
            f"movt ip, #:upper16:{distance}",
            "2: add ip, pc, ip",
        ]


class AArch64(Isa):
    pool = "x16"
    copies: ClassVar = {CORE: "mov {0:w}, {1:w}", VECTOR: "mov {0:16b}, {1:16b}"}
    _VIEWS: ClassVar = {CORE: "w", VECTOR: "q"}

    def load(self, program: Program, bank: str, base: str, offset: int) -> Value:
        template = f"ldr {{0:{self._VIEWS[bank]}}}, [{base}, #{offset}]"
        return program.emit(bank, template, reads=f"{base}+{offset}")

    def store(self, program: Program, value: Value, base: str, offset: int) -> None:
        template = f"str {{0:{self._VIEWS[value.bank]}}}, [{base}, #{offset}]"
        program.store(template, value, f"{base}+{offset}")

    @staticmethod
    def _pairs(used: dict[str, set[int]]) -> list[str]:
        core = [f"x{n}, x{n + 1}" for n in range(19, 31, 2) if used[CORE] & {n, n + 1}]
        return core + [f"d{n}, d{n + 1}" for n in range(8, 16, 2) if used[VECTOR] & {n, n + 1}]

    def enter(self, used: dict[str, set[int]], frame: int) -> list[str]:
        pairs = self._pairs(used)
        saves = [f"stp {pair}, [sp, #{frame + 16 * i}]" for i, pair in enumerate(pairs)]
        return [f"sub sp, sp, #{frame + 16 * len(pairs)}", *saves]

    def leave(self, used: dict[str, set[int]], frame: int) -> list[str]:
        pairs = self._pairs(used)
        loads = [f"ldp {pair}, [sp, #{frame + 16 * i}]" for i, pair in enumerate(pairs)]
        return [*loads, f"add sp, sp, #{frame + 16 * len(pairs)}", "ret"]

    def point_at_pool(self, label: str) -> list[str]:
        return [f"adrp x16, PAGE(LOCAL({label}))", f"add x16, x16, PAGE_OFFSET(LOCAL({label}))"]
