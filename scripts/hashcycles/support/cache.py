"""A folder of things made from their keys, safe to share between runs and to delete."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Callable

from . import console
from .files import Files
from .once import Once
from .paths import cache_folder
from .process import POLL_SECONDS, raise_if_stopping
from .text import digest
from .writing import replace_file

DAY = 24 * 3600
UNUSED_DAYS = 30
OWN_NAME = "[0-9a-f]{20}"
"""That of a `digest`. The cache's folders may also hold the user's files, under other names."""


def _is_own(path: Path) -> bool:
    """Twenty decimal digits are far more likely to be a date and a time than a digest."""
    return bool(re.fullmatch(OWN_NAME, path.name)) and not (
        path.name.isdigit() or path.is_symlink()
    )


class Cache:
    """Make one for each run, since it remembers what it has seen of other files."""

    def __init__(self, folder: Path) -> None:
        folder = Path(os.path.normpath(folder.absolute()))
        self._entries = folder / "builds"
        self._notes = folder / "notes"
        self._scratch = folder / "scratch"
        parents = "|".join(re.escape(str(own)) for own in (self._entries, self._scratch))
        self._inside = re.compile(f"({parents})/{OWN_NAME}/")
        self._making: dict[str, threading.Lock] = {}
        self.files, self.once = Files(), Once()
        for own in (self._entries, self._notes, self._scratch):
            own.mkdir(parents=True, exist_ok=True)

    def holds(self, path: str) -> bool:
        """Whether the path lies in an entry, which never changes, or in a scratch folder."""
        return bool(self._inside.match(os.path.normpath(f"{path}/x")))

    @contextlib.contextmanager
    def scratch(self) -> Iterator[Path]:
        (folder := self._scratch / secrets.token_hex(10)).mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _adopt(self, draft: Path, key: str) -> Path:
        folder = self._entries / key
        try:
            draft.rename(folder)
        except OSError:
            if not self.find(key):  # or else another run was first
                raise
        return folder

    def find(self, key: str) -> Path | None:
        try:
            os.utime(self._entries / key)
        except FileNotFoundError:
            return None
        return self._entries / key

    def entry(self, key: str, make: Callable[[Path], None]) -> Path:
        """The key's folder. `make` fills a new one, which appears whole or, if it raises, never."""
        with self._making.setdefault(key, threading.Lock()):
            if folder := self.find(key):
                return folder
            with self.scratch() as draft:
                make(draft)
                return self._adopt(draft, key)

    def keep(self, draft: Path, mark: str) -> Path:
        """Turns a scratch folder into an entry, whose key is a digest of its files and the mark."""
        files = {f.name: hashlib.sha256(f.read_bytes()).hexdigest() for f in draft.iterdir()}
        return self._adopt(draft, digest(files, mark))

    def note(self, key: str) -> str:
        """Empty if there is none. Unlike an entry, a note can be replaced."""
        try:
            os.utime(self._notes / key)
            return (self._notes / key).read_text()
        except FileNotFoundError:
            return ""

    def write_note(self, key: str, text: str) -> None:
        replace_file(self._notes / key, text.encode())

    def prune(self) -> None:
        """At most once a day, since a large cache would slow every run."""
        key, today = digest("pruned"), str(time.time() // DAY)
        with contextlib.suppress(OSError):
            if self.note(key) == today:
                return
            self.write_note(key, today)
        for parent, days in (
            (self._entries, UNUSED_DAYS),
            (self._notes, UNUSED_DAYS),
            (self._scratch, 1),
        ):
            for folder in filter(_is_own, parent.iterdir()):
                with contextlib.suppress(OSError):
                    if time.time() - folder.stat().st_mtime > days * DAY:
                        with self.scratch() as doomed:
                            folder.rename(doomed / "old")


def wait_for_lock(descriptor: int, alone: bool, why: str) -> None:
    waits = 0
    while True:
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            return
        except BlockingIOError:
            raise_if_stopping()
            if (waits := waits + 1) == 100:
                console.aside(f"waiting: {why}")
            time.sleep(POLL_SECONDS)


@contextlib.contextmanager
def machine_lock(name: str = "machine", *, alone: bool = False) -> Iterator[None]:
    """Builds and checks share a machine; a measurement has it alone, among all runs here."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with (cache_folder() / f"{name}.lock").open("a") as file:
        wait_for_lock(file.fileno(), alone, "builds and measurements take turns on a machine")
        yield
