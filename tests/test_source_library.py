"""The source library gives outside answers on every back end, and builds as a packager expects."""

import hashlib
import os
import random
import re
import shlex
import subprocess
import textwrap

import pytest

from hashcycles.catalogue import PARTS
from helpers import ROOT, WARNINGS, Project, case, need, sh
from sampling import SEED, one_in
from source_library import SOURCES, Built, build, cmake, each_back_end, names
from test_sphincs import check_slh_dsa, nist_rows
from vectors import raw

full = pytest.mark.full
SMALL = "slhdsasha2128f"
SHA = "crypto_hash/sha256", "crypto_hash/sha512", "sha3256"
SETS = [part.name for part in PARTS if part.name.startswith("slhdsa")]
HASHES = {
    **{"sha224": "sha256", "sha256": "sha256", "sha384": "sha512", "sha512": "sha512"},
    **{"sha512224": "sha512", "sha512256": "sha512"},
    **{name: name for name in ("sha3224", "sha3256", "sha3384", "sha3512", "shake128", "shake256")},
}
"""Each with its family."""
ONLY_STATIC = "-DHASHCYCLES_SHARED=OFF", "-DHASHCYCLES_PROGRAMS=OFF"


def digest(name, message, size=None):
    known = re.sub(r"^(sha3|shake|sha512)(?=\d{3})", r"\1_", name)
    if "shake" in name:
        return hashlib.new(known, message).digest(
            200 - int(name[-3:]) // 4 if size is None else size
        )
    return hashlib.new(known, message).digest()


def numbers(*values):
    return b"".join(value.to_bytes(2, "big") for value in values)


def check_hashes(call, families=()):
    """Returns the back ends that it has tried."""
    chance, families, met = random.Random(1), families or names(call, "family"), set()
    for name, family in HASHES.items():
        for back_end in each_back_end(call, family) if family in families else ():
            met.add(back_end)
            for length in (*range(0, 180, 8), 55, 63, 71, 103, 111, 135, 143, 167, 5000):
                message = chance.randbytes(length)
                assert call.output(name, message or None) == digest(name, message), back_end
                assert call.output(f"{name}_pieces", message) == digest(name, message), back_end
                if "shake" in name:
                    squeezed = call.output(f"{name}_squeeze", message, numbers(5 * length))
                    assert squeezed == digest(name, message, 5 * length), back_end
                    assert call.output(f"{name}_xof", message, numbers(5 * length)) == squeezed
        many = f"{family}_many" if family in ("sha256", "sha512") else "sha3_many"
        for back_end in each_back_end(call, many) if many in families else ():
            met.add(back_end)
            check_many(call, name, chance, back_end)
    return met


def check_many(call, name, chance, back_end):
    """The counts reach each engine, alone and after a wider one."""
    counts = 0, 1, 2, 3, 5, 9, 12, 17, 19, 35, 50
    batches = [[chance.randrange(chance.choice((2, 180, 1500))) for _ in range(n)] for n in counts]
    batches += [[900, 600], [700, 1300, 520], [20] * 4 + [600] * 4 + [3000], [64] * 11]
    if name == "sha256":
        batches += [[size] * n for size in (0, 1, 32, 55, 56, 63, 64, 128, 570) for n in (3, 47)]
        for count in (*range(21), 32, 51, 67):
            blocks = chance.randbytes(64 * count)
            right = b"".join(digest(name, blocks[64 * i :][:64]) for i in range(count))
            for in_place in (b"", b"\1"):
                assert call.output("sha256_pairs", blocks or None, in_place) == right, back_end
    for sizes in batches:
        messages = list(map(chance.randbytes, sizes))
        size = 1 + 2 * len(sizes) if "shake" in name else len(digest(name, b""))
        said = call.output(f"{name}_many", b"".join(messages), numbers(*sizes), numbers(size))
        assert said == b"".join(digest(name, m, size) for m in messages), (back_end, sizes)
    if "shake" in name:
        said = call.output(f"{name}_many", b"abc", numbers(1, 2), numbers(169))
        assert said == digest(name, b"a", 169) + digest(name, b"bc", 169)


def salted(salt):
    """So that each CPU takes other sets."""
    return lambda name: f"{salt} {name}"


def check_sets(call, sets, is_emulated=False):
    """The library's own choice takes every vector, and each other back end signs one. An emulator
    is too slow for that: it signs one, and a small signature only on the library's choice, unless
    vectors are named."""
    is_brief = is_emulated and "HASHCYCLES_VECTORS" not in os.environ
    for turn, name in enumerate(sets):
        chosen = call.output("backend", name.encode()).decode()
        is_slow = is_brief and name.endswith("s")
        for back_end in [chosen] if is_slow else each_back_end(call, name):
            call.output("set", name.encode(), b"\1")
            check_slh_dsa(call, name, turn, is_brief or back_end != chosen)
        if not is_emulated:
            call.output("set", name.encode(), b"\0")
            check_slh_dsa(call, name, turn, False)


def test_every_back_end_gives_outside_answers(small_library):
    with small_library.serve() as call:
        assert names(call, "family") == ["sha256", "sha256_many", SMALL]
        check_hashes(call)
        check_sets(call, [SMALL])
        assert call("use", b"sha256", b"neon")[0] == call("use", b"md5", None)[0] == -1
        assert call("backend", b"md5")[0] == call("backend", None)[0] == -1


@pytest.mark.parametrize(
    ("cpu", "chosen"),
    [
        ("Nehalem", ["opt32", "sse2", "portable"]),
        ("SandyBridge", ["opt32", "avx", "portable"]),
        ("SandyBridge,-xsave", ["opt32", "sse2", "portable"]),
        ("Haswell", ["avx2", "avx2", "avx2"]),
        ("Haswell,-xsave", ["opt32-bmi", "sse2", "portable"]),
    ],
)
def test_one_binary_suits_older_cpus_and_systems_that_save_no_avx_state(small_library, cpu, chosen):
    with small_library.serve("qemu-x86_64", "-cpu", cpu) as call:
        families = names(call, "family")
        assert [call.output("backend", f.encode()).decode() for f in families] == chosen
        assert call("use", SMALL.encode(), b"avx512")[0] == -1
        assert call.output("sha256_pieces", b"abc") == digest("sha256", b"abc")
        row = nist_rows("slhdsa_keygen.tsv", SMALL)[0]
        call.output("set", SMALL.encode(), b"\0")
        assert call.output("from_seed", raw(row["sk"])[:48]) == raw(row["pk"] + row["sk"])


@full
@pytest.mark.parametrize("cpu", ["", "Nehalem", "Haswell"])
def test_one_x86_build_passes_all_vectors(whole_library, cpu):
    with whole_library.serve(*(("qemu-x86_64", "-cpu", cpu) if cpu else ())) as call:
        check_hashes(call)
        assert len(whole_library.sets()) == 12
        check_sets(call, one_in(6 if cpu else 1, whole_library.sets(), salted(cpu)), bool(cpu))


@pytest.fixture(scope="module")
def aarch64(tmp_path_factory, cache):
    project = Project(tmp_path_factory.mktemp("library"), cache)
    sets = "slhdsashake128f", *one_in(6, SETS)
    return build(project, *SHA, *sets, compiler="aarch64-linux-gnu-gcc", options=ONLY_STATIC)


@full
@pytest.mark.parametrize(
    ("cpu", "chosen"),
    [
        ("cortex-a53", ["scalar-a53", "scalar-a53", "hybrid-a53"]),
        ("cortex-a76", ["hybrid-a76", "scalar-a76", "hybrid-a76"]),
        ("max", ["armv8-sha512", "scalar-a76", "hybrid-a76"]),
    ],
)
def test_one_aarch64_build_passes_all_vectors(aarch64, cpu, chosen):
    with aarch64.serve("qemu-aarch64", "-cpu", cpu) as call:
        families = b"sha512", b"sha3256", b"slhdsashake128f"
        assert [call.output("backend", family).decode() for family in families] == chosen
        assert ("armv8-sha3" in names(call, "usable", b"sha3256")) == (cpu == "max")
        check_hashes(call)
        check_sets(call, one_in(3, aarch64.sets(), salted(cpu)), is_emulated=True)


@full
@pytest.mark.parametrize(
    ("compiler", "emulator", "chosen"),
    [
        ("clang", (), None),
        ("clang --target=aarch64-linux-gnu", ("qemu-aarch64", "-cpu", "max"), "armv8-sha2"),
        ("arm-linux-gnueabihf-gcc", ("qemu-arm", "-cpu", "cortex-a8"), "neon-a8"),
        ("arm-linux-gnueabi-gcc", ("qemu-arm", "-cpu", "arm1176"), "arm11"),
        ("s390x-linux-gnu-gcc", ("qemu-s390x",), "opt32"),
    ],
)
@pytest.mark.one_in(2)
def test_other_compilers_and_architectures(project, compiler, emulator, chosen):
    sets = one_in(2, ["slhdsasha2192f", "slhdsashake192f"], salted(compiler))
    library = build(project, *SHA, *sets, compiler=compiler, options=ONLY_STATIC)
    with library.serve(*emulator) as call:
        assert not chosen or call.output("backend", b"sha256").decode() == chosen
        check_hashes(call)
        check_sets(call, library.sets(), is_emulated=True)


def test_a_message_that_changes_or_cannot_be_read_is_not_signed(small_library):
    sk = raw(nist_rows("slhdsa_keygen.tsv", SMALL)[0]["sk"])
    with small_library.serve() as call:
        call.output("set", b"slh-dsa-SHA2-128F", b"\1")
        right = call.output("sign_pure", sk, None, b"text", b"")
        assert call.output("sign_changing", sk, None, b"text", b"text") == right
        long = random.Random(1).randbytes(5000)
        whole = call.output("sign_pure", sk, None, long, b"")
        assert call.output("sign_changing", sk, None, long, long) == whole
        # The message follows a prefix of two bytes, and each whole KiB is shortened.
        changes = [long[:at] + bytes([long[at] ^ 128]) + long[at + 1 :] for at in range(0, 5000, 7)]
        changes += long[:1022] + long[2046:3070] + long[1022:2046] + long[3070:], long[:4094]
        changes += long[:14] + long[30:46] + long[14:30] + long[46:], long + b"\0", b""
        for readings, error in [
            *(((long, changed), -9) for changed in changes),
            ((b"text", b"next"), -9),
            ((b"text", b"text."), -9),
            ((b"text", None), -8),
            ((None, b"text"), -8),
        ]:
            assert call("sign_changing", sk, None, *readings) == (error, b"\xee" * len(right))
        assert call("sign_pure", sk, None, b"text", bytes(256)) == (-1, b"\xee" * len(right))
        call.output("set", b"slhdsasha2128s", b"\0")
        assert call("from_seed", sk[:48])[0] == call("sign_pure", sk, None, b"", b"")[0] == -5
        assert call("set", b"slhdsasha2128", b"\0")[0] == -1


def examples_in(header):
    blocks = re.findall(r" \* Example:\n((?: \*(?:   .*)?\n)+)", header.read_text())
    return [textwrap.dedent(re.sub(r"(?m)^ \*", "", block)) for block in blocks]


def check_examples(library, headers):
    examples = [example for header in headers for example in examples_in(header)]
    assert len(examples) >= 5
    source = "".join(f"#include <{n}.h>\n" for n in ("assert", "hashcycles", "stdio", "string"))
    source += "int main(void) {\n" + "".join(f"{{\n{example}}}\n" for example in examples) + "}\n"
    (path := library.build / "examples.c").write_text(source)
    for compiler in ("gcc -std=c99 -Wpedantic", "clang++ -Wpedantic -Wno-deprecated"):
        said = sh(Built(library.source, library.build, compiler).link(path))
        assert "sha256 runs on " in said


def test_the_examples_of_the_headers_run_as_c_and_as_cxx(small_library):
    check_examples(small_library, small_library.source.glob("include/hashcycles/*.h"))


def test_the_whole_library_passes_its_examples(whole_library):
    """test_library_safety.py runs its self test."""
    headers = whole_library.source.glob("include/hashcycles/*.h")
    check_examples(whole_library, [h for h in headers if not h.name.startswith("stateful")])


USER = """
#include <hashcycles.h>
int main(void) {
  unsigned char out[hashcycles_crypto_hash_sha256_BYTES];
  return hashcycles_crypto_hash_sha256(out, 0, 0) || out[0] != 0xe3 || !hashcycles_own_threads(0).count;
}
"""  # noqa: E501
USER_PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(user C)
find_package(hashcycles 0.2 REQUIRED)
foreach(kind hashcycles shared)
  add_executable(${kind} user.c)
  target_link_libraries(${kind} hashcycles::${kind})
endforeach()
"""


def test_it_installs_and_can_be_moved_and_shows_only_its_declared_names(small_library, tmp_path):
    assert "100% tests passed" in sh("ctest", cwd=small_library.build)
    sh("cmake", "--install", small_library.build, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    (tmp_path / "user.c").write_text(USER)
    (tmp_path / "CMakeLists.txt").write_text(USER_PROJECT)
    built = cmake(tmp_path, tmp_path / "build", "gcc", f"-DCMAKE_PREFIX_PATH={prefix}")
    for kind in ("hashcycles", "shared"):
        sh(built / kind)
        assert ("libhashcycles.so.2-" in sh("readelf", "-d", built / kind)) == (kind == "shared")
    flags = sh("pkg-config", "--cflags", "--libs", "--static", *prefix.rglob("hashcycles.pc"))
    sh("gcc", *WARNINGS, tmp_path / "user.c", *shlex.split(flags), "-static", "-o", built / "pc")
    sh(built / "pc")

    (shared,), (static,) = prefix.rglob("*.so"), prefix.rglob("*.a")
    exported = set(re.findall(r"(?m) (\w+)$", sh("nm", "-D", "--defined-only", shared)))
    header = sh("gcc", "-E", f"-I{prefix}/include", prefix / "include/hashcycles.h")
    assert exported == set(re.findall(r"\b(hashcycles_\w+)\(", header)) - {
        *("hashcycles_task", "hashcycles_reader")
    }
    rows = re.findall(r"(?m)^\w+ (\w) (\S+)$", sh("nm", "-g", "--defined-only", static))
    assert all(name.startswith("hashcycles_") for _, name in rows)
    assert not re.search(r"(?m)U (\w*alloc|free)$", sh("nm", static))
    assert "RWE" not in sh("readelf", "-lW", shared)


def check_secrets(library, name, *valgrind):
    program = library.link(SOURCES / "secrets.c")
    command = [*valgrind, program, name]
    # Then each call of libc saves all registers on the stack, as a lazily bound first call does.
    assert "portable" in sh(
        *command, env={**os.environ, **({} if valgrind else {"LD_BIND_NOT": "1"})}
    )
    assert subprocess.run([*command, "leak"], capture_output=True, check=False).returncode == 3


VALGRIND = "valgrind", "-q", "--error-exitcode=3"


@pytest.mark.parametrize("runner", [(), VALGRIND], ids=["stack", "constant-time"])
def test_the_library_as_it_is_built_gives_no_secret_away(small_library, runner):
    need("valgrind")
    check_secrets(small_library, SMALL, *runner)


@full
@pytest.mark.parametrize("name", ["slhdsasha2256f", "slhdsashake192f"])
def test_other_sets_give_no_secret_away(whole_library, name):
    check_secrets(whole_library, name)
    check_secrets(whole_library, name, *VALGRIND)


@pytest.mark.parametrize(
    ("name", "keys", "signatures"),
    [case(SMALL, 2000, 40, quick=True), case("slhdsashake192f", 20000, 400, quick=False)],
)
def test_damaged_keys_and_signatures_are_refused_under_sanitizers(project, name, keys, signatures):
    """On the portable back end, and in the long run on the CPU's best too."""
    need("clang")
    line, is_long = "clang -O1 -fsanitize=address,undefined -fno-sanitize-recover=all", keys > 2000
    if is_long:
        program = build(project, name, compiler=line, options=ONLY_STATIC).link(SOURCES / "fuzz.c")
    else:
        project.do("export", name, "--source", "--out", source := project.folder / "source")
        files = [*source.glob("src/*/*.c"), *source.glob("src/slh_dsa/backend/*_portable.c")]
        files += [f"-DFOR_{name}", SOURCES / "fuzz.c"]
        program = project.folder / "fuzz"
        sh(*line.split(), "-DDO_NOT_UNROLL", f"-I{source}/include", *files, "-o", program)
    sh(program, name, str(keys), str(signatures), str(SEED + 1))


def test_every_family_ends_with_a_back_end_that_runs_everywhere():
    features = (ROOT / "library/src/base/target_features.h").read_text()
    known = set(re.findall(r"define NEEDS_(\w+)", features))
    for family in (family for part in PARTS for family in part.families):
        last = [family.order[-1].back_end, *family.for_verifying[-1:]]
        assert not family.order[-1].cores and not any(any(family.kit[own].needs) for own in last)
        assert all(set(own.in_library.features) <= known for own in family.back_ends)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("blake256 --source", "'blake256' selects nothing that the source library has"),
        ("sha256/ref --source", "Name the primitive"),
        ("crypto_hashx4 --source --verify-only", "nothing that the verify-only library has"),
        ("--verify-only", "Add --source"),
        ("--source --library", "--library does not go with --source"),
        ("--source --board model:a72", "--board does not go with --source"),
        ("--source --results absent", "absent"),
    ],
)
def test_a_wrong_call_writes_nothing(project, words, complaint):
    assert complaint in project.do("export", *words.split(), "--out", "out", status=2).stderr
    assert not (project.folder / "out").exists()


def test_a_later_export_replaces_an_earlier_one_only_by_force_and_whole(project):
    out = project.folder / "out"
    project.do("export", "sha384", "--source", "--out", out)
    (out / "src/mine.c").write_text("")
    second = "export", SHA[0], "--source", "--verify-only", "--out"
    assert "--force" in project.do(*second, out, status=2).stderr
    project.do(*second, out, "--force")
    project.do(*second, clean := project.folder / "clean")
    trees = [{p.relative_to(top).as_posix() for p in top.rglob("*.*")} for top in (out, clean)]
    assert trees[0] == {*trees[1], "src/mine.c"}


@pytest.mark.parametrize(
    ("board", "line", "emulator", "others"),
    [
        case("native", "gcc", (), ("qemu-x86_64", "-cpu", "Haswell"), quick=False),
        case(
            "model:a72",
            "aarch64-linux-gnu-gcc",
            ("qemu-aarch64", "-cpu", "cortex-a72"),
            ("qemu-aarch64", "-cpu", "cortex-a76"),
            quick=False,
        ),
    ],
)
def test_a_measured_core_gets_its_winner_and_others_do_not(project, board, line, emulator, others):
    """The winner here is the only one that was measured, and would never be chosen otherwise."""
    options = "--board", board, "--compiler", f"{line} -O2", "--quick", "--lengths=8", "--no-report"
    project.do("run", f"{SHA[0]}/ref", *options, "--out", project.out)
    project.do("export", SHA[0], "--source", "--results", project.out, "--out", "out")
    source = project.folder / "out"
    files = source.glob("src/dispatch/*.c")
    main = "#include <hashcycles.h>\n#include <stdio.h>\n"
    main += 'int main(void) { puts(hashcycles_backend("sha256")); }'
    sh(line, f"-I{source}/include", *files, "-static", "-xc", "-", "-o", source / "p", input=main)
    assert [sh(*runner, source / "p") for runner in (emulator, others)] == [
        "ref\n",
        "opt32\n" if board == "native" else "scalar-a72\n",
    ]


@full
def test_a_winner_does_not_displace_instructions_that_its_board_lacked(project):
    """A Pi 4 has no SHA-256 instructions, and other boards with its core have them."""
    line = "aarch64-linux-gnu-gcc"
    selection = (f"{SHA[0]}/{name}" for name in ("opt32", "ref", "armv8-sha2"))
    options = "--compiler", f"{line} -O2", "--quick", "--lengths=8", "--no-report"
    project.do("run", *selection, "--board=qemu:a72", *options, "--out", project.out)
    project.do("export", SHA[0], "--source", "--results", project.out, "--out", "out")
    front = (project.folder / "out/src/dispatch/order.c").read_text().partition("many_rows")[0]
    rows = re.findall(r'{"(.*?)".*, "41-d08\\n"}', front)
    assert rows[-1] == "opt32" and "armv8-sha2" in rows and "scalar-a72" not in rows
