"""The generated assembly of Ascon, BLAKE2, BLAKE3 and KT128, and how it is tuned."""

from __future__ import annotations

from asmgen.function import Tuning
from asmgen.kernels import (
    ascon_aarch64,
    blake2,
    blake3_lanes,
    keccak_a8,
    keccak_aarch64,
    keccak_arm11,
)
from asmgen.schedule import Style
from asmgen.targets import TARGETS
from asmgen.thumb2 import ascon, keccak

from . import aarch64_assembly, arm11_assembly, assembly
from .assembly import files_of, head_of
from .outputs import Outputs

K12_ROUNDS = 12
FEW_SPILLS = (3, 2, 1, 0, 7, 6, 4, 5)
ONE_NODE = {
    "a53": Tuning(TARGETS["a53"], 0, Style(urgency=5)),
    "a72": Tuning(TARGETS["a72"], 0, Style(urgency=0.5)),
    "arm11": Tuning(TARGETS["arm11"], 0, Style(60, 12, 0), lead=1, order=FEW_SPILLS),
    "m4": Tuning(TARGETS["m4"], 0, Style(30, 30, 0), lead=6, order=FEW_SPILLS),
}
FIVE_NODES = {
    "a53": Tuning(TARGETS["a53"], 1, Style(window=120), idioms="inserting"),
    "a72": Tuning(assembly.A72_IF_FASTER, 1, Style(window=160, urgency=4), patience=3),
}
FOUR_NODES = Tuning(TARGETS["a8"], 3, Style(window=90, urgency=1))
ASCON = Tuning(TARGETS["a72"], 0, Style(urgency=8), patience=3, settled=(0, 1, 4))


def outputs() -> Outputs:
    functions = {
        **{f"blake2s_{core}": blake2.blocks(t, blake2.BLAKE2S) for core, t in ONE_NODE.items()},
        **{f"blake3_{core}": blake2.blocks(t, blake2.BLAKE3) for core, t in ONE_NODE.items()},
        **{f"blake2b_{c}": blake2.blocks(ONE_NODE[c], blake2.BLAKE2B) for c in ("a53", "a72")},
        **{f"blake3_x5_{core}": blake3_lanes.five_nodes(t) for core, t in FIVE_NODES.items()},
        "blake3_x4_a8": blake3_lanes.four_nodes(FOUR_NODES),
        "ascon_a72": ascon_aarch64.absorb(ASCON),
        "k12_a8": keccak_a8.permute(assembly.A8_WIDE_WORDS, K12_ROUNDS),
        "k12_arm11": keccak_arm11.permute(arm11_assembly.TUNINGS["keccak"], K12_ROUNDS),
    }
    for core, tuning in aarch64_assembly.ONE_STATE.items():
        functions[f"k12_{core}"] = keccak_aarch64.permute(tuning, K12_ROUNDS)
    for core in ("a53", "a76"):
        tuning = aarch64_assembly.FOUR_STATES[core]
        functions[f"k12_x4_{core}"] = keccak_aarch64.permute_x4(tuning, K12_ROUNDS)
    for_m4 = head_of(TARGETS["m4"].isa, __name__) + "\n  .thumb\n"
    texts = {
        "ascon_arm11": head_of(TARGETS["arm11"].isa, __name__) + ascon.text(is_thumb=False),
        "ascon_m4": for_m4 + ascon.text(is_thumb=True),
        "k12_m4": for_m4 + keccak.text(is_fast=True, rounds=K12_ROUNDS),
    }
    scheduled = files_of(__name__, {name: [own] for name, own in functions.items()})
    return scheduled | {f"library/src/assembly/{name}.S": text for name, text in texts.items()}
