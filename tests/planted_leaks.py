"""The leaks of c/leaks, which every checker of constant time must find."""

import random
import re

from helpers import TESTS

CLAIM = {"goal-constbranch": "", "goal-constindex": ""}
LEAKS = TESTS / "c/leaks"
IN_C = (LEAKS / "kinds.c").read_text()
# A condition makes a branch into a conditional store, and without a divider a division branches.
WORDS = {
    "branch": "a branch|a conditional instruction",
    "address": "an address",
    "division": "a division|a branch",
    "condition": "a conditional instruction",
}


def plant(project, assembly, seed):
    """Adds `leaks`, and its sound twin `ref`."""
    at, in_c = random.Random(seed).randrange(36), re.findall(r"(?m)^KIND\((\w+)", IN_C)
    for name, head in {"ref": "", "leaks": "#define LEAKS"}.items():
        source = f"{head}\n#define AT {at}\n#define KINDS_IN_C {', '.join(in_c)}\n{IN_C}"
        project.add(name, source, **{"kinds.S": f"{head}\n{assembly}"}, **CLAIM)


def require_all_found(project, assembly):
    """`assembly` has only the parts that the board runs."""
    kinds = re.findall(r"(?m)^(?:KIND\(| +kind )(\w+)", IN_C + assembly)
    assert len(kinds) >= 20
    records = {own["key"]: own for own in project.records("pair")}.values()
    leaking = {own["code"] for own in records if own["constant_time"] == "failed"}
    assert leaking
    for record in records:
        if record["constant_time"] == "claimed" and record["code"] in leaking:
            continue  # Another line has given the same machine code, and shares its verdict.
        is_sound = record["implementation"] == "ref"
        assert record["constant_time"] == ("passed" if is_sound else "failed"), record
        if is_sound:
            continue
        log = (project.out / record["log"]).read_text()
        assert f"compiler line: {record['compiler']}" in log
        for name in kinds:
            found = rf"({WORDS[name.partition('_')[0]]}) in (\S+, called from )?{name} "
            found += r"\((hash.c|kinds.S):\d+\) depends on a secret from the input: `\w"
            assert re.search(found, log), (name, log)
        line = 4 + IN_C[: IN_C.index("KIND(address_of_load)")].count("\n")
        assert re.search(rf"address_of_load \(hash.c:{line}\) .*: `(ldrb|lb|mov)", log)
