"""Tables for people: laid out once, written as text or Markdown."""

from __future__ import annotations

import itertools
import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar, Union

from .short_lines import ShortLines
from .text import printable

SCREEN, NARROWEST = 100, 12
"""The columns that an answer may fill, and the fewest to which a table's column is folded."""


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""
    """Below the text, or beside it in brackets."""
    link: str = ""
    heat: int | None = None
    """On a page: the page that it leads to, and its shade, from 0 for the fastest to 4."""
    values: tuple[tuple[str, object], ...] = ()
    """For programs: its number under the name "", and what else it shows under other names."""
    notes: tuple[str, ...] = ()
    """In print these go below the table. If the detail is one of them, it goes there too."""
    compiler: str = ""
    """A compiler line that is its text or its detail. On a screen a short label stands for it."""
    is_warning: bool = False
    """A page makes it stand out."""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    text_columns: int = 1
    """These first ones are flush left; the others hold numbers."""
    proviso: str = ""
    """What its page says once, and its caption must repeat if it is saved alone."""
    warnings: tuple[str, ...] = ()
    """On its rows. Like the proviso, they are for a copy that leaves the page."""
    name: str = ""
    """What it holds, for the names of its files, where its heading does not say."""

    def flat_rows(self) -> list[list[str]]:
        return [
            [f"{c.text} ({c.detail})" if c.detail else c.text for c in row] for row in self.rows
        ]


@dataclass(frozen=True)
class Heading:
    text: str


Block = Union[Heading, Table, str]
Part = TypeVar("Part")


def with_short_lines(parts: Sequence[Part]) -> tuple[list[Part], list[str]]:
    """With labels for the compiler lines in the tables among them, and the labels' legend."""
    tables = (part for part in parts if isinstance(part, Table))
    short = ShortLines(c.compiler for t in tables for row in t.rows for c in row if c.compiler)

    def shortened(cell: Cell) -> Cell:
        if not cell.compiler:
            return cell
        label = short.labels[cell.compiler]
        is_detail = cell.detail == cell.compiler
        return replace(cell, detail=label) if is_detail else replace(cell, text=label)

    return [
        replace(part, rows=[[*map(shortened, row)] for row in part.rows])
        if isinstance(part, Table)
        else part
        for part in parts
    ], short.legend


def _fitted(columns: Sequence[Sequence[str]], text_columns: int, width: float) -> list[int]:
    """Their widths. The widest of text give way: first between words, and then within them. If
    the first would not be enough, the headings of the numbers are folded before it."""
    room = width - 2 * (len(columns) - 1)

    def narrowed(widths: list[int], least: list[int]) -> list[int]:
        widths = list(widths)
        while sum(widths) > room and (loose := [i for i, n in enumerate(least) if widths[i] > n]):
            widths[max(loose, key=widths.__getitem__)] -= 1
        return widths

    texts, numbers = columns[:text_columns], columns[text_columns:]
    widths = [max(map(len, column)) for column in columns]
    words = [max(map(len, " ".join(column).split()), default=0) for column in texts]
    if sum(words) + sum(widths[text_columns:]) > room:
        folded = (max(map(len, [*head.split(), *cells]), default=0) for head, *cells in numbers)
        widths = narrowed(widths, [*widths[:text_columns], *folded])
    return narrowed(narrowed(widths, words), [NARROWEST] * len(texts))


def _text_table(table: Table, width: float) -> str:
    rows = [list(table.header)]
    for row in table.rows:
        rows.append([cell.text for cell in row])
        if any(cell.detail for cell in row):
            rows.append([cell.detail for cell in row])
    rows = [[printable(text) for text in row] for row in rows]
    widths = _fitted(list(zip(*rows)), table.text_columns, width)
    rows.insert(1, ["-" * own for own in widths])
    folded = (
        [
            [text] if len(text) <= own else textwrap.wrap(text, own, break_on_hyphens=False)
            for text, own in zip(row, widths)
        ]
        for row in rows
    )
    return "\n".join(
        "  ".join(
            text.ljust(own) if index < table.text_columns else text.rjust(own)
            for index, (text, own) in enumerate(zip(line, widths))
        ).rstrip()
        for row in folded
        for line in itertools.zip_longest(*row, fillvalue="")
    )


def _folded(line: str, width: float) -> str:
    """Between words, so that a path or a flag can be copied."""
    if len(line) <= width:
        return line
    return textwrap.fill(
        line, int(width), subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )


def as_text(blocks: Iterable[Block], width: float = math.inf) -> str:
    """The legend of the compiler lines follows the last table."""
    (own, legend), parts = with_short_lines(list(blocks)), []
    if legend:
        last = max(place for place, block in enumerate(own) if isinstance(block, Table))
        own.insert(last + 1, "\n".join(legend))
    for block in own:
        if isinstance(block, Heading):
            parts.append(f"{printable(block.text)}\n{'=' * len(block.text)}")
        elif isinstance(block, Table):
            parts.append(_text_table(block, width))
        else:
            parts.append("\n".join(_folded(printable(line), width) for line in block.split("\n")))
    return "\n\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    special = r"[\\`*\[\]<>|~&$#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])"
    return re.sub(special, r"\\\g<0>", printable(text))


def _markdown_table(table: Table) -> str:
    rule = ["---" if i < table.text_columns else "---:" for i in range(len(table.header))]
    rows = [[*map(_escaped, row)] for row in table.flat_rows()]
    return "\n".join(
        f"| {' | '.join(row)} |" for row in [[*map(_escaped, table.header)], rule, *rows]
    )


def as_markdown(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(f"## {_escaped(block.text)}")
        elif isinstance(block, Table):
            parts.append(_markdown_table(block))
        else:
            parts.append("  \n".join(map(_escaped, block.split("\n"))))
    return "\n\n".join(parts) + "\n"
