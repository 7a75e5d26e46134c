"""Copies of the public types that our directories need, since those lack library/include."""

from __future__ import annotations

import re

from hashcycles.catalogue.c_text import LIBRARY

from .c_text import header
from .outputs import Outputs


def _copy(name: str, guard: str, folder: str) -> Outputs:
    public = (LIBRARY / "include/hashcycles" / name).read_text(encoding="utf-8")
    (types,) = re.findall(rf"(?s)#ifndef {guard}\n.*?#endif\n", public)
    return header(__name__, f"{folder}/public_types", types)


def outputs() -> Outputs:
    sha256 = _copy("sha256x4.h", "HASHCYCLES_SHA256_STATE", "sha256")
    return sha256 | _copy("slh_dsa_sets.h", "HASHCYCLES_SLH_PREHASH_ALGORITHMS", "slh_dsa")
