"""Compilers and emulators for building our directories without the driver."""

import collections
import functools
import re
import shutil
import zlib
from dataclasses import dataclass
from pathlib import Path

from hashcycles.catalogue import PARTS, PRIMITIVES
from hashcycles.catalogue.directories import files_of
from hashcycles.discover.bundle import built_in_folder
from helpers import ROOT, TESTS, WARNINGS, case, need, sh
from sampling import SEED, one_in


@dataclass(frozen=True)
class Toolchain:
    name: str
    abi: str
    compile: tuple
    features: tuple
    emulator: tuple = ()
    only_for: frozenset = frozenset()
    """It is used only for directories that require these features."""


X86_FEATURES = [
    "sse2",
    "ssse3",
    "sse4.1",
    "aes",
    "sha",
    "avx",
    "avx2",
    "bmi1",
    "bmi2",
    "vaes",
    "gfni",
]
X86_FEATURES += ["avx512f", "avx512bw", "avx512vl"]


def _host_features():
    words = (
        Path("/proc/cpuinfo").read_text().replace("sha_ni", "sha").replace("sse4_", "sse4.").split()
    )
    return tuple(feature for feature in X86_FEATURES if feature in words)


HOST = _host_features()
SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
A64, A32 = ("qemu-aarch64", "-cpu", "max"), ("qemu-arm", "-cpu", "max")
GCC64, CLANG64 = ("aarch64-linux-gnu-gcc",), ("clang", "--target=aarch64-linux-gnu")
GCC32, CLANG32 = ("arm-linux-gnueabihf-gcc",), ("clang", "--target=arm-linux-gnueabihf")
CRYPTO32 = ("-march=armv8-a", "-mfpu=crypto-neon-fp-armv8")
A8, CRYPTO64, SHA2 = ("-mcpu=cortex-a8", "-mfpu=neon"), "-march=armv8-a+crypto", ("neon", "sha2")
SHA3_64, SHA3 = "-march=armv8.2-a+crypto+sha3", (*SHA2, "sha3", "sha512")
THUMB2 = "-mcpu=cortex-a7", "-mthumb"
TOOLCHAINS = [
    Toolchain("gcc", "amd64", ("gcc", "-march=native", "-O3"), HOST),
    Toolchain("gcc-baseline", "amd64", ("gcc", "-O2", "-std=c99"), ("sse2",)),
    Toolchain("clang", "amd64", ("clang", "-march=native", "-Os"), HOST),
    Toolchain("sanitized", "amd64", ("clang", "-march=native", "-O1", *SANITIZE), HOST),
    Toolchain("gcc-aarch64", "aarch64", (*GCC64, CRYPTO64, "-O2"), SHA2, A64),
    Toolchain("clang-aarch64", "aarch64", (*CLANG64, CRYPTO64, "-O2"), SHA2, A64),
    Toolchain("gcc-sha3", "aarch64", (*GCC64, SHA3_64, "-O2"), SHA3, A64, frozenset({"sha3"})),
    Toolchain("clang-sha3", "aarch64", (*CLANG64, SHA3_64, "-O2"), SHA3, A64, frozenset({"sha3"})),
    Toolchain(
        "gcc-armv7", "armeabi", (*GCC32, *A8, "-O2"), ("neon", "armv6"), (*A32[:2], "cortex-a8")
    ),
    Toolchain("gcc-aarch32", "armeabi", (*GCC32, *CRYPTO32, "-marm", "-O2"), (*SHA2, "armv6"), A32),
    Toolchain("clang-aarch32", "armeabi", (*CLANG32, *CRYPTO32, "-O2"), (*SHA2, "armv6"), A32),
    Toolchain(
        "gcc-armv6",
        "armeabi",
        ("arm-linux-gnueabi-gcc", "-march=armv6", "-O2"),
        ("armv6",),
        (*A32[:2], "arm1136-r2"),
    ),
    *(
        Toolchain(name, "armeabi", (*command, *THUMB2), ("thumb2",), A32, frozenset({"thumb2"}))
        for name, command in (("gcc-thumb2", (*GCC32, "-O3")), ("clang-thumb2", (*CLANG32, "-Os")))
    ),
    Toolchain("big-endian", "default", ("s390x-linux-gnu-gcc", "-O2"), (), ("qemu-s390x",)),
]


def _stand_in(name, missing, present, *flags):
    """Runs the source code that needs the `missing` features, with their intrinsics in C."""
    macros = [f"-D__{feature.upper()}__" for feature in missing]
    command = "gcc", "-O1", f"-I{TESTS}/c/{name}_in_c", *macros, *flags
    command += tuple(f"-m{feature}" for feature in present)
    features, only_for = (*missing, *present), frozenset(missing[:1])
    return Toolchain(f"{name}-in-c", "amd64", command, features, only_for=only_for), set(present)


_IN_C = [
    _stand_in("avx512", ("avx512f", "avx512vl"), ("avx2",), "-Wno-psabi", "-DDO_NOT_UNROLL"),
    _stand_in("sha", ("sha",), ("ssse3",)),
    _stand_in("vaes", ("vaes",), ("avx2", "aes")),
]
RUNNABLE_IN_C = {own.name: own for own, present in _IN_C if present <= set(HOST)}
STAND_INS = [own for own in RUNNABLE_IN_C.values() if not set(own.features) <= set(HOST)]
TOOLCHAINS += STAND_INS
BY_NAME = {toolchain.name: toolchain for toolchain in TOOLCHAINS}
FILES = {
    f"{path}/{name}": content
    for path, primitive in PRIMITIVES.items()
    for name, content in files_of(primitive).items()
}
DIRECTORIES = sorted(name.removesuffix("/api.h") for name in FILES if name.endswith("/api.h"))


def folder_of(directory):
    primitive, _, name = directory.rpartition("/")
    return built_in_folder(primitive) / name


def _text(directory):
    """Its sources, and a line more if its back end reads the files of SHA-512."""
    text = "".join(FILES.get(f"{directory}/{own}", "") for own in ("hash.c", "kernel.S", "sign.c"))
    return text + "#include SHA-512\n" * bool(re.search("slhdsasha2(192|256)", directory))


def _recipe(directory):
    """Directories that differ only in their numbers have the same recipe."""
    return directory.split("/")[0], *re.findall("#include.*|IN_VECTORS.*", _text(directory))


DISTINCT = sorted({_recipe(directory): directory for directory in DIRECTORIES}.values())


def words(directory, file):
    return FILES.get(f"{directory}/{file}", "").split()


def suits(directory, toolchain):
    fits = toolchain.abi in (words(directory, "architectures") or [toolchain.abi])
    return fits and toolchain.only_for <= set(words(directory, "requires")) <= set(
        toolchain.features
    )


# These change a constant or a count, and choose no other code.
MERE_NUMBERS = "KECCAK_(RATE|PAD)|JH_(BITS|ROUNDS)|SKEIN_OUTPUT_BITS|SPX_([NHDAK]|VERSION)|LMS_.*"


@functools.cache
def back_end_of(directory):
    """Directories with the same back end differ in mere numbers."""
    operation, _, name = directory.split("/")
    lines = re.findall("(?m)^#.*", _text(directory))
    return operation, name, *(x for x in lines if not re.match(f"#define ({MERE_NUMBERS}) ", x))


# The signers that test_back_ends.py runs in the library, and that need not be built again.
IN_THE_LIBRARY = {
    back_end_of(f"{family.primitive}/{back_end.name}")
    for part in PARTS
    for family in part.families
    for back_end in family.back_ends
    if family.kit.folder in ("slh_dsa", "stateful")
}


def signs_slowly(directory):
    """Under an emulator or a sanitizer, these take up to minutes."""
    return bool(re.search(r"/(slhdsa\w+s|sphincs(r3)?s\w+)/", directory))


def _delegates():
    """One directory for each other back end."""
    alike = collections.defaultdict(list)
    for directory in DIRECTORIES:
        if not signs_slowly(directory):
            alike[back_end_of(directory)].append(directory)
    return {one_in(len(own), own)[0] for key, own in alike.items() if key not in IN_THE_LIBRARY}


DELEGATES = _delegates()


def cases(directories, is_quick=lambda directory, toolchain: False, every_abi=False):
    """Each directory with one toolchain, chosen by its name and the seed, for this machine and for
    each ABI that it is written for; or for `every_abi`. All wait for --full but the first case of
    each delegate, and those that are quick."""
    found = []
    for directory in directories:
        suitable = [t for t in TOOLCHAINS if suits(directory, t) and t.name != "sanitized"]
        for place, abi in enumerate(dict.fromkeys(toolchain.abi for toolchain in suitable)):
            own = [toolchain for toolchain in suitable if toolchain.abi == abi]
            chosen = own[(zlib.crc32(directory.encode()) + SEED) % len(own)]
            quick = (place == 0 and directory in DELEGATES) or is_quick(directory, chosen)
            if quick or every_abi or abi == "amd64" or words(directory, "architectures"):
                found.append(case(directory, chosen, quick=quick, id=f"{directory}-{chosen.name}"))
    return found


class Copy:
    """A `cp -RL` copy, with no more than SUPERCOP would add to it."""

    def __init__(self, directory, folder):
        self.folder = folder / "copy"
        shutil.copytree(folder_of(directory), self.folder)
        self.operation = directory.split("/")[0]
        self.namespace = space = re.sub("[/.-]", "_", f"{directory}/constbranchindex")
        self.macros = ["-DSUPERCOP", "-fwrapv", "-fPIC", f"-I{self.folder}"]
        for lead in ("", "_"):
            self.macros.append(f"-D{lead}CRYPTO_NAMESPACETOP={lead}{space}")
            self.macros.append(f"-D{lead}CRYPTO_NAMESPACE(x)={lead}{space}_##x")
        out, inp, size = "unsigned char *", "const unsigned char *", "unsigned long long"
        self.lanes = int(self.operation.partition("x")[2] or 1)
        functions = {"": [out] * self.lanes + [inp] * self.lanes + [size]}
        if self.lanes == 4:
            functions.update({f"_interleaved{n}": [out, inp] for n in (32, 64)})
        if "sign" in self.operation:
            keyed = [out, f"{size} *", inp, size]
            functions = {"_keypair": [out, out], "_open": [*keyed, inp]}
            functions[""] = [*keyed, inp if self.operation == "crypto_sign" else out]
        for name in ("randombytes.h", "crypto_declassify.h"):
            shutil.copy(ROOT / "harness/include" / name, self.folder)
        (self.folder / f"{self.operation}.h").write_text(
            "".join(
                f"#define {self.operation}{suffix} {space}{suffix}\n"
                f"int {space}{suffix}({', '.join(parameters)});\n"
                for suffix, parameters in functions.items()
            )
        )

    def sources(self):
        return sorted(self.folder.glob("*.[csS]"))

    def compile(self, command):
        need(command[0])
        objects = [source.with_name(f"{source.name}.o") for source in self.sources()]
        for source, built in zip(self.sources(), objects):
            sh(*command, *WARNINGS, *self.macros, "-c", source, "-o", built)
        return objects

    def link(self, toolchain, source, *flags):
        """The command that runs it, once its symbols are found in order."""
        need(*toolchain.emulator[:1])
        objects, program = self.compile(toolchain.compile), self.folder / "program"
        linking = ["-static"] if toolchain.emulator else []
        sh(*toolchain.compile, *self.macros, *flags, source, *objects, *linking, "-o", program)
        if toolchain.name != "sanitized":
            symbols = [line.split()[-2:] for line in sh("nm", *objects).splitlines() if " " in line]
            defined = [name for kind, name in symbols if kind.isupper() and kind != "U"]
            assert all(name.startswith(self.namespace) for name in defined)
            assert not [name for kind, name in symbols if kind in "bBC"], "a mutable global"
            assert not [name for _, name in symbols if name.endswith("alloc")], "the heap"
        return [*toolchain.emulator, program]
