"""Our measured results as a SUPERCOP data file."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Sequence
from typing import TextIO

from ..analysis.estimates import estimate
from ..analysis.ranking import Ranking, Scored
from ..operations import OPERATIONS
from ..protocol.counters import EXACT_CLOCKS
from ..store import supercop_format as words
from ..store.results import PairResult, Results
from ..store.series import Series
from ..support import console
from ..support.errors import WrongCall
from ..support.text import counted, one_line, printable
from .labels import core_megahertz
from .narrowing import rank_narrowed

VERSION = "20260330"
"""The release whose format this is."""


def _word(text: str) -> str:
    return re.sub(r"\s", "_", printable(text)) or "-"


def _is_constant_time(pair: PairResult) -> bool:
    return pair.record.constant_time.holds


def _start(pair: PairResult, results: Results) -> str:
    run, record = results.boards[pair.board], pair.record
    host = words.host_names({name: run.abi for name, run in results.boards.items()})[pair.board]
    date = time.strftime("%Y%m%d", time.gmtime(min(max(run.started, 0), 1 << 36)))
    model = "constbranchindex" if _is_constant_time(pair) else "timingleaks"
    return (
        f"{VERSION} {host} {_word(run.abi)} {date} {_word(record.operation)} "
        f"{_word(record.primitive)}/{model}"
    )


def _folder(pair: PairResult) -> str:
    """As `./do export` lays it out: under its tree's name, unless it is SUPERCOP's own."""
    record = pair.record
    tree = "" if record.tree.startswith("supercop") else f"{record.tree}/"
    return _word(f"{record.primitive_path}/{tree}{record.implementation}")


def _counted(series: Series) -> list[float]:
    """The format has no place for probes, so it gets the samples that our own figure is of."""
    return [sample for own in estimate(series).by_round for sample in own]


def _verdict(
    pair: PairResult, scored: Scored | None, ranking: Ranking | None, rate: int
) -> Iterator[str]:
    record = pair.record
    named = f"{_folder(pair)} {_word(record.compiler)}"
    if record.status == "ok" and scored and ranking:
        parts = (_counted(scored.series[point]) for point in ranking.operation.score)
        centre, deviations = words.centre_and_deviations([round(sum(s)) for s in zip(*parts)])
        checksums = "/".join(_word(record.checksums.get(size, "")) for size in ("small", "big"))
        yield (
            f"try {checksums} {'unknown' if record.reason else 'ok'} {centre} 0 {rate} {named} "
            f"{deviations}"
        )
    elif record.status == "build-failed":
        yield f"fromcompiler {named} - {one_line(record.reason)}"
    elif record.status not in ("ok", "skipped"):
        yield f"tryfails {named} {words.FAILED_CHECK}"
        yield f"tryfails {named} {record.status}: {one_line(record.reason)}"
    for symbol in record.foreign_symbols:
        yield f"namespace {named} - {_word(symbol)} T"
    if record.constant_time == "passed":
        yield f"timecop_pass {named} {record.constant_time_rounds} 0"
    elif record.constant_time == "failed":
        yield f"timecop_fail {named} error 99"


def _result_set(entry: Scored, ranking: Ranking, results: Results, rate: int) -> Iterator[str]:
    record, counter = entry.pair.record, entry.series[ranking.operation.score[0]].counter
    yield f"implementation {_folder(entry.pair)} -"
    for kind, name in words.size_records(record.operation).items():
        if name in record.sizes:
            yield f"{kind} {record.sizes[name]}"
    yield f"cpuid {_word(results.boards[ranking.board].machine.core)}"
    yield f"cpucycles_persecond {rate}"
    yield (
        "cpucycles_implementation "
        f"{words.OUR_COUNTERS}{_word(counter.removeprefix(words.OUR_COUNTERS))}"
    )
    yield f"compiler {_word(record.compiler)} {_word(record.compiler_version)}"
    for point, series in sorted(entry.series.items()):
        if (length := words.length_of(record.operation, point)) is None:
            continue
        own = _counted(series)
        for at in range(0, len(own), words.SAMPLES_PER_RECORD):
            samples = [round(sample) for sample in own[at : at + words.SAMPLES_PER_RECORD]]
            centre, deviations = words.centre_and_deviations(samples)
            kind = words.record_of(point.function, record.operation)
            yield f"{_word(kind)} {length} {centre} {deviations}"


def _has_failed_on_hardware(pair: PairResult, results: Results) -> bool:
    is_emulated = all(c.clock in EXACT_CLOCKS for c in results.boards[pair.board].counters)
    return pair.record.status not in ("ok", "skipped") and not is_emulated


def _warn_of_losses(written: Sequence[Scored]) -> None:
    disturbed = too_long = 0
    for entry in written:
        operation = OPERATIONS[entry.pair.record.operation]
        for point, series in entry.series.items():
            if words.length_of(operation.name, point) is not None:
                disturbed += estimate(series).is_disturbed
            else:
                too_long += not operation.function(point.function).is_life
    if disturbed:
        console.warn(
            f"SUPERCOP's format cannot mark the {counted(disturbed, 'disturbed figure')} as such. "
            "--format csv does."
        )
    if too_long:
        console.warn(
            f"left out {counted(too_long, 'figure')}: with two lengths, SUPERCOP's format needs "
            f"the first to be below {words.SECOND_LENGTH}. --format csv has them."
        )


def write_supercop(
    results: Results,
    pairs: Sequence[PairResult],
    out: TextIO,
    shown: Sequence[PairResult] | None = None,
) -> None:
    """Every pair's verdict; and, as SUPERCOP does, the figures of the winners only."""
    own = [pair for pair in pairs if pair.record.key]  # an imported pair has none
    wanted = set(pairs if shown is None else shown)
    rankings = [r.whole for r in rank_narrowed(own, wanted) if r.clock not in EXACT_CLOCKS]
    why = (
        "SUPERCOP's format cannot say that a figure is modelled or counted, and imported ones "
        "are in it already"
    )
    ranked = {ranking.winner.pair.identity[:3] for ranking in rankings}
    unranked = [
        pair
        for pair in wanted.intersection(own)
        if pair.identity[:3] not in ranked and _has_failed_on_hardware(pair, results)
    ]
    if not rankings and not unranked:
        raise WrongCall(f"there are no measured results to write: {why}. Try --format csv.")
    if len(rankings) < len(rank_narrowed(pairs, wanted)):
        console.warn(f"some figures are left out: {why}")
    for pair in sorted(unranked, key=lambda pair: pair.identity):
        out.writelines(
            f"{_start(pair, results)} {line}\n" for line in _verdict(pair, None, None, 0)
        )
    written: list[Scored] = []
    for ranking in rankings:
        scored, rate = {e.pair: e for e in ranking.scored}, core_megahertz(ranking, results) * 10**6
        group = (pair for pair in own if pair.identity[:3] == ranking.winner.pair.identity[:3])
        for pair in sorted(wanted.intersection(group), key=lambda pair: pair.identity):
            for line in _verdict(pair, scored.get(pair), ranking, rate):
                out.write(f"{_start(pair, results)} {line}\n")
        safe = [entry for entry in ranking.scored if _is_constant_time(entry.pair)]
        for entry in dict.fromkeys([*safe[:1], ranking.winner]):
            if entry.pair not in wanted:
                continue
            start = _start(entry.pair, results)
            out.writelines(
                f"{start} {line}\n" for line in _result_set(entry, ranking, results, rate)
            )
            written.append(entry)
    _warn_of_losses(written)
