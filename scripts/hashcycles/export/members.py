"""The members of a library: for each primitive one object, with only its public names global."""

from __future__ import annotations

import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..boards.lines import Line
from ..build.compiling import archive, compile_units, run_compiler
from ..build.conventions import GENERATOR_FILE
from ..build.dependencies import Dependencies
from ..build.recipe import SECTIONS, Recipe
from ..build.sections.compiling import compile_section, made_in, run_command
from ..catalogue.c_text import LIBRARY
from ..operations import OPERATIONS
from ..operations.operation import MAKES_KEYS
from ..store.records import Caveat
from ..store.results import PairResult
from ..support import console
from ..support.cache import Cache
from ..support.elf import COMMON_SECTION, Elf
from ..support.errors import Failure
from . import inspection, interface
from .api_values import api_values
from .entries import TEMPLATES, declarations, entries_source
from .tools import Globals, globals_of, plain, run_tool

RANDOMBYTES, DRAW = "hashcycles_randombytes", "hashcycles_private_randombytes"
"""The source of randomness, and templates/draws.c, through which an implementation asks it."""
WIPING = [
    f"hashcycles_private_{name}" for name in ("watch_for_signals", "wipe_registers", "wipe_traces")
]
FLAGS = ("-fno-lto", f"-DHASHCYCLES_DRAW={DRAW}", "-DHASHCYCLES_WIPE_TRACES")
"""These and those below are all that differs from the timed program. See docs/supercop.md."""
PRIVATE, PUBLIC = "-fvisibility=hidden", "-fvisibility=default"
CET, BTI = "-fcf-protection=full", "-mbranch-protection=standard"
PROTECTION_FLAGS = {"amd64": CET, "x86": CET, "aarch64": BTI}
NO_UNIQUE_SYMBOLS = "-fno-gnu-unique"
"""Otherwise g++ makes symbols that objcopy cannot make local."""


@dataclass(frozen=True)
class Member:
    path: Path
    header: str
    withheld: Sequence[Path]
    """Objects with the functions that the library must not offer, and that its check needs."""


@functools.cache
def _takes(line: Line, flag: str) -> bool:
    return line.for_compiling().run(flag, "-Werror", "-S", "-x", "c", "/dev/null", "-o", "-").ok


class Members:
    """Its methods raise BuildFailed and Failure."""

    def __init__(self, abi: str, is_elf: bool, folder: Path, is_bare: bool, cache: Cache) -> None:
        """`is_bare` is for a board with no operating system."""
        self._layout = SECTIONS if is_bare else ("-fPIC",)
        self._abi, self._is_elf, self._folder, self._cache = abi, is_elf, folder, cache

    def _flags(self, line: Line, visibility: str, renames: bool = True) -> list[str]:
        protection = PROTECTION_FLAGS.get(self._abi) if self._is_elf else None
        taken = [protection] if protection and _takes(line.toolchain(), protection) else []
        return [*self._layout, *FLAGS, *[f"-Drandombytes={DRAW}"] * renames, visibility, *taken]

    def _globals(self, line: Line, path: Path) -> Globals:
        return globals_of(line, path, "" if self._is_elf else "_")

    def _units(self, recipe: Recipe, folder: Path) -> dict[Path, Globals]:
        folder.mkdir()
        recipe.write_subroutine_headers(folder)
        line, snapshot = recipe.line, recipe.snapshot
        own = self._flags(line, PRIVATE, GENERATOR_FILE not in snapshot.units)
        flags = [*own, f"-I{folder}"]
        flags += [NO_UNIQUE_SYMBOLS] * (snapshot.is_cxx and line.compiler.family == "gcc")
        if snapshot.section:
            run_command(line, snapshot.with_flags(*snapshot.flags, *own), folder, folder)
            unread = Dependencies(line, self._cache, folder)
            objects, _ = compile_section(line, snapshot, flags, unread)
        else:
            objects = compile_units(line, snapshot, flags, folder / "unit")
        for index, source in enumerate(line.sources()):
            objects.append(folder / f"named-{index}.o")
            run_compiler(line, *flags, "-c", source, "-o", objects[-1])
        return {path: self._globals(line, path) for path in objects}

    def _compile_public(self, line: Line, source: Path, output: Path, *options: str) -> Path:
        flags = [*self._flags(line, PUBLIC), *options]
        run_compiler(line.toolchain(), *flags, "-w", "-c", source, "-o", output)
        return output

    def _join(
        self, line: Line, inputs: Sequence[str | Path], public: Collection[str], out: Path
    ) -> None:
        """Of an archive the linker takes only what is called, as in the timed program."""
        link = functools.partial(run_compiler, plain(line), "-r", "-nostdlib", *inputs, "-o", out)
        if not self._is_elf:
            link(*(f"-Wl,-exported_symbol,_{name}" for name in public))
            return
        link()
        symbols = Elf(out.read_bytes(), any_order=True).symbols()
        if any(symbol.section == COMMON_SECTION for symbol in symbols):
            link("-Wl,-d")  # A common symbol needs a place before it can be made local.

    def _seal(self, line: Line, path: Path, public: Collection[str], title: str) -> None:
        if not self._is_elf:
            return
        elf, empty = Elf(path.read_bytes(), any_order=True), path.with_suffix(".empty")
        empty.touch()
        # A program's linker would keep one of all groups of a name, whichever primitive's it is.
        removed = [".group", inspection.STACK_NOTE]
        if (protection := inspection.PROTECTIONS.get(elf.machine)) and not (
            inspection.is_marked(elf) and inspection.has_landing_pads(elf)
        ):
            removed.append(inspection.PROPERTY_NOTE)
            console.warn(
                f"{title} has code that is not marked as fit for {protection.name}, so a program "
                "that links it runs without that protection"
            )
        options = [f"--keep-global-symbol={name}" for name in public]
        options += [f"--remove-section={name}" for name in removed]
        run_tool(line, "objcopy", *options, f"--add-section={inspection.STACK_NOTE}={empty}", path)
        if fault := inspection.fault_of(path.read_bytes(), public):
            raise Failure(
                f"{title} with `{line}` cannot go into a library: {fault}. Measure it with "
                "another compiler line."
            )

    def primitive(self, pair: PairResult, recipe: Recipe) -> Member:
        record, line, space = pair.record, recipe.line, recipe.snapshot.namespace
        prefix, title = interface.prefix(record), record.path
        (folder := self._folder / prefix).mkdir()
        parts = {part.key: part for part in recipe.closure()}
        units = {key: self._units(part, folder / key) for key, part in parts.items()}

        defined = {name for found in units[recipe.key].values() for name in found.defined}
        offered = [prefix + name[len(space) :] for name in defined if name.startswith(space)]
        operation = OPERATIONS[record.operation]
        values = api_values(recipe, operation, folder / recipe.key)

        # A generator that comes with an implementation is for test vectors, and never makes keys.
        generators: set[str] = set()
        for key, found in units.items():
            kept = [path for path in found if DRAW not in found[path].defined]
            generators.update(*(found[path].defined for path in found if path not in kept))
            archive(line, kept, folder / f"{key}.a")
        archives = [folder / f"{part.key}.a" for part in recipe.closure()]
        # What a section's command has made may call back into its sources.
        made = [path for key in parts for path in made_in(folder / key)]
        archives += [*made, *archives] if made else []
        archives += [self._draws(line, folder)] if operation.makes_keys else []

        def offering(header: str, path: Path) -> Path:
            public = [function.name for function in declarations(header, prefix)]
            source = folder / "entries.c"
            source.write_text(entries_source(header, operation, prefix, space), encoding="utf-8")
            entries = self._compile_public(line, source, folder / "entries.o")
            kept = [f"-Wl,--gc-sections,-u,{name}" for name in public if self._layout == SECTIONS]
            self._join(line, [entries, *archives, *kept], public, path)
            called = self._globals(line, path).undefined
            # Its checksums repeat, so code that does not ask us makes the same keys each time.
            is_predictable = prefix + MAKES_KEYS.suffix in public and RANDOMBYTES not in called
            if is_predictable or called & generators:
                raise Failure(
                    f"{title} has its own randombytes() or calls none, so its keys would be "
                    "predictable. Make it call the one of randombytes.h, and then: "
                    f"./do run {title}"
                )
            self._seal(line, path, public, title)
            return path

        header = interface.header(pair, recipe.snapshot, offered, values)
        withheld = []
        if operation.keeps_state and Caveat.ONLY_VERIFIED not in record.caveats:
            signing = interface.header(pair, recipe.snapshot, offered, values, withheld=True)
            withheld.append(offering(signing, folder / "withheld.o"))
        return Member(offering(header, self._folder / f"{prefix}.o"), header, withheld)

    def _draws(self, line: Line, folder: Path) -> Path:
        """An archive, so that only code which draws comes to call the source of randomness."""
        built, support = folder / "draws.o", f"-I{LIBRARY / 'src/support'}"
        self._compile_public(line, TEMPLATES / "draws.c", built, support)
        archive(line, [built], folder / "draws.a")
        return folder / "draws.a"

    def extra(
        self, line: Line, sources: Sequence[Path], include: Path, taken: Collection[str]
    ) -> Path:
        """One member from files of the source library. The names in `taken` stay local to it."""
        flags = [*self._flags(line, PRIVATE), "-fno-strict-aliasing", "-fno-plt", f"-I{include}"]
        objects = [source.with_name(f"{source.name}.o") for source in sources]
        for source, built in zip(sources, objects):
            run_compiler(line, *flags, "-w", "-c", source, "-o", built)
        name = f"hashcycles_{sources[0].parent.name}_{sources[0].stem}"
        defined = self._globals(line, objects[0]).defined
        public = {symbol for symbol in defined if symbol.startswith("hashcycles_")} - {*taken}
        self._join(line, objects, public, path := self._folder / f"{name}.o")
        self._seal(line, path, public, name)
        return path

    def traces(self, line: Line, source: Path) -> Path:
        """The wiping of registers and stack, which our signers call."""
        path = self._folder / "traces.o"
        run_compiler(
            plain(line), *self._flags(plain(line), PRIVATE), "-O2", "-c", source, "-o", path
        )
        self._seal(line, path, WIPING, "the library's wiping")
        return path

    def randombytes(self, line: Line, source: Path) -> Path:
        path = self._compile_public(plain(line), source, self._folder / "randombytes.o")
        self._seal(line, path, [RANDOMBYTES], "the library's randombytes()")
        return path
