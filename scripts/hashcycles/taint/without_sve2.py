"""Unicorn lacks SVE2. With vectors of 128 bits, the instructions of it that compilers make of
plain C each equal one of NEON, which takes their place in the emulator's copy of a program. Its
tests for overlapping arrays become WHILELO, which gets other operands just while it runs."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from ..support.elf import EXECUTABLE_SECTION, Elf

VECTOR_BYTES = 16


def _tests_overlap(word: int) -> bool:
    """WHILEWR and WHILERW"""
    return word & 0xFF20FC00 == 0x25203000


class OverlapTest(NamedTuple):
    address: int
    word: int

    @property
    def registers(self) -> tuple[int, int]:
        return self.word >> 5 & 31, self.word >> 16 & 31

    def active_lanes(self, first: int, second: int) -> int:
        distance = abs(second - first) if self.word & 16 else second - first
        lanes = distance >> (self.word >> 22 & 3)
        return lanes if lanes > 0 else VECTOR_BYTES


def _substitute(word: int) -> int:
    """By the encoding index of the Arm Architecture Reference Manual."""
    to, low, high, size = word & 31, word >> 5 & 31, word >> 16 & 31, word >> 22 & 3
    shift = (size << 5 | high) << 16 | low << 5 | to
    if word & 0xFFA0FC00 == 0x04203800:  # EOR3 and BCAX
        return 0xCE000000 | size << 21 | high << 16 | low << 10 | to << 5 | to
    if word & 0xFFE0FC00 == 0x04203C00:  # BSL, which is NEON's BIF
        return 0x6EE01C00 | low << 16 | high << 5 | to
    if word & 0xFFA0FC00 == 0x04A03400:  # XAR of 64-bit lanes
        return 0xCE800000 | low << 16 | (-(size << 5 | high) & 63) << 10 | to << 5 | to
    if word & 0xFF20FC00 == 0x04206000 and size < 3:  # MUL
        return 0x4E209C00 | word & 0xDF03FF
    if word & 0xFF20F000 == 0x4500E000:  # SSRA, USRA, SRSRA and URSRA
        return 0x4F001400 | (word >> 10 & 1) << 29 | (word >> 11 & 1) << 13 | shift
    if word & 0xFF20F800 == 0x4500F000:  # SRI and SLI
        return 0x6F004400 | (word >> 10 & 1) << 12 | shift
    if _tests_overlap(word):
        return 0x25201C00 | word & 0xDF03EF
    return word


def _candidates(program: Elf) -> Iterator[tuple[int, int]]:
    """The offset and the word of each instruction that may be one of those."""
    for first, end in program.code_ranges():
        for found in re.finditer(b"[\x04\x25\x45]", program.data[first + 3 : end : 4]):
            at = first + 4 * found.start()
            yield at, struct.unpack_from("<I", program.data, at)[0]


def without_sve2(program: Elf) -> tuple[Elf, list[OverlapTest]]:
    patched, tests = bytearray(program.data), []
    code = [own for own in program.sections if own.flags & EXECUTABLE_SECTION]
    for at, word in _candidates(program):
        struct.pack_into("<I", patched, at, _substitute(word))
        if _tests_overlap(word):
            own = next(own for own in code if 0 <= at - own.offset < own.size)
            tests.append(OverlapTest(own.address + at - own.offset, word))
    return Elf(bytes(patched)), tests
