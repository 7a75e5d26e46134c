"""SUPERCOP-style trees: OP/PRIM/ and, at any depth below, directories that hold an api.h."""

from __future__ import annotations

import contextlib
import functools
import itertools
import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..operations import OPERATIONS
from ..operations.operation import Operation
from ..support import console
from ..support.errors import WrongCall
from ..support.paths import ROOT
from ..support.text import read_lines
from . import published
from .bundle import built_in_folder
from .project.paths import placed
from .project.sections import Section, read_sections
from .project.settings import PROJECT_FILE, Setting
from .sources import lost_link
from .system import SYSTEM, system_folder
from .vectors import FILE_NAME, Vectors, read_vectors

BUILT_IN = "hashcycles"
LARGEST_OWN_TREE = 200
ABI_SYNONYMS = {
    "arm64": "aarch64",
    **dict.fromkeys(("x86_64", "x86-64", "x64"), "amd64"),
    **dict.fromkeys(("i386", "i686"), "x86"),
    **dict.fromkeys(("armhf", "armel"), "armeabi"),
}
REFERENCE_NAMES = ("ref", "clean")
"""Of the implementation that judges the others. The first that a primitive has counts."""
_WITH_DIRECTORIES = [name for name, own in OPERATIONS.items() if not own.takes_prototype]


@dataclass(frozen=True)
class Checkout:
    top: Path
    """Of the working tree."""
    copy: Path
    copies: tuple[Path, ...]
    """Of all the revisions that are compared."""
    shared: tuple[Path, ...]
    """What git does not hold, and the user lets them all build with."""

    def shares(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self.shared))


@dataclass(frozen=True)
class Tree:
    name: str
    folder: Path
    checkout: Checkout | None = None
    """For a revision in git."""
    successor: Tree | None = None
    """A later revision. Its checksums and vectors, where it has any, count for this one too."""

    @functools.cached_property
    def sections(self) -> dict[tuple[str, str], list[Section]]:
        """Those of its hashcycles.ini, by operation and primitive. Raises WrongCall."""
        path = self.folder / PROJECT_FILE
        return read_sections(path) if os.path.lexists(path) else {}

    def with_others(self, trees: Iterable[Tree]) -> list[Tree]:
        """Itself first, and those that it may borrow from. A revision lends nothing."""
        return list(dict.fromkeys([self, *(tree for tree in trees if not tree.checkout)]))

    @functools.cached_property
    def parts(self) -> list[Path]:
        """Its folder, and those of the trees within it."""
        return published.parts_of(self.folder)

    @functools.cached_property
    def shares_code(self) -> bool:
        """Whether its implementations may call the code in common/, as those of PQClean do."""
        return any(any(part.glob(f"{published.SHARED}/*.h")) for part in self.parts)

    def is_collection(self) -> bool:
        """Whether it gathers many people's code, not all of which builds on any one machine."""
        if self.name == SYSTEM or (self.folder / "okcompilers").is_dir():  # That is SUPERCOP's.
            return True
        every = (own for primitive in self.primitives() for own in primitive.implementations())
        return any(itertools.islice(every, LARGEST_OWN_TREE, None))

    def primitives(self) -> Iterator[Primitive]:
        named = (Primitive(self, *name) for name in self.sections)
        return iter(dict.fromkeys([*self._in_folders(), *named]))

    def _in_folders(self) -> Iterator[Primitive]:
        for operation in _WITH_DIRECTORIES:
            _warn_of_lost_links(self.folder / operation)
            every = (own for part in self.parts[::-1] for own in _subfolders(part / operation))
            for _, folder in sorted({folder.name: folder for folder in every}.items()):
                if re.fullmatch("[A-Za-z0-9_][A-Za-z0-9_-]*", folder.name):
                    yield Primitive(self, operation, folder.name)
                else:
                    console.warn(f"{folder} is left out: name a primitive with a-z, 0-9 and - only")


@dataclass(frozen=True)
class Primitive:
    tree: Tree
    operation: str
    name: str

    @property
    def folder(self) -> Path:
        if self.tree == Tree(BUILT_IN, ROOT):
            return built_in_folder(f"{self.operation}/{self.name}")
        return self.tree.folder / self.operation / self.name

    @property
    def sections(self) -> list[Section]:
        return self.tree.sections.get((self.operation, self.name), [])

    def _setting(self, key: str) -> Setting | None:
        return next(filter(None, (section.get(key) for section in self.sections)), None)

    def implementations(self) -> list[Implementation]:
        _warn_of_lost_links(self.folder)
        every = (
            folder.relative_to(own).as_posix()
            for own in (self.folder, *(p / self.operation / self.name for p in self.tree.parts[1:]))
            for folder in _descendants(own, frozenset())
            if (folder / "api.h").is_file() and self.operation in _WITH_DIRECTORIES
        )
        names = dict.fromkeys(every)
        for section in (own for own in self.sections if own.name in names):
            raise section.heading.fault("a directory has this name too. Choose another.")
        return [Implementation(self, name) for name in (*names, *(s.name for s in self.sections))]

    def reference(self) -> Implementation | None:
        named = (Implementation(self, name) for name in REFERENCE_NAMES)
        return next((own for own in named if own.section or (own.folder / "api.h").is_file()), None)

    def test_fragments(self) -> list[Path]:
        """Pieces of C that change how its checksums are made."""
        paths = (self.folder / "supercop" / f"test-{name}.inc" for name in ("loops", "more"))
        return [path for path in paths if path.is_file()]

    def vectors(self) -> Vectors | None:
        path, title = self.folder / FILE_NAME, f"{self.tree.name}:{self.name}/{FILE_NAME}"
        if named := self._setting("vectors"):
            path, title = placed(" ".join(named.words()), named), f"{self.tree.name}:{named.value}"
        operation = OPERATIONS[self.operation]
        if os.path.lexists(path):
            return read_vectors(path, operation, title)
        scheme = ref.folder.parent if (ref := self.reference()) and not ref.section else self.folder
        return published.known_answer(scheme, operation, f"{self.tree.name}:{self.name}")

    def description(self) -> str:
        if given := self._setting("description"):
            return " ".join(given.value.split())
        path = self.folder / "description"
        return " ".join(read_lines(path)) if path.is_file() else ""

    def checksums(self) -> dict[str, str]:
        """Those of "small" and "big" that it has a file for."""
        found: dict[str, str] = {}
        for size in ("small", "big"):
            if given := self._setting(f"checksum{size}"):
                found[size] = given.value.lower()
            elif (path := self.folder / f"checksum{size}").is_file():
                found[size] = "".join(read_lines(path)).lower()
                if not re.fullmatch("[0-9a-f]{64}", found[size]):
                    raise WrongCall(f"{path} must hold 64 hex digits. Mend it or remove it.")
        return found


@dataclass(frozen=True)
class Implementation:
    primitive: Primitive
    name: str
    """The path below the primitive."""

    @property
    def operation(self) -> Operation:
        return OPERATIONS[self.primitive.operation]

    @property
    def part(self) -> Path:
        """The folder of its tree, or of a tree within that."""
        top, *inner = parts = self.primitive.tree.parts
        return next((p for p in parts if inner and (p / self.path / "api.h").is_file()), top)

    @property
    def folder(self) -> Path:
        is_at_top = self.part == self.primitive.tree.parts[0]
        return self.primitive.folder / self.name if is_at_top else self.part / self.path

    @property
    def is_reference(self) -> bool:
        return self.name in REFERENCE_NAMES and self == self.primitive.reference()

    @property
    def path(self) -> str:
        return f"{self.primitive.operation}/{self.primitive.name}/{self.name}"

    def __str__(self) -> str:
        tree = self.primitive.tree.name
        return self.path if tree == BUILT_IN else f"{tree}:{self.path}"

    @property
    def section(self) -> Section | None:
        """None for a directory."""
        return next((own for own in self.primitive.sections if own.name == self.name), None)

    def _listed(self, name: str) -> list[str] | None:
        """In the file of this name, or under the key."""
        if self.section:
            return setting.items() if (setting := self.section.get(name)) else None
        path = self.folder / name
        return " ".join(read_lines(path)).split() if path.is_file() else None

    def _words(self, name: str) -> list[str] | None:
        return (listed := self._listed(name)) and [word.lower() for word in listed]

    def architectures(self) -> list[str] | None:
        if (listed := self._words("architectures")) is not None:
            # A directory must mean the same in SUPERCOP, which knows no other names.
            return [ABI_SYNONYMS.get(name, name) for name in listed] if self.section else listed
        return ["armeabi"] if published.is_for_cortex_m(self.part) else self._platforms().abis

    def _platforms(self) -> published.Platforms:
        return published.platforms(self.folder.parent, self.name)

    def requires(self) -> list[str]:
        return self._words("requires") or list(self._platforms().features)

    def packages(self) -> list[str]:
        """The installed libraries that it calls, by their names for pkg-config."""
        return self._listed("packages") or []

    def claims_constant_time(self) -> bool:
        if self.section:
            return self.section.claims_constant_time()
        return all((self.folder / f"goal-const{goal}").exists() for goal in ("branch", "index"))


@functools.cache
def _warn_of_lost_links(folder: Path) -> None:
    """One of them may have been a whole directory, which would otherwise go missing in silence."""
    for path in sorted(folder.glob("[!.]*")):
        with contextlib.suppress(OSError):
            if path.is_file() and (complaint := lost_link(path)):
                console.warn(complaint)


def _is_sticky(folder: Path) -> bool:
    return bool(folder.stat().st_mode & stat.S_ISVTX)


def _subfolders(folder: Path) -> list[Path]:
    """The sticky bit is SUPERCOP's mark for a directory to leave out."""
    if not folder.is_dir() or _is_sticky(folder):
        return []
    names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    return [path for name in names if (path := folder / name).is_dir() and not _is_sticky(path)]


def _descendants(folder: Path, ancestors: frozenset[Path]) -> Iterator[Path]:
    ancestors |= {folder.resolve()}
    for child in _subfolders(folder):
        target = child.resolve()
        if not any(ancestor.is_relative_to(target) for ancestor in ancestors):
            yield child
            yield from _descendants(child, ancestors)


def is_tree(folder: Path) -> bool:
    has_directories = any((folder / operation).is_dir() for operation in _WITH_DIRECTORIES)
    return has_directories or os.path.lexists(folder / PROJECT_FILE)


def folder_meant_by(path: Path) -> Path:
    """A project's file stands for its tree."""
    return (path.parent if path.name == PROJECT_FILE else path).resolve()


def open_trees(
    folders: Sequence[Path], with_built_in: bool, with_system: bool = False
) -> list[Tree]:
    if not (folders or with_built_in or with_system):
        raise WrongCall("--only-tree leaves nothing to try. Name a tree with --tree DIR.")
    trees = [Tree(BUILT_IN, ROOT)] if with_built_in else []
    trees += [Tree(SYSTEM, system_folder())] if with_system else []
    resolved = list(dict.fromkeys(map(folder_meant_by, folders)))
    for folder in resolved:
        if not is_tree(folder):
            problem = "has no folder such as crypto_hash" if folder.is_dir() else "is no folder"
            raise WrongCall(
                f"{folder} {problem}. A tree holds crypto_hash/PRIM/IMPL/api.h, or a "
                f"{PROJECT_FILE}."
            )
        if folder == ROOT:
            trees = [Tree(BUILT_IN, ROOT), *(t for t in trees if t.name != BUILT_IN)]
            continue
        namesakes = [other for other in resolved if other.name == folder.name]
        alone = namesakes == [folder] and folder.name not in (BUILT_IN, *[SYSTEM] * with_system)
        name = folder.name if alone else f"{folder.parent.name}/{folder.name}"
        trees.append(Tree(str(folder) if any(t.name == name for t in trees) else name, folder))
    return trees
