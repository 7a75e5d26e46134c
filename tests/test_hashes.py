"""Every hash but SHA-256, which has more to test, built as SUPERCOP builds it."""

import hashlib
import os

import pytest

from helpers import ROOT, TESTS, sh
from sampling import one_in
from toolchains import BY_NAME, DIRECTORIES, Copy, cases, suits
from vectors import digests

HASHES = [d for d in DIRECTORIES if d.startswith("crypto_hash") and "/sha256/" not in d]


SANITIZED = BY_NAME["sanitized"]


def is_quick(directory, toolchain):
    """Each primitive, and each order of bytes and size of word on a big-endian machine."""
    if toolchain.name == "big-endian":
        return directory.endswith(("hash/sha512/ref", "md5/ref", "sha3256/opt64", "blake3/ref"))
    return directory.endswith("/ref") and toolchain.abi == "amd64"


CASES = cases(HASHES, is_quick, every_abi=True)


def program(directory, toolchain, folder):
    copy = Copy(directory, folder)
    macros = f"-DLANES={copy.lanes}", f'-DOPERATION_HEADER="{copy.operation}.h"'
    return copy.link(toolchain, TESTS / "c/digests.c", *macros)


@pytest.mark.parametrize(
    ("directory", "toolchain"),
    [
        *CASES,
        *(
            pytest.param(d, SANITIZED, marks=pytest.mark.full, id=f"{d}-sanitized")
            for d in HASHES
            if suits(d, SANITIZED)
        ),
    ],
)
@pytest.mark.one_in(4, of_each="toolchain")
def test_outside_vectors(directory, toolchain, tmp_path):
    expected = digests(directory.split("/")[1])
    assert len(expected) >= 18
    said = sh(*program(directory, toolchain, tmp_path), *map(str, expected))
    assert dict(zip(expected, said.split())) == expected


def test_every_hash_has_both_checksums_and_a_description():
    primitives = sorted((ROOT / "crypto_hash").iterdir())
    assert len(primitives) == 37
    assert all(
        (p / name).stat().st_size
        for p in primitives
        for name in ("checksumsmall", "checksumbig", "description")
    )


@pytest.mark.full
def test_both_checksums_at_every_level_of_the_matrix(project):
    primitives = one_in(24, os.listdir(ROOT / "crypto_hash"))
    project.do("check", *(f"crypto_hash/{name}" for name in primitives), "--out", project.out)
    assert len({row["compiler"] for row in project.rows("--pairs") if row["status"] == "ok"}) == 8


# More than 2^32 bits. Where hashlib lacks the function, the digest is that of SUPERCOP 20260330's
# blake256/sphlib, blake512/sphlib, round3jh256/sphlib, groestl256/sphlib and skein512256/sphlib.
HUGE = (1 << 29) + 77
HUGE_DIGESTS = {
    "blake256": "5c4f20d86ed308039beb72dcb1fd03fcecc106dbf9bfef792b0ed62fb8658dae",
    "blake512": "330035713f4540f9ecedc59c91dc317aa167ae32cebbbb58b6c0f25073a644a1"
    "94519a5d9e98c5de0cbd4b6c4f6bf233e4cfcd17d18014caef3faf4af8c2a56e",
    "round3jh256": "09eedb9b9e719e522a8b0c4129ab3168644f5b22959fd7b6ed7d5a6aed0826d5",
    "groestl256": "be3b726242cb0ffce5b30b01f5b72daa9fed5ea33652bcd4b906f9e085d5cc61",
    "skein512256": "9cad25dc916c99d8360d5b540ed6b9cb81eea8ca0c4f17c5679cf202ce586930",
}


@pytest.mark.full
@pytest.mark.parametrize(
    ("directory", "toolchain"),
    [
        *(
            (name, "gcc")
            for name in ("md5/opt32", "sha512/opt64", "sha3256/opt64", "blake512/opt64")
        ),
        *(
            (name, "gcc")
            for name in (
                "blake256/ssse3",
                "round3jh256/ssse3",
                "groestl256/aesni",
                "skein512256/opt64",
            )
        ),
        *((name, "gcc-armv6") for name in ("md5/opt32", "blake256/arm11", "skein512256/arm11")),
    ],
)
@pytest.mark.one_in(3, of_each="toolchain")
def test_a_length_past_32_bits(directory, toolchain, tmp_path):
    primitive = directory.split("/")[0]
    if not (expected := HUGE_DIGESTS.get(primitive)):
        message = (bytes(range(251)) * (HUGE // 251 + 1))[:HUGE]
        expected = hashlib.new(primitive.replace("sha3", "sha3_"), message).hexdigest()
    assert (
        sh(*program(f"crypto_hash/{directory}", BY_NAME[toolchain], tmp_path), str(HUGE))
        == f"{expected}\n"
    )
