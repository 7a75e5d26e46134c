"""Writes the repository's generated files: `PYTHONPATH=scripts python3 -m codegen`."""

from __future__ import annotations

from . import (
    assembly,
    directories,
    integer_headers,
    keccak_constants,
    sha256_constants,
    sha512_constants,
)
from .outputs import Outputs

GENERATORS = (
    sha256_constants,
    sha512_constants,
    keccak_constants,
    integer_headers,
    directories,
    assembly,
)


def all_outputs() -> Outputs:
    return {path: text for module in GENERATORS for path, text in module.outputs().items()}
