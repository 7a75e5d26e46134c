"""The chips: their memory, and the writes to registers that prepare each after a reset.

Programs run from RAM, on the code bus where the chip can map it there. So the core does not
wait for the flash, which is never written. Addresses and bits are those of the
makers' register headers. No row but QEMU's has been tried.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from ...support.errors import WrongCall, suggestion

WHOLE = 0xFFFFFFFF


class Bits(NamedTuple):
    address: int
    value: int
    mask: int = WHOLE
    is_awaited: bool = False
    """They are not written, but must come to have that value."""


def _set(address: int, bits: int) -> Bits:
    return Bits(address, bits, bits)


def _await(address: int, value: int, mask: int = 0) -> Bits:
    return Bits(address, value, mask or value, is_awaited=True)


def _core(part_number: int) -> Bits:
    return Bits(0xE000ED00, part_number << 4, 0xFFF << 4)


def _kilobytes(start: int, count: int) -> range:
    return range(start, start + 1024 * count)


@dataclass(frozen=True)
class Chip:
    name: str
    core: str
    megahertz: int
    code: range
    """As the program sees it."""
    code_in_ram: int | None
    """Where the same memory is among the RAM."""
    data: range
    """It starts with the stack, at a power of two or the sum of two, for the MPU's sake."""
    identity: tuple[Bits, ...]
    steps: tuple[Bits, ...] = ()
    reset: str = "reset halt"
    """The server's command."""
    lent: range = range(0)
    """Of an emulator: it stands for the flash that holds a firmware and its signature."""
    unused_ram: int = 0
    """The bytes that lie apart from `code` and `data`. An emulator with its RAM has them too."""
    machines: tuple[str, ...] = ()
    """QEMU's options for each machine on which a program must succeed, if `name` is none."""

    @property
    def ram_bytes(self) -> int:
        return len(self.data) + len(self.code) * (self.code_in_ram is not None) + self.unused_ram

    @property
    def spare_ram(self) -> range:
        """What the code leaves of this joins the heap. Below the stack, a frame could reach it."""
        if self.code_in_ram is None or self.code_in_ram < self.data.start:
            return range(0)
        return range(self.code_in_ram, self.code_in_ram + len(self.code))

    def with_ram_of(self, other: Chip) -> Chip:
        return replace(self, data=range(self.data.start, self.data.start + other.ram_bytes))


AN386 = Chip(
    "mps2-an386",
    "cortex-m4",
    25,
    _kilobytes(0, 1024),
    None,
    _kilobytes(0x20000000, 128),
    (Bits(0x4002FFFC, 0x386 << 4, 0xFFF << 4),),
    reset="system_reset",
    lent=_kilobytes(0x21000000, 16384),
)
AN505 = Chip(
    "mps2-an505",
    "cortex-m33",
    20,
    _kilobytes(0, 1024),
    None,
    _kilobytes(0x28000000, 512),
    (Bits(0x50300FFC, 0x505 << 4, 0xFFF << 4),),
    reset="system_reset",
    lent=_kilobytes(0x80000000, 16384),
)
CORTEX_M0 = replace(
    AN386,
    name="Cortex-M0",
    core="cortex-m0",
    # An M0 has no MPU, and does not say why it faults. So a program first runs on an M4 that traps
    # unaligned access, and then on QEMU's only M0, which is given memory at the same addresses.
    machines=(
        f"-M {AN386.name}",
        f"-M microbit -global nrf51-soc.flash-size={len(AN386.code)} "
        f"-global nrf51-soc.sram-size={AN386.lent.stop - AN386.data.start}",
    ),
)
STM32F407 = Chip(
    "stm32f407",
    "cortex-m4",
    168,
    _kilobytes(0, 112),
    0x20000000,
    _kilobytes(0x10000000, 64),
    # 0x413. Revision A says 0x411, as the STM32F2 does, which has another core.
    (Bits(0xE0042000, 0x411, 0xFFD), _core(0xC24)),
    (
        *(_set(0x40023844, 1 << 14), Bits(0x40013800, 3, 3)),  # SRAM1 at address 0
        Bits(0x40023C00, 5, 7),  # the flash's wait states
        Bits(0x40023804, 7 << 24 | 336 << 6 | 16, 0x0F437FFF),  # 16 MHz / 16 * 336 / 2
        *(_set(0x40023800, 1 << 24), _await(0x40023800, 1 << 25)),
        Bits(0x40023808, 0x9400, 0xFC00),  # the peripheral buses at a quarter and a half
        *(Bits(0x40023808, 2, 3), _await(0x40023808, 8, 12)),
    ),
)
STM32L4R5 = Chip(
    "stm32l4r5",
    "cortex-m4",
    48,
    _kilobytes(0, 192),
    0x20000000,
    _kilobytes(0x20040000, 384),
    (Bits(0xE0042000, 0x470, 0xFFF),),
    (
        *(_set(0x40021060, 1), Bits(0x40010000, 3, 7)),  # SRAM1 at address 0
        Bits(0x40022000, 2, 15),  # the flash's wait states
        *(Bits(0x40021000, 0xB8, 0xF8), _await(0x40021000, 2)),  # the oscillator's top range
    ),
    unused_ram=64 << 10,  # SRAM2
)
NRF52840 = Chip(
    "nrf52840",
    "cortex-m4",
    64,
    _kilobytes(0x00820000, 128),
    0x20020000,
    _kilobytes(0x20000000, 128),
    (Bits(0x10000100, 0x52840),),
)
RP2350 = Chip(
    "rp2350",
    "cortex-m33",
    150,
    _kilobytes(0x20040000, 256),
    0x20040000,
    _kilobytes(0x20000000, 256),
    (_core(0xD21),),
    (
        *(Bits(0x40020000, 0, 1 << 21), _await(0x40000000, 4 << 12, 0xFFFF << 12)),  # its own ID
        # A crystal of 12 MHz, as on the Pico 2
        *(Bits(0x4004800C, 47), Bits(0x40048000, 0xFABAA0), _await(0x40048004, 1 << 31)),
        *(Bits(0x4001003C, 0, 1), _await(0x40010044, 1)),  # the core off the PLL
        *(_set(0x40020000, 1 << 14), Bits(0x40020000, 0, 1 << 14), _await(0x40020008, 1 << 14)),
        *(Bits(0x40050008, 125), Bits(0x40050004, 0, 0x21), _await(0x40050000, 1 << 31)),
        *(Bits(0x4005000C, 5 << 16 | 2 << 12), Bits(0x40050004, 0, 8)),  # 1500 MHz / 5 / 2
        *(Bits(0x4001003C, 0, 0xE0), _set(0x4001003C, 1), _await(0x40010044, 2)),
    ),
)
CHIPS = {chip.name: chip for chip in (STM32F407, STM32L4R5, NRF52840, RP2350, AN386, AN505)}
ON_QEMU = {"m0": CORTEX_M0, "m4": AN386, "m33": AN505}
"""QEMU's boards, by the short name of the core."""


def chip_named(name: str) -> Chip:
    if name.lower() not in CHIPS:
        raise WrongCall(
            f"there is no chip {name!r}.{suggestion(name, CHIPS)} The chips are {', '.join(CHIPS)}."
        )
    return CHIPS[name.lower()]
