"""What the stored results say of implementations that are about to be copied."""

from __future__ import annotations

import shlex
from collections import defaultdict
from collections.abc import Sequence

from ..boards.lines import Compiler, Line
from ..build.outside import are_unchanged
from ..build.snapshot import key_of, take_snapshot
from ..discover.expectations import expectation
from ..discover.sources import Unreadable
from ..discover.trees import BUILT_IN, Implementation, Tree
from ..store.faults import is_proven
from ..store.results import PairResult, Results
from ..support import console
from ..support.cache import Cache
from ..support.errors import Failure
from ..support.paths import cache_folder
from ..support.text import counted

MOST_NAMED = 5


def of_present_sources(
    implementation: Implementation, pairs: Sequence[PairResult], trees: Sequence[Tree]
) -> list[PairResult]:
    """A pass counts only if the expected answers and its outside code are still the same too."""
    if not pairs:
        return []
    cache = Cache(cache_folder())
    try:
        key = take_snapshot(implementation, cache).key
    except Unreadable:  # Copying it gives the reason.
        return []
    primitive = implementation.primitive
    answers = {key_of(expectation(primitive, among), cache) for among in (trees, ())}
    own = (pair for pair in pairs if pair.record.sources == key)
    return [
        pair
        for pair in own
        if pair.record.status != "ok"
        or (pair.record.expected in answers and are_unchanged(pair.record.outside, cache))
    ]


def _failure(implementation: Implementation, pair: PairResult) -> str:
    record = pair.record
    reason = record.reason if record.status != "ok" else record.constant_time_note
    return f"{implementation} failed its check with `{record.compiler}` on {pair.board} ({reason})"


def _outside_code(implementation: Implementation, passed: Sequence[PairResult]) -> str:
    """What every one of its passes has had beside its directory."""

    def named(pair: PairResult) -> list[str]:
        line = Line(tuple(shlex.split(pair.record.compiler)), Compiler("", "", ""))
        headers = [word for word in line.words if word.startswith(("-I", "-include"))]
        return [*line.sources(), *line.libraries(), *headers, *pair.record.subroutines]

    if implementation.primitive.tree.name == BUILT_IN:
        return ""
    return " ".join([*min(map(named, passed), key=len, default=[]), *implementation.packages()])


def _warn_unchecked(implementations: Sequence[Implementation], how: str) -> None:
    if not implementations:
        return
    names = ", ".join(map(str, implementations[:MOST_NAMED]))
    console.warn(
        f"{counted(len(implementations), 'implementation')} {how}: {names}"
        f"{' and others' if implementations[MOST_NAMED:] else ''}. Run `./do check` with the same "
        "selection, on a board that can run them; --results names its folder."
    )


def review(
    implementations: Sequence[Implementation],
    results: Results,
    keep_failed: bool,
    trees: Sequence[Tree],
) -> None:
    """Warns of all that have not passed. Raises Failure for those that are known to be wrong,
    or that leak and have no pair that is known to be clean."""
    tried = defaultdict(list)
    for pair in results.pairs():
        if pair.record.status != "skipped":
            tried[pair.record.path].append(pair)
    never: list[Implementation] = []
    changed: list[Implementation] = []
    refused = []
    for implementation in implementations:
        stored = tried[implementation.path]
        pairs = of_present_sources(implementation, stored, trees)
        failed = [p for p in pairs if p.record.status != "ok" or p.record.constant_time == "failed"]
        faults = [p for p in failed if is_proven(p.record)]
        passed = [pair for pair in pairs if pair.record.status == "ok"]
        leaks = [pair for pair in failed if pair.record.status == "ok"]
        is_ever_clean = any(pair.record.constant_time == "passed" for pair in passed)
        damning = faults * (not passed) + leaks * (not is_ever_clean)
        if damning and not keep_failed:
            refused.append(_failure(implementation, damning[0]))
        elif failed:
            others = f", but passed in {counted(len(passed), 'pair')}" if faults and passed else ""
            console.warn(f"{_failure(implementation, (faults or failed)[0])}{others}")
        elif not pairs:
            is_known = any(p.record.tree == implementation.primitive.tree.name for p in stored)
            (changed if is_known else never).append(implementation)
        elif all(pair.record.reason for pair in passed):
            console.warn(f"{implementation} passed with a caveat: {passed[0].record.reason}")
        if outside := _outside_code(implementation, passed):
            console.warn(
                f"{implementation} was checked with {outside}, which is not copied. Its copy may "
                "not build."
            )
    if refused:
        raise Failure(
            f"{'; '.join(refused)}. Nothing was written. Mend it and run `./do check`, leave it "
            "out of the selection, or add --keep-failed to copy it as it is."
        )
    _warn_unchecked(changed, "changed since the last check")
    _warn_unchecked(never, "never checked")
