"""What became of the pairs that were tried."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..discover.trees import BUILT_IN
from ..store.records import ConstantTime, PairRecord, Untried
from ..store.results import PairResult
from ..support.console import PROGRAM
from ..support.layout import Block, Cell, Heading, Table
from ..support.text import counted
from .clean_lines import lines_in_doubt
from .figures import compiler_cell
from .labels import constant_time_label


def path_of(pair: PairResult) -> str:
    record = pair.record
    tree = "" if record.tree == BUILT_IN else f"{record.tree}:"
    return f"{tree}{record.path}"


def _by_board(pairs: Sequence[PairResult]) -> Iterator[tuple[str, list[PairResult]]]:
    ordered = sorted(pairs, key=lambda pair: pair.identity)
    for board in dict.fromkeys(pair.board for pair in ordered):
        yield board, [pair for pair in ordered if pair.board == board]


def _grouped_lines(findings: Iterable[tuple[PairResult, str, str]]) -> list[str]:
    """A line for each implementation, verdict and reason, however many compiler lines share it."""
    groups: dict[tuple[str, str, str], list[PairResult]] = {}
    for pair, verdict, reason in findings:
        groups.setdefault((path_of(pair), verdict, reason), []).append(pair)
    lines = []
    for (path, verdict, reason), (first, *others) in groups.items():
        which = counted(1 + len(others), "line") if others else first.record.compiler
        lines.append(f"{verdict}: {path} ({which}): {reason}")
        lines += [f"    log: {first.log}"] if first.log else []
    return lines


def is_failure(pair: PairResult) -> bool:
    """A pair that claims constant time and leaks is one too."""
    record = pair.record
    return record.status not in ("ok", "skipped") or record.constant_time is ConstantTime.FAILED


def verdict_of(pair: PairResult) -> str:
    return "timing leak" if pair.record.status == "ok" and is_failure(pair) else pair.record.status


def problems(pairs: Sequence[PairResult]) -> Iterator[Block]:
    for board, own in _by_board([pair for pair in pairs if pair.record.status != "ok"]):
        yield Heading(f"Not passed on {board}")
        yield "\n".join(_grouped_lines((p, p.record.status, p.record.reason) for p in own))


def failure_lines(pairs: Sequence[PairResult]) -> list[str]:
    """Of one board: what failed or leaks, and then a line for each kind of skipped pair."""
    ordered = sorted(pairs, key=lambda pair: pair.identity)
    failed = (p for p in ordered if p.record.status not in ("ok", "skipped"))
    leaking = (p for p in ordered if p.record.constant_time is ConstantTime.FAILED)
    lines = _grouped_lines((p, p.record.status, p.record.reason) for p in failed)
    lines += _grouped_lines(
        (p, "timing leak", p.record.constant_time_note or "found by SUPERCOP") for p in leaking
    )
    skipped = [pair for pair in pairs if pair.record.status == "skipped"]
    for why, title, advice in (
        (None, "Skipped", f"`{PROGRAM} table --pairs` says why."),
        (Untried.PRUNED, "Pruned", f"Without --prune and --quick, `{PROGRAM} run` tries all."),
        (Untried.OUT_OF_TIME, "Left out by the budget", "The next run goes on from there."),
    ):
        if own := [pair for pair in skipped if pair.record.untried is why]:
            implementations = counted(len(set(map(path_of, own))), "implementation")
            lines.append(f"{title}: {counted(len(own), 'pair')} of {implementations}. {advice}")
    return lines


def _remarks_on(record: PairRecord) -> Iterator[str]:
    if note := record.constant_time_note:
        label = constant_time_label(record)
        yield f"constant time {note if note.startswith(label) else f'{label}, {note}'}"
    if symbols := record.foreign_symbols:
        yield (
            "symbols outside its namespace: "
            f"{', '.join(symbols[:5])}{', ...' if symbols[5:] else ''}"
        )


def remarks(pairs: Sequence[PairResult]) -> Iterator[Block]:
    """On pairs that have passed all the same."""
    for board, own in _by_board([pair for pair in pairs if pair.record.status == "ok"]):
        groups: dict[tuple[str, str], list[PairResult]] = {}
        for pair in own:
            for remark in _remarks_on(pair.record):
                groups.setdefault((path_of(pair), remark), []).append(pair)
        lines = []
        for (path, remark), (first, *others) in groups.items():
            which = counted(1 + len(others), "line") if others else first.record.compiler
            lines.append(f"{path} ({which}): {remark}")
            lines += (
                [f"    log: {first.log}"] if first.log and remark.startswith("constant") else []
            )
        if lines:
            yield Heading(f"Remarks on {board}")
            yield "\n".join(lines)


def tally(words: Sequence[str]) -> str:
    return ", ".join(f"{words.count(word)} {word}" for word in dict.fromkeys(words))


def check_table(pairs: Sequence[PairResult]) -> Table:
    groups: dict[str, list[PairRecord]] = {}
    for pair in pairs:
        groups.setdefault(path_of(pair), []).append(pair.record)
    rows = []
    for path, records in groups.items():
        passed = [record for record in records if record.status == "ok"]
        caveats = "; ".join(sorted({record.reason for record in passed} - {""}))
        statuses = Cell(tally([record.status for record in records]), caveats)
        rows.append([Cell(path), statuses, Cell(tally([*map(constant_time_label, passed)]))])
    return Table(["implementation", "compiler lines", "constant time"], rows, text_columns=3)


def pair_tables(pairs: Sequence[PairResult]) -> Iterator[Block]:
    """For a screen, a row for each pair. Its sizes and log are left to the other formats."""
    for board, own in _by_board(pairs):
        rows = [
            [
                *(Cell(path_of(pair)), compiler_cell(record), Cell(record.status)),
                Cell("; ".join(filter(None, [record.reason, *_remarks_on(record)]))),
            ]
            for pair, record in ((pair, pair.record) for pair in own)
        ]
        yield Heading(f"Pairs on {board}")
        yield Table(["implementation", "compiler", "status", "reason"], rows, 4)


def check_summary(pairs: Sequence[PairResult]) -> Iterator[Block]:
    for board, own in _by_board(pairs):
        yield Heading(f"Checks on {board}")
        yield check_table(own)
        yield from lines_in_doubt(own)
    yield from try_scores(pairs)
    yield from remarks(pairs)
    yield from problems(pairs)


def try_scores(pairs: Sequence[PairResult]) -> Iterator[Block]:
    for board, own in _by_board([pair for pair in pairs if pair.record.try_score]):
        best: dict[str, PairRecord] = {}
        for pair in sorted(own, key=lambda pair: (pair.identity[:3], pair.record.try_score)):
            best.setdefault(path_of(pair), pair.record)
        yield Heading(f"SUPERCOP's own scores on {board}")
        yield "Each implementation's best. The file names neither their job nor their counter."
        rows = [[Cell(path), compiler_cell(r), Cell(str(r.try_score))] for path, r in best.items()]
        yield Table(["implementation", "compiler", "score"], rows, text_columns=2)
