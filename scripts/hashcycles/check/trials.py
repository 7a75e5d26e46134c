"""Gives the verdict on a pair, and tells whether a stored verdict still stands."""

from __future__ import annotations

import contextlib
import dataclasses
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..boards.runner import Runner
from ..build.compiling import BuildFailed
from ..build.objects import facts_of
from ..build.pair_recipes import Recipes
from ..build.programs import SANITIZERS, Programs
from ..discover.expectations import Expectation
from ..discover.sources import Unreadable
from ..discover.trees import Implementation, Primitive, Tree
from ..operations.operation import Point
from ..plan.pairs import Pair, skip_reason
from ..plan.probe import ProvedLine, Unusable, prove
from ..protocol.asking import PairFailed
from ..protocol.checks import Checked
from ..store.records import Caveat, PairRecord, Untried
from ..store.writer import Writer
from ..support import process
from ..support.cache import Cache
from ..support.errors import Failure
from ..support.packages import install_command
from .checking import Checking, Reference
from .checks import blame_sanitizer
from .expecting import Expecting
from .host_refs import HostRefs
from .identity import Identities
from .policy import Policy

MOST_SYMBOLS = 20
MOST_PACE_FOR_DECOYS = 0.25
ALWAYS = 0
"""As a record's `retry_above`: every later run tries the pair again."""


class Trials:
    """Threads may share it, once `recipes` has resolved their implementations."""

    def __init__(
        self,
        policy: Policy,
        trees: list[Tree],
        runner: Runner,
        cache: Cache,
        writer: Writer,
        lines: Sequence[ProvedLine],
    ) -> None:
        self.policy, self._runner, self.cache, self._writer = policy, runner, cache, writer
        self.lines, self.timeout = lines, policy.timeout
        self.recipes = Recipes(trees, cache, runner.machine)
        self.programs = Programs(runner, cache, self.recipes)
        self._identities = Identities(policy, runner, cache, self.programs)
        self.expecting = Expecting(policy, trees, runner, cache)
        self.host_refs = HostRefs(policy, runner, trees, cache)
        self.checking = Checking(
            policy,
            runner,
            self.programs,
            lines,
            self.expecting.given_to_checks,
            self.host_refs.reference,
        )

    def reference(self, primitive: Primitive) -> Reference | None:
        """The checked ref that its pairs are compared with, if it has one that works."""
        return self.checking.reference(self.expecting.of(primitive))

    def checked(self, pair: Pair) -> Checked:
        """Raises PairFailed, BuildFailed and Unreadable."""
        return self.checking.check(pair, self.expecting.of(pair.implementation.primitive))

    def objection_to(self, ref: Pair) -> PairFailed | BuildFailed | Unreadable | None:
        """Why its results do not settle what is right."""
        expected = self.expecting.of(ref.implementation.primitive)
        try:
            self.checked(ref)
        except (PairFailed, BuildFailed, Unreadable) as error:
            found = self.checking.reference(
                dataclasses.replace(expected, reference=expected.witness)
            )
            return None if found and found.pair == ref else error
        return None

    def program(self, pair: Pair) -> Path:
        """The one that the pair's record describes. Raises BuildFailed and Unreadable.

        Ask before each use: it raises Failure once a shared library has been replaced.
        """
        return self.programs.get(pair).path

    def given(self, pair: Pair, points: Sequence[Point]) -> list[str]:
        """The words before a job at these points, with the keys that a brief check has made."""
        keys = self.checking.keys.get(self.programs.get(pair).code)
        first = ["keys", keys] if keys else self._memory_words(pair)
        return [*first, *self.expecting.given(pair, [p.bytes for p in points])]

    def has_variables(self, pair: Pair) -> bool:
        """Of code outside its directory, that is assumed."""
        libraries = map(self.programs.builder.library, self.recipes.recipe(pair).closure())
        has_outside_code = pair.proved.line.sources() or pair.proved.line.libraries()
        return bool(has_outside_code) or any(facts_of(own).has_variables for own in libraries)

    def _memory_words(self, pair: Pair) -> list[str]:
        """It gets decoys if it has somewhere to keep the two keys that an emulator counts it with,
        and is quick enough to be shown many more."""
        if not self._runner.exact_clock or self.expecting.signatures(pair.implementation.primitive):
            return []
        if not self.has_variables(pair):
            return ["stateless"] * pair.implementation.operation.is_slow
        known = self._writer.results.find(self.record(pair).key)
        return ["decoys"] * (known is not None and known.record.pace <= MOST_PACE_FOR_DECOYS)

    def is_brief(self, pair: Pair) -> bool:
        return self.policy.is_brief(pair.implementation.operation)

    def code(self, pair: Pair) -> str:
        """A digest of its machine code. Empty if it does not build."""
        return self.programs.code(pair)

    def program_with_lines(self, pair: Pair, is_run: bool = True) -> Path:
        """The same machine code, built with -g if that leaves it the same.

        If it is only read, any build with -g will do.
        """
        line = pair.proved.line.with_flags("-g")
        debugged = dataclasses.replace(pair, proved=dataclasses.replace(pair.proved, line=line))
        code = self.programs.code(debugged)
        is_fit = code == self.programs.code(pair) if is_run else bool(code)
        return self.program(debugged if is_fit else pair)

    def to_be_built(self, pairs: Sequence[Pair]) -> list[Implementation]:
        """The implementations of these pairs that are not skipped, and their references."""
        own = list(dict.fromkeys(pair.implementation for pair in pairs if not skip_reason(pair)))
        references = (self.expecting.whole(each.primitive).witness for each in own)
        return list(dict.fromkeys([*own, *filter(None, references)]))

    def record(self, pair: Pair, may_build: bool = True) -> PairRecord:
        """The pair as it is now, with no verdict. Raises NotBuilt if it may not build."""
        expected = self.expecting.of(pair.implementation.primitive)
        return self._identities.of(pair, expected, may_build)

    def stored_verdict(self, pair: Pair, may_build: bool) -> PairRecord | None:
        """If it is of the very code that the pair is now. Raises NotBuilt if it may not build."""
        now = self.record(pair, may_build)
        known = self._writer.results.find(now.key)
        if known is None or (known.log and not known.log.exists()):
            return None
        if not self._stands(pair, known.record, may_build):
            return None
        stored = dataclasses.replace(
            known.record, inputs=now.inputs, outside=now.outside, scored=now.scored
        )
        if stored.status == "ok" and stored.linked_bytes is None:
            return dataclasses.replace(stored, linked_bytes=self._linked_bytes(pair))
        return stored

    def _stands(self, pair: Pair, stored: PairRecord, may_build: bool = True) -> bool:
        """Of a verdict under the pair's present key. Raises NotBuilt if it may not build."""
        if stored.retry_above is not None and self.timeout > stored.retry_above:
            return False
        raised = (
            process.limits().get(name, most + 1) > most for name, most in stored.limits.items()
        )
        if stored.status != "ok" and any(raised):
            return False
        if self.policy.is_full and Caveat.ONLY_SHORT in stored.caveats:
            return False
        if Caveat.ONLY_BRIEF in stored.caveats and not self.is_brief(pair):
            return False
        if stored.sanitized and stored.sanitized != self.programs.code(pair, may_build, True):
            return False
        ref = self.expecting.of(pair.implementation.primitive).witness
        lines = [proved for proved in self.lines if str(proved.line) in stored.reference]
        codes = [
            self.programs.code(self.recipes.witness(ref, line), may_build) for line in lines if ref
        ]
        is_same = codes == list(stored.reference.values())
        return is_same or stored.reference == self.host_refs.code_by_line(ref)

    def _judged(self, pair: Pair, status: str, reason: str) -> PairRecord:
        """With the other programs that the verdict may rest on."""
        record = self.record(pair)
        is_compared = status in ("ok", "wrong")
        expected = self.expecting.of(pair.implementation.primitive)
        if status == "wrong":  # Perhaps at a timed point, where a signer's ref has a say too.
            expected = dataclasses.replace(expected, reference=expected.witness)
        reference = self.checking.reference(expected) if is_compared else None
        is_sanitized = self.policy.sanitize and record.code
        return dataclasses.replace(
            record,
            status=status,
            reason=reason,
            reference={str(reference.pair.proved.line): reference.code} if reference else {},
            sanitized=self.programs.code(pair, sanitized=True) if is_sanitized else "",
        )

    def failed(self, pair: Pair, error: PairFailed | BuildFailed | Unreadable) -> PairRecord:
        """A failed build is always tried again, since it leaves no list of its inputs."""
        status, log = "build-failed", "" if isinstance(error, Unreadable) else error.log
        retry_above: float | None = ALWAYS
        if isinstance(error, PairFailed):
            status = error.status
            if not error.by_machine:
                retry_above = self.timeout if status == "timeout" else None
        record = self._judged(pair, status, str(error))
        return dataclasses.replace(
            record,
            log=self._writer.write_log(str(pair), record.key, f"{status}: {error}\n\n{log}"),
            retry_above=retry_above,
            limits=process.limits() if isinstance(error, PairFailed) else {},
        )

    def _skipped(self, pair: Pair, reason: str) -> PairRecord:
        """For want of something that may be installed later."""
        return dataclasses.replace(self.record(pair), reason=reason, retry_above=ALWAYS)

    def untried(self, pair: Pair, why: Untried, built: PairRecord | None) -> PairRecord:
        """`built` is its record, if it has come as far as a program."""
        expected = self.expecting.of(pair.implementation.primitive)
        record = built or self._identities.with_code(pair, expected, "")
        return dataclasses.replace(record, reason=why.value, retry_above=ALWAYS)

    def _check_sanitized(self, pair: Pair, expected: Expectation) -> None:
        try:
            prove(pair.proved.line.with_flags(*SANITIZERS), self._runner, self.cache)
        except Unusable as error:
            command = install_command("libclang-rt-dev")
            raise Failure(
                f"`{pair.proved.line}` cannot use the sanitizers: {error}. For clang: {command}"
            ) from error
        try:
            self.checking.check(pair, expected, sanitized=True)
        except PairFailed as error:
            raise blame_sanitizer(error) from error

    def _caveats(self, pair: Pair, checked: Checked) -> Iterator[Caveat]:
        primitive = pair.implementation.primitive
        expected = self.expecting.of(primitive)
        has_checksum = expected.checksums.keys() & checked.checksums.keys()
        is_vouched = has_checksum or (expected.vectors and self.reference(primitive))
        operation, is_ref = pair.implementation.operation, pair.implementation == expected.witness
        if operation.takes_prototype and not is_ref:  # Its ref is what defines such a function.
            is_vouched = is_vouched or self.reference(primitive)
        if expected.signatures:
            whole = self.expecting.whole(primitive)
            if not whole.checksums:
                yield Caveat.ONLY_REF if whole.witness else Caveat.UNVERIFIED
            yield Caveat.ONLY_VERIFIED
        elif not (is_vouched or operation.is_self_evident):
            yield Caveat.ONLY_REF if self.reference(primitive) else Caveat.UNVERIFIED
        if operation.takes_prototype and all(checked.sizes.values()) and not checked.responds:
            yield Caveat.NO_RESPONSE
        if checked.fails_when_cut:
            yield Caveat.FAILS_ON_CUT_SIGNATURE if operation.signs else Caveat.FAILS_WHEN_CUT
        if self.policy.aligned:
            yield Caveat.ONLY_ALIGNED
        if self.is_brief(pair):
            yield Caveat.ONLY_BRIEF
        elif "big" not in checked.checksums and not expected.signatures:
            yield Caveat.ONLY_SHORT

    def uncompared(self, pair: Pair, record: PairRecord) -> PairRecord:
        """Of a passing pair whose results at a timed point nothing was there to confirm."""
        ref = self.expecting.of(pair.implementation.primitive).witness
        is_told = record.caveats & {Caveat.UNVERIFIED, Caveat.UNCOMPARED}
        if is_told or ref in (None, pair.implementation):
            return record
        return dataclasses.replace(record.with_caveat(Caveat.UNCOMPARED), retry_above=ALWAYS)

    def _linked_bytes(self, pair: Pair) -> int:
        """Lines that give the same program share one count."""
        recipe, functions = self.recipes.recipe(pair), pair.implementation.operation.c_functions
        return self.cache.once(
            ("linked bytes", self.programs.code(pair)),
            lambda: self.programs.builder.code_bytes(recipe, functions),
        )

    def with_function_bytes(self, pair: Pair, record: PairRecord) -> PairRecord:
        """Of a pair that has passed."""
        operation, recipe = pair.implementation.operation, self.recipes.recipe(pair).in_sections()

        def size_of(name: str) -> int:
            with contextlib.suppress(BuildFailed):
                return self.programs.builder.code_bytes(recipe, operation.c_functions_of(name))
            return 0

        sizes = {name: size_of(name) for name in record.scored or record.functions}
        return dataclasses.replace(record, function_bytes={**record.function_bytes, **sizes})

    def _passed(self, pair: Pair, checked: Checked) -> PairRecord:
        recipe = self.recipes.recipe(pair)
        facts = facts_of(self.programs.builder.library(recipe))
        own = re.compile(rf"_?{recipe.snapshot.namespace}(_.*)?|_*(x86|i686)\.get_pc_thunk.*")
        is_published = pair.implementation.primitive.tree.shares_code
        has_own_names = recipe.snapshot.is_cxx or recipe.snapshot.section or is_published
        foreign = [] if has_own_names else sorted(set(facts.global_symbols))
        record = self._judged(pair, "ok", "; ".join(c.value for c in self._caveats(pair, checked)))
        has_ref = self.expecting.of(pair.implementation.primitive).reference is not None
        return dataclasses.replace(
            record,
            # The ref may work next time, and then the pair must be compared with it.
            retry_above=ALWAYS if has_ref and not record.reference else None,
            functions=checked.functions,
            sizes=checked.sizes,
            checksums=checked.checksums,
            stack=checked.stack,
            linked_bytes=self._linked_bytes(pair),
            pace=checked.pace,
            limits=process.limits(),
            foreign_symbols=[name for name in foreign if not own.fullmatch(name)][:MOST_SYMBOLS],
        )

    def verdict(self, pair: Pair) -> PairRecord:
        if skip_reason(pair):
            return self.record(pair)
        expected = self.expecting.of(pair.implementation.primitive)
        try:
            if reason := self.recipes.unbuildable(pair):
                return self._skipped(pair, reason)
            if expected.dispute:  # The code may be right under another name.
                raise PairFailed("wrong", expected.dispute, "", by_machine=True)
            checked = self.checking.check(pair, expected)
            if self.policy.sanitize:
                self._check_sanitized(pair, expected)
        except BuildFailed as error:
            reason = self.recipes.lacking(pair, error)
            return self._skipped(pair, reason) if reason else self.failed(pair, error)
        except (PairFailed, Unreadable) as error:
            return self.failed(pair, error)
        return self._passed(pair, checked)
