"""Which compiler lines keep an implementation's claim of constant time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..store.records import NOT_CHECKED, ConstantTime, PairRecord
from ..store.results import PairResult
from ..support.layout import Block, Cell, Table
from .labels import implementation_label

COLUMNS = 5
LEAK, PASSED = "LEAK", "passed"


def _word(record: PairRecord) -> str:
    """Empty if nothing has tried to test the pair."""
    if record.status != "ok":
        return ""
    if record.constant_time_note.startswith(NOT_CHECKED):
        return NOT_CHECKED
    return {ConstantTime.FAILED: LEAK, ConstantTime.PASSED: PASSED}.get(record.constant_time, "")


def clean_lines(
    pairs: Sequence[PairResult], links: Mapping[PairResult, str] | None = None
) -> Iterator[Block]:
    """For each primitive, the verdict on each pair that was tested."""
    primitives: dict[tuple[str, ...], dict[tuple[str, str], Cell]] = {}
    for pair in sorted(pairs, key=lambda pair: pair.identity):
        if word := _word(record := pair.record):
            cells = primitives.setdefault(pair.identity[:3], {})
            link = (links or {}).get(pair, "")
            cells[implementation_label(record), record.compiler] = Cell(
                word, link=link, is_warning=word != PASSED
            )
    for (board, operation, primitive), cells in primitives.items():
        yield f"Constant time of {operation}/{primitive} on {board}, by compiler line"
        names, lines = list(dict.fromkeys(n for n, _ in cells)), sorted({c for _, c in cells})
        for start in range(0, len(names), COLUMNS):
            some = names[start : start + COLUMNS]
            rows = [
                [Cell(line, compiler=line), *(cells.get((name, line), Cell("-")) for name in some)]
                for line in lines
            ]
            yield Table(["compiler", *some], rows, 1 + len(some), name="constant time")


def lines_in_doubt(pairs: Sequence[PairResult]) -> Iterator[Block]:
    """Only for the implementations that some line does not keep clean."""
    doubted = {p.identity[:5] for p in pairs if _word(p.record) in (LEAK, NOT_CHECKED)}
    return clean_lines([pair for pair in pairs if pair.identity[:5] in doubted])
