"""BLAKE3 in lanes, for library/src/blake3/lanes_assembly.h: four nodes in NEON, and in AArch64
a fifth in the core registers beside them."""

from __future__ import annotations

import functools
from typing import Callable

from ..function import Function, Tuning
from ..isas import ARMV7_NEON
from ..neon import Neon32, Neon64, neon64_for
from ..pointers import ALL_CORE_REGISTERS
from ..program import CORE, VECTOR
from ..scalar import Scalar
from ..words import Word, Words
from .blake2 import BLAKE3, FLAGS, rounds

FIFTH = 384
"""The offset of the fifth state."""


class _ByBytes(Neon64):
    """A rotation by whole bytes is one shuffle."""

    def __init__(self, function: Function) -> None:
        super().__init__(function.program)
        self._by_bits = neon64_for(function)
        self._places = self.constants([0x00030201 + 0x04040404 * i for i in range(4)])

    def rotate(self, x: Word, bits: int) -> Word:
        if bits == 16:
            return self.instruction("rev32.8h", x)
        if bits == 8:
            template = "tbl {0:16b}, {{{1:16b}}}, {2:16b}"
            return Word(self.program.emit(VECTOR, template, x.value, self._places.value))
        return self._by_bits.rotate(x, bits)


class _ByHalves(Neon32):
    """In ARMv7 only a rotation by 16 bits is one shuffle."""

    def rotate(self, x: Word, bits: int) -> Word:
        if bits == 16:
            return Word(self.program.emit(VECTOR, "vrev32.16 {0:q}, {1:q}", x.value))
        return super().rotate(x, bits)


def _compress(function: Function, words: Words, message: Callable[[int], Word]) -> None:
    """One block, of the four nodes or of the fifth."""
    program, states = function.program, function.argument(0)
    bank, start = (CORE, FIFTH) if isinstance(words, Scalar) else (VECTOR, 0)
    size = function.isa.size_of(bank)

    def first(i: int) -> Word:
        word = function.load(bank, states, start + size * i)
        if i == FLAGS:
            cleared = program.emit(
                bank, CLEAR_START[type(words)], word.value, in_place=bank == VECTOR
            )
            function.store(Word(cleared), states, start + size * i)
        return word

    v = rounds(
        words, BLAKE3, function.tuning, first, lambda x, i: words.binary("add", x, message(i))
    )
    for i in range(8):
        lower = words.settled(v[8 + i]) if isinstance(words, Scalar) else v[8 + i]
        function.store(words.binary("eor", lower, v[i]), states, start + size * i)
        function.store(lower, states, start + size * (16 + i))


CLEAR_START = {
    Scalar: "and {0:w}, {1:w}, #0xfffffffe",
    _ByBytes: "bic {0:4s}, #1",
    _ByHalves: "vbic.i32 {0:q}, #1",
}


def _function(tuning: Tuning, lanes: int) -> tuple[Function, list[str]]:
    """With the registers that point at the nodes."""
    function = Function("kernel_lanes", "(states, nodes, offset, blocks > 0)", tuning)
    _, nodes, offset, blocks, *pointers = map(function.argument, range(4 + lanes))
    step = 4 if function.isa is ARMV7_NEON else 8
    function.before += [f"ldr {own}, [{nodes}, #{step * i}]" for i, own in enumerate(pointers)]
    function.before += [f"add {own}, {own}, {offset}" for own in pointers]
    function.repeat += [f"subs {blocks}, {blocks}, #1", f"{function.isa.branch_if_not_equal} 1b"]
    function.fixed_registers = range(4, 4 + lanes)
    return function, pointers


def four_nodes(tuning: Tuning) -> Function:
    """For ARMv7."""
    function, pointers = _function(tuning, 4)
    neon = _ByHalves(function.program)
    message = [word for i in range(8) for word in neon.load_lanes(pointers, 8 * i)]
    _compress(function, neon, message.__getitem__)
    return function


def five_nodes(tuning: Tuning) -> Function:
    """For AArch64. The fifth node's words are loaded for each use."""
    function, pointers = _function(tuning, 5)
    function.core_registers = [n for n in ALL_CORE_REGISTERS if n in (1, 2) or n > 8]
    function.repeat[:0] = [f"add {own}, {own}, #64" for own in pointers]

    neon = _ByBytes(function)
    four_words = functools.cache(lambda i: neon.load_lanes(pointers[:4], 16 * i))
    _compress(function, neon, lambda i: four_words(i // 4)[i % 4])
    in_neon = len(function.program.nodes)
    _compress(function, function.scalar(), lambda i: function.load(CORE, pointers[4], 4 * i))
    function.program.interleave_at(in_neon)
    return function
