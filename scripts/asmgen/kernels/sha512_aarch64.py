"""SHA-512 for AArch64, with the rounds in core registers. The schedule is there too, or else in
NEON, two words at a time, from where it reaches the rounds through the stack."""

from __future__ import annotations

from collections.abc import Sequence

from codegen.sha512_constants import K

from ..function import Function, Tuning
from ..neon import neon64_for
from ..pointers import ALL_CORE_REGISTERS, Pointer
from ..program import CORE, VECTOR
from ..scalar import Scalar
from ..words import Operand, Word
from .sha256 import Addends, next_word, rounds, weave
from .sha256_functions import SINGLE

RING, AHEAD = 16, 6
"""In words: the stack's room for the schedule, and how far that is ahead of the rounds."""


def _in_core_registers(scalar: Scalar, message: Pointer) -> Addends:
    w: list[Operand] = []

    def addends(t: int) -> Sequence[Operand]:
        if t < 16:
            w.append(scalar.swap_bytes(Word(message.load(CORE, 8 * t))))
        else:
            w.append(next_word(scalar, w[-16], w[-15], w[-7], w[-2]))
        return K[t], w[t]

    return addends


def _in_neon(function: Function, message: Pointer) -> Addends:
    neon, program, pairs = neon64_for(function), function.program, list[Word]()
    ring = function.frame = -(-function.frame // 16) * 16
    function.frame += 8 * RING

    def between(i: int) -> Word:
        return neon.instruction("ext", pairs[i], pairs[i + 1], bits=8)

    def addends(t: int) -> Sequence[Operand]:
        while (at := 2 * len(pairs)) < min(t + AHEAD, 80):
            if at < 16:
                pairs.append(neon.swap_bytes(Word(message.load(VECTOR, 8 * at))))
            else:
                new = next_word(neon, pairs[-8], between(-8), between(-4), pairs[-1])
                pairs.append(neon.word(new))
            constants = neon.constants([*neon.in_pool(K[at]), *neon.in_pool(K[at + 1])])
            function.store(neon.binary("add", pairs[-1], constants), "sp", ring + 8 * (at % RING))
        place = ring + 8 * (t % RING)
        template = f"ldr {{0:x}}, [sp, #{place}]"
        return [Word(program.emit(CORE, template, reads=f"sp+{place // 16 * 16}"))]

    return addends


def blocks(tuning: Tuning, schedule_in_neon: bool) -> Function:
    function = Function("kernel_blocks", SINGLE, tuning.with_long_words(), ALL_CORE_REGISTERS)
    scalar = function.scalar()
    function.before.append("add x2, x1, x2, lsl #7")
    state, message, end = (Pointer(function, argument) for argument in range(3))
    function.repeat += [f"ldr x1, {message.place}", f"ldr x2, {end.place}", "add x1, x1, #128"]
    function.repeat += [f"str x1, {message.place}", "cmp x1, x2", "b.ne 1b"]

    addends = (
        _in_neon(function, message) if schedule_in_neon else _in_core_registers(scalar, message)
    )
    working: list[Operand] = [Word(state.load(CORE, 8 * i)) for i in range(8)]
    state.forget()
    weave(rounds(scalar, working, addends))
    for i in reversed(range(8)):
        state.store(scalar.word(scalar.add(Word(state.load(CORE, 8 * i)), working[i])).value, 8 * i)
    return function
