"""JH's rounds for the ARM11, bitsliced, for library/src/study/jh/e8_assembly.h.

Seven rounds of four slices are written out. A slice goes through six rounds in registers. The
exchange at distance 16 is a rotation that the next round absorbs, and that at 8 is a rev16. No
complement is executed: the constants' polarity is chosen so that they all cancel.
"""

from __future__ import annotations

import functools
import itertools
from dataclasses import replace

from codegen.jh_constants import bitsliced_constants

from ..bits import Bits
from ..function import Function, Tuning
from ..isas import ARMV6
from ..program import CORE, Program
from ..scalar import Scalar
from .arm11_frames import ALL_BUT_IP, keep_state_on_stack

STATE, POINTERS = 0, 128
Polarity = tuple[bool, ...]


def _sbox(x: list[Bits], c: Bits) -> list[Bits]:
    x0, x1, x2, x3 = x
    x0 ^= ~x2 & c
    t = c ^ x0 & x1
    x0 ^= x2 & ~x3
    x3 = ~x3 ^ ~x1 & x2
    x1 ^= x0 & x2
    x2 ^= x0 & ~x3
    x0 ^= x1 | x3
    x3 ^= x1 & x2
    return [x0, x1 ^ t & x0, x2 ^ t, x3]


def _plus_doubled(to: list[Bits], term: list[Bits]) -> list[Bits]:
    """The results owe the rotation of `term`."""
    return [term[1] ^ to[0], term[2] ^ to[1], term[3] ^ to[2] ^ term[0], term[0] ^ to[3]]


def _round(x: list[Bits], constants: list[Bits]) -> list[Bits]:
    """On the four even words and then the four odd ones, without the exchange."""
    even, odd = _sbox(x[:4], constants[0]), _sbox(x[4:], constants[1])
    odd = _plus_doubled(odd, even)
    return _plus_doubled(even, odd) + odd


@functools.cache
def polarities() -> tuple[Polarity, list[Polarity]]:
    """Which words are kept complemented between calls, and which constants in each round."""
    scalar = Scalar(Program(), ARMV6)
    choices = list(itertools.product((False, True), repeat=2))

    @functools.cache
    def after(words: Polarity, constants: Polarity) -> Polarity:
        x = [Bits(scalar, scalar.constant(0), inverted) for inverted in (*words, *constants)]
        return tuple(bits.inverted for bits in _round(x[:8], x[8:]))

    for start in sorted(itertools.product((False, True), repeat=8), key=sum):
        ways: dict[Polarity, list[Polarity]] = {start: []}
        for _ in range(7):
            ways = {
                after(now, choice): [*way, choice]
                for now, way in ways.items()
                for choice in choices
            }
        if start in ways:
            return start, ways[start]
    raise AssertionError("no polarity repeats after seven rounds")


def _exchanged(scalar: Scalar, odd: list[Bits], distance: int) -> list[Bits]:
    if distance == 16:
        return [bits.rotated(16) for bits in odd]
    if distance == 8:
        return [replace(bits, word=scalar.instruction("rev16", bits.word)) for bits in odd]
    mask, found = scalar.constant(0xFFFFFFFF // (2**distance + 1)), []
    for bits in odd:
        low = scalar.instruction("and", bits.word, mask)
        high = scalar.instruction("and", mask, bits.word, last=f"lsr #{distance}")
        found.append(
            replace(bits, word=scalar.instruction("orr", high, low, last=f"lsl #{distance}"))
        )
    return found


def rounds(tuning: Tuning) -> Function:
    contract = "(state, sevens): 7 * sevens <= 42 rounds, on words complemented as in jh_polarity"
    function = Function("kernel_rounds", contract, tuning, ALL_BUT_IP, frame=POINTERS + 8, passes=6)
    scalar = function.scalar()
    function.before += [f"strd r0, r1, [sp, #{POINTERS}]"]
    keep_state_on_stack(function, STATE, 32, POINTERS)
    function.repeat += [
        f"ldr r1, [sp, #{POINTERS + 4}]",
        "subs r1, r1, #1",
        f"str r1, [sp, #{POINTERS + 4}]",
        "bne 1b",
    ]
    start, choices = polarities()
    text = bitsliced_constants()

    def offset(word: int, part: int) -> int:
        return STATE + 16 * (2 * (word % 4) + word // 4) + 4 * part

    def step(x: list[Bits], number: int, part: int) -> list[Bits]:
        series = []
        for group, inverted in enumerate(choices[number]):
            starts = (32 * (7 * turn + number) + 16 * group + 4 * part for turn in range(6))
            words = (
                int.from_bytes(text[at : at + 4], "little") ^ 0xFFFFFFFF * inverted for at in starts
            )
            owed = x[4 * group].word.rotation
            series.append([(word << 32 | word) >> 32 - owed & 0xFFFFFFFF for word in words])
        constants = [
            Bits(scalar, replace(word, rotation=first.word.rotation), inverted)
            for word, first, inverted in zip(scalar.constants(series), x[::4], choices[number])
        ]
        x = _round(x, constants)
        return x[:4] + (_exchanged(scalar, x[4:], 1 << number) if number < 5 else x[4:])

    def load(part: int) -> list[Bits]:
        return [
            Bits(scalar, function.load(CORE, "sp", offset(i, part)), start[i]) for i in range(8)
        ]

    # The last round sends the odd words of slices 0 and 1 to slices 2 and 3, so it comes last.
    halfway = {}
    for part in range(4):
        halfway[part] = load(part)
        for number in range(6):
            halfway[part] = step(halfway[part], number, part)
    for part in (3, 2, 1, 0):
        for i, bits in enumerate(step(halfway[part][:4] + halfway[part ^ 1][4:], 6, part)):
            assert bits.inverted == start[i] and not bits.word.rotation
            function.store(bits.word, "sp", offset(i, part ^ 2 * (i >= 4)))
    return function
