"""A null pointer with length 0 causes no undefined behaviour in any of our public calls."""

from dataclasses import replace
from pathlib import Path

import pytest

from helpers import ROOT, TESTS, need, sh
from toolchains import BY_NAME, DIRECTORIES, STAND_INS, TOOLCHAINS, Copy, signs_slowly, suits

# A trap needs no run-time library, so the same flags serve for ARM. Loops are left rolled, because
# with a check at each access an unrolled signer takes half a minute to compile.
UBSAN = ("-fsanitize=undefined", "-fsanitize-trap=undefined", "-DDO_NOT_UNROLL")
NATIVE = BY_NAME["clang"]
CLANGS = [toolchain for toolchain in TOOLCHAINS if toolchain.name.startswith("clang")]
CLANGS += [replace(t, compile=("clang", *t.compile[1:])) for t in STAND_INS]
SAMPLE = [
    *(f"crypto_hash/{name}/ref" for name in ("sha256", "sha512", "md5", "blake256", "jh256")),
    *(f"crypto_hash/{name}/ref" for name in ("groestl256", "mgrostl256", "cubehash816")),
    *(f"crypto_hash/{name}" for name in ("sha3256/ref", "skein512256/ref", "sha256/shani")),
    *(f"crypto_hashx4/{name}" for name in ("sha256/ref", "sha512/ref", "shake256/ref")),
    *(f"crypto_hash/{name}/opt32" for name in ("blake3", "k12")),
    "crypto_hashx4/sha256/neon-a72",
    "crypto_hashx5/sha256/hybrid-a72",
    "crypto_statefulsign/wotssha256/ref",
    "crypto_sign/slhdsasha2128f/ref",
]


def call_with_null(copy, toolchain, *flags):
    need(toolchain.compile[0], *toolchain.emulator[:1])
    # With -fwrapv, clang would not check the arithmetic of pointers.
    macros = [flag for flag in copy.macros if flag != "-fwrapv"]
    macros += [f"-D{copy.operation.upper()}", f'-DOPERATION_HEADER="{copy.operation}.h"', *flags]
    program, linking = copy.folder / "program", ["-static"] if toolchain.emulator else []
    level = "-O1" if "sign" in copy.operation else "-O0"  # Whichever is done sooner.
    sources = TESTS / "c/null_pointers.c", *copy.sources()
    sh(*toolchain.compile, level, *UBSAN, *macros, *sources, *linking, "-o", program)
    sh(*toolchain.emulator, program, cwd=copy.folder)


def _cases():
    """Natively where this CPU can, and otherwise in the first other way that can."""
    assert set(SAMPLE) <= set(DIRECTORIES)
    for directory in DIRECTORIES:
        for toolchain in [t for t in CLANGS if suits(directory, t)][:1]:
            sampled = pytest.mark.full, pytest.mark.one_in(50 if signs_slowly(directory) else 10)
            marks = () if directory in SAMPLE else sampled
            yield pytest.param(directory, toolchain, marks=marks, id=directory)


@pytest.mark.parametrize(("directory", "toolchain"), list(_cases()))
def test_no_bytes_may_be_at_a_null_pointer(directory, toolchain, tmp_path):
    flags = ["-DFIPS_205"] if "slhdsa" in directory else []
    call_with_null(Copy(directory, tmp_path), toolchain, *flags)


@pytest.mark.parametrize("fault", ["memcpy(out, in, inlen)", "in += inlen"])
def test_each_kind_of_fault_is_caught(fault, tmp_path):
    copy = Copy("crypto_hash/md5/ref", tmp_path)
    source = copy.folder / "hash.c"
    source.write_text(source.read_text().replace("  md5(out", f"  {fault};\n  md5(out"))
    with pytest.raises(AssertionError, match=r"^\(PosixPath"):  # The program fails, not its build.
        call_with_null(copy, NATIVE)


@pytest.mark.parametrize("back_end", ["shani", "one_by_one"])
def test_no_pairs_may_be_at_null_pointers(back_end, tmp_path):
    if back_end == "shani" and "sha_ni" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("this CPU has no SHA instructions")
    need("clang")
    (source := tmp_path / "main.c").write_text(f"""#include "many/backend/sha256_{back_end}.c"
int main(void) {{ return own_sha256_pairs(0, 0, 0) | own_sha256_many(0, 0, 0, 0); }}""")
    flags = f"-I{ROOT}/library/src", f"-I{ROOT}/library/include", "-march=native", *UBSAN
    linking = "-static", "-Wl,--unresolved-symbols=ignore-all"  # It makes no call that is missing.
    sh("clang", *flags, source, *linking, "-o", tmp_path / "program")
    sh(tmp_path / "program")
