"""This machine, as it does slow work for another board."""

from __future__ import annotations

from ..boards.lines import Line, make_line
from ..boards.native import NativeRunner
from ..boards.runner import Runner
from ..support.cache import Cache
from ..support.errors import Failure


def host_runner(cache: Cache) -> Runner:
    return cache.once("the host", lambda: NativeRunner(None))


def host_line(cache: Cache, *flags: str) -> Line:
    """Raises Failure if this machine has no compiler of its own."""
    words = [*host_runner(cache).compilers()[0], "-O2", "-fwrapv", *flags]
    if not (line := make_line(words)):
        raise Failure(f"there is no {words[0]}")
    return line
