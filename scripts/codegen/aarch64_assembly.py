"""The generated assembly files of 64-bit words for AArch64, and how each is tuned for its core."""

from __future__ import annotations

from dataclasses import replace

from asmgen.function import Tuning
from asmgen.kernels import keccak_aarch64 as keccak
from asmgen.kernels import sha512_aarch64 as sha512
from asmgen.schedule import Style
from asmgen.targets import TARGETS

from .assembly import files_of
from .outputs import Outputs

A53 = Tuning(TARGETS["a53"], spare=0, style=Style(urgency=5), idioms="inserting")
A72 = Tuning(TARGETS["a72"], spare=0, style=Style(window=90), patience=4)
A76 = Tuning(TARGETS["a76"], spare=0, style=Style(), patience=1, idioms="inserting")

# Only one of the A72's pipes can rotate an operand, so there some lanes are rotated at once.
ONE_STATE = {
    "a53": A53,
    "a72": replace(A72, style=Style(), spare_core=1, patience=2, settled=(2, 3, 4)),
    "a76": replace(A76, spare_core=1),
}
FOUR_STATES = {"a53": A53, "a72": replace(A72, settled=(3, 4)), "a76": A76}


def outputs() -> Outputs:
    functions = {
        "sha512_a53": sha512.blocks(replace(A53, style=Style()), schedule_in_neon=False),
        "sha512_a72": sha512.blocks(A72, schedule_in_neon=False),
        "sha512_a76": sha512.blocks(
            replace(A76, style=Style(window=90), patience=2), schedule_in_neon=True
        ),
        **{f"keccak_{core}": keccak.permute(tuning) for core, tuning in ONE_STATE.items()},
        **{f"keccak_x4_{core}": keccak.permute_x4(tuning) for core, tuning in FOUR_STATES.items()},
    }
    return files_of(__name__, {name: [own] for name, own in functions.items()})
