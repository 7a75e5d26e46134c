"""What the index and a board's page both say of a board's primitives."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..analysis.ranking import Ranking
from ..report.charts import Bars, file_name, ranking_name
from ..report.labels import (
    basis,
    clock_label,
    implementation_label,
    kind_name,
    marked_name,
    primitive_label,
)
from ..report.names import known_as
from ..report.provisos import assumption
from ..report.standings import Standing, ranked_chart, winner_of
from ..report.verdicts import tally, verdict_of
from ..store.results import PairResult, Results
from ..support.layout import Cell
from ..support.text import counted
from .failures import notice
from .page import Sentence

MOST_NAMES = 6


def board_page_name(board: str) -> str:
    return file_name("board", board)


def across_name(ranking: Ranking) -> str:
    return file_name("across", ranking.operation.name, ranking.primitive)


def primitive_cell(ranking: Ranking, link: str) -> Cell:
    """With the other words by which a reader may look for it."""
    operation, words = ranking.operation, [known_as(ranking.primitive)]
    words += ["stateful" if operation.keeps_state else "stateless"] * operation.signs
    return Cell(ranking.primitive, "; ".join(filter(None, words)), link)


def order_of(ranking: Ranking) -> tuple[bool, bool, str]:
    """What a bare run measures comes first, and subroutines last."""
    operation = ranking.operation
    is_usual = operation.by_default or operation.signs
    return operation.is_subroutine, not is_usual, kind_name(ranking)


def kinds(rankings: Iterable[Ranking], results: Results) -> list[list[Ranking]]:
    """The groups that may be ranked together, each with its best first."""
    groups: dict[tuple[str, str], list[Ranking]] = {}
    for ranking in sorted(rankings, key=order_of):
        groups.setdefault((kind_name(ranking), basis(ranking, results)), []).append(ranking)
    return [sorted(own, key=lambda r: r.cost) for own in groups.values()]


def caveat(ranking: Ranking, results: Results) -> Iterator[Sentence]:
    return (Sentence([text], is_warning=True) for text in assumption(ranking, results))


def implementations_chart(ranking: Ranking, results: Results) -> Bars:
    standings = {
        implementation_label(entry.pair.record): Standing(ranking, entry)
        for entry in ranking.best_of_each()
    }
    name, title = (
        f"{ranking_name(ranking)}-ranked",
        f"{primitive_label(ranking)} on {ranking.board}",
    )
    return ranked_chart(name, title, clock_label(ranking, results), standings, results)


def kind_chart(kind: Sequence[Ranking], results: Results) -> Bars:
    """The winners of one board."""
    like, operation = kind[0], kind_name(kind[0])
    return ranked_chart(
        file_name("ranked", operation, basis(like, results), like.board),
        f"{operation} on {like.board}",
        clock_label(like, results),
        {marked_name(ranking): winner_of(ranking) for ranking in kind},
        results,
    )


def shortfalls(
    board: str, rankings: Sequence[Ranking], pairs: Sequence[PairResult]
) -> Iterator[Sentence]:
    """What was tried on the board, and has no figure."""
    page = board_page_name(board)
    lacking = sorted({"/".join(p.identity[1:3]) for p in pairs} - {*map(primitive_label, rankings)})
    checks = Cell("the checks", link=f"{page}#without-figures")
    if not pairs:
        yield Sentence(["This board has no timings, and no pair was checked on it."], True)
    elif not rankings:
        statuses = tally(list(map(verdict_of, pairs)))
        tried = f"This board has no timings. Of {counted(len(pairs), 'pair')}: {statuses}. See "
        yield Sentence([tried, checks, "."], is_warning=True)
    elif lacking:
        more = f" and {len(lacking) - MOST_NAMES} more" * (len(lacking) > MOST_NAMES)
        names = ", ".join(lacking[:MOST_NAMES]) + more
        yield Sentence([f"There are no figures for {names}. See ", checks, "."], is_warning=True)
    yield from notice(pairs, page)
