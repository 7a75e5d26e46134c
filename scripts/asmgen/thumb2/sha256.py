"""SHA-256. The whole schedule is computed first, so that each part has all the registers.

The rounds find their words at the stack pointer, which moves up past those that they have used.
The constants are aligned to their size, so the low byte of their pointer ends the loop.
"""

from __future__ import annotations

from collections.abc import Sequence

from codegen.sha256_constants import K

from ..kernels.sha256 import SIGMAS, SMALL_SIGMAS
from ..syntax import ror
from .listing import REGISTERS, SAVED, Listing, listed, table

STATE = REGISTERS[4:12]
SCHEDULE_BYTES = 256
CONSTANTS, DIFFERENCES, TEMPORARIES = "lr", ("r0", "r1"), ("r2", "r3", "r12")
FIXED_ROUNDS = 5
"""Of a step in a Winternitz chain of SPHINCS+: those that see only the start of the address."""


def _add_sigma(code: Listing, total: str, x: str, which: int, spare: str) -> None:
    first, second, third = SIGMAS[32][which]
    code.op("eor", spare, x, x, ror(second - first))
    code.op("eor", spare, spare, x, ror(third - first))
    code.op("add", total, total, spare, ror(first))


def _add_small_sigma(code: Listing, total: str, x: str, which: int, spare: str) -> None:
    first, second, shift = SMALL_SIGMAS[32][which]
    code.op("lsr", spare, x, shift)
    code.op("eor", spare, spare, x, ror(first))
    code.op("eor", spare, spare, x, ror(second))
    code.op("add", total, total, spare)


def _turned(t: int) -> list[str]:
    return [STATE[(i - t) % 8] for i in range(8)]


def _round(code: Listing, t: int, spare: str) -> None:
    """h has its constant and its word already. Each round leaves a ^ b for the next one's Maj."""
    a, b, _, d, e, f, g, h = _turned(t)
    old, new = DIFFERENCES[t % 2], DIFFERENCES[~t % 2]
    _add_sigma(code, h, e, 1, spare)
    code.op("eor", spare, f, g)
    code.op("and", spare, spare, e)
    code.op("eor", spare, spare, g)
    code.op("add", h, h, spare)
    code.op("add", d, d, h)
    _add_sigma(code, h, a, 0, spare)
    code.op("eor", new, a, b)
    code.op("and", old, old, new)
    code.op("eor", old, old, b)
    code.op("add", h, h, old)


def _rounds(code: Listing, first: int, end: int) -> None:
    """Two rounds share a run of loads. Both pointers move past what they have used."""
    k, w, later = TEMPORARIES
    for t in range(end - 1, first - 1, -2)[::-1]:
        is_pair, free = t > first, DIFFERENCES[t % 2]
        at = 4 * (t - first)
        if is_pair:
            code.load(k, at - 4, CONSTANTS)
            code.load(w, at - 4)
        else:
            free = k
        code.load(free, at)
        code.load(later, at, CONSTANTS)
        code.op("add", later, later, free)
        if is_pair:
            for addend in (k, w):
                code.op("add", _turned(t - 1)[7], _turned(t - 1)[7], addend)
            _round(code, t - 1, k)
        code.op("add", _turned(t)[7], _turned(t)[7], later)
        _round(code, t, k)
    code.op("add", "sp", "sp", 4 * (end - first))
    code.op("add", CONSTANTS, CONSTANTS, 4 * (end - first))


def _all_rounds(code: Listing, first: int = 0) -> None:
    """The state is in `_turned(first)`, and ends in STATE. The schedule is then off the stack."""
    code.point_at(CONSTANTS, "constants", 4 * first)
    code.op("eor", DIFFERENCES[first % 2], *_turned(first)[1:3])
    if first:
        code.op("add", "sp", "sp", 4 * first)
        _rounds(code, first, 8)
    code.label(3)
    _rounds(code, 0, 8 if code.is_fast else 2)
    if not code.is_fast:
        _move_back(code, _turned(2))
    code.op("tst", CONSTANTS, 255)
    code.op("bne", "3b")


def _move_back(code: Listing, places: Sequence[str]) -> None:
    moves = dict(zip(STATE, places))
    while moves:
        code.op("mov", TEMPORARIES[0], first := next(iter(moves)))
        to = first
        while (source := moves.pop(to)) != first:
            code.op("mov", to, source)
            to = source
        code.op("mov", to, TEMPORARIES[0])


def _fast_schedule(code: Listing) -> None:
    """The last eight of the block's words are in STATE, and the others on the stack. Each new word
    takes the register of the one eight before it, and is stored after the next run of loads."""
    pointer, end, spare, (carried, between, other) = "r0", "r1", "lr", TEMPORARIES
    for i in range(6):
        code.store(STATE[i], 32 + 4 * i)
    code.op("mov", pointer, "sp")
    code.op("add", end, "sp", SCHEDULE_BYTES - 64)
    code.load(carried, 0)
    code.label(2)
    for t in range(0, 8, 2):
        code.load(between, 4 * t + 4, pointer)
        code.load(other, 4 * t + 8, pointer)
        for behind in (2, 1):
            code.store(STATE[t - behind], 4 * (t + 16 - behind), pointer)
        for i, (oldest, next_oldest) in enumerate(((carried, between), (between, other)), t):
            code.op("add", STATE[i], STATE[i - 7], oldest)
            _add_small_sigma(code, STATE[i], next_oldest, 0, spare)
            _add_small_sigma(code, STATE[i], STATE[i - 2], 1, spare)
        carried, other = other, carried
    code.op("add", pointer, pointer, 32)
    code.op("cmp", pointer, end)
    code.op("bne", "2b")
    for behind in (2, 1):
        code.store(STATE[-behind], SCHEDULE_BYTES - 4 * behind)


def _small_schedule(code: Listing) -> None:
    code.op("mov", "r0", "sp")
    code.op("add", "r1", "sp", SCHEDULE_BYTES - 64)
    code.label(2)
    for register, index in zip(("r2", "r3", "r4", "r5"), (0, 1, 9, 14)):
        code.load(register, 4 * index, "r0")
    code.op("add", "r2", "r2", "r4")
    _add_small_sigma(code, "r2", "r3", 0, "r4")
    _add_small_sigma(code, "r2", "r5", 1, "r4")
    code.store("r2", 64, "r0")
    code.op("adds", "r0", 4)
    code.op("cmp", "r0", "r1")
    code.op("bne", "2b")


def _read_block(code: Listing) -> None:
    """From r1, a word at a time, which allows any alignment."""
    if not code.is_fast:
        code.op("movs", "r2", 0)
        code.label(4)
        code.op("ldr", "r3", "[r1, r2]")
        code.op("rev", "r3", "r3")
        code.op("str", "r3", "[sp, r2]")
        code.op("adds", "r2", 4)
        code.op("cmp", "r2", 64)
        code.op("bne", "4b")
        return
    *stored, last = STATE
    for i, register in enumerate(STATE):
        code.load(register, 4 * i, "r1")
    for i, register in enumerate(stored):
        code.op("rev", register, register)
        code.store(register, 4 * i)
    code.op("rev", "r2", last)
    for i, register in enumerate(STATE):
        code.load(register, 32 + 4 * i, "r1")
    code.store("r2", 28)
    for register in STATE:
        code.op("rev", register, register)


def blocks(is_fast: bool) -> Listing:
    code = Listing("kernel_blocks", "(state, in, blocks > 0)", is_fast)
    code.op("push", f"{{r0-r3, {SAVED}, r12, lr}}")
    code.label(1)
    code.op("sub", "sp", "sp", SCHEDULE_BYTES)
    _read_block(code)
    (_fast_schedule if is_fast else _small_schedule)(code)
    code.load("r0", SCHEDULE_BYTES)
    code.op("ldm", "r0", listed(STATE))
    _all_rounds(code)
    code.op("ldm", "sp", "{r0, r1, r2}")
    for start in range(0, 8, 3):
        own = list(zip(STATE[start : start + 3], ("r3", "r12", "lr")))
        code.op("ldm", "r0!", listed(earlier for _, earlier in own))
        for register, earlier in own:
            code.op("add", register, register, earlier)
    code.op("stmdb", "r0", listed(STATE))
    code.op("adds", "r1", "r1", 64)
    code.op("subs", "r2", "r2", 1)
    code.op("strd", "r1", "r2", "[sp, #4]")
    code.op("bne", "1b")
    code.op("pop", f"{{r0-r3, {SAVED}, r12, pc}}")
    return code


def chain_rounds() -> list[Listing]:
    """See library/src/slh_dsa/chain_thumb2.h."""
    start = Listing("kernel_first_rounds", "(out, state, words)", True)
    start.op("push", f"{{r0, {SAVED}, lr}}")
    start.op("ldm", "r1", listed(STATE))
    start.op("ldm", "r2", "{r0-r3, r12}")
    start.op("push", "{r0-r3, r12}")
    start.point_at(CONSTANTS, "constants")
    start.op("eor", DIFFERENCES[0], *STATE[1:3])
    _rounds(start, 0, FIXED_ROUNDS)
    start.load_next("r0", "sp")
    start.op("stm", "r0", listed(STATE))
    start.op("pop", f"{{{SAVED}, pc}}")

    rest = Listing("kernel_other_rounds", "(out, state after the first rounds, words)", True)
    rest.op("push", f"{{r0, r1, r2, {SAVED}, lr}}")
    rest.op("sub", "sp", "sp", SCHEDULE_BYTES)
    rest.op("ldm", "r2!", listed(STATE))
    rest.op("stm", "sp", listed(STATE))
    rest.op("ldm", "r2", listed(STATE))
    _fast_schedule(rest)
    rest.load("r1", SCHEDULE_BYTES + 4)
    rest.op("ldm", "r1", listed(STATE))
    _all_rounds(rest, FIXED_ROUNDS)
    rest.op("pop", "{r0, r1, r2}")
    rest.op("stm", "r0", listed(STATE))
    rest.op("pop", f"{{{SAVED}, pc}}")
    return [start, rest]


def text(functions: Sequence[Listing]) -> str:
    return table("constants", K, 8) + "".join(function.text() for function in functions)
