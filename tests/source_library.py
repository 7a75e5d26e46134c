"""Exports, builds and serves a source library."""

import itertools
import shlex

from helpers import TESTS, WARNINGS, need, sh
from serving import Served

SOURCES = TESTS / "c/library"
SIGNS = "-DHASHCYCLES_STATEFUL_SIGNING=ON"
STRICT = [*WARNINGS, "-Wpedantic"]


def cmake(source, build, compiler="gcc", *options):
    """`compiler` is a whole line."""
    command, *flags = shlex.split(compiler)
    need(command, "make")
    flags = shlex.join([*flags, *STRICT])
    sh(
        "cmake",
        "-S",
        source,
        "-B",
        build,
        f"-DCMAKE_C_COMPILER={command}",
        f"-DCMAKE_C_FLAGS={flags}",
        "-DCMAKE_RULE_MESSAGES=OFF",  # Each would start cmake once more.
        *options,
    )
    sh("cmake", "--build", build)
    return build


class Built:
    """A static library with its headers."""

    def __init__(self, source, build, compiler):
        self.source, self.build, self.compiler = source, build, shlex.split(compiler)

    def holds(self, part):
        return f"HAS_{part.upper()} 1" in (self.source / "include/hashcycles/config.h").read_text()

    def sets(self):
        names = itertools.product(("sha2", "shake"), ("128", "192", "256"), "sf")
        return [name for parts in names if self.holds(name := "slhdsa" + "".join(parts))]

    def link(self, source, *flags):
        program, library = self.build / source.stem, self.build / "libhashcycles.a"
        include = f"-I{self.source}/include"
        flags += ("-pthread",) * ("none-eabi" not in str(self.compiler))
        sh(*self.compiler, *WARNINGS, include, source, library, *flags, "-o", program)
        return program

    def serve(self, *emulator):
        need(*emulator[:1])
        if not (program := self.build / "calls").exists():
            ids = {name: f"{name[6:-4]}_{name[-4:]}".upper() for name in self.sets()}
            served = " ".join(f"SERVE_SET({ids[n]}, hashcycles_crypto_sign_{n})" for n in ids)
            static = (
                []
                if self.compiler[0] in ("gcc", "clang") and "--target" not in str(self.compiler)
                else ["-static"]
            )
            self.link(SOURCES / "calls.c", f"-I{SOURCES}", f"-DSETS_TO_SERVE={served}", *static)
        return Served([*emulator, program])


def build(project, *selection, compiler="gcc", options=()):
    source = project.folder / "the source"
    project.do("export", *selection, "--source", "--out", source)
    return Built(source, cmake(source, project.folder / "build", compiler, *options), compiler)


def names(call, request, *fields):
    """The answers to a request that counts up."""
    answers = (call(request, *fields, bytes([index])) for index in range(256))
    return [text.decode() for _, text in itertools.takewhile(lambda a: a[0] == 0, answers)]


def each_back_end(call, family):
    usable = names(call, "usable", family.encode())
    assert usable
    for back_end in usable:
        call.output("use", family.encode(), back_end.encode())
        assert call.output("backend", family.encode()).decode() == back_end
        yield back_end
    call.output("use", family.encode(), None)
