"""A measured figure, and the cells that show it."""

from __future__ import annotations

from typing import NamedTuple

from ..operations.operation import Point
from ..store.ranking import Scored
from ..store.statistics import Quartiles
from .labels import implementation_label, number
from .layout import Cell


class Figure(NamedTuple):
    cycles: Quartiles
    instructions: float
    """Beside modelled cycles; otherwise 0."""


def figure_at(entry: Scored, point: Point, divisor: float = 1) -> Figure | None:
    if not (series := entry.series.get(point)):
        return None
    is_modelled = entry.pair.series.get("modelled") is entry.series
    return Figure(series.quartiles().divided(divisor), is_modelled * series.instructions / divisor)


def figure_cell(figure: Figure | None) -> Cell:
    if figure is None:
        return Cell("-")
    q1, median, q3 = figure.cycles
    if figure.instructions:
        return Cell(number(median), f"{number(figure.instructions)} i")
    return Cell(number(median), f"{number(q1)}-{number(q3)}" if q1 != q3 else "")


def statistic(clock: str) -> str:
    """The end of a caption, which says what such cells hold."""
    exact = {"instructions": "", "modelled": ", with instructions (i)"}
    return exact.get(clock, ": median and quartiles")


def warnings_of(entry: Scored) -> list[str]:
    noted = [warning for series in entry.notable_series() for warning in series.warnings]
    return list(dict.fromkeys(filter(None, [entry.pair.record.reason, *noted])))


def name_cell(entry: Scored) -> Cell:
    mark = " (!)" if warnings_of(entry) else ""
    return Cell(implementation_label(entry.pair.record) + mark, entry.pair.record.compiler)
