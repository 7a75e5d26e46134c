"""SHA-256 and SHA-512 on AVX-512, for library/src/sha2/kernels_avx512.h.

A kernel takes one or two batches, each of which fills a vector. Two keep a core busy whose vector
operations take two cycles, as Zen 5's do. The variables stay in registers and the schedule in
memory, so one short loop does all rounds but those in which constants fold. The cores run out of
order, so registers are fixed and nothing is scheduled.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple, Union

from codegen import sha256_constants, sha512_constants

from .kernels.sha256 import SIGMAS, SMALL_SIGMAS
from .syntax import halves, labelled_words

VECTOR_BYTES = 64
OUT, BEFORE, BEGUN, SCHEDULE = "%rdi", "%rsi", "%rdx", "%rcx"
"""The arguments. In the loop, SCHEDULE moves on with the rounds."""
NEWEST, CONSTANTS, PASSES = "%rdx", "%rax", "%r8d"
XOR, CHOOSE, MAJORITY = 0x96, 0xCA, 0xE8

VARIES, MERGED = "varies", "merged"
"""Words of a block that are in memory. The caller has added to a merged one the sigma0 of the word
after it, if that is merged too."""
Word = Union[int, str]
Lines = list[str]


class Sha2(NamedTuple):
    bits: int
    k: Sequence[int]
    pace: Sequence[int]
    """How many words of the schedule are made beside each eight rounds."""

    def small_sigma(self, which: int, x: Word) -> Word:
        if isinstance(x, str):
            return x
        first, second, shift = SMALL_SIGMAS[self.bits][which]
        doubled = x << self.bits | x
        return (doubled >> first ^ doubled >> second ^ x >> shift) % (1 << self.bits)


SHA256 = Sha2(32, sha256_constants.K, [6] * 8)
SHA512 = Sha2(64, sha512_constants.K, [8] * 2 + [6] * 8)
PADDING64 = SHA256._replace(k=sha256_constants.PADDING64, pace=[0] * 8)
"""For the block that follows a message of 64 bytes."""


class Block(NamedTuple):
    """What is known of a batch beforehand."""

    words: Sequence[Word] = (VARIES,) * 16
    first: int = 0
    """The caller has done the rounds before this one."""


def _woven(rounds: Sequence[Lines], words: Sequence[Lines]) -> Lines:
    """Each batch's rounds and words, merged line by line. The words end after four fifths of the
    way, so the last of them is there when its round needs it."""
    parts = [*((lines, 1.0) for lines in rounds), *((lines, 0.8) for lines in words)]
    placed = [(end * i / len(own), line) for own, end in parts for i, line in enumerate(own)]
    return [line for _, line in sorted(placed, key=lambda pair: pair[0])]


class _Kernel:
    def __init__(self, name: str, sha2: Sha2, blocks: Sequence[Block]) -> None:
        self.name, self.sha2, self.blocks = name, sha2, blocks
        self.batches, self.size = range(len(blocks)), "d" if sha2.bits == 32 else "q"
        self.pool = list(sha2.k)

    def broadcast(self, address: str) -> str:
        return f"{address}{{1to{8 * VECTOR_BYTES // self.sha2.bits}}}"

    def constant(self, number: int) -> str:
        number %= 1 << self.sha2.bits
        self.pool += [] if number in self.pool else [number]
        offset = self.pool.index(number) * self.sha2.bits // 8
        return self.broadcast(f"{offset}({CONSTANTS})")

    def word(self, batch: int, t: int, base: str = SCHEDULE) -> str:
        return f"{VECTOR_BYTES * (t * len(self.blocks) + batch)}({base})"

    def add(self, result: str, a: str, b: str) -> str:
        return f"vpadd{self.size} {b}, {a}, {result}"

    def sigma(self, x: str, bits: Sequence[int], last: str, spare: Sequence[str]) -> Lines:
        """It leaves the result in the last spare register, which may be `x`."""
        steps = zip(("vpror", "vpror", last), bits, spare)
        lines = [f"{step}{self.size} ${n}, {x}, {result}" for step, n, result in steps]
        return [*lines, f"vpternlogd ${XOR:#x}, {spare[0]}, {spare[1]}, {spare[2]}"]

    def round(self, batch: int, t: int, addends: Sequence[str]) -> Lines:
        """Round t finds a in register -t mod 8. A lone batch waits for latency, so it takes a
        subtraction more for an addition less between one e and the next."""
        a, b, c, d, e, f, g, h = (f"%zmm{16 * batch + (i - t) % 8}" for i in range(8))
        z, y, x = spare = [f"%zmm{16 * batch + i}" for i in (8, 9, 10)]
        is_alone = len(self.blocks) == 1
        sigma0 = self.sigma(a, SIGMAS[self.sha2.bits][0], "vpror", spare)
        sigma1 = self.sigma(e, SIGMAS[self.sha2.bits][1], "vpror", spare)
        choice = [f"vmovdqa64 {e}, {y}", f"vpternlogd ${CHOOSE:#x}, {g}, {f}, {y}"]
        majority = [f"vmovdqa64 {a}, {y}", f"vpternlogd ${MAJORITY:#x}, {c}, {b}, {y}"]
        lines = [self.add(h, h, addend) for addend in addends]
        lines += [self.add(h, h, d)] * is_alone + [*sigma1, *choice, self.add(h, h, y)]
        if is_alone:
            lines += [*majority, f"vpsub{self.size} {d}, {y}, {z}", self.add(d, h, x)]
            lines += [self.add(h, d, z), *sigma0]
        else:
            lines += [self.add(h, h, x), self.add(d, d, h), *sigma0, *majority, self.add(h, h, y)]
        return [*lines, self.add(h, h, x)]

    def next_word(self, batch: int, t: int, w: Sequence[Word], base: str) -> Lines:
        """`w` describes the 16 words before word t, which replaces word t - 2 in its register."""
        x, y, z = (f"%zmm{16 * batch + i}" for i in (11, 12, 13))
        new, (bits0, bits1) = self.newest(batch, t), SMALL_SIGMAS[self.sha2.bits]
        terms = w[0], self.sha2.small_sigma(0, w[1]), w[9], self.sha2.small_sigma(1, w[14])
        known = sum(term for term in terms if isinstance(term, int))
        addends = [self.word(batch, t - 16 + i, base) for i in (0, 9) if isinstance(w[i], str)]
        if w[14] == VARIES:
            lines = self.sigma(new, bits1, "vpsrl", [x, y, new])
        else:
            lines = [f"vmovdqu64 {addends.pop()}, {new}"]
        addends += [self.constant(known)] if known else []
        lines += [self.add(new, new, addend) for addend in addends]
        if w[1] == VARIES:
            lines += [f"vmovdqu64 {self.word(batch, t - 15, base)}, {z}"]
            lines += [*self.sigma(z, bits0, "vpsrl", [x, y, z]), self.add(new, new, z)]
        return [*lines, f"vmovdqu64 {new}, {self.word(batch, t, base)}"]

    @staticmethod
    def newest(batch: int, t: int) -> str:
        return f"%zmm{16 * batch + 14 + t % 2}"

    def early_rounds(self, end: int, words_end: int) -> Lines:
        rounds, words = [Lines() for _ in self.batches], [Lines() for _ in self.batches]
        for batch, block in enumerate(self.blocks):
            w = [*block.words, *[VARIES] * words_end]
            for t in range(block.first, end):
                k, own = self.sha2.k[t], w[t]
                addends = [self.constant(k + own if isinstance(own, int) else k)]
                addends += [self.word(batch, t)] * isinstance(own, str)
                rounds[batch] += self.round(batch, t, addends)
            for t in range(16, words_end):
                words[batch] += self.next_word(batch, t, w[t - 16 : t], SCHEDULE)
        return _woven(rounds, words)

    def loop(self, passes: int, pace: int) -> Lines:
        """Of eight rounds and `pace` words. Without any, the constants hold the schedule."""
        size, stride = self.sha2.bits // 8, VECTOR_BYTES * len(self.blocks)
        rounds, words = [Lines() for _ in self.batches], [Lines() for _ in self.batches]
        for batch, t in itertools.product(self.batches, range(8)):
            addends = [self.broadcast(f"{size * t}({CONSTANTS})"), self.word(batch, t)]
            rounds[batch] += self.round(batch, t, addends if pace else addends[:1])
            words[batch] += self.next_word(batch, t, Block().words, NEWEST) if t < pace else []
        moves = [f"add ${8 * stride}, {SCHEDULE}", f"add ${pace * stride}, {NEWEST}"] * (pace > 0)
        moves += [f"add ${8 * size}, {CONSTANTS}", f"dec {PASSES}", "jnz 1b"]
        return [f"mov ${passes}, {PASSES}", ".p2align 5", "1:", *_woven(rounds, words), *moves]

    def lines(self, kept: int) -> Lines:
        pace, size = self.sha2.pace, self.sha2.bits // 8
        variables = [
            (i, f"%zmm{16 * batch + i}", VECTOR_BYTES * (i * len(self.blocks) + batch))
            for i in range(8)
            for batch in self.batches
        ]
        lines = [f"lea LOCAL({self.name}_constants)(%rip), {CONSTANTS}"]
        lines += [f"vmovdqu64 {at}({BEGUN}), {own}" for _, own, at in variables]
        for batch, block in enumerate(self.blocks):
            last = (t for t in (14, 15) if block.words[t] == VARIES and any(pace))
            lines += [f"vmovdqu64 {self.word(batch, t)}, {self.newest(batch, t)}" for t in last]
        # After three passes, no word of the schedule has a term from the block.
        early = 3 * any(block != Block() for block in self.blocks)
        made = 16 + sum(pace[:early])
        lines += [f"lea {self.word(0, made)}, {NEWEST}"] * any(pace)
        if early:
            lines += self.early_rounds(8 * early, made)
            lines += [f"lea {self.word(0, 8 * early)}, {SCHEDULE}"]
            lines += [f"add ${8 * early * size}, {CONSTANTS}"]
        for words, passes in itertools.groupby(pace[early:]):
            lines += self.loop(len(list(passes)), words)
        for i, own, at in reversed(variables):
            storing = [self.add(own, own, f"{at}({BEFORE})"), f"vmovdqu64 {own}, {at}({OUT})"]
            lines += storing * (i < kept)
        return [*lines, "vzeroupper", "ret"]


def kernel(name: str, sha2: Sha2, blocks: Sequence[Block], kept: int = 8) -> str:
    """It writes the first `kept` words of each new state."""
    own = _Kernel(name, sha2, blocks)
    lines = own.lines(kept)
    table = labelled_words(f"{name}_constants", own.pool if sha2.bits == 32 else halves(own.pool))
    start, end = (f"{word}(CRYPTO_NAMESPACE({name}))" for word in ("FUNCTION", "END"))
    body = (line if line == "1:" else f"  {line}" for line in lines)
    return "\n".join(["", start, *body, end, "  READ_ONLY_DATA", "  .p2align 6", *table, ""])
