"""The pairs that failed or were skipped, and the way to each one's log."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ..report.figures import compiler_cell
from ..report.verdicts import is_failure, path_of, verdict_of
from ..store.results import PairResult
from ..support.layout import Cell, Heading, Table
from ..support.text import counted, digest
from .page import Part, Sentence, Verbatim

LONGEST_LOG = 20_000


def failed(pairs: Iterable[PairResult]) -> list[PairResult]:
    return list(filter(is_failure, pairs))


def _log_file(pair: PairResult) -> Path | None:
    """Results may come from anywhere, so only a file in their own logs folder is read."""
    log = pair.log
    is_own = log and log.is_file() and log.resolve().parent == (pair.folder / "logs").resolve()
    return log if is_own else None


def _log_of(pair: PairResult) -> str:
    """Of a long one, both ends."""
    if not (log := _log_file(pair)):
        return ""
    with log.open("rb") as file:
        text, excess = file.read(LONGEST_LOG), log.stat().st_size - 2 * LONGEST_LOG
        if excess > 0:
            text += (
                f"\n[{excess} bytes are left out. The whole log is {pair.record.log}]\n".encode()
            )
            file.seek(-LONGEST_LOG, io.SEEK_END)
        return (text + file.read()).decode(errors="backslashreplace")


def _reason(pair: PairResult) -> str:
    """A record holds only the start of a long one, and the log has the rest of its line."""
    record = pair.record
    reason = record.constant_time_note if record.status == "ok" else record.reason
    if reason.endswith("...") and (end := reason[-63:-3]):
        for line in _log_of(pair).splitlines():
            _, _, rest = " ".join(line.split()).partition(end)
            if rest:
                return reason[:-3] + rest
    return reason


def _anchor(pair: PairResult) -> str:
    return f"log-{digest(pair.identity)[:10]}"


def link_to(pair: PairResult, page: str) -> str:
    """To what this page says of a pair that has not passed."""
    if pair.record.status == "skipped":
        return f"{page}#skipped"
    return f"{page}#{_anchor(pair) if _log_file(pair) else 'failures'}"


def notice(pairs: Sequence[PairResult], page: str) -> Iterator[Sentence]:
    if own := failed(pairs):
        implementations = counted(len(set(map(path_of, own))), "implementation")
        text = f"{counted(len(own), 'pair')} of {implementations} failed"
        yield Sentence([Cell(text, link=f"{page}#failures"), "."], is_warning=True)


def _grouped(pairs: Iterable[PairResult]) -> dict[tuple[str, str, str], list[PairResult]]:
    groups: dict[tuple[str, str, str], list[PairResult]] = {}
    for pair in sorted(pairs, key=lambda pair: pair.identity):
        groups.setdefault((path_of(pair), verdict_of(pair), _reason(pair)), []).append(pair)
    return groups


def _lines(pairs: Sequence[PairResult]) -> Cell:
    return Cell(counted(len(pairs), "line")) if pairs[1:] else compiler_cell(pairs[0].record)


def failure_parts(
    pairs: Sequence[PairResult], page: str, homes: Mapping[tuple[str, ...], str]
) -> Iterator[Part]:
    """`homes` names the other pages that have the logs of a primitive."""
    own, rows = failed(pairs), []
    for (path, status, reason), group in _grouped(own).items():
        link = link_to(group[0], homes.get(group[0].identity[:3], page))
        verdict = Cell(status, link=link) if _log_file(group[0]) else Cell(status, "no log")
        rows.append([Cell(path), verdict, _lines(group), Cell(reason)])
    if rows:
        yield Heading("Failures")
        yield Table(["implementation", "verdict", "compiler", "reason"], rows, 4)
    for pair in own:
        if pair.identity[:3] not in homes and _log_file(pair):
            summary = f"Log of {path_of(pair)} with {pair.record.compiler}"
            yield Verbatim(_log_of(pair), summary, _anchor(pair))


def skipped_parts(pairs: Sequence[PairResult]) -> Iterator[Part]:
    if groups := _grouped(pair for pair in pairs if pair.record.status == "skipped"):
        rows = [[Cell(path), _lines(own), Cell(why)] for (path, _, why), own in groups.items()]
        yield Heading("Skipped")
        yield Table(["implementation", "compiler", "reason"], rows, 3)
