"""Every hash but SHA-256, which has more to test, built as SUPERCOP builds it."""

import pytest

from helpers import TESTS, sh
from toolchains import DIRECTORIES, Copy, cases
from vectors import digests

HASHES = [d for d in DIRECTORIES if d.startswith("crypto_hash") and "/sha256/" not in d]


def program(directory, toolchain, folder):
    copy = Copy(directory, folder)
    macros = f"-DLANES={copy.lanes}", f'-DOPERATION_HEADER="{copy.operation}.h"'
    return copy.link(toolchain, TESTS / "c/digests.c", *macros)


@pytest.mark.parametrize(("directory", "toolchain"), cases(HASHES))
def test_outside_vectors(directory, toolchain, tmp_path):
    expected = digests(directory.split("/")[1])
    assert len(expected) == 25
    said = sh(*program(directory, toolchain, tmp_path), *map(str, expected))
    assert dict(zip(expected, said.split())) == expected
