"""What a row of the tables says, and the files that it becomes."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..outputs import Link, Outputs, banner

COMMON = Path(__file__).resolve().parents[3] / "common"
BANNER = banner("codegen.directories.directory")

Macros = Mapping[str, object]


@dataclass(frozen=True)
class Needs:
    architectures: tuple[str, ...] = ()
    features: tuple[str, ...] = ()


def x86(*features: str) -> Needs:
    return Needs(("amd64", "x86"), features)


def arm(*features: str) -> Needs:
    return Needs(("aarch64", "armeabi"), features)


ANY, AARCH64 = Needs(), Needs(("aarch64",))
NEON32, NEON64 = Needs(("armeabi",), ("neon",)), Needs(("aarch64",), ("neon",))


@dataclass(frozen=True)
class Implementation:
    name: str
    includes: Sequence[str]
    """Headers of common/, in order."""
    needs: Needs = ANY
    macros: Macros = field(default_factory=dict)
    assembly: Sequence[str] = ()
    """Files of common/assembly. In a name, {core} is a72 on AArch64 and otherwise a8."""
    uses_tables: bool = False
    """At addresses that depend on the message."""


@dataclass(frozen=True)
class Primitive:
    path: str
    description: str
    api: Macros
    """Without CRYPTO_."""
    implementations: Sequence[Implementation]
    macros: Macros = field(default_factory=dict)
    entry: str = ""
    """C that follows the headers."""


def _lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)


def _defines(macros: Macros, prefix: str = "") -> str:
    return _lines(f"#define {prefix}{name} {value}".rstrip() for name, value in macros.items())


@functools.cache
def _folders(header: str) -> frozenset[str]:
    """Those of common/ that it reaches."""
    folder = os.path.dirname(header)
    text = (COMMON / header).read_text() if (COMMON / header).is_file() else ""
    named = (os.path.normpath(f"{folder}/{n}") for n in re.findall(r'#include "(.*)"', text))
    return frozenset({folder}).union(*map(_folders, named))


def _assembly(names: Sequence[str]) -> Outputs:
    """Linked one by one, because the files are large."""
    wide, narrow = ([f"assembly/{n.format(core=core)}.S" for n in names] for core in ("a72", "a8"))
    text, other = (_lines(f'#include "{path}"' for path in paths) for paths in (wide, narrow))
    if text != other:
        text = f"#if defined(__aarch64__)\n{text}#else\n{other}#endif\n"
    links = {path: Link(f"../../../../common/{path}") for path in wide + narrow}
    return {"kernel.S": BANNER + text, **links}


def _directory(primitive: Primitive, implementation: Implementation) -> Outputs:
    operation, needs = primitive.path.split("/")[0], implementation.needs
    source = f'{BANNER}#include "{operation}.h"\n\n'
    source += _defines({**primitive.macros, **implementation.macros})
    source += _lines(f'#include "{name}"' for name in implementation.includes)
    folders = {"base"}.union(*map(_folders, implementation.includes))
    files: Outputs = {
        "api.h": BANNER + _defines(primitive.api, "CRYPTO_"),
        "hash.c" if "hash" in operation else "sign.c": source + primitive.entry,
        "implementors": "hashcycles maintainers\n",
        "goal-constbranch": "",
        **{folder: Link(f"../../../common/{folder}") for folder in sorted(folders)},
    }
    if not implementation.uses_tables:
        files["goal-constindex"] = ""
    if implementation.assembly:
        files.update(_assembly(implementation.assembly))
    if needs.architectures:
        files["architectures"] = _lines(needs.architectures)
    if needs.features:
        files["requires"] = _lines(needs.features)
    return files


def files_of(primitive: Primitive) -> Outputs:
    """All but the checksums, which come from outside."""
    files: Outputs = {f"{primitive.path}/description": f"{primitive.description}\n"}
    for implementation in primitive.implementations:
        for name, content in _directory(primitive, implementation).items():
            files[f"{primitive.path}/{implementation.name}/{name}"] = content
    return files
