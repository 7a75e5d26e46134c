"""No call of the library minds an address, outgrows its header's stack, or leaves a secret behind.

Each build is made once, and serves all the tests of its compiler and architecture.
"""

import ctypes
import platform
import re
import subprocess
from typing import NamedTuple

import pytest

from hashcycles.catalogue import PARTS
from hashcycles.check.constant_time.traces import TRACER, Traces
from helpers import ROOT, WARNINGS, Project, need, sh
from sampling import TAKES_ALL, one_in
from source_library import SOURCES, Built, build, cmake
from stateful_library import SIGNING
from test_sphincs import message_fields, nist_rows
from test_stateful_vectors import M4, ON_M4, QEMU_M4
from test_verify_only import BARE
from vectors import raw, table

HEADERS = ROOT / "library/include/hashcycles"
FOUR_WAY = "crypto_hashx4/sha256"
MODERN = "asconhash256", "blake2?", "blake3", "k12"
HASHES = "crypto_hash/sha256", "crypto_hash/sha512", "sha3256", FOUR_WAY, *MODERN
EVERY_KIND = *HASHES, "slhdsa*128f", "lmssha256h5w8", "lmsshake256h5w4"
KEYED = "blake2?", "blake3", "slhdsasha2128f", "lmssha256h5w8"


class Target(NamedTuple):
    compiler: str
    emulator: tuple = ()
    selection: tuple = EVERY_KIND
    optimization: str = "-O2"


CROSS = {
    "armhf": ("arm-linux-gnueabihf", "qemu-arm", "-cpu", "max"),
    "armel": ("arm-linux-gnueabi", "qemu-arm", "-cpu", "max"),
    "aarch64": ("aarch64-linux-gnu", "qemu-aarch64", "-cpu", "max,sve=off"),
    "s390x": ("s390x-linux-gnu", "qemu-s390x"),
    "i686": ("i686-linux-gnu", "qemu-i386", "-cpu", "max"),
    "riscv64": ("riscv64-linux-gnu", "qemu-riscv64"),
}
CLANG_FLAGS = {"armel": " -march=armv6"}
"""For older cores, clang leaves atomic loads to another library."""
QUICK = {
    "native": Target("gcc", (), ("slhdsasha2128f",)),
    "large-frames": Target("gcc", (), HASHES[:1], "-O1"),
    "neon": Target("arm-linux-gnueabihf-gcc", ("qemu-arm", "-cpu", "cortex-a8"), (FOUR_WAY,)),
}
LEVELS = "-O0", "-Og", "-O1", "-Os", "-O3"
TARGETS = {
    **QUICK,
    "gcc": Target("gcc", (), ("slhdsasha2128f", "slhdsashake128f")),
    "clang": Target("clang"),
    "largest-set": Target("gcc", (), ("slhdsasha2256s",)),
    **{
        f"{compiler}{level}": Target(compiler, (), (*HASHES[:2], *KEYED), level)
        for compiler in ("gcc", "clang")
        for level in LEVELS
    },
    **{name: Target(f"{triple}-gcc", (*emulator,)) for name, (triple, *emulator) in CROSS.items()},
    **{
        f"clang-{name}": Target(
            f"clang --target={triple}{CLANG_FLAGS.get(name, '')}", (*emulator,), (FOUR_WAY, *KEYED)
        )
        for name, (triple, *emulator) in CROSS.items()
    },
}
OF_THE_WHOLE = "native", "gcc"
"""They take the whole library, and call all of it but the sets that they do not select."""
WITH_GCC = one_in(2, CROSS)
GCCS_LEVELS = one_in(2, LEVELS)
SAMPLE = {*QUICK, "gcc", "clang", "largest-set", *(f"gcc{level}" for level in GCCS_LEVELS)}
SAMPLE |= {f"clang{level}" for level in LEVELS if TAKES_ALL or level not in GCCS_LEVELS}
SAMPLE |= {*WITH_GCC, *(f"clang-{name}" for name in CROSS if TAKES_ALL or name not in WITH_GCC)}
"""Every architecture and every level is in it, with one of the two compilers."""


def with_marks(name):
    marks = [pytest.mark.full] * (name not in QUICK)
    marks += [pytest.mark.outside_the_sample] * (name not in SAMPLE)
    marks += [pytest.mark.xdist_group("library")] * (name in OF_THE_WHOLE)
    return pytest.param(name, marks=marks)


class WithFewerSets(Built):
    def __init__(self, library, sets):
        vars(self).update(vars(library), own_sets=sets)

    def holds(self, part):
        return super().holds(part) and (part in self.own_sets or not part.startswith("slhdsa"))


@pytest.fixture(scope="module", params=list(map(with_marks, TARGETS)))
def built(request, tmp_path_factory, cache):
    target = TARGETS[request.param]
    if request.param in OF_THE_WHOLE:
        return WithFewerSets(request.getfixturevalue("whole_library"), target.selection), target
    need(*target.emulator[:1])
    options = "-DHASHCYCLES_SHARED=OFF", "-DCMAKE_EXE_LINKER_FLAGS=-static", SIGNING
    options += "-DCMAKE_SYSTEM_NAME=Linux", f"-DHASHCYCLES_OPTIMIZATION={target.optimization}"
    project = Project(tmp_path_factory.mktemp("safety"), cache)
    library = build(project, *target.selection, compiler=target.compiler, options=options)
    return library, target


def write_rows(library, macro=None):
    """See signing_calls.h."""
    sets = library.sets()
    macros = [f"SET_{name}(suffix) hashcycles_crypto_sign_{name}##suffix" for name in sets]
    macros.append(macro or "EACH_SET(DO) " + " ".join(f"DO({name})" for name in sets))
    (library.build / "signing_rows.h").write_text("".join(f"#define {m}\n" for m in macros))


def each_call(library, program, *flags):
    """Links a program that includes each_call.h."""
    write_rows(library)
    if any(name.endswith("s") for name in library.sets()):  # Other back ends take minutes.
        flags += ("-DBACK_ENDS=1",)
    return library.link(SOURCES / program, "-O2", "-static", SIGNING, f"-I{library.build}", *flags)


def families_of(library):
    return {family.name for part in PARTS if library.holds(part.name) for family in part.families}


def require_part(library, part):
    if not library.holds(part):
        pytest.skip(f"this build has no {part}")


def test_the_self_test_passes(built):
    library, target = built
    said = sh(*target.emulator, library.build / "self_test")
    whole = Built(library.source, library.build, target.compiler)
    assert {line.split()[0] for line in said.splitlines()} == families_of(whole)


def test_every_call_of_every_back_end_takes_any_address(built):
    """An emulator has no vector of more than 32 bytes."""
    library, target = built
    offsets, signing = (32, 1) if target.emulator else (64, 3)
    program = each_call(
        library, "offsets.c", f"-DOFFSETS={offsets}", f"-DSIGNING_OFFSETS={signing}"
    )
    said = sh(*target.emulator, program)
    assert {line.split()[0] for line in said.splitlines()} == families_of(library)


def test_every_call_of_every_back_end_runs_in_constant_time(built):
    library, target = built
    if not Traces.RUNS_HERE or target not in map(TARGETS.get, ("native", "gcc", "clang")):
        pytest.skip("only the usual builds for x86-64 Linux are traced")
    only_the_best = ["-DBACK_ENDS=1"] * (target == TARGETS["native"])
    flags = str(TRACER), f"-iquote{ROOT / 'harness'}", *only_the_best
    program = each_call(library, "in_step.c", *flags)
    said = sh("env", "GLIBC_TUNABLES=glibc.pthread.rseq=0", program)
    *jobs, planted = said.split("job ")[1:]
    assert {job.split()[0] for job in jobs} == families_of(library)
    assert [job for job in jobs if "\ntraced " not in job or "\nleak " in job] == []
    assert "\nleak " in planted


def test_a_failed_source_and_a_wiped_key_give_errors_on_every_back_end(built):
    """test_randomness.py has the system's source."""
    library, target = built
    require_part(library, "slhdsasha2128f")
    for name in {"slhdsasha2128f", "slhdsashake128f"} & {*library.sets()}:
        flags = "-O2", "-static", "-DOWN_SOURCE", *["-DON_SHAKE"] * ("shake" in name)
        assert "portable\n" in sh(*target.emulator, library.link(SOURCES / "randomness.c", *flags))


def test_no_back_end_signs_without_a_store_or_from_a_copy_of_a_signer_or_machine(built):
    library, target = built
    require_part(library, "stateful_sha256")
    program = library.link(SOURCES / "guards.c", "-O2", "-static", SIGNING, "-Wl,--wrap=open64")
    tried = {line.split()[0] for line in sh(*target.emulator, program).splitlines()}
    assert tried == {name for name in families_of(library) if name.startswith("stateful")}


def figure(header, subject):
    text = re.sub(r"\n \*", "", (HEADERS / header).read_text())
    (kilobytes,) = re.findall(rf"{subject} up to (\d+) KB of stack", text)
    return int(kilobytes) << 10


def test_the_headers_have_no_other_figure_for_the_stack():
    texts = (re.sub(r"\n \*", "", path.read_text()) for path in HEADERS.glob("*.h"))
    assert sum(len(re.findall(r"KB of stack", text)) for text in texts) == 3


WRAP = "-Wl,--wrap=hashcycles_private_wipe_traces,--wrap=fstat64"
WRAP += ",--wrap=hashcycles_private_watch_for_signals,--wrap=getauxval"
WRAP += ",--wrap=hashcycles_private_wipe_if_interrupted"


def test_no_secret_stays_behind_and_the_stack_is_as_the_headers_say(built):
    library, target = built
    growth = 4 if target.optimization == "-O0" else 1
    said = sh(*target.emulator, each_call(library, "traces.c", WRAP, f"-DGROWTH={growth}"))
    rows = [line.split() for line in said.splitlines()]
    assert {family for family, *_ in rows} == families_of(library)
    for family, back_end, call, task in rows:
        signs = family.startswith(("slhdsa", "stateful"))
        limit = figure("base.h", "It takes") if signs else figure("hash.h", "A call takes")
        assert 0 < int(call) <= growth * limit, (family, back_end)
        assert int(task) <= growth * figure("base.h", "A task needs"), (family, back_end)
    controls = {"stack": "on the stack", "registers": "in a register"}
    if target.emulator and not re.search("aarch64|gnueabihf", target.compiler):
        del controls["registers"]  # It may use only general registers, which are cleared inline.
    for omitted, complaint in controls.items():
        command = [*target.emulator, library.build / "traces", omitted]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 3 and complaint in done.stdout


def test_a_signal_during_a_short_call_leaves_no_key_and_only_it_costs_a_deep_wipe(built):
    library, target = built
    if target.emulator or platform.machine() != "x86_64" or not library.holds("blake3"):
        pytest.skip("only x86-64 spares a wipe")
    wraps = "-Wl,--wrap=hashcycles_private_wipe_traces,--wrap=getauxval"
    program = library.link(SOURCES / "signals.c", "-O2", "-static", wraps)
    sh(program)
    (brief, usual), (_, large) = (
        map(int, sh(program, "depths", frame).split()) for frame in ("3376", "11952")
    )
    assert usual > 32768 + 3376
    if target.optimization == "-O0":  # It wipes four times as deep, beyond what is searched.
        return
    assert large - usual > 11952 - 4096
    if has_restartable_sequences():
        assert brief < 4096 + 2048 * (target.optimization != "-O2")
        deaf = subprocess.run([program, "deaf"], capture_output=True, text=True, check=False)
        assert "leaves the key" in deaf.stdout


def has_restartable_sequences():
    libc = ctypes.CDLL(None)
    return hasattr(libc, "__rseq_size") and ctypes.c_uint.in_dll(libc, "__rseq_size").value


TOO_SMALL = """
#include <hashcycles.h>
unsigned char digest[32], enough[136];
unsigned long long length;
int hash(hashcycles_crypto_hash_shake256_state *s) {
  return hashcycles_crypto_hash_shake256_xof(digest, sizeof digest, 0, 0) + !s + %s;
}
"""


@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++", "clang++"])
def test_the_compiler_sees_the_size_of_a_fixed_buffer(compiler):
    need(compiler)
    line = compiler, *WARNINGS, f"-I{HEADERS.parent}", "-S", "-o-"
    line += ("-O1", "-xc++", "-") if "++" in compiler else ("-xc", "-")
    for call in (
        "hashcycles_crypto_hash_shake256(%s, 0, 0)",
        "hashcycles_crypto_hash_shake256_final(s, %s)",
        "hashcycles_crypto_hash_sha3512(%s, 0, 0)",
        "hashcycles_crypto_sign_slhdsasha2128f_keypair(digest, %s)",
        "hashcycles_crypto_sign_slhdsasha2128f(enough, &length, 0, 0, %s)",
    ):
        sh(*line, input=TOO_SMALL % (call % "enough"))
        source = TOO_SMALL % (call % "digest")
        said = subprocess.run(line, input=source, capture_output=True, text=True, check=False)
        assert re.search("stringop-over|array-bounds|a buffer is smaller", said.stderr), call


def c_bytes(data):
    return '"' + "".join(f"\\x{byte:02x}" for byte in data) + f'", {len(data)}'


def rows_to_verify(sets):
    """A valid signature from outside for each set of SLH-DSA, and for each stateful hash."""
    for name in sets:
        rows = nist_rows("slhdsa_sigver.tsv.gz", name)
        row = next(r for r in rows if r["valid"] == "1" and r["interface"] == "pure")
        signature, pk = (c_bytes(raw(row[key])).rpartition(",")[0] for key in ("signature", "pk"))
        text, context = map(c_bytes, message_fields(row))
        yield f"VERIFY_SLH_DSA(SET_{name}, {signature}, {text}, {context}, {pk});"
    kinds = {}
    for row in [*table("lms_verify.tsv.gz"), *table("xmss_verify.tsv.gz")]:
        if row["valid"] == "1":
            name = row["parameter_set"]
            kinds.setdefault((re.match("[A-Z]+", name)[0].lower(), "SHAKE" in name), row)
    for (scheme, _), row in kinds.items():
        fields = ", ".join(c_bytes(raw(row[key])) for key in ("signature", "message", "pk"))
        yield f"VERIFY_STATEFUL({scheme}, {fields});"


TRAPPING = " ".join(("arm-none-eabi-gcc", *M4, "-mno-unaligned-access"))


def run_on_m4(library, name, *flags):
    program = library.build / name
    includes = f"-I{library.source}/include", f"-I{library.build}"
    inputs = SOURCES / f"{name}.c", library.build / "libhashcycles.a", *ON_M4
    sh(
        *library.compiler,
        *WARNINGS,
        "-O1",
        "-DOFFSETS=4",
        *flags,
        *includes,
        *inputs,
        "-o",
        program,
    )
    return sh(*QEMU_M4, program, stdin=subprocess.DEVNULL, timeout=600)


def test_a_boot_loader_may_trap_unaligned_accesses(project):
    selection = *HASHES[:3], *EVERY_KIND[-3:]
    project.do("export", *selection, "--source", "--verify-only", "--out", "source")
    source = project.folder / "source"
    library = Built(source, cmake(source, project.folder / "build", TRAPPING, *BARE), TRAPPING)
    write_rows(library, "VERIFY_ROWS " + " ".join(rows_to_verify(library.sets())))
    assert {"sha512", "shake256", "rows"} < set(
        run_on_m4(library, "offsets", "-DSIGNING_OFFSETS=0").split()
    )


@pytest.mark.full
def test_the_whole_library_on_a_cortex_m_takes_any_address_and_leaves_no_secret(project):
    options = *BARE, SIGNING
    library = build(project, *EVERY_KIND, compiler=TRAPPING, options=options)
    write_rows(library)
    said = run_on_m4(library, "offsets", "-DSIGNING_OFFSETS=1", SIGNING)
    assert {line.split()[0] for line in said.splitlines()} == families_of(library)
    for flags in ((), ("-DON_SHAKE",)):
        assert "m4\n" in run_on_m4(library, "randomness", "-DOWN_SOURCE", *flags)
    assert int(run_on_m4(library, "bare_traces", SIGNING)) > 100
