"""The compression function of SHA-256 (FIPS 180-4, section 6.2.2), on words of any kind. On words
of 64 bits, its rounds and the step of its schedule are those of SHA-512."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Callable

from codegen.sha256_constants import K

from ..words import Operand, Words

# By the bits of a word.
ROUNDS = {32: 64, 64: 80}
SIGMAS = {32: ((2, 13, 22), (6, 11, 25)), 64: ((28, 34, 39), (14, 18, 41))}
SMALL_SIGMAS = {32: ((7, 18, 3), (17, 19, 10)), 64: ((1, 8, 7), (19, 61, 6))}
"""Two rotations and a shift."""

Addends = Callable[[int], Sequence[Operand]]
"""What round t adds to h: its constant and its word, apart or as one. Asked for in order."""


def sigma(words: Words, which: int, x: Operand) -> Operand:
    *rotations, shift = SMALL_SIGMAS[words.bits][which]
    return words.mix(x, *rotations, shift=shift)


def next_word(
    words: Words, back16: Operand, back15: Operand, back7: Operand, back2: Operand
) -> Operand:
    older = words.add(back16, back7, sigma(words, 0, back15))
    return words.add(older, sigma(words, 1, back2))


def schedule(words: Words, block: Iterable[Operand]) -> Addends:
    """Each word is loaded or computed a round before it is needed, which hides its latency."""
    w: list[Operand] = []
    message = iter(block)

    def addends(t: int) -> Sequence[Operand]:
        while len(w) < min(t + 2, 64):
            is_given = len(w) < 16
            w.append(next(message) if is_given else next_word(words, w[-16], w[-15], w[-7], w[-2]))
        return K[t], w[t]

    return addends


def rounds(words: Words, state: list[Operand], addends: Addends, first: int = 0) -> Iterator[None]:
    """Changes `state`, and pauses after each round so that other lanes can be woven in."""
    a, b, c, d, e, f, g, h = state
    count, sigmas = ROUNDS[words.bits], SIGMAS[words.bits]
    early: Operand | None = None
    for t in range(first, count):
        known = words.add(h, *addends(t)) if early is None else early
        # This round's g is the next one's h. Once that sum is taken, Ch may overwrite g.
        early = words.add(g, *addends(t + 1)) if words.choose_overwrites and t + 1 < count else None
        t1 = words.add_mix(words.add(known, words.choose(e, f, g)), e, sigmas[1])
        e, f, g, h = words.add(d, t1), e, f, g
        new = words.add_mix(words.add(t1, words.majority(a, b, c)), a, sigmas[0])
        a, b, c, d = new, a, b, c
        state[:] = a, b, c, d, e, f, g, h
        yield


def weave(*lanes: Iterator[None]) -> None:
    """Runs rounds to their end, one of each lane in turn."""
    for _ in itertools.zip_longest(*lanes):
        pass


def compress(words: Words, state: Sequence[Operand], block: Iterable[Operand]) -> list[Operand]:
    working = list(state)
    weave(rounds(words, working, schedule(words, block)))
    return [words.add(before, after) for before, after in zip(state, working)]
