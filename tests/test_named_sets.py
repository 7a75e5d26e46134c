"""The directories that a set of LMS or XMSS gets when a selector names it."""

import ctypes
import itertools

import pytest

from hashcycles.build.compiling import unit_flags
from hashcycles.build.snapshot import take_snapshot
from hashcycles.catalogue.stateful_sets import SETS
from hashcycles.discover.selectors import select
from hashcycles.discover.trees import open_trees
from hashcycles.support.cache import Cache
from hashcycles.support.errors import WrongCall
from helpers import GCC, WARNINGS, case, sh
from vectors import raw, table

ROWS = [*table("lms_verify.tsv.gz"), *table("xmss_verify.tsv.gz")]
NAMES = sorted({row["parameter_set"] for row in ROWS if row["parameter_set"].lower() in SETS})
QUICK = "LMS_SHA256_H20_W8", "XMSS-SHAKE256_16_192"


def loaded(name, folder, *flags):
    """The functions of the set's `ref`, by their suffixes."""
    (ref,) = select([f"{name}/ref"], open_trees([], with_built_in=True))
    snapshot = take_snapshot(ref, Cache(folder))
    (folder / "draw.c").write_text(
        "void randombytes(char *p, long long n) { while (n--) *p++ = 1; }"
    )
    sources = snapshot.folder / "sign.c", folder / "draw.c"
    options = *WARNINGS, *flags, *unit_flags(snapshot), "-O1", "-shared", "-fPIC"
    sh("gcc", *options, *sources, "-o", folder / "ref.so")
    library = ctypes.CDLL(str(folder / "ref.so"))
    return {suffix: library[snapshot.namespace + suffix] for suffix in ("_keypair", "", "_open")}


def opens(functions, signed, public_key):
    out, length = ctypes.create_string_buffer(len(signed)), ctypes.c_ulonglong()
    arguments = out, ctypes.byref(length), signed, ctypes.c_ulonglong(len(signed)), public_key
    return functions["_open"](*arguments) == 0


@pytest.mark.parametrize("name", [case(name, quick=name in QUICK) for name in NAMES])
def test_a_named_set_judges_the_outside_signatures_rightly(name, tmp_path):
    functions, public_bytes = loaded(name, tmp_path), SETS[name.lower()].sizes[0]
    rows = [r for r in ROWS if r["parameter_set"] == name and len(raw(r["pk"])) == public_bytes]
    assert any(row["valid"] == "1" for row in rows)
    for row in rows:
        signed = raw(row["signature"]) + raw(row["message"])
        assert opens(functions, signed, raw(row["pk"])) == (row["valid"] == "1"), row["source"]


def test_a_tall_tree_gives_its_first_signatures_without_being_built(tmp_path):
    own = SETS["lms_shake_m24_h25_w1"]
    functions = loaded(own.name, tmp_path, "-DFEW_SIGNATURES")
    public_key, secret_key, signed = (ctypes.create_string_buffer(n + 2) for n in own.sizes[:3])
    length = ctypes.c_ulonglong()
    assert functions["_keypair"](public_key, secret_key) == 0
    for _ in range(3):
        arguments = signed, ctypes.byref(length), b"hi", ctypes.c_ulonglong(2), secret_key
        assert functions[""](*arguments) == 0
        assert opens(functions, signed.raw, public_key)


def test_a_tall_tree_is_verified_on_this_machine_too(project):
    selection = "LMS_SHA256_H25_W2/ref", "--function", "verify", "--lengths", "64"
    project.do("run", *selection, *GCC, "--out", project.out, "--no-report", "--timeout", "5")
    (row,) = project.rows()
    assert row["function"] == "open" and "only verifying was checked" in row["warnings"]


def test_patterns_take_only_the_listed_sets_and_several_levels_are_refused():
    trees = open_trees([], with_built_in=True)
    assert len({own.primitive for own in select(["lms*"], trees)}) == 3
    for name in ("LMS_SHA256_H15_W8_H10_W4", "XMSSMT-SHA2_20/2_256"):
        with pytest.raises(WrongCall, match="several levels"):
            select([name], trees)


def test_every_set_of_one_tree_is_found_by_its_standards_name_or_refused_with_the_cause():
    trees = open_trees([], with_built_in=True)
    lms = itertools.product(("SHA256", "SHAKE"), (32, 24), (5, 10, 15, 20, 25), (1, 2, 4, 8))
    xmss = itertools.product(("SHA2", "SHAKE256"), (10, 16, 20), (256, 192))
    names = [*("LMS_{}_M{}_H{}_W{}".format(*own) for own in lms)]
    names += ["XMSS-{}_{}_{}".format(*own) for own in xmss]
    assert len({SETS[name.lower()].name for name in names}) == 92
    for name in ("XMSS-SHA2_16_512", "XMSS-SHAKE_10_256", "XMSS-SHAKE_20_512"):
        with pytest.raises(WrongCall, match="does not approve"):
            select([name], trees)
