"""The ARM11 functions' frames. Every register is needed, so the arguments go to the stack."""

from __future__ import annotations

from collections.abc import Sequence

from ..function import Function
from ..program import CORE, Value
from ..words import Word

ALL_REGISTERS = (*range(13), 14)
ALL_BUT_IP = (*range(12), 14)


def from_stack(function: Function, offset: int) -> Value:
    return function.load(CORE, "sp", offset).value


def load_at(function: Function, pointer: Value, offset: int) -> Word:
    """At any alignment."""
    return Word(function.program.emit(CORE, f"ldr {{0:r}}, [{{1:r}}, #{offset}]", pointer))


def loop_over_blocks(
    function: Function, at: int, block_bytes: int, more: Sequence[str] = ()
) -> None:
    """For f(state, in, blocks, ...). Keeps these three from `at` on, with the message's end in the
    place of the count. `more` ends each block, and may use r2 and r3."""
    shift = block_bytes.bit_length() - 1
    function.before += [
        f"add r2, r1, r2, lsl #{shift}",
        *(f"str r{i}, [sp, #{at + 4 * i}]" for i in range(3)),
    ]
    function.repeat += [f"ldr r0, [sp, #{at + 4}]", f"ldr r1, [sp, #{at + 8}]", *more]
    function.repeat += [
        f"add r0, r0, #{block_bytes}",
        f"str r0, [sp, #{at + 4}]",
        "cmp r0, r1",
        "bne 1b",
    ]


def copy_words(source: str, target: str, count: int) -> list[str]:
    """Through r4 to r11. Both pointers advance."""
    lines = []
    for done in range(0, count, 8):
        registers = f"{{r4-r{3 + min(count - done, 8)}}}"
        lines += [f"ldm {source}!, {registers}", f"stm {target}!, {registers}"]
    return lines


def keep_state_on_stack(function: Function, at: int, words: int, pointer_at: int) -> None:
    """For f(state, ...), whose first argument is kept at `pointer_at`. Spoils r0 and r3."""
    function.before += [f"add r3, sp, #{at}", *copy_words("r0", "r3", words)]
    function.after += [
        f"ldr r0, [sp, #{pointer_at}]",
        f"add r3, sp, #{at}",
        *copy_words("r3", "r0", words),
    ]
    function.fixed_registers = range(4, 12)
