"""The key under which all that is learnt about a pair is stored."""

from __future__ import annotations

import contextlib

from ..boards.runner import Runner
from ..build.programs import Programs
from ..build.recipe import inputs_key
from ..build.snapshot import key_of
from ..discover.expectations import Expectation
from ..discover.sources import Unreadable
from ..discover.trees import Implementation
from ..plan.pairs import Pair, skip_reason
from ..store.records import ConstantTime, PairRecord
from ..support.cache import Cache
from .policy import Policy


class Identities:
    """Threads may share it."""

    def __init__(self, policy: Policy, runner: Runner, cache: Cache, programs: Programs) -> None:
        self._policy, self._runner, self._cache, self._programs = policy, runner, cache, programs

    def _sources_key(self, implementation: Implementation | None) -> str:
        try:
            return self._programs.recipes.snapshot(implementation).key if implementation else ""
        except Unreadable as error:
            return str(error)

    def of(self, pair: Pair, expected: Expectation, may_build: bool = True) -> PairRecord:
        """With no verdict yet. Raises NotBuilt if it may not build."""
        code = "" if skip_reason(pair) else self._programs.code(pair, may_build)
        return self.with_code(pair, expected, code)

    def with_code(self, pair: Pair, expected: Expectation, code: str) -> PairRecord:
        """`code` is that of its program, or empty."""
        implementation, line, skip = pair.implementation, pair.proved.line, skip_reason(pair)
        recipes, clock = self._programs.recipes, self._runner.exact_clock
        sources = [] if skip else list(map(self._sources_key, (implementation, expected.witness)))
        called = {name: c.record.key for name, c in recipes.called_by(implementation).items()}
        claims = recipes.claims_constant_time(implementation)
        manner = self._policy.aligned, self._policy.sanitize, clock and clock.version
        # A leak in code that claims nothing must not fail the runs that do not ask for it.
        claim = "tested anyway" if implementation in self._policy.tested_anyway else claims
        own = str(implementation), skip, sources, code, called, claim
        if not skip:
            with contextlib.suppress(Unreadable):
                line = (recipes.snapshot(implementation).is_cxx and line.for_cxx()) or line
        return PairRecord(
            self._programs.builder.key(pair.proved.line, own, expected.answers, manner),
            implementation.primitive.tree.name,
            implementation.primitive.operation,
            implementation.primitive.name,
            implementation.name,
            str(line),
            line.compiler.version,
            ConstantTime.CLAIMED if claims else ConstantTime.NO,
            status="skipped",
            reason=skip or "",
            sources=sources[0] if sources else "",
            subroutines=called,
            code=code,
            expected=key_of(expected, self._cache) if code else "",
            aligned=self._policy.aligned,
            scored=self._policy.scored(implementation.operation),
            inputs=inputs_key(recipes.recipe(pair), self._cache) if code else "",
            outside=self._programs.get(pair).outside if code else {},
        )
