"""What each plot shows, as plain data, so that an unchanged one need not be drawn again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..measure.counters import EXACT_CLOCKS
from ..store.ranking import Ranking, Scored
from ..store.results import Results
from ..store.statistics import Quartiles
from ..support.text import slug
from .labels import clock_label, implementation_label, primitive_label, unit

MOST_CURVES = 10
LEAST_STAIRCASE = 8


@dataclass(frozen=True)
class Curve:
    label: str
    lengths: list[int]
    figures: list[Quartiles]


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    subtitle: str
    y_label: str
    logarithmic: bool
    """On both axes. Otherwise they are linear, and each run of lengths is drawn as steps."""
    curves: list[Curve]


def _figures(entry: Scored) -> dict[int, Quartiles]:
    points = sorted(point for point in entry.series if point.function in ("hash", "sign"))
    return {point.bytes: entry.series[point].quartiles() for point in points}


def _label(ranking: Ranking, entry: Scored) -> str:
    record = entry.pair.record
    mark = " (winner)" if entry is ranking.winner else ""
    mark += " (!)" if any(series.warnings for series in entry.notable_series()) else ""
    return f"{implementation_label(record)}{mark}: {record.compiler}"


def charts(ranking: Ranking, results: Results) -> Iterator[Chart]:
    entries, lanes = ranking.best_of_each(), ranking.operation.lanes
    steps, per_byte = [], []
    if ranking.operation.without_message and len(_figures(ranking.winner)) < 2:
        return
    for entry in entries[:MOST_CURVES]:
        figures, label = _figures(entry), _label(ranking, entry)
        dense = [n for n in figures if n - 1 in figures or n + 1 in figures]
        lengths = dense if len(dense) >= LEAST_STAIRCASE else list(figures)
        steps.append(Curve(label, lengths, [figures[n] for n in lengths]))
        lengths = [n for n in figures if n]
        per_byte.append(Curve(label, lengths, [figures[n].divided(n * lanes) for n in lengths]))

    name = slug(f"{ranking.operation.name} {ranking.primitive} {ranking.clock} {ranking.board}")
    title = f"{primitive_label(ranking)} on {ranking.board}"
    subtitle = clock_label(ranking, results)
    if ranking.clock not in EXACT_CLOCKS:
        subtitle += "; median, with a band between the quartiles"
    if len(entries) > MOST_CURVES:
        subtitle += f"; the {MOST_CURVES} fastest of {len(entries)}"
    call = f"per call of {lanes} lanes" if lanes > 1 else "per call"
    byte = "per byte of one lane" if lanes > 1 else "per byte"
    yield Chart(f"{name}-steps", title, subtitle, f"{unit(ranking.clock)} {call}", False, steps)
    yield Chart(
        f"{name}-per-byte", title, subtitle, f"{unit(ranking.clock)} {byte}", True, per_byte
    )
