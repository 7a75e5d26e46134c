"""The source library's LMS and XMSS against outside vectors, on each back end and each board.

Under an emulator, all rows take minutes for each back end. So the keys that need over a million
hashes are left out there, unless `./do test` is given --every-case.
"""

import functools
import hashlib
import re

import pytest

from hashcycles.boards.qemu import EMULATED
from helpers import TESTS, WARNINGS, sh
from sampling import SEED, TAKES_ALL, one_in
from stateful_library import BOTH_HASHES, ERROR, PROGRAMS, build, export, portable, using
from vectors import raw, table

OUTSIDE_SP_800_208 = re.compile(r"XMSS.*(-SHAKE_|_512)")
DEAR = float("inf") if TAKES_ALL else 1e6
M4 = "-mcpu=cortex-m4", "-mthumb"
ON_M4 = "--specs=rdimon.specs", PROGRAMS / "m4_vectors.c", "-Wl,--section-start=.vectors=0"
QEMU_M4 = "qemu-system-arm", "-M", "mps2-an386", "-display", "none", "-semihosting", "-kernel"


def text(data):
    return 'BYTES("' + "".join(f"\\x{byte:02x}" for byte in data) + '")'


def family_of(name):
    return "stateful_shake256" if "SHAKE" in name else "stateful_sha256"


def verdicts():
    """Each call with what it must print."""
    for row in [*table("lms_verify.tsv.gz"), *table("xmss_verify.tsv.gz")]:
        scheme = re.match("[A-Z]+", row["parameter_set"])[0].lower()
        fields = ", ".join(text(raw(row[name])) for name in ("signature", "message", "pk"))
        yield f"VERIFY({scheme}, {fields});", "0 0" if row["valid"] == "1" else "-1 -1"


def keys():
    """The rows of each key, by the name of its set and its seed."""
    found = {}
    for name in ("lms_keygen", "lms_siggen", "xmss_keygen", "xmss_siggen"):
        for row in table(f"{name}.tsv"):
            seed = raw(row["seed"]) + raw(row.get("identifier", "-"))
            if not OUTSIDE_SP_800_208.match(row["parameter_set"]):
                found.setdefault((row["parameter_set"], seed), []).append(row)
    return found


def hashes_for(name):
    """Roughly, to make a key."""
    if levels := re.findall(r"_H(\d+)_W(\d)", name):
        return sum(2 ** (int(h) + int(w)) * 256 // int(w) for h, w in levels)
    height, layers = re.search(r"_(\d+)/?(\d*)_", name).groups()
    layers = int(layers or 1)
    return layers * 2 ** (int(height) // layers) * 4500


def signatures(family, dear, step=1):
    """Of one in `step` of the keys that cost less than `dear`."""
    fitting = [k for k in keys() if family in (None, family_of(k[0])) and hashes_for(k[0]) < dear]
    taken = one_in(step, fitting)
    for place, ((name, seed), rows) in enumerate(keys().items(), SEED):
        if (name, seed) in taken:
            keeping = int(place % 2 or "20/2" in name)
            yield f'create("{name}", {keeping}, {text(seed)});', rows[0]["pk"]
            for row in sorted((r for r in rows if "index" in r), key=lambda r: int(r["index"])):
                yield f"sign({row['index']}u, {text(raw(row['message']))});", row["sig_sha256"]


def run_calls(calls, folder, compiler, used, emulator=(), program="rows.c"):
    (folder / "rows.h").write_text("\n".join(calls))
    sh(*compiler, f"-I{folder}", PROGRAMS / program, *used, "-o", folder / "rows")
    return sh(*emulator, folder / "rows").splitlines()


def check_rows(rows, *where):
    calls, expected = zip(*rows)
    lines = run_calls(calls, *where)
    said = [hashlib.sha256(raw(line)).hexdigest() if len(line) > 200 else line for line in lines]
    assert said == [line for line in expected if line] and len(said) > 1


def on_back_end(family, name, dear):
    yield f'REQUIRE(!hashcycles_use_backend("{family}", "{name}"));', ""
    yield from verdicts() if family == "stateful_sha256" else ()
    yield from signatures(family, dear, 8)


@pytest.fixture(scope="module")
def source(tmp_path_factory, cache):
    return export(tmp_path_factory.mktemp("vectors"), cache, *BOTH_HASHES)


@pytest.fixture(scope="module")
def built_for(source):
    """The compiler, and its arguments for using the library."""

    @functools.cache
    def built(compiler):
        system = "Generic" if "none" in compiler else "Linux"
        options = f"-DCMAKE_SYSTEM_NAME={system}", "-DHASHCYCLES_PROGRAMS=OFF"
        options += ("-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",)
        line = [compiler, *M4 * (system == "Generic")]
        used = build(source, source.parent / compiler, " ".join(line), *options)
        return line, [*used, *(ON_M4 if system == "Generic" else ("-static", "-pthread"))]

    return built


@pytest.mark.full
@pytest.mark.parametrize("board", [*one_in(3, EMULATED), "m4"])
def test_the_rows_on_each_board(board, built_for, tmp_path):
    if emulated := EMULATED.get(board):
        compiler, emulator = f"{emulated.triple}-gcc", (emulated.emulator, "-cpu", emulated.cpu)
    else:
        compiler, emulator = "arm-none-eabi-gcc", QEMU_M4
    check_rows([*verdicts(), *signatures(None, DEAR, 8)], tmp_path, *built_for(compiler), emulator)


@pytest.mark.full
@pytest.mark.parametrize("family", ["stateful_sha256", "stateful_shake256"])
@pytest.mark.parametrize(
    ("compiler", "emulator"),
    [
        ("x86_64-linux-gnu-gcc", ""),
        ("aarch64-linux-gnu-gcc", "qemu-aarch64"),
        ("arm-linux-gnueabihf-gcc", "qemu-arm"),
    ],
)
@pytest.mark.one_in(2, of_each="compiler")
def test_the_rows_on_each_back_end(family, compiler, emulator, built_for, tmp_path):
    where = tmp_path, *built_for(compiler), (emulator, "-cpu", "max") if emulator else ()
    name = f'hashcycles_usable_backend("{family}", i)'
    names = run_calls([f"for (int i = 0; {name}; i++) puts({name});"], *where)
    assert len(names) > 1
    for name in names:
        check_rows(on_back_end(family, name, DEAR if emulator else float("inf")), *where)


@pytest.mark.full
def test_the_rows_on_the_sha_extensions_in_c(source, tmp_path):
    """That back end takes the place of the portable one, so it needs no such CPU."""
    used = [unit for unit in portable(source) if "sha256_portable" not in str(unit)]
    table_of = "hashcycles_private_stateful_sha256_{}_table".format
    flags = f"-I{TESTS}/c/sha_in_c", "-D__SHA__", "-mssse3", f"-I{source}/include"
    flags += f"-D{table_of('shani')}={table_of('portable')}", "-DHASHCYCLES_STATEFUL_SIGNING=1"
    unit = source / "src/stateful/backend/sha256_shani.c"
    sh("gcc", "-O1", *WARNINGS, *flags, "-c", unit, "-o", tmp_path / "shani.o")
    rows = [*verdicts(), *signatures("stateful_sha256", DEAR, 4)]
    check_rows(
        rows, tmp_path, ["gcc", "-O1"], [*used, "-Wno-overlength-strings", tmp_path / "shani.o"]
    )


def test_the_sets_that_are_left_out_here_are_those_that_it_refuses(whole_library, tmp_path):
    files = "lms_keygen", "lms_siggen", "xmss_keygen", "xmss_siggen"
    sets = sorted({row["parameter_set"] for name in files for row in table(f"{name}.tsv")})
    asking = 'hashcycles_signer_room_to_create(&(size_t){0}, &(hashcycles_signer_options){"%s"})'
    calls = [f'printf("%d\\n", {asking % name});' for name in sets]
    errors = map(int, run_calls(calls, tmp_path, *using(whole_library)))
    left_out = set(sets) - {name for name, _ in keys()}
    assert len(left_out) == 4
    assert list(errors) == [ERROR.UNKNOWN_SET * (name in left_out) for name in sets]


def test_verify_only_lms_takes_3_kb_of_code_and_1_kb_of_stack(cache, tmp_path):
    source = export(tmp_path, cache, "lmssha256h10w4", "--verify-only")
    flags = (
        "-Os",
        "-ffreestanding",
        "-fno-strict-aliasing",
        "-ffunction-sections",
        "-fdata-sections",
    )
    includes = f"-I{source}/include", f"-I{source}/src/freestanding"
    units = source.glob("src/verify_only/*.[cS]")
    sh("arm-none-eabi-gcc", *M4, *WARNINGS, *flags, *includes, "-c", *units, cwd=tmp_path)
    linker, objects = ["arm-none-eabi-gcc", *M4, "-Os"], sorted(tmp_path.glob("*.o"))

    # The C library's three functions are not counted, and nothing else may be missing.
    alone = ["-nostdlib", "-Wl,--gc-sections,-e,hashcycles_lms_verify"]
    alone += [f"-Wl,--defsym={name}=1" for name in ("memcpy", "memset", "memcmp")]
    sh(*linker, *alone, *objects, "-o", tmp_path / "alone")
    code, data, variables = sh("arm-none-eabi-size", tmp_path / "alone").split()[6:9]
    assert int(code) <= 3072 and data == variables == "0"

    where = tmp_path, linker, [includes[0], *objects, *ON_M4], QEMU_M4
    check_rows(verdicts(), *where)
    calls = [call for call, verdict in verdicts() if verdict == "0 0" and "(lms" in call]
    said = [line.split() for line in run_calls(calls, *where, "boot_loader.c")]
    assert {verdict for verdict, _ in said} == {"0"}
    print(f"{code} bytes of code, and of stack:", *(stack for _, stack in said))
    assert 500 < max(int(stack) for _, stack in said) <= 1024
