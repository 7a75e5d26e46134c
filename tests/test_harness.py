"""What the scripted rounds do for all operations: names, keys, cut ciphertexts and verdicts."""

from pathlib import Path

import pytest

from hashcycles.build.harness_names import PREFIX, renaming_flags
from helpers import GCC, ROOT, case, need, sh, toy
from toys import SOURCE, add_toy

CLAIM = {"goal-constbranch": "", "goal-constindex": ""}


def test_the_harness_leaves_every_other_name_to_the_implementation(tmp_path):
    patterns = "harness/*.c", "harness/script/*.c", "harness/operations/*.c", "cpucycles/*.c"
    sources = [path for own in (*patterns, "cpucycles/counters/*.c") for path in ROOT.glob(own)]
    sh("gcc", *renaming_flags(), "-c", *sources, cwd=tmp_path)
    names = sh("nm", "-gj", "--defined-only", *tmp_path.glob("*.o")).split()
    own = {name for name in names if not name.startswith(PREFIX) and not name.endswith(":")}
    assert len(names) > 100 and own == {"main", "randombytes", "crypto_declassify"}


def test_functions_with_everyday_names_stay_the_implementations(project):
    names = ["absorb", "run", "draw", "cpucycles", "allocate"]
    helpers = {f"{name}.c": f"int {name}(int x) {{ return 3 * x + 1; }}" for name in names}
    chain = f"{'('.join(names)}(((const char *)in)[i]{')' * len(names)}"
    source = f"""int {", ".join(f"{name}(int)" for name in names)};
    void crypto_encode(unsigned char *out, const void *in) {{
      for (int i = 0; i < 8; i++) out[i] = {chain};
    }}"""
    add_toy(project, "encode", source=source, **helpers)
    project.do(*project.own("check"), *GCC)


def test_code_that_fails_on_a_cut_ciphertext_is_timed_judges_others_and_is_in_no_library(project):
    add_toy(project, "aead", "NEEDS_A_TAG", name="ref")
    add_toy(project, "aead", "OTHER_RESULT")
    add_toy(project, "aead", "HANGS_WHEN_CUT")
    project.do(*project.own(), *GCC, "--quick", "--lengths=8", "--timeout=10", status=1)
    assert "differs from ref" in project.verdicts()["other_result"]["reason"]
    warnings = {row["implementation"]: row["warnings"] for row in project.rows()}
    assert warnings.keys() == {"ref", "hangs_when_cut"}
    assert all("on a ciphertext that is cut short" in text for text in warnings.values())
    options = "--tree", project.tree, "--results", project.out, "--any-timing", "--library"
    said = project.do("export", "crypto_aead", *options, "--out", "library", status=2).stderr
    assert "no library may have it" in said


def test_a_cut_forgery_is_wrong_with_aligned_buffers_too(project):
    add_toy(project, "aead", "ACCEPTS_SHORT")
    project.do(*project.own("check"), *GCC, "--aligned", status=1)
    assert "accepted a forgery" in project.verdicts()["accepts_short"]["reason"]


def test_a_limit_on_the_length_is_named_unless_ref_has_none(project):
    limited = toy("if (inlen > 60000) return -1")
    project.add("crypto_hash/limited/ref", limited)
    project.add("crypto_hash/limited/bad", toy("if (inlen > 60000) abort()"))
    project.add("ref", toy()), project.add("limited", limited)
    project.do(*project.own("check"), *GCC, status=1)
    rows = project.by_path()
    assert {path for path in rows if rows[path]["status"] == "ok"} == {"toy/ref", "limited/ref"}
    assert "refuses some messages of over 4096 bytes" in rows["limited/ref"]["reason"]


def test_known_answers_excuse_a_key_of_which_only_a_part_is_used(project):
    folder = add_toy(project, "rng", "IGNORES_KEYS_END", name="ref")
    assert "ignores the end of the key" in project.do(*project.own("check"), *GCC, status=1).stdout
    (checksum := folder.parent / "checksumsmall").write_text(64 * "0")
    project.do(*project.own("check"), *GCC, status=1)
    checksum.write_text(Path(project.verdicts()["ref"]["log"]).read_text().split()[-1])
    project.do(*project.own("check"), *GCC)


def test_a_key_that_is_declared_too_long_starts_with_the_same_bytes(project):
    add_toy(project, "core")
    api = add_toy(project, "core", name="roomy") / "api.h"
    api.write_text(api.read_text().replace("KEYBYTES 8", "KEYBYTES 16"))
    project.do(*project.own("check"), *GCC)


OWN_GENERATOR = f"""#define randombytes own_bytes
#define random_restart own_restart
#define random_calls own_calls
#define random_replacement own_replacement
#define mark_secret own_mark
#define mode own_mode
#include "{ROOT}/harness/random.c"
enum mode mode;
void own_mark(const void *data, size_t bytes, const char *input) {{}}
#define RANDOMBYTES_H
"""


@pytest.mark.parametrize("board", [case("qemu:m4", quick=True), case("model:a72", quick=False)])
def test_code_with_a_generator_of_its_own_is_counted(project, board):
    compiler = "arm-none-eabi-gcc -mcpu=cortex-m4" if "m4" in board else "aarch64-linux-gnu-gcc"
    need(compiler.split()[0])
    for operation in ("sign", "kem"):
        add_toy(project, operation, source=OWN_GENERATOR + SOURCE)
    project.do(*project.own(), f"--board={board}", f"--compiler={compiler} -O2", "--quick")
    assert {row["function"] for row in project.rows()} == {"keypair", "sign", "open", "enc", "dec"}


def test_a_generator_of_its_own_starts_each_checksum_anew(project):
    """So it gives what the same bytes give through randombytes(), which starts anew for each."""
    add_toy(project, "kem")
    add_toy(project, "kem", primitive="own", source=OWN_GENERATOR + SOURCE)
    project.do(*project.own("check"), *GCC)
    first, second = (record["checksums"] for record in project.records("pair"))
    assert first == second and first.keys() == {"small", "big"}


WATCHER = """
#include <stdlib.h>
#include <string.h>
/* The checks use one key for a few calls, and the timed calls are many more. */
static void watch(int function, const unsigned char *key) {
  static unsigned char last[3][8];
  static int repeats[3];
  repeats[function] = memcmp(last[function], key, 8) ? 0 : repeats[function] + 1;
  memcpy(last[function], key, 8);
  if (repeats[function] > 45) abort();
}
"""
WATCHED = {
    "kem": {
        "output key, input public_key) {": "watch(0, public_key);",
        "input ciphertext, input secret_key) {": "watch(1, secret_key);",
    },
    "sign": {
        "input message, length bytes, input key) {": "watch(0, key);",
        "input in, length bytes, input key) {": "watch(1, key);",
    },
}


@pytest.mark.parametrize(
    "board", [case(["--board=native", *GCC], quick=True), case(["--board=qemu:a72"], quick=False)]
)
def test_no_timed_call_has_the_key_of_the_one_before(project, board):
    for operation, watches in WATCHED.items():
        source = SOURCE
        for head, watch in watches.items():
            assert head in source
            source = source.replace(head, head + watch)
        add_toy(project, operation, source=WATCHER + source)
    project.do(*project.own(), *board, "--quick")


CACHE = """
#include <string.h>
static void expand(const unsigned char *key) {
  static unsigned char keys[KEYS + 1][8], count;
  for (int i = 0; i < KEYS; i++)
    if (!memcmp(keys[i], key, 8)) return;
  memcpy(keys[count++ % (KEYS ? KEYS : 1)], key, 8);
  for (volatile int i = 0; i < 500; i++) {}
}
"""


@pytest.mark.parametrize("board", [case("model:a72", quick=True), case("qemu:m4", quick=False)])
def test_a_cache_of_several_keys_gains_nothing_on_a_model(project, board):
    compiler = "arm-none-eabi-gcc" if "m4" in board else "aarch64-linux-gnu-gcc"
    need(compiler)
    source = SOURCE
    for head, key in zip(WATCHED["kem"], ("public_key", "secret_key")):
        source = source.replace(head, f"{head} expand({key});")
    for name, keys in {"ref": 0, "four": 4}.items():
        add_toy(project, "kem", name=name, source=f"#define KEYS {keys}\n{CACHE}{source}")
    line = () if "m4" in board else ("--compiler", f"{compiler} -O2 -flto")
    project.do(*project.own(), "--board", board, *line, "--quick")
    cost = {(r["implementation"], r["function"]): float(r["median"]) for r in project.rows()}
    assert cost["four", "enc"] >= cost["ref", "enc"] and cost["four", "dec"] >= cost["ref", "dec"]


COMPARISON = "return memcmp(tag, right, HAS(ACCEPTS_FORGERY) ? 7 : 8) ? -1 : 0;"
IN_CONSTANT_TIME = """uint8_t bits = 0;
  for (int i = 0; i < 8; i++) bits |= tag[i] ^ right[i];
  return bits ? -1 : 0;"""
EARLY_EXIT = "for (volatile int i = 0; i < 8; i++) if (tag[i] != right[i]) return -1; return 0;"
DECRYPTING = "  if (HAS(ACCEPTS_AFTER_A_CRASH)"


def test_a_comparison_in_which_two_changes_cancel_is_wrong(project):
    folded = IN_CONSTANT_TIME.replace("8; i++)", "4; i++)").replace(
        "right[i];", "right[i] ^ tag[i + 4] ^ right[i + 4];"
    )
    for operation in ("aead", "secretbox"):
        add_toy(project, operation, source=SOURCE.replace(COMPARISON, folded))
    project.do(*project.own("check"), *GCC, status=1)
    reasons = [row["reason"] for row in project.rows("--pairs")]
    assert len(reasons) == 2 and all("accepted a forgery" in reason for reason in reasons)


def test_decryption_may_branch_on_its_verdict_and_on_nothing_else(project):
    need("valgrind")
    assert COMPARISON in SOURCE and DECRYPTING in SOURCE
    sound = SOURCE.replace(COMPARISON, IN_CONSTANT_TIME)
    leaks = {
        "index": "static volatile char table[256]; state += table[key[0]];",
        "branch": "static volatile char count; if (key[0] & 1) count++;",
    }
    sources = {name: sound.replace(DECRYPTING, leak + DECRYPTING) for name, leak in leaks.items()}
    sources.update(ref=sound, early=SOURCE.replace(COMPARISON, EARLY_EXIT))
    for name, source in sources.items():
        add_toy(project, "aead", source=source, name=name, **CLAIM)
    project.do(*project.own("check"), *GCC, "--constant-time", status=1)
    verdicts = {name: row["constant_time"] for name, row in project.verdicts().items()}
    assert verdicts == {"ref": "passed", "index": "failed", "branch": "failed", "early": "failed"}
