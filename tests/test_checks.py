"""Each kind of faulty directory gets its own verdict, and the run goes on."""

import shutil
from pathlib import Path

import pytest

from hashcycles.support.diagnostics import compiler_complaint
from hashcycles.support.process import Finished
from helpers import GCC, ROOT, Project, processes_in, toy

FAULTS = {
    "syntax": (toy("int int"), "build-failed", "hash.c:"),
    "unlinked": (toy("extern void absent(void); absent()"), "build-failed", "undefined reference"),
    "wrong": (toy("sum[3] = 1"), "wrong", "differs from ref, first at 0 bytes"),
    "wrong-once": (toy("sum[0] = inlen == 183"), "wrong", "first at 183 bytes"),
    "wrong-when-long": (toy("sum[0] = inlen > 4000"), "wrong", "checksumbig differs from ref"),
    "returns": (toy(after="return -1"), "wrong", "returned -1"),
    "past-output": (toy(after="out[8] ^= 1"), "wrong", "wrote past the end of the output"),
    "before-output": (toy(after="out[-1] ^= 1"), "wrong", "wrote before the start of the output"),
    "changes-input": (toy(after="if (inlen) ++*(char *)in"), "wrong", "changed the input"),
    "reads-past": (
        toy("(void)((volatile char *)in)[inlen]"),
        "crashed",
        "past the end of the input",
    ),
    "reads-before": (
        toy("(void)((volatile char *)in)[-1]"),
        "crashed",
        "before the start of the in",
    ),
    "not-in-place": (toy("memset(out, 0, 8)"), "wrong", "output over input"),
    "needs-alignment": (toy("sum[0] = (size_t)in % 8 == 6"), "wrong", "two results"),
    "reads-output": (toy("sum[0] = out[0]"), "wrong", "two results"),
    "null": (toy("*(volatile int *)8 = 0"), "crashed", "Segmentation fault"),
    "aborts": (toy("abort()"), "crashed", "Abort"),
    "exits": (toy("exit(0)"), "crashed", "ended before it was done"),
    "recurses": (
        toy("deep(1)", top="int deep(volatile int n) { return n ? deep(n + 1) ^ n : 0; }"),
        "crashed",
        "Segmentation fault",
    ),
    "hangs": (toy("for (;;) pause()"), "timeout", "within 3 s (the small checksum, hash of "),
    "daemon": (toy("if (fork() <= 0) setsid(); for (;;) pause()"), "timeout", "no answer"),
    "floods": (toy('for (;;) puts("done")'), "crashed", "flooded"),
    "crashes-when-long": (
        toy("if (inlen > 4096) abort()"),
        "crashed",
        "a page's start, hash of 4",
    ),
}


@pytest.fixture(scope="module")
def zoo(tmp_path_factory, private_cache):
    project = Project(tmp_path_factory.mktemp("zoo"), private_cache)
    project.add("ref", toy())
    project.add("deep/er/chatty", toy('static int n; if (n++ < 99) puts("wrong done")'))
    for name, (source, _, _) in FAULTS.items():
        project.add(name, source)
    project.add("no-size", toy(), api="")
    project.add("other-abi", toy(), architectures="sparcv9\n")
    project.add("not-enabled", toy(), requires="\ufeffSSSE3\r\n\r\n")
    project.add("extension", toy(), requires="popcnt\n")
    project.add("unknown-feature", toy(), requires="warp\n")
    project.add("subroutine", toy(top='#include "crypto_hashblocks_toy.h"'))
    project.add("sticky", toy("int int")).chmod(0o1755)
    project.add("two-files", toy(), **{"main.c": "int main(void) { return 1; }"})
    project.said = project.do(*project.own(), *GCC, "--timeout=3", "--lengths=8,5000", status=1)
    project.found = project.verdicts()
    return project


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gets_its_status_its_reason_and_a_log(zoo, name):
    _, status, reason = FAULTS[name]
    row = zoo.found[name]
    assert row["status"] == status
    assert reason in row["reason"]
    assert reason in Path(row["log"]).read_text()
    assert row["log"] in zoo.said.stdout
    assert Path(row["log"]).stat().st_size < 200_000


@pytest.mark.parametrize(
    ("name", "status", "reason"),
    [
        ("no-size", "build-failed", "CRYPTO_BYTES"),
        ("other-abi", "skipped", "written for sparcv9"),
        ("not-enabled", "skipped", "ssse3, which this compiler line does not enable"),
        ("extension", "skipped", "popcnt, which this compiler line does not enable"),
        ("unknown-feature", "skipped", "warp, which is no known feature"),
        ("subroutine", "skipped", "needs the subroutine crypto_hashblocks_toy"),
    ],
)
def test_what_cannot_be_tried_says_why(zoo, name, status, reason):
    assert zoo.found[name]["status"] == status
    assert reason in zoo.found[name]["reason"]


def test_only_the_good_ones_are_ranked_and_nothing_is_left_running(zoo):
    assert {row["implementation"] for row in zoo.rows()} == {"ref", "deep/er/chatty", "two-files"}
    assert "sticky" not in zoo.found
    assert processes_in(zoo.cache) == []


def test_a_namesake_is_held_to_the_built_in_checksums(project):
    project.add(
        "crypto_hash/sha256/mine", toy(after="memset(out, 0, 32)"), "#define CRYPTO_BYTES 32"
    )
    project.do(
        "check", "my tree:sha256", "--tree", project.tree, "--out", project.out, *GCC, status=1
    )
    assert "checksumsmall differs" in project.verdicts()["mine"]["reason"]


@pytest.mark.parametrize("size", ["small", "big"])
def test_each_checksum_is_enforced(project, size):
    primitive = project.tree / "crypto_hash/sha256"
    shutil.copytree(ROOT / "crypto_hash/sha256/ref", primitive / "ref")
    published = (ROOT / f"crypto_hash/sha256/checksum{size}").read_text().strip()
    (primitive / f"checksum{size}").write_text(f"\ufeff{published.upper()}\r\n\r\n")
    project.do(*project.own("check"), *GCC)
    (primitive / f"checksum{size}").write_text(published[:-1] + "0")
    assert f"checksum{size} differs" in project.do(*project.own("check"), *GCC, status=1).stdout
    (primitive / f"checksum{size}").write_text("none")
    assert "64 hex digits" in project.do(*project.own("check"), *GCC, status=2).stderr


def test_with_nothing_to_compare_with_the_result_says_so(project):
    project.add("lonely", toy())
    assert (
        "nothing says that its results are right" in project.do(*project.own("check"), *GCC).stdout
    )


FLIP_ALL = "for (int i = 0; i < 16; i += 4) out[i] ^= 1"
FOUR_LANES = """
#include <string.h>
#include "crypto_hashx4.h"
typedef unsigned char byte;
static void one(byte *out, const byte *in, unsigned long long inlen) {
  byte sum[8] = {0};
  for (unsigned long long i = 0; i < inlen; i++) sum[i %% 8] = sum[i %% 8] * 31 + in[i];
  memcpy(out, sum, 8);
}
int crypto_hashx4(byte *o0, byte *o1, byte *o2, byte *o3, const byte *i0, const byte *i1,
                  const byte *i2, const byte *i3, unsigned long long n) {
  one(o0, i0, n), one(o1, i1, n), one(o2, i2, n), one(o3, i3, n);
  %s;
  return 0;
}
static int mixed(byte *out, const byte *in, int n) {
  byte text[4][64];
  for (int i = 0; i < 4 * n; i++) text[i / 4 %% 4][i / 16 * 4 + i %% 4] = in[i];
  for (int lane = 0; lane < 4; lane++) one(text[lane], text[lane], n);
  for (int i = 0; i < 32; i++) out[i] = text[i / 4 %% 4][i / 16 * 4 + i %% 4];
  %s;
  return 0;
}
int crypto_hashx4_interleaved32(byte *out, const byte *in) { return mixed(out, in, 32); }
int crypto_hashx4_interleaved64(byte *out, const byte *in) { return mixed(out, in, 64); }
"""


def test_every_lane_is_held_to_the_single_lane_function(project):
    faults = {
        "good": ("", "", ""),
        "copies-a-lane": ("memcpy(o3, o0, 8)", "", "disagree"),
        "one-lane-once": ("o2[7] ^= n == 119", "", "119 bytes"),
        "all-lanes-alike": ("*o0 ^= 1, *o1 ^= 1, *o2 ^= 1, *o3 ^= 1", FLIP_ALL, "differs from ref"),
        "interleaved": ("", "out[8] ^= n == 64", "lane 2 differs from crypto_hashx4"),
    }
    project.add("ref", toy())
    api = "#define CRYPTO_BYTES 8\n#define CRYPTO_INTERLEAVED 1\n"
    for name, (plain, mixed, _) in faults.items():
        project.add(f"crypto_hashx4/toy/{name}", FOUR_LANES % (plain, mixed), api)
    project.do(*project.own("check"), "crypto_hashx4", *GCC, status=1)
    found = project.verdicts()
    for name, (_, _, reason) in faults.items():
        assert found[name]["status"] == ("wrong" if reason else "ok")
        assert reason in found[name]["reason"]


def test_aligned_allows_a_short_stray_read_but_no_long_one_and_no_write(project):
    project.add("near", toy("(void)((volatile const char *)in)[inlen + 15]"))
    project.add("far", toy("(void)((volatile const char *)in)[inlen + 32]"))
    project.add("writes", toy(after="out[8] ^= 1"))
    call = (*project.own("check")[:-1], *GCC)
    project.do(*call, status=1)
    assert project.verdicts()["near"]["status"] == "crashed"
    blamed = [name for name, row in project.verdicts().items() if "aligned" in row["reason"]]
    assert blamed == ["near"] and "--aligned" in project.verdicts()["near"]["reason"]
    project.do(*call, "--aligned", status=1)
    statuses = {name: row["status"] for name, row in project.verdicts().items()}
    assert statuses == {"near": "ok", "far": "crashed", "writes": "wrong"}


@pytest.mark.parametrize(
    "summary",
    [
        "collect2: error: ld returned 1 exit status",
        "clang: error: linker command failed with exit code 1 (use -v to see invocation)",
    ],
)
def test_a_failed_link_is_told_in_the_linkers_own_words(summary):
    cause = "ld: region `code' overflowed by 12 bytes"
    assert compiler_complaint(Finished(1, "", f"{cause}\n{summary}\n")) == cause
