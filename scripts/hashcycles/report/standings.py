"""A pair's score in the units that people compare, and the chart that ranks such scores."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..analysis.ranking import Ranking, Scored
from ..operations.operation import Point, TableKind
from ..store.records import ConstantTime
from ..store.results import Results
from .charts import Bar, Bars
from .figures import Figure, figure_at, warnings_of
from .labels import function_title, hertz, lengths_label, point_title, short_number, unit
from .provisos import assumption, warning_lines

LEAK = "the check of constant time has found a leak"
DOUBT = "? marks a figure that other work on the core may have disturbed."


class Standing(NamedTuple):
    ranking: Ranking
    entry: Scored

    def figure(self, point: Point) -> Figure:
        figure = figure_at(self.entry, point)
        assert figure, "a ranked pair has the points of its score"
        return figure

    def size_at(self, point: Point) -> int:
        """The bytes or items that a call's cost is divided by; 0 if people compare whole calls."""
        operation = self.ranking.operation
        is_per_byte = operation.table is TableKind.PER_BYTE
        return (point.bytes + point.bytes2) * operation.lanes * is_per_byte

    @property
    def size(self) -> int:
        return self.size_at(self.ranking.operation.score[0])

    @property
    def cost(self) -> float:
        return self.entry.score.median / (self.size or 1)

    @property
    def cost_title(self) -> str:
        return unit(self.ranking.clock) + f" per {self.ranking.operation.unit}" * bool(self.size)

    @property
    def job(self) -> str:
        """What the score is the cost of."""
        operation = self.ranking.operation
        if not self.size:
            return " + ".join(point_title(operation, point) for point in operation.score)
        calls = " + ".join(function_title(operation, point.function) for point in operation.score)
        lanes = f"{operation.lanes} x " * (operation.lanes > 1)
        return f"{calls} of {lanes}{lengths_label(operation.score[0])} {operation.unit}s"

    def per(self, point: Point) -> str:
        """What the figure of one point is the cost of, as in "cycles per ..."."""
        operation = self.ranking.operation
        name = function_title(operation, point.function)
        if not self.size_at(point):
            is_usual = point.bytes in (0, *operation.lengths)
            return name if is_usual else f"{name} of {lengths_label(point)}"
        lanes = f"{operation.lanes}x" * (operation.lanes > 1)
        which = f" ({name})" * (len(operation.score) > 1)
        return f"{operation.unit} of {lanes}{lengths_label(point)}{which}"

    @property
    def mark(self) -> str:
        return "?" * any(self.figure(point).is_doubtful for point in self.ranking.operation.score)

    @property
    def cautions(self) -> list[str]:
        is_leaky = self.entry.pair.record.constant_time is ConstantTime.FAILED
        return warnings_of(self.entry) + [LEAK] * is_leaky

    @property
    def runner_up(self) -> Scored | None:
        others = self.ranking.best_of_each()[1:]
        return others[0] if others and self.entry.score.median > 0 else None

    def seconds(self, results: Results) -> float:
        """0 if the frequency is not known."""
        frequency = hertz(self.ranking, results)
        return self.entry.score.median / frequency if frequency else 0


def winner_of(ranking: Ranking) -> Standing:
    return Standing(ranking, ranking.winner)


def ranked_chart(
    name: str, title: str, clock: str, standings: Mapping[str, Standing], results: Results
) -> Bars:
    """Of one kind of operation and one clock, which `clock` describes."""
    like = min(standings.values(), key=lambda own: own.size)
    operation, bars = like.ranking.operation, []
    for label, own in sorted(standings.items(), key=lambda item: item[1].cost):
        score = own.ranking.operation.score
        parts = [own.figure(point).headline / (own.size or 1) for point in score]
        # A tree hash is scored on a longer message than the others.
        length = f", at {lengths_label(score[0])} {operation.unit}s" * (own.size != like.size)
        bars.append(Bar(label + length, parts, short_number(own.cost) + own.mark))
    return Bars(
        name,
        title,
        f"{like.job}; {clock}",
        like.cost_title,
        [function_title(operation, point.function) for point in operation.score],
        bars,
        [
            *[DOUBT] * any(own.mark for own in standings.values()),
            *assumption(like.ranking, results),
            *warning_lines({label: own.entry for label, own in standings.items()}),
        ],
    )
