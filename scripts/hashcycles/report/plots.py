"""Keeps a folder's plots up to date."""

from __future__ import annotations

import contextlib
import functools
import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..support import console
from ..support.packages import Unavailable, install_command, provide
from ..support.text import digest
from .charts import Chart, Picture
from .workers import in_processes

FORMATS = ("png", "svg", "pdf")
DRAWING_CODE = ("draw.py", "frame.py", "sheet.py")


def replace_file(path: Path, content: bytes) -> None:
    """Whole or not at all, and not if it is the same."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@functools.cache
def _version() -> str:
    return digest(*(Path(__file__).with_name(name).read_text() for name in DRAWING_CODE))


def _stamp(chart: Picture) -> bytes:
    """To spell out every figure would take a tenth as long as to draw them."""
    if isinstance(chart, Chart):
        figures = [hash((*curve.lengths, *curve.figures)) for curve in chart.curves]
        bare = replace(chart, curves=[replace(c, lengths=[], figures=[]) for c in chart.curves])
        return digest(repr(bare), figures, _version()).encode()
    return digest(repr(chart), _version()).encode()


def _files(folder: Path, chart: Picture) -> list[Path]:
    return [folder / f".{chart.name}.stamp", *(folder / f"{chart.name}.{k}" for k in FORMATS)]


def _is_current(folder: Path, chart: Picture) -> bool:
    paths = _files(folder, chart)
    return all(map(Path.is_file, paths)) and paths[0].read_bytes() == _stamp(chart)


def _draw(folder: Path, chart: Picture) -> None:
    from .draw import render

    for kind, picture in zip(FORMATS, render(chart, FORMATS)):
        replace_file(folder / f"{chart.name}.{kind}", picture)
    replace_file(folder / f".{chart.name}.stamp", _stamp(chart))


@functools.cache
def load_matplotlib() -> None:
    """With its cache of fonts. Raises Unavailable and ImportError."""
    provide("matplotlib", "matplotlib>=3.3")
    # Its note on a slow font cache would land in the middle of the progress lines.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    from .draw import warm_up

    warm_up(FORMATS)


class Plotter:
    def __init__(self, folder: Path, jobs: int) -> None:
        self._folder, self._jobs = folder, jobs
        self.is_able = True
        """False, after a warning, if there is no matplotlib to be had."""
        try:
            load_matplotlib()  # before any process is forked
        except (Unavailable, ImportError) as error:
            console.warn(f"no plots, for want of matplotlib: {error}")
            console.note(f"Install it with: {install_command('python3-matplotlib')}")
            self.is_able = False

    def files_of(self, chart: Picture) -> list[Path]:
        return _files(self._folder, chart)

    @contextlib.contextmanager
    def drawing(self, charts: Sequence[Picture]) -> Iterator[bool]:
        """Says if they will be there, and at the end of the block draws those that have changed."""
        stale = [chart for chart in charts if not _is_current(self._folder, chart)]
        yield self.is_able or not stale
        if self.is_able:
            list(
                in_processes([functools.partial(_draw, self._folder, c) for c in stale], self._jobs)
            )
