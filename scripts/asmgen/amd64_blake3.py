"""BLAKE3 of one block in the core registers of x86-64, for library/src/blake3/sealed.h.

The state has two words too many for the registers, so half of its third row waits in the red zone.
Four steps in a row use the same half. The cores run out of order, so nothing is scheduled.
"""

from __future__ import annotations

from codegen.sha256_constants import IV

from .kernels.blake2 import BLAKE3, places

OUT, KEY, BLOCK = "%rdi", "%rsi", "%rdx"
SAVED = {"%rbx": -8, "%rbp": -16, "%r12": -24, "%r13": -32, "%r14": -40, "%r15": -48}
OUT_WAITS = "-56(%rsp)"
THIRD_ROW = {word: f"{4 * word - 104}(%rsp)" for word in range(8, 12)}
WORDS = (
    *("%eax", "%ebx", "%ebp", "%r9d", "%r10d", "%r11d", "%r12d", "%esi"),
    *("%r13d", "%r14d") * 2,
    *("%r15d", "%edi", "%ecx", "%r8d"),
)
"""The length and the flags arrive in their places, and the key's last word replaces its address."""
SCRATCH = "%eax", "%ecx", "%esi", "%edi", "%r8d", "%r9d", "%r10d", "%r11d"


def _half_step(step: int, message_word: int, rotations: tuple[int, ...]) -> list[str]:
    a, b, c, d = (WORDS[word] for word in places(step))
    lines = [f"add {4 * message_word}({BLOCK}), {a}", f"add {b}, {a}"]
    lines += [f"xor {a}, {d}", f"ror ${rotations[0]}, {d}", f"add {d}, {c}"]
    return [*lines, f"xor {c}, {b}", f"ror ${rotations[1]}, {b}"]


def _two_steps(first: int, order: tuple[int, ...]) -> list[str]:
    lines = []
    for half in (0, 1):
        rotations = tuple(BLAKE3.rotations[2 * half :])
        both = (_half_step(n, order[2 * n + half], rotations) for n in (first, first + 1))
        lines += [line for pair in zip(*both) for line in pair]
    return lines


def _rounds() -> list[str]:
    """Words 8 and 9 are in the registers before and after each."""
    lines = []
    for order in BLAKE3.schedule:
        for first in (0, 2, 4, 6):
            for word in (places(n)[2] for n in (first, first + 1) if first in (2, 6)):
                lines += [f"mov {WORDS[word]}, {THIRD_ROW[word ^ 2]}"]
                lines += [f"mov {THIRD_ROW[word]}, {WORDS[word]}"]
            lines += _two_steps(first, tuple(order))
    return lines


def _start() -> list[str]:
    lines = [".cfi_startproc"]
    for own, at in SAVED.items():
        lines += [f"mov {own}, {at}(%rsp)", f".cfi_offset {own}, {at - 8}"]
    lines += [f"mov {OUT}, {OUT_WAITS}", *(f"mov {4 * i}({KEY}), {WORDS[i]}" for i in range(8))]
    lines += [f"movl ${IV[i - 8]:#x}, {WORDS[i] if i < 10 else THIRD_ROW[i]}" for i in THIRD_ROW]
    return [*lines, *(f"xor {own}, {own}" for own in WORDS[12:14])]


def _end() -> list[str]:
    lines = [f"mov {OUT_WAITS}, {BLOCK}"]
    for i in range(8):
        lower = THIRD_ROW[8 + i] if i in (2, 3) else WORDS[8 + i]
        lines += [f"xor {lower}, {WORDS[i]}", f"mov {WORDS[i]}, {4 * i}({BLOCK})"]
    lines += [f"xor {own}, {own}" for own in SCRATCH]
    lines += [f"mov %rax, {THIRD_ROW[word]}" for word in (8, 10)]
    return [*lines, *(f"mov {at}(%rsp), {own}" for own, at in SAVED.items()), "ret", ".cfi_endproc"]


def sealed_block() -> str:
    start, end = (f"{word}(CRYPTO_NAMESPACE(sealed_block))" for word in ("FUNCTION", "END"))
    return "\n".join([start, *(f"  {line}" for line in (*_start(), *_rounds(), *_end())), end, ""])
