"""What the tables, the exports and the gate make of a timing leak."""

import re

import pytest

from helpers import GCC, case, need, toy
from planted_leaks import CLAIM
from stored import pair, run, timing, write

BRANCH = "a branch in f"
VERDICTS = {
    "passed": {"constant_time": "passed"},
    "claimed": {"constant_time": "claimed"},
    "no": {"constant_time": "no"},
    "unchecked": {"constant_time": "claimed", "constant_time_note": "not checked: threads"},
    "leak": {"constant_time": "failed", "constant_time_note": BRANCH, "leaks": [BRANCH]},
    "leaks": {"constant_time": "failed", "leaks": [BRANCH, "an address in g"]},
}


def store(folder, is_timed=True, **by_level):
    records = [run()]
    for level, verdict in by_level.items():
        records.append(
            pair(level, implementation="ref", compiler=f"cc -{level}", **VERDICTS[verdict])
        )
        records += [timing(level, {1536: [1000] * 40})] * is_timed
    write(folder, *records)


@pytest.mark.parametrize("is_timed", [case(False, quick=False), True], ids=["checked", "timed"])
def test_the_table_and_the_site_show_which_lines_are_clean(project, is_timed):
    store(project.out, is_timed, O1="passed", O2="leak", O3="unchecked")
    rows = r"cc -O1 +passed\s+cc -O2 +LEAK\s+cc -O3 +not checked"
    assert re.search(rows, project.do("table", project.out).stdout)
    project.do("report", project.out)
    pages = (re.sub(r"\s*(<[^>]*>\s*)+", " ", p.read_text()) for p in project.out.rglob("*.html"))
    assert any(re.search(rows, page) for page in pages)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("passed", "leak", "a new timing leak in B (cc -O2): a branch in f"),
        ("no", "leak", "a new timing leak"),
        ("leak", "leaks", "a further timing leak in B (cc -O2): an address in g"),
        ("passed", "unchecked", "constant time in B is not checked: threads"),
        *(("leaks", "leak", ""), ("unchecked", "unchecked", ""), ("leak", "passed", "")),
    ],
)
def test_a_comparison_with_a_limit_fails_on_a_new_leak(project, old, new, fault):
    store(project.folder / "a", O1="leak", O2=old), store(project.folder / "b", O1="leak", O2=new)
    said = project.do("compare", "a", "b", "--fail-over=50%", status=int(bool(fault))).stdout
    assert fault in said and "-O1)" not in said


def test_no_library_takes_a_stored_leak(project):
    leak = pair("k", primitive="sha256", implementation="ref", **VERDICTS["leak"])
    write(project.out, run(), leak, timing("k", {1536: [1000]}))
    export = "export", "crypto_hash/sha256", "--results", project.out, "--library", "--any-timing"
    assert f"has a leak ({BRANCH})" in project.do(*export, "--out=a", status=2).stderr


def test_a_directory_whose_only_pair_leaks_is_not_exported(project):
    need("valgrind")
    project.add("ref", toy("static volatile char t[256]; if (inlen) sum[0] = t[in[0]]"), **CLAIM)
    project.do(*project.own("check"), "--constant-time", *GCC, status=1)
    export = "export", "toy", "--tree", project.tree, "--results", project.out, "--out=copy"
    assert "an address in" in project.do(*export, status=1).stderr
    assert not (project.folder / "copy").exists()
    assert "an address in" in project.do(*export, "--keep-failed").stderr
    assert list((project.folder / "copy").rglob("hash.c"))


@pytest.mark.full
def test_exports_take_no_pair_that_leaks(project):
    """The leak is in the faster pair alone."""
    need("valgrind")
    source = """
#ifdef __OPTIMIZE_SIZE__
    for (volatile int i = 0; i < 9000; i++) {}
#else
    static volatile char table[256]; if (inlen) sum[0] = table[in[0]];
#endif
"""
    project.add("ref", toy(source), **CLAIM)
    export = "export", "toy", "--tree", project.tree, "--results", project.out, "--out"
    measure = *project.own(), "--lengths=8", "--constant-time", *GCC
    project.do(*measure, status=1)
    assert "has a leak" in project.do(*export, "a", "--library", "--any-timing", status=2).stderr
    assert "an address in" in project.do(*export, "b", status=1).stderr
    assert not (project.folder / "b").exists()

    said = project.do(*measure, "--compiler=gcc -Os", status=1).stdout
    assert re.search(r"gcc -O2 +LEAK\ngcc -Os +passed", said)
    assert "ref with gcc -Os" in project.do(*export, "a", "--library", "--any-timing").stdout
    assert "failed its check with `gcc -O2`" in project.do(*export, "b").stderr
