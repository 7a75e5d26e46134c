"""SHA-512. Sixteen words of the schedule take turns with sixteen rounds.

A rotation of 64 bits is one of each half, and the same correction for both, which makes a Sigma 10
instructions and not 12. The rounds keep a, b, b ^ c and e in registers. The last four values of a
and e are on the stack, and each store to them follows a run of loads, where it is free.
"""

from __future__ import annotations

from typing import NamedTuple

from codegen.sha512_constants import K

from ..kernels.sha256 import SIGMAS, SMALL_SIGMAS
from ..syntax import halves, ror
from .listing import SAVED, Listing, listed, table

# The frame. Above it lie the arguments: the state, the input and the number of blocks.
WORDS, OLD_A, OLD_E, END, FRAME = 0, 128, 160, 192, 200
CONSTANTS = "lr"


class Pair(NamedTuple):
    low: str
    high: str


PAIRS = [Pair(f"r{number}", f"r{number + 1}") for number in range(0, 12, 2)]
SINGLE = "r12"


def _each(code: Listing, mnemonic: str, *operands: Pair) -> None:
    for registers in zip(*operands):
        code.op(mnemonic, *registers)


def _add(code: Listing, total: Pair, x: Pair, onto: Pair | None = None) -> None:
    code.op("adds", total.low, (onto or total).low, x.low)
    code.op("adc", total.high, (onto or total).high, x.high)


def _load(code: Listing, x: Pair, offset: int, base: str = "sp") -> None:
    code.load(x.low, offset, base)
    code.load(x.high, offset + 4, base)


def _store(code: Listing, x: Pair, offset: int) -> None:
    code.store(x.low, offset)
    code.store(x.high, offset + 4)


def _add_sigma(code: Listing, total: Pair, x: Pair, which: int, spare: Pair) -> None:
    """To the right by n < 32, a half becomes its own rotation, xor (low ^ high) << (32 - n)."""
    (first, _), *others = turns = sorted((bits % 32, bits // 32) for bits in SIGMAS[64][which])
    correction, part = spare
    code.op("eor", part, x.low, x.high)
    code.op("lsl", correction, part, 32 - first)
    for bits, _ in others:
        code.op("eor", correction, correction, part, f"lsl #{32 - bits}")
    for half, mnemonic in enumerate(("adds", "adc")):
        source = x[half ^ turns[0][1]]
        for bits, is_crossed in others:
            code.op("eor", part, source, x[half ^ is_crossed], ror(bits - first))
            source = part
        code.op("eor", part, part, correction, ror(-first))
        code.op(mnemonic, total[half], total[half], part, ror(first))


def _add_small_sigma(code: Listing, total: Pair, x: Pair, which: int, spare: str) -> None:
    *rotations, shift = SMALL_SIGMAS[64][which]
    for half, mnemonic in enumerate(("adds", "adc")):
        code.op("lsr", spare, x[half], shift)
        if not half:
            code.op("eor", spare, spare, x.high, f"lsl #{32 - shift}")
        for crossed, bits in (divmod(own, 32) for own in rotations):
            code.op("eor", spare, spare, x[half ^ crossed], f"lsr #{bits}")
            code.op("eor", spare, spare, x[half ^ crossed ^ 1], f"lsl #{32 - bits}")
        code.op(mnemonic, total[half], total[half], spare)


def _round(code: Listing, t: int, word: int) -> None:
    """The new a goes where the sum was, and that pair takes the place of b ^ c in turn."""
    a, b, difference, total = (PAIRS[(i - t) % 4] for i in range(4))
    e, spare = PAIRS[4:]

    def old(start: int, age: int) -> int:
        return start + 8 * ((t - age) % 4)

    _load(code, total, old(OLD_E, 3))
    code.load_next(spare.low, CONSTANTS)
    code.load_next(spare.high, CONSTANTS)
    code.store(e.low, old(OLD_E, 0))
    _add(code, total, spare)
    _load(code, spare, word)
    code.load(SINGLE, old(OLD_E, 1))
    code.store(e.high, old(OLD_E, 0) + 4)
    _add(code, total, spare)
    code.op("and", SINGLE, SINGLE, e.low)
    _add_sigma(code, total, e, 1, spare)

    _load(code, spare, old(OLD_E, 2))
    code.store(a.low, old(OLD_A, 0))
    code.op("bic", spare.low, spare.low, e.low)
    code.op("eor", e.low, SINGLE, spare.low)
    code.op("bic", spare.high, spare.high, e.high)
    code.op("adds", total.low, total.low, e.low)
    code.load(SINGLE, old(OLD_E, 1) + 4)
    code.load(e.low, old(OLD_A, 3))
    code.load(spare.low, old(OLD_A, 3) + 4)
    code.store(a.high, old(OLD_A, 0) + 4)
    code.op("and", SINGLE, SINGLE, e.high)
    code.op("eor", SINGLE, SINGLE, spare.high)
    code.op("adc", total.high, total.high, SINGLE)
    _add(code, e, total, Pair(e.low, spare.low))

    _add_sigma(code, total, a, 0, spare)
    _each(code, "eor", b, b, a)
    _each(code, "bic", difference, b, difference)
    _each(code, "eor", difference, difference, a)
    _add(code, total, difference)


def _schedule_word(code: Listing, oldest: Pair, next_oldest: Pair, recent: Pair) -> None:
    """The oldest word becomes the new one. That of age 7 is in the last pair."""
    _add(code, oldest, PAIRS[5])
    _add_small_sigma(code, oldest, next_oldest, 0, SINGLE)
    _add_small_sigma(code, oldest, recent, 1, SINGLE)


def _fast_schedule(code: Listing) -> None:
    """The words go round four pairs: the two oldest, and the two newest."""
    code.op("push", "{r0-r5}")  # The rounds keep nothing in the fourth pair, and e stays.

    def at(t: int) -> int:
        return 24 + WORDS + 8 * (t % 16)

    for t in (0, -2, -1):
        _load(code, PAIRS[t % 4], at(t))
    for t in range(16):
        oldest, next_oldest, recent, last = (PAIRS[(t + i) % 4] for i in range(4))
        _load(code, next_oldest, at(t + 1))
        _load(code, PAIRS[5], at(t + 9))
        if t:
            _store(code, last, at(t - 1))
        _schedule_word(code, oldest, next_oldest, recent)
    _store(code, PAIRS[3], at(15))
    code.op("pop", "{r0-r5}")


def _fast_rounds(code: Listing) -> None:
    code.label(2)
    for t in range(16):
        _round(code, t, WORDS + 8 * t)
    code.load(SINGLE, END)
    code.op("cmp", CONSTANTS, SINGLE)
    code.op("beq", "3f")
    _fast_schedule(code)
    code.op("b", "2b")
    code.label(3)


def _small_rounds(code: Listing) -> None:
    """One round and one word at a time. Then all that is in the frame moves down by one place."""
    a, b, difference, total, _, spare = PAIRS
    code.label(2)
    _round(code, 0, WORDS)
    for to, source in ((difference, b), (b, a), (a, total)):
        _each(code, "mov", to, source)
    code.op("push", "{r0-r3}")
    for pair, index in ((total, 0), (a, 1), (b, 14), (spare, 9)):
        code.op("ldrd", *pair, f"[sp, #{16 + WORDS + 8 * index}]")
    _schedule_word(code, total, a, b)
    for start, size, newest in ((WORDS, 128, total), (OLD_A, 32, None), (OLD_E, 32, None)):
        code.op("add", "r0", "sp", 16 + start)
        code.op("add", "r1", "sp", 16 + start + size - 8)
        if not newest:
            code.op("ldrd", *total, "[r0]")
        code.label(4)
        code.op("ldrd", *b, "[r0, #8]")
        code.op("stm", "r0!", listed(b))
        code.op("cmp", "r0", "r1")
        code.op("bne", "4b")
        code.op("stm", "r0!", listed(total))
    code.op("pop", "{r0-r3}")
    code.load(SINGLE, END)
    code.op("cmp", CONSTANTS, SINGLE)
    code.op("bne", "2b")


def _read_block(code: Listing) -> None:
    """From r1, a word at a time, which allows any alignment."""
    if not code.is_fast:
        code.op("mov", "r3", "sp")
        code.op("add", "r6", "sp", 128)
        code.label(4)
        code.load_next("r5", "r1")
        code.load_next("r4", "r1")
        _each(code, "rev", PAIRS[2], PAIRS[2])
        code.op("stm", "r3!", "{r4, r5}")
        code.op("cmp", "r3", "r6")
        code.op("bne", "4b")
        return
    for start in range(0, 128, 32):
        places = list(zip(PAIRS[2:], range(start, 128, 8)))
        for pair, at in places:
            _load(code, Pair(*reversed(pair)), at, "r1")
        for pair, at in places:
            _each(code, "rev", pair, pair)
            _store(code, pair, WORDS + at)


def _take_state(code: Listing) -> None:
    """From r12. The values before a and e lie as a first round expects them."""
    a, b, difference, total, e, spare = PAIRS
    code.op("ldm", f"{SINGLE}!", listed([*a, *b, *difference, *total]))
    for age, pair in enumerate((b, difference, total), 1):
        code.op("strd", *pair, f"[sp, #{OLD_A + 8 * (-age % 4)}]")
    _each(code, "eor", difference, difference, b)
    code.op("ldm", f"{SINGLE}!", listed(e))
    for age in (1, 2, 3):
        code.op("ldm", f"{SINGLE}!", listed(spare))
        code.op("strd", *spare, f"[sp, #{OLD_E + 8 * (-age % 4)}]")


def _add_to_state(code: Listing) -> None:
    """That at r12."""
    a, b, earlier, _, e, _ = PAIRS
    for newest, start in ((a, OLD_A), (e, OLD_E)):
        for age in range(4):
            if age:
                code.op("ldrd", *b, f"[sp, #{start + 8 * (-age % 4)}]")
            code.op("ldm", SINGLE, listed(earlier))
            _add(code, earlier, b if age else newest)
            code.op("stm", f"{SINGLE}!", listed(earlier))


def blocks(is_fast: bool) -> Listing:
    code = Listing("kernel_large_blocks", "(state, in, blocks > 0)", is_fast)
    code.op("push", f"{{r0-r3, {SAVED}, r12, lr}}")
    code.op("sub", "sp", "sp", FRAME)
    code.label(1)
    _read_block(code)
    code.load(SINGLE, FRAME)
    code.point_at(CONSTANTS, "sha512_constants")
    code.op("add", "r0", CONSTANTS, 8 * len(K))
    code.store("r0", END)
    _take_state(code)
    (_fast_rounds if is_fast else _small_rounds)(code)
    code.load(SINGLE, FRAME)
    _add_to_state(code)
    code.op("ldrd", "r1", "r2", f"[sp, #{FRAME + 4}]")
    code.op("adds", "r1", "r1", 128)
    code.op("subs", "r2", "r2", 1)
    code.op("strd", "r1", "r2", f"[sp, #{FRAME + 4}]")
    code.op("bne", "1b")
    code.op("add", "sp", "sp", FRAME + 16)
    code.op("pop", f"{{{SAVED}, r12, pc}}")
    return code


def text(is_fast: bool) -> str:
    return table("sha512_constants", halves(K)) + blocks(is_fast).text()
