"""One run of a pair's program takes a few samples at each of some lengths."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..boards.runner import Runner
from ..check.harness import Answer, ask
from ..operations.operation import Point

# So that one run of the program is short, and little is lost if it is cut.
MOST_POINTS = 600
MOST_BYTES = 1 << 18


class Visit(NamedTuple):
    """Raw samples at one point, in ticks of the counter."""

    function: str
    bytes: int
    calls: int
    """In each sample."""
    idle: int
    """What the counter and the harness add to a sample."""
    chain: int
    """The chain of dependent instructions, timed beside the samples."""
    ticks: list[int]
    instructions: int = 0
    """Known on exact clocks only."""


@dataclass(frozen=True)
class Sampled:
    chain_cycles: int
    visits: list[Visit]
    dropped: int
    """Visits that the counter spoiled."""
    lost: str
    """How the counter failed for good, if it did. The visits before that stand."""


def portions(points: Sequence[Point]) -> Iterator[list[Point]]:
    portion: list[Point] = []
    total = 0
    for point in points:
        if portion and (len(portion) == MOST_POINTS or total + point.bytes > MOST_BYTES):
            yield portion
            portion, total = [], 0
        portion.append(point)
        total += point.bytes
    if portion:
        yield portion


def _ranges(lengths: list[int]) -> str:
    runs = itertools.groupby(enumerate(lengths), lambda item: item[1] - item[0])
    spans = ([length for _, length in run] for _, run in runs)
    return ",".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def point_arguments(points: Sequence[Point]) -> list[str]:
    words = []
    for function, group in itertools.groupby(points, lambda point: point.function):
        words += [function, _ranges([point.bytes for point in group])]
    return words


def _counted(answer: Answer) -> Sampled:
    visits = {}
    for kind, *words in answer:
        if kind == "counting":
            point = Point(words[0], int(words[1]))
        elif kind == "count":
            visits[point] = Visit(*point, 1, 0, 1, [int(words[0])], int(words[1]))
    return Sampled(0, list(visits.values()), 0, "")


def sample(
    runner: Runner,
    program: Path,
    counter: str,
    points: Sequence[Point],
    samples: int,
    timeout: float,
    steps: int = 1,
) -> Sampled:
    """Raises PairFailed."""
    wanted = point_arguments(points)
    if runner.exact_clock:
        return _counted(ask(runner.execute_counted, program, ["count", *wanted], timeout, steps))
    arguments = ["measure", str(runner.machine.cpu), counter, str(samples), *wanted]
    answer = ask(runner.execute, program, arguments, timeout, steps)
    visits = []
    for _, function, *numbers in (words for words in answer if words[0] == "samples"):
        length, calls, idle, chain, *ticks = map(int, numbers)
        visits.append(Visit(function, length, calls, idle, chain, ticks))
    return Sampled(
        chain_cycles=next((int(words[1]) for words in answer if words[0] == "chain"), 0),
        visits=visits,
        dropped=sum(words[0] == "dropped" for words in answer),
        lost=next((words[1] for words in answer if words[0] == "lost"), ""),
    )
