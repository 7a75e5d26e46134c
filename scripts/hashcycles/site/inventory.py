"""Knows which files are a report's own, so that the next removes those that are no longer true."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

from ..report.plots import replace_file

LIST = ".written"
REMOVABLE = re.compile(r"(?m)^(?:pages|tables|plots|curves)/\.?\w[\w.-]*$")


class Inventory:
    def __init__(self, out: Path) -> None:
        self._out = out
        # Forked processes share its position, so they can all add to it.
        self._names = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (`finish` closes it)

    def add(self, path: Path) -> None:
        self._names.write(f"{path.relative_to(self._out)}\n".encode())

    def finish(self, is_whole: bool) -> None:
        """A whole report removes what only earlier ones wrote. A user's files are on no list."""
        with self._names:
            self._names.seek(0)
            own = set(REMOVABLE.findall(self._names.read().decode()))
        path = self._out / LIST
        earlier = set(REMOVABLE.findall(path.read_text(errors="replace") if path.exists() else ""))
        for name in earlier - own if is_whole else ():
            (self._out / name).unlink(missing_ok=True)
        replace_file(path, "\n".join(sorted(own if is_whole else own | earlier)).encode())
