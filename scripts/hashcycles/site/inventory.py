"""Knows which files are a report's own, so that the next removes those that are no longer true."""

from __future__ import annotations

import contextlib
import re
import uuid
from pathlib import Path

from ..report.plots import replace_file

FOLDER = ".written"
REMOVABLE = re.compile(r"(?m)^(?:pages|tables|plots|curves)/[\w.-]+$")


class Inventory:
    """Each report has a list of its own, to which its forked processes add too."""

    def __init__(self, out: Path) -> None:
        (out / FOLDER).mkdir(parents=True, exist_ok=True)
        self._out, self._earlier = out, list((out / FOLDER).iterdir())
        self._draft = out / FOLDER / uuid.uuid4().hex
        self._list = self._draft.open("a+b", buffering=0)  # Another report may unlink it.

    def add(self, path: Path) -> None:
        self._list.write(f"{path.relative_to(self._out)}\n".encode())

    def remove_stale(self) -> None:
        """What earlier reports wrote, and this one has not. A user's own files are on no list."""
        self._list.seek(0)
        own = set(self._list.read().decode().splitlines())
        for earlier in self._earlier:
            with contextlib.suppress(FileNotFoundError):
                for name in set(REMOVABLE.findall(earlier.read_text(errors="replace"))) - own:
                    (self._out / name).unlink(missing_ok=True)
        replace_file(final := self._out / FOLDER / "files", "\n".join(sorted(own)).encode())
        for superseded in {*self._earlier, self._draft} - {final}:
            superseded.unlink(missing_ok=True)

    def close(self) -> None:
        self._list.close()
