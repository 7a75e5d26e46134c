"""Grøstl-256 in constant time for the ARM11, for library/src/study/groestl/permute_bitsliced.h.

Word 8k + b of the state holds bit b of rows k, k + 2, k + 4 and k + 6, a row in each byte and a
column in each bit. So going down two rows is a rotation, which costs nothing.
"""

from __future__ import annotations

import functools

from codegen.groestl_constants import shifts

from ..bits import Bits
from ..function import Function, Tuning
from ..program import CORE
from ..scalar import Scalar
from .aes_sbox import substituted

Plane = list[Bits]
"""One bit of every byte: the even rows, and the odd ones."""


def _down(plane: Plane, rows: int) -> Plane:
    """In the place of each row, the one so many further down."""
    return [plane[(k + rows) % 2].rotated(8 * ((k + rows) // 2)) for k in (0, 1)]


def _sum(*planes: Plane) -> Plane:
    return [functools.reduce(Bits.__xor__, words) for words in zip(*planes)]


def _doubled(x: list[Plane]) -> list[Plane]:
    return [_sum(x[b - 1], x[7]) if b in (1, 3, 4) else x[b - 1] for b in range(8)]


def _shifted(scalar: Scalar, bits: Bits, amounts: tuple[int, ...]) -> Bits:
    """Rotates each byte to the right by its own amount."""
    source, total = scalar.settled(bits.word), None
    for byte, amount in enumerate(amounts):
        for mask, distance in ((0xFF << amount & 0xFF, amount), (0xFF >> 8 - amount, amount - 8)):
            if mask:
                part = scalar.rotate(
                    scalar.instruction("and", source, last=f"#{mask << 8 * byte:#x}"), distance
                )
                total = scalar.binary("orr", total, part) if total else part
    assert total
    return Bits(scalar, total, bits.inverted)


def permutation(tuning: Tuning, which: str) -> Function:
    registers = (*range(1, 12), 14)
    function = Function(
        f"kernel_{which.lower()}", "(planes)", tuning, registers, frame=4, passes=10
    )
    scalar = function.scalar()
    function.before += ["mov r1, #10", "str r1, [sp]"]
    function.repeat += ["ldr r1, [sp]", "subs r1, r1, #1", "str r1, [sp]", "bne 1b"]

    def with_constant(k: int, b: int) -> Bits:
        bits = Bits(scalar, function.load(CORE, "r0", 32 * k + 4 * b), which == "Q")
        if k != (which == "Q") or b == 7:
            return bits
        series = [sum(((16 * j ^ r) >> b & 1) << j for j in range(8)) << 24 * k for r in range(10)]
        return bits ^ Bits(scalar, scalar.constants([series])[0])

    halves = [
        [
            _shifted(scalar, bits, shifts(8, which)[k::2])
            for bits in substituted([with_constant(k, b) for b in range(8)])
        ]
        for k in (0, 1)
    ]
    x, y = [], []
    for a in ([halves[0][b], halves[1][b]] for b in range(8)):
        t = _sum(a, _down(a, 1))
        x.append(_sum(t, _down(t, 3)))
        y.append(_down(_sum(t, _down(t, 2), _down(a, 6)), 4))
    w = [_sum(*both) for both in zip(y, _doubled(x))]
    for b, (own, twice) in enumerate(zip(y, _doubled(w))):
        for k, bits in enumerate(_sum(own, _down(twice, 3))):
            function.store(bits.plain(), "r0", 32 * k + 4 * b)
    return function
