"""The generated assembly files: which functions each holds, and how they are tuned."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from asmgen.function import Function, Tuning
from asmgen.isas import Isa
from asmgen.kernels import keccak_a8, sha512_a8, skein_a8
from asmgen.kernels import sha256_functions as sha256
from asmgen.kernels.sphincs_functions import chain_step
from asmgen.schedule import Style
from asmgen.targets import TARGETS

from .outputs import Outputs, banner

A8 = Tuning(TARGETS["a8"], spare=4, style=Style(urgency=1))
A8_SINGLE = Tuning(TARGETS["a8"], spare=0, style=Style(urgency=3))
A8_WIDE_WORDS = Tuning(TARGETS["a8"], spare=0, style=Style(window=90, urgency=1))
A72_SINGLE = Tuning(TARGETS["a72"], spare=0, style=Style(window=90), patience=4)
# Ordered for the other reading of the dispatch rule, which turns out better under both.
A72_IF_FASTER = replace(
    TARGETS["a72"], core=TARGETS["a72"].core.with_settings({"wide_result_slots": 1})
)
A72 = Tuning(A72_IF_FASTER, spare=3, style=Style(), patience=1)
A72_HYBRID = Tuning(A72_IF_FASTER, spare=4, style=Style(window=120), patience=3)
A53 = Tuning(TARGETS["a53"], spare=0, style=Style(), idioms="multiplying")
A53_SINGLE = replace(A53, spare_core=3)

FOUR_LANES = {"a8": A8, "a53": A53, "a72": A72}
"""Each core here gets all the four-lane kernels of SHA-256, in its own instruction set."""


def head_of(isa: Isa, generator: str) -> str:
    return (
        f"{banner(generator)}#if !({isa.condition} && !defined(__ARM_BIG_ENDIAN))\n"
        f'#error "this implementation needs little-endian {isa.title}"\n'
        '#endif\n\n#include "../base/asm.h"\n'
    )


def files_of(generator: str, functions: Mapping[str, list[Function]]) -> Outputs:
    """One file for each list."""
    return {
        f"library/src/assembly/{name}.S": head_of(own[0].isa, generator)
        + "".join(map(Function.text, own))
        for name, own in functions.items()
    }


def outputs() -> Outputs:
    files = {
        "sha256_single_a8": [sha256.blocks_neon32(A8_SINGLE)],
        "sha256_single_a53": [sha256.blocks_scalar64(A53_SINGLE)],
        "sha256_single_a72": [sha256.blocks_scalar64(A72_SINGLE)],
        "sha512_a8": [sha512_a8.blocks(A8_WIDE_WORDS)],
        "keccak_a8": [keccak_a8.permute(A8_WIDE_WORDS)],
        **{f"skein{64 * n}_a8": [skein_a8.blocks(A8_WIDE_WORDS, n)] for n in (4, 8, 16)},
        "sha256_x5_a53": [sha256.blocks_x5(A53)],
        "sha256_x5_a72": [sha256.blocks_x5(A72_HYBRID)],
    }
    for core, tuning in FOUR_LANES.items():
        files[f"sha256_x4_{core}"] = [sha256.blocks_x4(tuning)]
        files[f"sha256_interleaved_{core}"] = [sha256.interleaved(tuning, n) for n in (32, 64)]
        files[f"sha256_compress_{core}"] = [sha256.compress_x4(tuning)]
        files.update({f"sphincs_chain{n}_{core}": [chain_step(tuning, n)] for n in (16, 24, 32)})
    return files_of(__name__, files)
