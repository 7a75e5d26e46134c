"""The table of a signature scheme: making keys, signing and verifying, beside the sizes."""

from __future__ import annotations

from collections.abc import Iterator

from ..operations.operation import Point
from ..store.ranking import Ranking
from .figures import figure_at, figure_cell, name_cell, statistic
from .labels import unit
from .layout import Block, Table

TITLES = {"keypair": "key generation", "sign": "sign", "open": "verify"}
MOST_LENGTHS = 3


def _points(ranking: Ranking) -> list[Point]:
    """At the scored length, and at a user's own if they are few."""
    points = {point for entry in ranking.best_of_each() for point in entry.series}
    keyless = {point for point in points if point.function in ranking.operation.without_message}
    lengths = {point.bytes for point in points - keyless}
    lengths = lengths if len(lengths) <= MOST_LENGTHS else {ranking.operation.score[0].bytes}
    order = ranking.winner.pair.record.functions or list(TITLES)
    shown = [point for point in points - keyless if point.bytes in lengths]
    return [
        *keyless,
        *sorted(shown, key=lambda p: (p.bytes, [*order, p.function].index(p.function))),
    ]


def signature_table(ranking: Ranking) -> Iterator[Block]:
    points, without = _points(ranking), ranking.operation.without_message
    titles = [
        TITLES.get(p.function, p.function) + ("" if p.function in without else f" {p.bytes} bytes")
        for p in points
    ]
    rows = [
        [name_cell(entry), *(figure_cell(figure_at(entry, point)) for point in points)]
        for entry in ranking.best_of_each()
    ]
    yield f"{unit(ranking.clock).capitalize()} per call{statistic(ranking.clock)}"
    yield Table(["implementation", *titles], rows)
    if sizes := ranking.winner.pair.record.sizes:
        yield "Bytes: " + ", ".join(f"{n.replace('-', ' ')} {size}" for n, size in sizes.items())
