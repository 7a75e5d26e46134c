"""BLAKE with 32-bit words for the ARM11, for library/src/study/blake/compress_assembly.h.

Rows b and d carry their rotations into later operands. A message word and its constant meet in the
same way in several rounds, and are combined only once.
"""

from __future__ import annotations

import functools

from codegen.blake_constants import PI32, SIGMA

from ..function import Function, Tuning
from ..program import CORE
from ..words import Word
from . import blake2
from .arm11_frames import (
    ALL_REGISTERS,
    copy_words,
    from_stack,
    keep_state_on_stack,
    load_at,
    loop_over_blocks,
)

STATE, CONSTANTS, ARGUMENTS, COUNTER = 0, 32, 96, 112
FRAME = COUNTER + 8


def blocks(tuning: Tuning, rounds: int) -> Function:
    contract = "(h, in, blocks > 0, the first block's counter by address)"
    function = Function("kernel_blocks", contract, tuning, ALL_REGISTERS, frame=FRAME, table=PI32)
    scalar = function.scalar()
    function.before += ["ldm r3, {r4, r5}", f"strd r4, r5, [sp, #{COUNTER}]"]
    count = [f"ldrd r2, r3, [sp, #{COUNTER}]", "adds r2, r2, #512", "adc r3, r3, #0"]
    loop_over_blocks(function, ARGUMENTS, 64, [*count, f"strd r2, r3, [sp, #{COUNTER}]"])
    keep_state_on_stack(function, STATE, 8, ARGUMENTS)
    function.before += copy_words("ip", "r3", 16)

    def stacked(at: int) -> Word:
        return function.load(CORE, "sp", at)

    # Eight constants at a time stay in registers while the message goes by.
    wanted = {(row[i], row[i ^ 1]) for row in SIGMA[:rounds] for i in range(16)}
    addends: dict[tuple[int, int], int] = {}
    pointer = from_stack(function, ARGUMENTS + 4)
    for half in (range(8), range(8, 16)):
        constants = {j: stacked(CONSTANTS + 4 * j) for j in half}
        for i in range(16):
            word = scalar.swap_bytes(load_at(function, pointer, 4 * i))
            for j in (j for j in half if (i, j) in wanted):
                addends[i, j] = function.frame
                function.store(scalar.binary("eor", word, constants[j]), "sp", function.frame)
                function.frame += 4

    @functools.cache
    def first(i: int) -> Word:
        if i < 12:
            return stacked(STATE + 4 * i)  # the constants follow the state
        return scalar.binary(
            "eor", stacked(CONSTANTS + 4 * (i - 8)), stacked(COUNTER + 4 * (i // 14))
        )

    def add_message(x: Word, at: int) -> Word:
        return scalar.binary("add", x, stacked(at))

    schedule = [[addends[row[i], row[i ^ 1]] for i in range(16)] for row in (SIGMA * 2)[:rounds]]
    v = blake2.rounds(scalar, blake2.Variant(1, 4, schedule), tuning, first, add_message)
    order = tuning.order or range(8)
    for i in reversed(dict.fromkeys(i % 8 for step in order[4:] for i in blake2.places(step))):
        total = scalar.binary("eor", scalar.binary("eor", stacked(STATE + 4 * i), v[i]), v[8 + i])
        function.store(total, "sp", STATE + 4 * i)
    return function
