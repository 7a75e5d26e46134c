"""Selectors: `all`, OP, OP/PRIM, OP/PRIM/IMPL, PRIM or PRIM/IMPL, with globs, after `TREE:`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from ..operations import OPERATIONS
from ..support.errors import WrongCall, suggestion
from .trees import BUILT_IN, Implementation, Primitive, Tree

FINALISTS = ("blake256", "groestl256", "round3jh256", "keccakc512", "skein512256")
DEFAULT_PRIMITIVES = ("sha256", *FINALISTS, "slhdsasha2128f")


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name.lower(), pattern.lower())


def _names_operation(word: str) -> bool:
    return any(_matches(operation, word) for operation in OPERATIONS)


def _joined(words: Sequence[str]) -> list[str]:
    """SUPERCOP's `crypto_hash sha256` is one selector."""
    selectors: list[str] = []
    for word in words:
        after_operation = bool(selectors) and selectors[-1].rpartition(":")[2] in OPERATIONS
        stands_alone = word.startswith("crypto_") or ":" in word or word == "all"
        if after_operation and not stands_alone:
            selectors[-1] += f"/{word}"
        else:
            selectors.append(word)
    return selectors


def _below(primitive: Primitive, pattern: str) -> list[Implementation]:
    """A pattern that names no implementation may name the folder that holds some."""
    every = primitive.implementations()
    named = [found for found in every if _matches(found.name, pattern)]
    return named or [found for found in every if _matches(found.name, f"{pattern}/*")]


def _select(selector: str, trees: Sequence[Tree], every: list[Primitive]) -> list[Implementation]:
    tree, colon, path = selector.rpartition(":")
    if colon and not any(_matches(known.name, tree) for known in trees):
        names = [known.name for known in trees]
        raise WrongCall(
            f"there is no tree named {tree}.{suggestion(tree, names)} "
            f"The trees are {', '.join(names)}; add one with --tree DIR."
        )
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if parts == ["all"] or (colon and not parts):
        parts = ["*"]
    if not parts or not _names_operation(parts[0]):
        parts = ["*", *(parts or [""])]
    operation, name, *implementation = parts if len(parts) > 1 else [*parts, "*"]
    in_trees = [p for p in every if not colon or _matches(p.tree.name, tree)]
    primitives = [
        p for p in in_trees if _matches(p.operation, operation) and _matches(p.name, name)
    ]
    found = [i for p in primitives for i in _below(p, "/".join(implementation) or "*")]
    if not found:
        paths = [i.path for p in primitives for i in p.implementations()]
        paths = paths or [f"{p.operation}/{p.name}" for p in in_trees if p not in primitives]
        known = {*paths, *(known.partition("/")[2] for known in paths), *OPERATIONS, "all"} - {path}
        raise WrongCall(
            f"{selector!r} selects no implementation.{suggestion(path, known)} "
            "`./do list` shows what there is."
        )
    return found


def select(words: Sequence[str], trees: Sequence[Tree]) -> list[Implementation]:
    """With no selector: the default primitives, or all of a tree that has none of them."""
    every = [primitive for tree in trees for primitive in tree.primitives()]
    if not words:
        defaults = [
            p for p in every if p.name in DEFAULT_PRIMITIVES and OPERATIONS[p.operation].by_default
        ]
        covered = {p.tree.name for p in defaults} | {BUILT_IN}
        chosen = defaults + [p for p in every if p.tree.name not in covered]
        return [i for p in chosen for i in p.implementations()] or _select("all", trees, every)
    return list(dict.fromkeys(i for word in _joined(words) for i in _select(word, trees, every)))


def share(implementations: list[Implementation], shard: str) -> list[Implementation]:
    """Every Nth, so that all compiler lines of an implementation race on one board."""
    if not shard:
        return implementations
    match = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", shard)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise WrongCall(f"{shard!r} is no shard. Write K/N with K from 1 to N, such as 2/8.")
    return sorted(implementations, key=str)[int(match[1]) - 1 :: int(match[2])]
