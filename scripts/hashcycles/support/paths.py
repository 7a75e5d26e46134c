"""Where the project's own files and its cache are."""

from __future__ import annotations

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
IS_INSTALLED = (PACKAGE / "bundled").is_dir()
ROOT = PACKAGE / "bundled" if IS_INSTALLED else PACKAGE.parents[1]
"""Holds common/, harness/ and cpucycles/."""
SAMPLES = ROOT / "results" / "samples"


def cache_folder() -> Path:
    if chosen := os.environ.get("HASHCYCLES_CACHE"):
        return Path(chosen).absolute()
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(caches).absolute() / "hashcycles"
