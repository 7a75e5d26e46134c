"""The SHA-256 functions of library/src/sha256/kernel_assembly.h and compress_assembly.h."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from codegen.sha256_constants import IV, K

from ..function import Function, Tuning
from ..neon import Neon, Neon32, neon_for
from ..program import CORE, VECTOR
from ..scalar import Scalar
from ..words import Operand, Word, Words
from .sha256 import Addends, compress, rounds, schedule, sigma, weave


def update_state(
    function: Function, words: Words, addends: Addends, pointer: str, start: int = 0
) -> Iterator[None]:
    """Of the state in memory, which is read again at the end rather than spilled."""
    bank, size = (VECTOR, 16) if isinstance(words, Neon) else (CORE, 4)
    offsets = range(start, start + 8 * size, size)
    state: list[Operand] = [function.load(bank, pointer, at) for at in offsets]
    yield from rounds(words, state, addends)
    for at, word in reversed(list(zip(offsets, state))):
        function.store(words.word(words.add(function.load(bank, pointer, at), word)), pointer, at)


def _lane_words(neon: Neon, pointers: Sequence[str]) -> Iterator[Word]:
    offset = 0
    while True:
        for word in neon.load_lanes(pointers, offset):
            offset += 4
            yield neon.swap_bytes(word)


def _scalar_words(function: Function, scalar: Scalar, pointer: str) -> Iterable[Word]:
    return (scalar.swap_bytes(function.load(CORE, pointer, at)) for at in range(0, 64, 4))


def _four_pointers(function: Function) -> list[str]:
    """Sets up the loop of f(state, in[4], blocks)."""
    isa, blocks = function.isa, function.argument(2)
    pointers, loads, function.fixed_registers = isa.load_four_pointers(function.argument(1))
    function.before += loads
    function.repeat += [line for p in pointers for line in neon_for(function).advance(p, 64)]
    function.repeat += [f"subs {blocks}, {blocks}, #1", f"{isa.branch_if_not_equal} 1b"]
    return pointers


def blocks_x4(tuning: Tuning) -> Function:
    function = Function("kernel_blocks", "(state in lane form, in[4], blocks > 0)", tuning)
    neon = neon_for(function)
    addends = schedule(neon, _lane_words(neon, _four_pointers(function)))
    weave(update_state(function, neon, addends, function.argument(0)))
    return function


def blocks_x5(tuning: Tuning) -> Function:
    """Four lanes in NEON and a fifth in core registers, for AArch64."""
    contract = "(four states in lane form and then a plain one, in[5], blocks > 0)"
    function = Function("kernel_blocks", contract, tuning, [*range(7, 16), 17, *range(19, 29)])
    neon, scalar = neon_for(function), function.scalar()
    four = schedule(neon, _lane_words(neon, _four_pointers(function)))
    fifth = schedule(scalar, _scalar_words(function, scalar, "x1"))
    function.before.append("ldr x1, [x1, #32]")
    function.repeat.insert(0, "add x1, x1, #64")
    weave(
        update_state(function, neon, four, "x0"), update_state(function, scalar, fifth, "x0", 128)
    )
    return function


def compress_x4(tuning: Tuning) -> Function:
    function = Function("kernel_compress", "(state, block), both in lane form", tuning)
    neon, block = neon_for(function), function.argument(1)
    loads = (function.load(VECTOR, block, 16 * t) for t in range(16))
    weave(update_state(function, neon, schedule(neon, loads), function.argument(0)))
    return function


def interleaved(tuning: Tuning, length: int) -> Function:
    """The initial state and the padding are constants, and so is all that follows from them."""
    function = Function(f"interleaved{length}", f"(out, in) for messages of {length} bytes", tuning)
    neon, out, source = neon_for(function), function.argument(0), function.argument(1)
    message = (neon.swap_bytes(neon.load_bytes(source, 4 * at)) for at in range(0, length, 4))
    zeros = (13 - length // 4) % 16 + 1
    padded: Iterator[Operand] = itertools.chain(message, [0x80000000, *[0] * zeros, 8 * length])
    state: Sequence[Operand] = IV
    for _ in range(length // 64 + 1):
        state = compress(neon, state, itertools.islice(padded, 16))
    for i, word in enumerate(state):
        neon.store_bytes(neon.swap_bytes(neon.word(word)), out, 16 * i)
    function.after.append(f"mov {function.isa.word_view}0, #0")
    return function


SINGLE = "(state, in, blocks > 0)"


def blocks_scalar64(tuning: Tuning) -> Function:
    function = Function("kernel_blocks", SINGLE, tuning, [*range(3, 16), 17, *range(19, 29), 30])
    scalar = function.scalar()
    function.repeat += ["add x1, x1, #64", "subs x2, x2, #1", "b.ne 1b"]
    addends = schedule(scalar, _scalar_words(function, scalar, "x1"))
    weave(update_state(function, scalar, addends, "x0"))
    return function


def _next_four(neon: Neon32, w: list[Word]) -> Word:
    """sigma1 takes two words at a time, because the last two need the first two."""
    total = neon.word(
        neon.add(w[-4], neon.extract(w[-2], w[-1]), sigma(neon, 0, neon.extract(w[-4], w[-3])))
    )
    newest = replace(w[-1], view="hi")
    for view in ("lo", "hi"):
        template = f"vadd.i32 {{0:{view}}}, {{1:{view}}}, {{2:lo}}"
        mixed = neon.word(sigma(neon, 1, newest)).value
        total = Word(neon.program.emit(VECTOR, template, total.value, mixed, in_place=True))
        newest = replace(total, view=view)
    return total


def blocks_neon32(tuning: Tuning) -> Function:
    """The rounds in core registers, and the schedule beside them in NEON. Its words reach the core
    through the stack, well ahead, for that way takes 20 cycles. All core registers are needed, so
    the state is on the stack too, after them."""
    state, saved = 256, 288
    function = Function("kernel_blocks", SINGLE, tuning, [0, *range(2, 12), 14], frame=saved + 8)
    neon, scalar, w = Neon32(function.program), function.scalar(), list[Word]()

    def addends(t: int) -> Sequence[Operand]:
        while len(w) < min(t // 4 + 3, 16):
            at = 4 * len(w)
            w.append(neon.swap_bytes(neon.load_bytes("r1", 0)) if at < 16 else _next_four(neon, w))
            function.store(neon.binary("add", w[-1], neon.constants(K[at : at + 4])), "sp", 4 * at)
        template = f"ldr {{0:r}}, [sp, #{4 * t}]"
        return [Word(function.program.emit(CORE, template, reads=f"sp+{t // 4 * 16}"))]

    weave(update_state(function, scalar, addends, "sp", state))
    function.before += [
        f"str r0, [sp, #{saved}]",
        "ldm r0, {r4-r11}",
        f"add r3, sp, #{state}",
        "stm r3, {r4-r11}",
    ]
    function.before += ["add r2, r1, r2, lsl #6", f"str r2, [sp, #{saved + 4}]"]
    function.repeat += [f"ldr r2, [sp, #{saved + 4}]", "cmp r1, r2", "bne 1b"]
    function.after += [
        f"ldr r0, [sp, #{saved}]",
        f"add r3, sp, #{state}",
        "ldm r3, {r4-r11}",
        "stm r0, {r4-r11}",
    ]
    return function
