"""Makes keys and signatures on this machine, for a board on which only verifying is timed."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from ..boards.lines import Line
from ..boards.runner import Runner
from ..build.builder import Builder
from ..build.compiling import BuildFailed
from ..build.pair_recipes import Recipes
from ..build.recipe import Recipe, with_shared
from ..discover.expectations import Expectation
from ..discover.sources import Unreadable
from ..discover.trees import BUILT_IN, Implementation, Primitive, Tree
from ..protocol.asking import Lines, PairFailed
from ..protocol.checks import ask_for_small_checksum
from ..protocol.signatures import ask_for_signatures
from ..support.cache import Cache
from ..support.errors import Failure
from ..support.text import digest
from .host import host_line, host_runner

EMULATED, REAL = 8, 2
"""The signatures for each length. Verifying takes another time for each."""
MOST_LENGTHS, LONGEST_WITH_ALL = 16, 4096
MOST_CHARACTERS = 1_000_000
"""That an emulator is given with one job."""
LONGEST_WORD = 130_000
"""Linux allows an argument 128 KB."""
FEW_SIGNATURES = "-DFEW_SIGNATURES"
"""Our LMS and XMSS then make only a small part of a key's tree."""
TIMEOUT = 3600
"""Another's large tree of a stateful scheme takes long, and it is made only once."""


class Signatures(NamedTuple):
    by_length: dict[int, Lines]

    @property
    def key(self) -> str:
        return digest(self.by_length)

    def words(self, lengths: Sequence[int]) -> list[str]:
        return [word for n in dict.fromkeys(lengths) for own in self.by_length[n] for word in own]


def signer_of(primitive: Primitive, expected: Expectation) -> Implementation | None:
    """Without a ref, two implementations need not read each other's signatures."""
    first, *others = primitive.implementations()
    return expected.witness or (None if others else first)


class Signing:
    """For one board. Threads may share it."""

    def __init__(self, board: Runner, trees: Sequence[Tree], cache: Cache) -> None:
        self._recipes = Recipes(list(trees), cache)
        self._cache, self._is_emulated = cache, bool(board.exact_clock)

    def _recipe(self, own: Implementation, line: Line) -> Recipe:
        """With the ref of each subroutine, since the board's winners may not run here."""
        snapshot, called = self._recipes.snapshot(own), []
        for header in sorted(snapshot.subroutines):
            refs = (primitive.reference() for primitive in self._recipes.candidates(own, header))
            if (ref := next(filter(None, refs), None)) and ref != own:
                called.append((header, self._recipe(ref, line)))
        line = (snapshot.is_cxx and line.for_cxx()) or line
        return with_shared(Recipe(line, snapshot, tuple(called)), own, self._cache)

    def _make(
        self, signer: Implementation, expected: Expectation, lengths: Sequence[int]
    ) -> Signatures | None:
        cache, runner = self._cache, host_runner(self._cache)
        builder = cache.once("signing builder", lambda: Builder(runner, cache))
        line = host_line(cache, *[FEW_SIGNATURES] * (signer.primitive.tree.name == BUILT_IN))
        program = builder.program(self._recipe(signer, line), signer.operation)

        def remembered(job: str, length: int = 0, count: int = 0) -> Lines:
            key = digest(builder.code(program), job, length, count)
            with contextlib.suppress(ValueError):
                return list(json.loads(cache.note(key)))
            if job == "sign":
                lines = ask_for_signatures(runner.execute, program, length, count, TIMEOUT)
            else:
                lines = [[ask_for_small_checksum(runner.execute, program, TIMEOUT)]]
            cache.write_note(key, json.dumps(lines))
            return lines

        # Our own refs pass outside vectors.
        right = signer.primitive.tree.name != BUILT_IN and expected.checksums.get("small")
        if right and remembered("small") != [[right]]:
            return None
        most = EMULATED if self._is_emulated else REAL
        counts = {n: most if n <= LONGEST_WITH_ALL else REAL for n in lengths}
        return Signatures({n: remembered("sign", n, count) for n, count in counts.items()})

    def signatures(
        self, signer: Implementation, expected: Expectation, lengths: Sequence[int]
    ) -> Signatures | None:
        """None if the signer does not work on this machine, or
        its signatures are too many or too long to pass on."""
        with contextlib.suppress(BuildFailed, Unreadable, PairFailed, Failure):
            made = len(lengths) <= MOST_LENGTHS and self._make(signer, expected, lengths)
            sizes = [len(word) for word in made.words(lengths)] if made else []
            most = MOST_CHARACTERS if self._is_emulated else MOST_CHARACTERS // 10
            if made and sum(sizes) <= most and max(sizes) <= LONGEST_WORD:
                return made
        return None
