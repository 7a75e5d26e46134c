"""Hatch's hook for a wheel. A wheel can hold no link, so the drop-in directories travel as one list
of their files and links, and discover/bundle.py lays them out in the cache."""

from __future__ import annotations

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def directory_listing(root: Path) -> dict[str, dict[str, str]]:
    listing: dict[str, dict[str, str]] = {"files": {}, "links": {}}
    for operation in sorted(root.glob("crypto_*")):
        for folder, subfolders, files in os.walk(operation):
            for path in sorted(Path(folder, name) for name in [*subfolders, *files]):
                name = path.relative_to(root).as_posix()
                if path.is_symlink():
                    listing["links"][name] = os.readlink(path)
                elif path.is_file():
                    listing["files"][name] = path.read_text(encoding="utf-8")
    return listing


class Hook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # that runs from the clone
            return
        self._folder = tempfile.TemporaryDirectory()
        path = Path(self._folder.name) / "directories.json"
        path.write_text(json.dumps(directory_listing(Path(self.root)), sort_keys=True))
        build_data["force_include"][str(path)] = "hashcycles/bundled/directories.json"
        for name in ("common", "harness", "cpucycles", "LICENSE"):
            build_data["force_include"][name] = f"hashcycles/bundled/{name}"
