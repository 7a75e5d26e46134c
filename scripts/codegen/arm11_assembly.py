"""The generated assembly for the ARM11, and how it is tuned."""

from __future__ import annotations

from functools import partial
from typing import Callable

from asmgen.function import Function, Tuning
from asmgen.kernels import (
    blake_arm11,
    groestl_arm11,
    groestl_bitsliced_arm11,
    jh_arm11,
    keccak_arm11,
    sha256_arm11,
    skein_arm11,
)
from asmgen.schedule import Style
from asmgen.targets import TARGETS

from .assembly import files_of
from .c_text import array, header
from .outputs import Outputs

_tuning = partial(Tuning, TARGETS["arm11"], 0)

Kernel = Callable[[Tuning], Function]

KERNELS: dict[str, list[Kernel]] = {
    "sha256": [sha256_arm11.blocks],
    "blake32": [partial(blake_arm11.blocks, rounds=10)],
    "blake256": [partial(blake_arm11.blocks, rounds=14)],
    "skein512": [skein_arm11.blocks],
    "keccak": [keccak_arm11.permute],
    "jh": [jh_arm11.rounds],
    "groestl": [partial(groestl_arm11.permutation, which=which) for which in "PQ"],
    "groestl_bitsliced": [partial(groestl_bitsliced_arm11.permutation, which=w) for w in "PQ"],
}

# Each is the best of a random search by benchmarks/tune_arm11.py.
TUNINGS = {
    "sha256": _tuning(Style(60, 60, 1), lead=2),
    "blake32": _tuning(Style(60, 12, 0), lead=1, order=(3, 2, 1, 0, 7, 6, 4, 5)),
    "blake256": _tuning(Style(60, 12, 0), lead=1, order=(3, 2, 1, 0, 7, 6, 4, 5)),
    "skein512": _tuning(Style(60, 24, 4), lead=2, seed=4935),
    "keccak": _tuning(Style(8, 60, 2), lead=4),
    "jh": _tuning(Style(8, 6, 2), lead=4),
    "groestl": _tuning(Style(8, 60, 2), spare_core=1, lead=4),
    "groestl_bitsliced": _tuning(Style(120, 6, 2), lead=1),
}


def outputs() -> Outputs:
    files = {
        f"{name}_arm11": [kernel(TUNINGS[name]) for kernel in own] for name, own in KERNELS.items()
    }
    inverted = jh_arm11.polarities()[0]
    masks = [0xFFFFFFFF * inverted[i // 2 + 4 * (i % 2)] for i in range(8)]
    polarity = array(
        "The words of the state that the assembly keeps complemented", "jh_polarity", masks, 32
    )
    return files_of(__name__, files) | header(__name__, "study/jh/polarity", polarity)
