"""The lines of a Thumb-2 function."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..syntax import labelled_words

REGISTERS = (*(f"r{number}" for number in range(13)), "lr")
SAVED = "r4-r11"
HAVE_SHORT_FORMS = {
    *("add", "adds", "adc", "sub", "subs", "and", "bic", "eor", "mov", "lsl", "lsr", "ror"),
    *("ldr", "ldrb", "str", "rev", "cmp", "tst", "beq", "bne", "b", "push", "pop", "ldm", "stm"),
}


def listed(registers: Iterable[str]) -> str:
    return f"{{{', '.join(registers)}}}"


class Listing:
    """In a fast function every instruction has 32 bits. All are then aligned, which the model takes
    for granted and a real core rewards."""

    def __init__(self, name: str, contract: str, is_fast: bool) -> None:
        self.name, self.is_fast = name, is_fast
        self._contract, self._lines = contract, list[str]()

    def op(self, mnemonic: str, *operands: str | int) -> None:
        """A number is an immediate operand, and an empty one is left out."""
        texts = [f"#{own}" if isinstance(own, int) else own for own in operands if own != ""]
        suffix = ".w" * (self.is_fast and mnemonic in HAVE_SHORT_FORMS)
        self._lines.append(f"  {mnemonic}{suffix} {', '.join(texts)}")

    def pack_halves(
        self, lows: str, highs: str, first: str, second: str, is_thumb: bool = True
    ) -> None:
        """The low halves of two words, and their high halves. Only `highs` may be `second`. A
        Cortex-M3 lacks the two instructions for that."""
        self._lines += ["#if defined(__ARM_FEATURE_DSP)"] * is_thumb
        self.op("pkhbt", lows, first, second, "lsl #16")
        self.op("pkhtb", highs, second, first, "asr #16")
        if is_thumb:
            self._lines.append("#else")
            self.op("mov", lows, first)
            self.op("bfi", lows, second, 16, 16)
            self.op("eor", highs, second, lows, "lsr #16")
            self.op("orr", highs, highs, first, "lsr #16")
            self._lines.append("#endif")

    def load(self, register: str, offset: int, base: str = "sp") -> None:
        self.op("ldr", register, f"[{base}, #{offset}]")

    def store(self, register: str, offset: int, base: str = "sp") -> None:
        self.op("str", register, f"[{base}, #{offset}]")

    def load_next(self, register: str, base: str) -> None:
        self._lines.append(f"  ldr {register}, [{base}], #4")

    def label(self, number: int) -> None:
        self._lines.append(f"{number}:")

    def point_at(self, register: str, table: str, offset: int = 0) -> None:
        """The table must come just before the function."""
        self._lines.append(f"  adr.w {register}, LOCAL({table}) + {offset}")

    def text(self) -> str:
        name = f"CRYPTO_NAMESPACE({self.name})"
        return "\n".join(
            ["", f"/* {self._contract} */", f"FUNCTION({name})", *self._lines, f"END({name})", ""]
        )


def table(name: str, words: Sequence[int], alignment_log: int = 2) -> str:
    return "\n".join([f"\n  .text\n  .p2align {alignment_log}", *labelled_words(name, words), ""])
