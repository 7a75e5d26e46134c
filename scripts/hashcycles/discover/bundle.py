"""Where the built-in directories are. An installed package has only a list of them."""

from __future__ import annotations

import functools
import json
from pathlib import Path

from ..support.cache import Cache
from ..support.paths import IS_INSTALLED, ROOT, cache_folder
from ..support.text import digest


@functools.cache
def built_in_folder() -> Path:
    if not IS_INSTALLED:
        return ROOT
    text = (ROOT / "directories.json").read_text(encoding="utf-8")

    def make(folder: Path) -> None:
        listing = json.loads(text)
        for name in [*listing["files"], *listing["links"]]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, content in listing["files"].items():
            (folder / name).write_text(content, encoding="utf-8")
        for name, target in {**listing["links"], "common": ROOT / "common"}.items():
            (folder / name).symlink_to(target)

    return Cache(cache_folder()).entry(digest("directories", str(ROOT), text), make)
