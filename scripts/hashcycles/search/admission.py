"""Builds and checks pairs in parallel, and stores a verdict on each."""

from __future__ import annotations

import dataclasses
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from ..boards.runner import Runner
from ..build.builder import Builder, BuildFailed
from ..build.objects import facts_of
from ..build.snapshot import Snapshot, take_snapshot
from ..check.checks import Checked, judge, run_checks
from ..check.harness import PairFailed
from ..discover.expectations import Expectation, expectation
from ..discover.sources import Unreadable
from ..discover.trees import Implementation, Primitive
from ..plan.pairs import Pair, skip_reason
from ..plan.probe import ProvedLine
from ..store.records import PairRecord
from ..store.results import PairResult
from ..store.writer import Writer
from ..support import console
from ..support.cache import Cache, machine_lock
from ..support.process import in_parallel
from ..support.text import counted
from .options import Options

ONLY_ALIGNED = "checked with aligned buffers only"
ONLY_SHORT = "only the short checks: the long checksum would take over a minute; --full runs it"
UNVERIFIED = "no checksum files and no working ref, so nothing says that its results are right"


class Admission:
    def __init__(
        self,
        options: Options,
        runner: Runner,
        cache: Cache,
        writer: Writer,
        lines: Sequence[ProvedLine],
        timeout: float,
    ) -> None:
        self._options, self._runner, self._cache, self._writer = options, runner, cache, writer
        self._lines, self._timeout = lines, timeout
        self._builder = Builder(runner, cache)
        self._snapshots: dict[Implementation, Snapshot] = {}
        self._expectations: dict[Primitive, Expectation] = {}
        self._references: dict[Implementation, Checked | None] = {}
        self._reference_lock = threading.Lock()
        self._programs: dict[Pair, Path] = {}
        self.results: dict[Pair, PairResult] = {}
        """The pairs that have a verdict."""

    def _snapshot(self, implementation: Implementation) -> Snapshot:
        if implementation not in self._snapshots:
            taken = take_snapshot(implementation, self._cache)
            self._snapshots.setdefault(implementation, taken)
        return self._snapshots[implementation]

    def _sources_key(self, implementation: Implementation | None) -> str:
        try:
            return self._snapshot(implementation).key if implementation else ""
        except Unreadable as error:
            return str(error)

    def _expectation(self, pair: Pair) -> Expectation:
        primitive = pair.implementation.primitive
        if primitive not in self._expectations:
            self._expectations[primitive] = expectation(primitive, self._options.trees)
        return self._expectations[primitive]

    def _record(self, pair: Pair, status: str, reason: str = "") -> PairRecord:
        implementation, line = pair.implementation, pair.proved.line
        expected, skip = self._expectation(pair), skip_reason(pair)
        sources = () if skip else map(self._sources_key, (implementation, expected.reference))
        clock = self._runner.exact_clock
        manner = self._options.aligned, clock and clock.version
        return PairRecord(
            self._builder.key(
                line, str(implementation), skip, expected.checksums, manner, *sources
            ),
            implementation.primitive.tree.name,
            implementation.primitive.operation,
            implementation.primitive.name,
            implementation.name,
            str(line),
            line.compiler.version,
            "claimed" if implementation.claims_constant_time() else "no",
            status,
            reason,
        )

    def program(self, pair: Pair) -> Path:
        """Raises BuildFailed and Unreadable."""
        if pair not in self._programs:
            snapshot, operation = self._snapshot(pair.implementation), pair.implementation.operation
            self._programs[pair] = self._builder.program(pair.proved.line, snapshot, operation)
        return self._programs[pair]

    def _check(self, pair: Pair) -> Checked:
        options, steps = self._options, pair.implementation.operation.steps
        limits = self._timeout, steps, options.depth == "full"
        return run_checks(self._runner, self.program(pair), options.aligned, *limits)

    def _reference(self, expected: Expectation) -> Checked | None:
        """From `ref` with the first line that gives the checksums, selected or not."""
        reference = expected.reference
        # A signer has no sweep of lengths, so its ref would add nothing to the checksums.
        if reference is None or (reference.operation.signs and len(expected.checksums) == 2):
            return None
        with self._reference_lock:
            for proved in self._lines[:2] if reference not in self._references else ():
                try:
                    checked = self._check(Pair(reference, proved))
                    judge(checked, expected.checksums, None)
                except (BuildFailed, Unreadable, PairFailed):
                    continue
                self._references[reference] = checked
                break
            return self._references.setdefault(reference, None)

    def failed(self, pair: Pair, error: PairFailed | BuildFailed | Unreadable) -> PairRecord:
        if isinstance(error, PairFailed):
            status, log = error.status, error.log
            retry_above = self._timeout if status == "timeout" else None
        elif isinstance(error, BuildFailed):
            status, log, retry_above = "build-failed", error.log, 0 if error.may_pass else None
        else:
            status, log, retry_above = "build-failed", "", 0
        record = self._record(pair, status, str(error))
        name = self._writer.write_log(str(pair), record.key, f"{status}: {error}\n\n{log}")
        return dataclasses.replace(record, log=name, retry_above=retry_above)

    def _try(self, pair: Pair) -> PairRecord:
        if reason := skip_reason(pair):
            return self._record(pair, "skipped", reason)
        expected = self._expectation(pair)
        try:
            if language := self._snapshot(pair.implementation).other_language:
                return self._record(pair, "skipped", f"written in {language}, which is not built")
            checked = self._check(pair)
            reference = self._reference(expected)
            judge(checked, expected.checksums, reference)
        except BuildFailed as error:
            for name in self._snapshot(pair.implementation).subroutines:
                if f"{name}.h" in str(error):
                    return self._record(pair, "skipped", f"needs the subroutine {name}")
            return self.failed(pair, error)
        except (PairFailed, Unreadable) as error:
            return self.failed(pair, error)
        caveats = [] if expected.checksums or reference else [UNVERIFIED]
        caveats += [ONLY_ALIGNED] if self._options.aligned else []
        caveats += [] if "big" in checked.checksums else [ONLY_SHORT]
        return dataclasses.replace(
            self._record(pair, "ok", "; ".join(caveats)),
            functions=checked.functions,
            sizes=checked.sizes,
            checksums=checked.checksums,
            stack=checked.stack,
            code_bytes=facts_of(self.program(pair)).code_bytes,
            pace=checked.pace,
        )

    def store(self, pair: Pair, record: PairRecord) -> None:
        results = self._writer.results
        known = results.find(record.key)
        if known is None or known.record != record or not results.is_current(known):
            self._writer.add(record)
        self.results[pair] = results.find(record.key) or self.results[pair]

    def _reuse(self, pair: Pair) -> bool:
        known = self._writer.results.find(self._record(pair, "ok").key)
        if known is None or (known.log and not known.log.exists()):
            return False
        if known.record.retry_above is not None and self._timeout > known.record.retry_above:
            return False
        if self._options.depth == "full" and ONLY_SHORT in known.record.reason:
            return False
        self.store(pair, known.record)
        return True

    def admit(self, pairs: Sequence[Pair], deadline: float | None) -> None:
        """Starts no build after the deadline, save one, so that every run gets further."""
        untried = [pair for pair in pairs if not self._reuse(pair)]
        for pair in filter(skip_reason, untried):
            self.store(pair, self._try(pair))
        untried = [pair for pair in untried if pair not in self.results]
        if not untried:
            return

        def try_in_time(pair: Pair) -> PairRecord | None:
            late = deadline is not None and time.monotonic() > deadline
            return None if late and pair is not untried[0] else self._try(pair)

        title = f"{self._writer.board}: building and checking {counted(len(untried), 'pair')}"
        with (
            machine_lock(),
            machine_lock(self._runner.measuring_lock),
            console.Progress(title, len(untried)) as bar,
        ):
            for pair, record in in_parallel(try_in_time, untried, self._options.jobs):
                if record:
                    self.store(pair, record)
                bar.advance()

    def rebuild(self, pairs: Sequence[Pair]) -> None:
        """A stored verdict may have outlived its program in the cache."""

        def build(pair: Pair) -> PairRecord | None:
            try:
                self.program(pair)
            except BuildFailed as error:
                return self.failed(pair, error)
            return None

        if missing := [pair for pair in pairs if pair not in self._programs]:
            with machine_lock():
                for pair, failure in in_parallel(build, missing, self._options.jobs):
                    if failure:
                        self.store(pair, failure)

    def passing(self) -> list[Pair]:
        return [pair for pair, result in self.results.items() if result.record.status == "ok"]
