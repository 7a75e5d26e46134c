"""Plausible mistakes in every operation. Both `check` and the gate must refuse each."""

import random
import re

import pytest

from hashcycles.operations import OPERATIONS
from helpers import GCC, case, need, sh
from sampling import one_in
from toys import SOURCE, add_toy

# These give themselves away, so each is planted in a ref that nothing is compared with.
EVIDENT = {
    "ACCEPTS_AFTER_A_CRASH": "aead",
    "ACCEPTS_FORGERY": "aead auth secretbox verify",
    "ACCEPTS_SHORT": "aead box sign",
    "CHANGES_INPUT": "core hashblocks",
    "CUTS_LENGTH": "hash xof",
    "DRAWS_ONCE": "kem dh sign",
    "IGNORES_A_BIT": "aead",
    "IGNORES_DATA": "aead sign",
    "IGNORES_KEY": "stream onetimeauth sign",
    "IGNORES_KEYS_END": "aead rng",
    "IGNORES_NONCE": "aead stream",
    "KEY_NEVER_ENDS": "statefulsign",
    "KEY_STANDS_STILL": "statefulsign",
    "LAX_WITHOUT_DATA": "aead",
    "LAX_WITHOUT_MESSAGE": "aead",
    "LEAVES_ORDER": "sort",
    "LOSES_ITEM": "sort",
    "NEEDS_A_TABLE": "aead kem sign stream",
    "NEEDS_ALIGNMENT": "hashx4 core",
    "NEEDS_LAST_CALL": "aead kem statefulsign",
    "NEEDS_SEPARATE": "stream",
    "READS_BEFORE": "hashx5 scalarmult",
    "READS_OUTPUT": "hash rng",
    "READS_PAST": "xof kem",
    "REMEMBERS_ADDRESS": "hash",
    "SIDES_DISAGREE": "box dh encrypt kem scalarmult stream",
    "SWAPS_LANES": "hashx4 hashx5",
    "WRITES_BEFORE": "decode",
    "WRITES_PAST": "encode sort",
    "WRONG_LENGTH": "aead sign",
    "WRONG_STATUS": "hash",
}
# These only differ from a ref.
SUBTLE = {
    "COUNTER_WRAPS": "stream xof",
    "OTHER_RESULT": "decode kem",
    "UNEVEN_TREE": "hash hashx4",
    "WRONG_AT_A_SHORT_LENGTH": "hash aead",
    "WRONG_AT_A_TIMED_LENGTH": "hash xof",
    "WRONG_WITHOUT_INPUT": "xof",
}
MUTANTS = [
    (operation, fault)
    for fault, operations in {**EVIDENT, **SUBTLE}.items()
    for operation in operations.split()
]
BOARDS = {
    "native": "gcc -O2",
    "qemu:a72": "aarch64-linux-gnu-gcc -O2",
    "qemu:m4": "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -O2",
}


def share(count):
    return random.Random(count).sample(MUTANTS, count)


def name_of(fault):
    return fault.lower().replace("_", "")


def source_for(seed):
    return f"#define SHORT_LENGTH {random.Random(seed).randrange(129, 341)}\n{SOURCE}"


def test_the_mutants_cover_every_operation_with_25_kinds_of_fault():
    assert {f"crypto_{operation}" for operation, _ in MUTANTS} == set(OPERATIONS) - {"function"}
    assert len({fault for _, fault in MUTANTS}) >= 25


@pytest.mark.parametrize(
    ("board", "mutants"),
    [
        case("native", share(12), quick=True, id="share"),
        *(
            case(board, one_in(1 if board == "native" else 2, MUTANTS), quick=False, id=board)
            for board in BOARDS
        ),
    ],
)
def test_check_refuses_each_mutant(project, board, mutants):
    need(BOARDS[board].split()[0])
    source = source_for(board)
    for operation, fault in mutants:
        if fault in EVIDENT:
            add_toy(project, operation, fault, name_of(fault), source, name="ref")
        else:
            add_toy(project, operation, source=source)
            add_toy(project, operation, fault, source=source, name=name_of(fault))
    project.do(*project.own("check"), "--board", board, "--compiler", BOARDS[board], status=1)

    refused, passed = set(), set()
    for row in project.rows("--pairs"):
        name = row["implementation"] if row["primitive"] == "toy" else row["primitive"]
        assert row["status"] in ("ok", "wrong", "crashed"), row
        (passed if row["status"] == "ok" else refused).add((row["operation"], name))
    assert refused == {(f"crypto_{operation}", name_of(fault)) for operation, fault in mutants}
    assert {name for _, name in passed} <= {"ref"}


@pytest.mark.parametrize(
    "mutants",
    [
        case(share(2), quick=True, id="share"),
        case([*MUTANTS, ("aead", "NEEDS_A_TAG")], quick=False, id="all"),
    ],
)
def test_the_gate_refuses_a_commit_for_each_mutant(project, mutants):
    def commit(is_faulty):
        for operation, fault in mutants:
            add_toy(project, operation, fault * is_faulty, name_of(fault), source_for(0), "ref")
        for words in (["add", "--all"], ["commit", "-qm", "A change"]):
            sh(
                "git",
                "-c",
                "user.name=A",
                "-c",
                "user.email=a@example.org",
                *words,
                cwd=project.tree,
            )

    add_toy(project, "decode", primitive="untouched")
    sh("git", "init", "-q", cwd=project.tree)
    commit(is_faulty=False), commit(is_faulty=True)
    options = "--tree", project.tree, *GCC, "--quick", "--lengths=64", "--fail-over=1000%"
    said = project.do("compare", "--git", "HEAD~", "HEAD", "--verbose", *options, status=1).stdout
    complaint = "wrong in B|crashed in B|its results are not|new in B: unsafe"
    blamed = rf"crypto_(\w+)/(\w+)/ref[^:\n]*: (?:{complaint})"
    assert set(re.findall(blamed, said)) == {(op, name_of(fault)) for op, fault in mutants}
