"""For each primitive: the winner, the eBASH table, and the matrix of scores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..measure.counters import EXACT_CLOCKS
from ..operations.operation import Point
from ..store.ranking import Ranking, Scored, rank
from ..store.results import PairResult, Results
from ..store.statistics import difference
from ..support.text import counted
from .figures import Figure, figure_at, figure_cell, name_cell, statistic, warnings_of
from .labels import clock_label, implementation_label, primitive_label, unit
from .layout import Block, Cell, Heading, Table
from .signatures import signature_table
from .verdicts import problems, remarks, try_scores

EBASH_LENGTHS = (4096, 1536, 576, 64, 8)
LONG = (4096, 2048)
MOST_OTHER_COLUMNS = 6
MATRIX_COLUMNS = 6


def _long(entry: Scored, lanes: int) -> Figure | None:
    divisor = lanes * (LONG[0] - LONG[1])
    longer, shorter = (figure_at(entry, Point("hash", length), divisor) for length in LONG)
    if not (longer and shorter):
        return None
    return Figure(
        difference(longer.cycles, shorter.cycles), longer.instructions - shorter.instructions
    )


def _columns(entries: Sequence[Scored]) -> list[int]:
    """eBASH's lengths, and a user's own if they are few."""
    lengths = {p.bytes for entry in entries for p in entry.series if p.function == "hash"} - {0}
    others = lengths - {*EBASH_LENGTHS, *LONG}
    shown = lengths if len(others) <= MOST_OTHER_COLUMNS else lengths & {*EBASH_LENGTHS}
    return sorted(shown - {32, 2048} if shown >= {*EBASH_LENGTHS} else shown, reverse=True)


def _ebash(ranking: Ranking) -> Iterator[Block]:
    entries, lanes = ranking.best_of_each(), ranking.operation.lanes
    lengths = _columns(entries)
    with_long = any(_long(entry, lanes) for entry in entries)
    rows = [
        [
            name_cell(entry),
            *([figure_cell(_long(entry, lanes))] if with_long else []),
            *(figure_cell(figure_at(entry, Point("hash", n), n * lanes)) for n in lengths),
        ]
        for entry in entries
    ]
    per = "per byte of one lane" if lanes > 1 else "per byte"
    yield f"{unit(ranking.clock).capitalize()} {per}, by message length{statistic(ranking.clock)}"
    yield Table(["implementation", *(["long"] if with_long else []), *map(str, lengths)], rows)


def _fixed_sizes(ranking: Ranking) -> Iterator[Block]:
    entries, operation = ranking.best_of_each(), ranking.operation
    points = [
        point
        for function, lengths in operation.fixed_lengths.items()
        for length in lengths
        for point in (Point("hash", length), Point(function, length))
        if any(Point(function, length) in entry.series for entry in entries)
    ]
    if points:
        yield f"{unit(ranking.clock).capitalize()} per message, at the fixed sizes"
        yield Table(
            ["implementation", *(f"{point.function} {point.bytes}" for point in points)],
            [
                [
                    Cell(implementation_label(entry.pair.record)),
                    *(figure_cell(figure_at(entry, point, operation.lanes)) for point in points),
                ]
                for entry in entries
            ],
        )


def _footprints(ranking: Ranking) -> Iterator[Block]:
    records = [entry.pair.record for entry in ranking.best_of_each()]
    functions = list(dict.fromkeys(function for record in records for function in record.stack))
    functions = [function for function in functions if function != ranking.operation.life]
    rows = [
        [
            Cell(implementation_label(record)),
            Cell(record.constant_time),
            Cell(str(record.code_bytes or "-")),
            *(Cell(str(record.stack.get(function, "-"))) for function in functions),
        ]
        for record in records
    ]
    if functions:
        yield "Bytes of code and constants, and of stack at the peak"
        stacks = [f"stack: {function}" for function in functions]
        yield Table(["implementation", "constant time", "code", *stacks], rows, text_columns=2)


def _matrix(ranking: Ranking, pairs: Sequence[PairResult]) -> Iterator[Block]:
    cells = {
        (implementation_label(p.record), p.record.compiler): p.record.status.replace("ok", "-")
        + "  "
        for p in pairs
    }
    for entry in ranking.scored:
        mark = "*" if entry is ranking.winner else "=" if ranking.ties(entry) else " "
        record = entry.pair.record
        cells[implementation_label(record), record.compiler] = f"{entry.score.median:.0f} {mark}"
    names = [implementation_label(entry.pair.record) for entry in ranking.best_of_each()]
    compilers = sorted({pair.record.compiler for pair in pairs})
    job = " + ".join(
        f"{point.function} of {point.bytes} bytes" for point in ranking.operation.score
    )
    yield f"Score of each pair: {unit(ranking.clock)} for one {job} (* winner, = tie)"
    for start in range(0, len(names), MATRIX_COLUMNS):
        some = names[start : start + MATRIX_COLUMNS]
        rows = [[Cell(c), *(Cell(cells.get((name, c), "-  ")) for name in some)] for c in compilers]
        yield Table(["compiler", *(f"{name}  " for name in some)], rows)


def _pair_label(entry: Scored) -> str:
    return f"{implementation_label(entry.pair.record)} with {entry.pair.record.compiler}"


def _answer(ranking: Ranking, results: Results) -> str:
    lines = [clock_label(ranking, results), f"winner: {_pair_label(ranking.winner)}"]
    if ties := [entry for entry in ranking.scored if ranking.ties(entry)]:
        names = ", ".join(dict.fromkeys(implementation_label(tie.pair.record) for tie in ties))
        why = "it equals" if ranking.clock in EXACT_CLOCKS else "noise cannot separate it from"
        lines.append(f"tie: {why} {counted(len(ties), 'pair')} of {names}")
    safe = [e for e in ranking.scored if e.pair.record.constant_time in ("claimed", "passed")]
    if safe and safe[0] is not ranking.winner:
        lines.append(f"best that claims constant time: {_pair_label(safe[0])}")
    return "\n".join(lines)


def tables(results: Results, pairs: Sequence[PairResult]) -> Iterator[Block]:
    groups: dict[tuple[str, ...], list[PairResult]] = {}
    for pair in pairs:
        groups.setdefault(pair.identity[:3], []).append(pair)
    for ranking in rank(pairs):
        yield Heading(f"{primitive_label(ranking)} on {ranking.board}")
        yield _answer(ranking, results)
        yield from (
            signature_table(ranking) if ranking.operation.without_message else _ebash(ranking)
        )
        notes = [
            f"(!) {implementation_label(entry.pair.record)}: {warning}"
            for entry in ranking.best_of_each()
            for warning in warnings_of(entry)
        ]
        if notes:
            yield "\n".join(notes)
        yield from _fixed_sizes(ranking)
        yield from _footprints(ranking)
        yield from _matrix(ranking, groups[ranking.winner.pair.identity[:3]])
    yield from try_scores(pairs)
    yield from remarks(pairs)
    yield from problems(pairs)
