"""What SUPERCOP's implementations ask of a driver: subroutines, C++, libraries, and TIMECOP."""

import shutil

import pytest

from helpers import GCC, ROOT, need, need_header, sh, toy

CLAIM = {"goal-constbranch": "", "goal-constindex": ""}
CORE_API = "".join(
    f"#define CRYPTO_{name}BYTES {size}\n"
    for name, size in {"OUTPUT": 8, "INPUT": 8, "KEY": 0, "CONST": 0}.items()
)
CORE = """#include "crypto_core.h"
int crypto_core(unsigned char *out, const unsigned char *in,
                const unsigned char *k, const unsigned char *c) {
  for (volatile int wait = 0; wait < %d; wait++) {}
  for (int i = 0; i < 8; i++) out[i] = in[i] + %d;
  return 0;
}
"""
CALLER = toy(top='#include "crypto_core_mix.h"', after="crypto_core_mix(out, sum, 0, 0)")


def chosen_for(project, implementation):
    records = {record["key"]: record for record in project.records("pair")}
    (caller,) = (r for r in records.values() if r["implementation"] == implementation)
    return [records[key]["implementation"] for key in caller["subroutines"].values()]


def test_subroutines_are_checked_and_chosen(project):
    project.add("crypto_core/mix/fast", CORE % (0, 1), CORE_API)
    project.add("crypto_core/mix/safe", CORE % (3000, 1), CORE_API, **CLAIM)
    project.add("crypto_core/mix/a-wrong-one", CORE % (0, 2), CORE_API, **CLAIM)
    project.add("ref", toy(after="for (int i = 0; i < 8; i++) out[i]++"))
    project.add("leaky", CALLER)
    project.add("strict", CALLER, **CLAIM)
    project.add(
        "nested",
        toy(
            top='#include "crypto_hash_inner.h"', before="return crypto_hash_inner(out, in, inlen)"
        ),
    )
    project.add("crypto_hash/inner/only", CALLER)
    said = project.do(*project.own(), *GCC, "toy", "--lengths", "8")
    assert "crypto_core" not in said.stdout
    assert [chosen_for(project, name) for name in ("leaky", "strict", "nested")] == [
        ["fast"],
        ["safe"],
        ["only"],
    ]

    files = project.files()
    project.do(*project.own(), *GCC, "toy", "--lengths", "8")
    assert project.files() == files
    shutil.rmtree(project.tree / "crypto_core/mix/safe")
    shutil.rmtree(project.tree / "crypto_core/mix/a-wrong-one")
    project.do(*project.own("check"), *GCC, "toy")
    assert project.verdicts()["strict"]["constant_time"] == "no"


def test_a_subroutine_may_come_from_another_tree(project):
    source = '#include "crypto_hash.h"\n#include "crypto_hash_sha256.h"\n'
    source += "int crypto_hash(unsigned char *o, const unsigned char *i, unsigned long long n) "
    project.add(
        "crypto_hash/alias/ref",
        source + "{ return crypto_hash_sha256(o, i, n); }",
        "#define CRYPTO_BYTES 32\n",
    )
    shutil.copy(ROOT / "crypto_hash/sha256/checksumbig", project.tree / "crypto_hash/alias")
    project.do("check", "alias", "--tree", project.tree, *GCC, "--out", project.out)
    assert project.by_path()["alias/ref"]["status"] == "ok"


def test_the_small_operations_give_supercops_checksums(project):
    """The values are those of SUPERCOP 20260330."""
    need_header("openssl/evp.h")
    blocks = """#include "crypto_hashblocks.h"
    #include <openssl/sha.h>
    int crypto_hashblocks(unsigned char *state, const unsigned char *in, unsigned long long n) {
      SHA256_CTX c = {0};
      for (int i = 0; i < 32; i++) c.h[i / 4] = c.h[i / 4] << 8 | state[i];
      for (; n >= 64; in += 64, n -= 64) SHA256_Transform(&c, in);
      for (int i = 0; i < 32; i++) state[i] = c.h[i / 4] >> (24 - i % 4 * 8);
      return n;
    }"""
    xof = """#include "crypto_xof.h"
    #include <openssl/evp.h>
    int crypto_xof(unsigned char *out, long long outlen, const unsigned char *in, long long n) {
      EVP_MD_CTX *c = EVP_MD_CTX_new();
      EVP_DigestInit(c, EVP_shake256()), EVP_DigestUpdate(c, in, n);
      EVP_DigestFinalXOF(c, out, outlen);
      return EVP_MD_CTX_free(c), 0;
    }"""
    verify = """#include "crypto_verify.h"
    #include <string.h>
    int crypto_verify(const unsigned char *x, const unsigned char *y) {
      return -!!memcmp(x, y, %d); }"""
    project.add(
        "crypto_hashblocks/sha256/a",
        blocks,
        "#define CRYPTO_STATEBYTES 32\n#define CRYPTO_BLOCKBYTES 64\n",
    )
    project.add("crypto_xof/shake256/a", xof, "")
    project.add("crypto_verify/8/whole", verify % 8)
    project.add("crypto_verify/8/short", verify % 7)
    (project.tree / "crypto_hashblocks/sha256/checksumsmall").write_text(
        "5a131d2e0d073421b0bacd985298ba780cc835af79f35c379d676d7cf154e4f0"
    )
    (project.tree / "crypto_xof/shake256/checksumbig").write_text(
        "cfec0f87445678928e802011140a1df31a1692ec574364da56ddaaf3d4a7d69e"
    )
    project.do(*project.own(), "all", *GCC, "--lengths", "64", status=1)
    assert {
        path: (row["status"], row["reason"][:8]) for path, row in project.by_path().items()
    } == {
        **dict.fromkeys(["sha256/a", "shake256/a", "8/whole"], ("ok", "")),
        "8/short": ("wrong", "returned"),
    }


def test_cxx_is_built_and_what_we_cannot_supply_is_skipped(project):
    need("g++")
    project.add("ref", toy())
    in_cxx = toy(
        top="#include <vector>", before="std::vector<int> v(inlen); sum[0] = v.size() - inlen"
    )
    prototype = "int crypto_hash(unsigned char *, const unsigned char *, unsigned long long);"
    api = f"#ifndef API_H\n#define API_H\n#define CRYPTO_BYTES 8\n{prototype}\n#endif\n"
    project.add("cxx", "", api, **{"main.cpp": f'#include "api.h"\n{in_cxx}'})
    project.add("rust", "", **{"Cargo.toml": ""})
    for name, header in {
        "xkcp": "libkeccak.a.headers/x.h",
        "stream": "crypto_stream_salsa20.h",
    }.items():
        project.add(name, toy(top=f'#include "{header}"'))
    project.add(
        "dead-branch", toy(top='#if 0\n#include <NTL/ZZ.h>\n#include "crypto_core_none.h"\n#endif')
    )
    project.do(*project.own("check"), *GCC)
    rows = project.verdicts()
    assert (rows["cxx"]["status"], rows["cxx"]["compiler"], rows["dead-branch"]["status"]) == (
        "ok",
        "g++ -O2",
        "ok",
    )
    for name, lack in {"rust": "Rust", "xkcp": "XKCP", "stream": "crypto_stream_salsa20"}.items():
        assert rows[name]["status"] == "skipped" and lack in rows[name]["reason"]


def test_claims_of_constant_time_are_tested_and_symbols_reported(project):
    need("valgrind")
    branch = "if (inlen > 200 && in[9] & 1) usleep(0)"
    project.add("ref", toy(), **CLAIM)
    project.add("branch", toy(branch), **CLAIM)
    project.add(
        "index", toy("static volatile char table[256]; if (inlen) sum[0] = table[in[0]]"), **CLAIM
    )
    public = (
        "unsigned char first = inlen ? in[0] : 0; crypto_declassify(&first, 1); if (first == 7) "
        "usleep(0)"
    )
    project.add("declassified", toy(public, top='#include "crypto_declassify.h"'), **CLAIM)
    project.add("no-claim", toy(branch, top="int stray_name = 1;"))
    said = project.do(*project.own("check"), *GCC, "--constant-time", status=1).stdout
    assert "building" not in project.do(*project.own("check"), *GCC, status=1).stderr
    project.do(*project.own("check"), *GCC, "toy/ref", "--constant-time")
    assert {name: row["constant_time"] for name, row in project.verdicts().items()} == {
        **{"ref": "passed", "declassified": "passed", "no-claim": "no"},
        **{"branch": "failed", "index": "failed"},
    }
    assert "a branch in" in said and "an address in" in said and "namespace: stray_name" in said

    alone = *project.own("check"), *GCC, "toy/no-claim"
    assert "a branch in" in project.do(*alone, "--constant-time", status=1).stdout
    assert "not claimed" in project.do(*alone).stdout


@pytest.mark.full
def test_our_signers_and_sha_instructions_pass(project):
    need("valgrind")
    if "sha_ni" not in sh("cat", "/proc/cpuinfo"):
        pytest.skip("this CPU has no SHA instructions")
    selectors = "slhdsasha2128f/avx2", "slhdsasha2128f/shani", "crypto_hash/sha256/shani"
    line = "--compiler", "gcc -O2 -mavx2 -msha"
    project.do("check", *selectors, *line, "--constant-time", "--out", project.out)
    assert [row["constant_time"] for row in project.rows("--pairs")] == ["passed"] * 3


def test_the_sanitizers_find_what_the_plain_checks_miss(project):
    project.add("ref", toy())
    project.add("misaligned", toy("if (inlen > 4) (void)*(volatile int *)in"))
    project.add(
        "overrun", toy("volatile char a[8] = {0}, *volatile p = a; if (inlen == 8) (void)p[inlen]")
    )
    project.do(*project.own("check"), *GCC)
    project.do(*project.own("check"), *GCC, "--sanitize", status=1)
    rows = project.verdicts()
    assert rows["ref"]["status"] == "ok" and "misaligned address" in rows["misaligned"]["reason"]
    assert "under the sanitizers" in rows["overrun"]["reason"]
    assert (
        "native board only" in project.do("check", "--sanitize", "--board=qemu:a8", status=2).stderr
    )


def test_do_part_and_timecop(project):
    need("valgrind")

    def do_part(*words, **variables):
        return sh(
            ROOT / "do-part", *words, *GCC, cwd=project.folder, env={**project.env, **variables}
        )

    assert do_part("init") == "gcc -O2\n"
    assert "winner" in do_part("crypto_hash", "sha256", "--lengths=64", "--no-report", TIMECOP="2")
    (data,) = project.folder.glob("bench/*/data")
    kinds = {line.split()[6] for line in data.read_text().splitlines()}
    assert {"try", "timecop_pass", "implementation", "cycles"} <= kinds
