"""Ascon for AArch64, for library/src/ascon/absorb_assembly.h, with the S-box of sbox.h.

A word is diffused by two nested instructions that rotate an operand. Only one of the A72's pipes
can do those, so some words take a plain rotation in the place of one.
"""

from __future__ import annotations

from codegen.ascon_constants import CONSTANTS, MASK, ROTATIONS

from ..bits import Bits
from ..function import Function, Tuning
from ..program import CORE
from ..words import Word

STATE = ("x3", "x4", "x5", "x6", "x7")
"""From one block to the next. The third is complemented."""


def _sbox(x: list[Bits], constant: Bits) -> list[Bits]:
    x12, x04, x34 = x[2] ^ constant ^ x[1], x[0] ^ x[4], x[3] ^ x[4]
    y2, y3 = ~(x12 ^ x[4] & ~x[3]), x12 ^ (x[0] | x34)
    y4, y1 = x34 ^ x[1] & ~x04, x04 ^ (x12 | x[1] ^ x[3])
    return [x04 ^ x12 & ~x[1] ^ y4, y1, y2, y3, y4]


def _diffused(y: Bits, near: int, far: int, has_plain_rotation: bool) -> Bits:
    if not has_plain_rotation:
        return y ^ (y ^ y.rotated(far - near)).rotated(near)
    turned = y.scalar.settled(y.rotated(far).word)
    return y ^ y.rotated(near) ^ Bits(y.scalar, turned, y.inverted)


def absorb(tuning: Tuning) -> Function:
    contract = "(state, in, blocks > 0)"
    function = Function(
        "kernel_absorb", contract, tuning.with_long_words(), (*range(8, 16), 17, 19, 20)
    )
    program, scalar = function.program, function.scalar()
    moves = ["p x3, x4, [x0]", "p x5, x6, [x0, #16]", "r x7, [x0, #32]"]
    function.before += [*(f"ld{move}" for move in moves), "mvn x5, x5"]
    function.repeat += ["add x1, x1, #8", "subs x2, x2, #1", "b.ne 1b"]
    function.after += ["mvn x5, x5", *(f"st{move}" for move in moves)]

    x = [
        Bits(scalar, Word(program.emit(CORE, f"mov {{0:x}}, {name}", reads=name)), name == "x5")
        for name in STATE
    ]
    x[0] ^= Bits(scalar, function.load(CORE, "x1", 0))
    for constant in CONSTANTS:
        y = _sbox(x, Bits(scalar, scalar.constant(constant ^ MASK), inverted=True))
        for i in (2, 3, 4, 1, 0):
            x[i] = _diffused(y[i], *ROTATIONS[i], i in tuning.settled)
    for name, word in zip(STATE, x):
        assert word.inverted == (name == "x5")
        program.store(f"mov {name}, {{0:x}}", word.word.value, name)
    return function
