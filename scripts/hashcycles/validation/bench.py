"""Times a few implementations by the ordinary search, and keeps nothing of it but the figures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..analysis.estimates import estimate
from ..boards.lines import Line
from ..boards.runner import Runner
from ..discover.selectors import select
from ..discover.trees import open_trees
from ..search.options import Options
from ..search.search import search_board
from ..support.cache import Cache
from ..support.errors import Failure

TREE = Path(__file__).with_name("tree")


class Figure(NamedTuple):
    cycles: float
    is_doubtful: bool
    """Other work shared the core, or the board was throttled."""


Figures = dict[tuple[str, int], Figure]
"""By the implementation's path and the length."""


@dataclass(frozen=True)
class Bench:
    cache: Cache
    line: Line
    jobs: int

    def time(
        self, runner: Runner, paths: Sequence[str], lengths: Sequence[int], counter: str = ""
    ) -> Figures:
        """With this counter only, if one is named. Raises Failure if a figure is missing."""
        trees = open_trees([TREE], with_built_in=True)
        with self.cache.scratch() as folder:
            options = Options(
                command=["doctor", "--validate"],
                trees=trees,
                implementations=select(paths, trees),
                compiler_lines=[self.line.words],
                measure=True,
                depth="normal",
                lengths=tuple(sorted(lengths)),
                deadline=None,
                out=folder,
                name="validation",
                jobs=self.jobs,
                timeout=None,
                fresh=False,
                aligned=False,
                explain=False,
                shard="",
                counter=counter,
            )
            (outcome,) = search_board(options, runner, self.cache)
        figures = {}
        for pair in outcome.pairs:
            record = pair.record
            if record.status != "ok":
                raise Failure(f"{record.path}: {record.status}: {record.reason}")
            (by_point,) = pair.series.values()
            for point, series in by_point.items():
                if point.function == "hash":
                    found = estimate(series)
                    is_doubtful = found.is_doubtful or bool(series.warnings)
                    figures[record.path, point.bytes] = Figure(found.median, is_doubtful)
        return figures
