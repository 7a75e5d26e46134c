"""The short table with which a run ends, --select, the moves after an edit, and compare's gate."""

import csv
import fcntl
import io
import json
import os
import pty
import re
import shutil
import signal
import struct
import subprocess
import sys
import termios
import threading
import time
from pathlib import Path

import pytest

from hashcycles.cli.dispatch import call
from hashcycles.report.moves import move_lines
from hashcycles.site import libraries
from hashcycles.store.reader import read_folder
from hashcycles.store.records import Caveat
from hashcycles.support.short_lines import ShortLines
from helpers import GCC, ROOT, toy
from stored import pair, probed, run, timing, write

COUNTER = {"name": "c", "clock": "core", "verdict": "works", "error": "", "step": 1}
AT_2_GHZ = [{**COUNTER, "ticks_per_second": 0, "cycles_per_second": 2 * 10**9}]


@pytest.fixture
def do(tmp_path, monkeypatch, capsys):
    """Calls a command in this process, in a folder of the test's own."""
    monkeypatch.chdir(tmp_path)

    def calling(*words, status=0):
        ended, said = call(list(words), lambda: None), capsys.readouterr()
        assert ended == status, said
        return said

    return calling


def measured(key, costs, clock="core", **more):
    costs = costs if isinstance(costs, dict) else {1536: costs}
    return [pair(key, **more), *[timing(key, {n: [c] for n, c in costs.items()}, clock)] * 4]


def signer(clock="core"):
    visits = [["sign", 59, 1, 0, 1, [30_000_000]], ["open", 59, 1, 0, 1, [400_000]]]
    names = {"operation": "crypto_sign", "primitive": "seal", "functions": ["sign", "open"]}
    sizes = {"signature": 7856, "public-key": 32}
    return [pair("s", sizes=sizes, **names), timing("s", {}, clock, visits=visits)]


def store(*records, folder="results", **facts):
    write(Path(folder), run(**facts), *records)


def cells(text):
    return [re.split(r"  +", line.strip()) for line in text.splitlines()]


def rows(said):
    return list(csv.DictReader(io.StringIO(said.out)))


def test_a_row_for_each_primitive_in_the_units_that_people_compare(do):
    store(
        *measured("fast", 3072, compiler="gcc -O3"),
        *measured("fast2", 3500, implementation="fast"),
        *measured("ref", 4608),
        *measured("x4", {64: 768}, operation="crypto_hashx4"),
        *signer(),
        counters=AT_2_GHZ,
    )
    text = do("table", "--winners").out
    assert cells(text)[5:9] == [
        ["toy", "fast", "gcc -O3", "2.00", "byte of 1536", "1.50x (ref)"],
        ["toy x4", "x4", "cc", "3.00", "byte of 4x64", "-"],
        ["seal", "s", "cc", "30.00M", "sign, 15.0 ms", "-"],
        ["400k", "verify, 200 us"],
    ]
    assert "seal, in bytes: signature 7856, public key 32" in text
    assert (text.count("on pi"), text.count("clock: core"), text.count("?")) == (1, 1, 0)
    first, _, sign, _ = json.loads(do("table", "--winners", "--format=json").out)
    assert (first["per_byte"], first["lead"], sign["seconds"]) == (2, 1.5, 0.015)
    assert "| toy | fast | gcc -O3 |" in do("table", "--winners", "--format=markdown").out
    assert "toy & fast & gcc -O3 &" in do("table", "--winners", "--format=latex").out
    do("table", "--winners", "--format=supercop", status=2)


@pytest.mark.parametrize(("clock", "counters"), [("core", []), ("modelled", AT_2_GHZ)])
def test_no_time_without_a_frequency(do, clock, counters):
    store(*signer(clock), counters=counters)
    assert cells(do("table", "--winners").out)[5][3:5] == ["30.00M", "sign"]


def test_the_short_table_hides_no_doubt_caveat_leak_or_failure(do):
    store(
        pair("x", reason=Caveat.UNVERIFIED.value, constant_time="failed"),
        *[probed("x", [(1536, 2)] * 4)] * 4,
        *measured("slow", 9999, constant_time="failed"),
        pair("bad", status="wrong", reason="differs at 7 bytes"),
        *(pair(c, implementation="neon", compiler=c, status="skipped") for c in "ab"),
        pair("only", primitive="lost", status="crashed"),
        known_floor=1.0,
    )
    text = do("table", "--winners").out
    assert cells(text)[5][1:4] == ["x (!)", "cc", "1.00?"]
    assert "? marks" in text and f"(!) toy: {Caveat.UNVERIFIED.value}" in " ".join(text.split())
    assert "(!) toy: the check of constant time has found a leak" in text
    assert "timing leak: crypto_hash/toy/slow" in text
    assert "No winner on pi for crypto_hash/lost." in text
    assert "wrong: crypto_hash/toy/bad (cc): differs at 7 bytes" in text
    assert "Skipped: 2 pairs of 1 implementation." in text and "neon" not in text


@pytest.mark.parametrize(
    ("compiler", "label"),
    [
        ("gcc", "gcc"),
        ("ccache arm-linux-gnueabihf-gcc-13 -mcpu=cortex-a8 -mfpu=neon", "gcc-13"),
        ("/opt/llvm/bin/clang --target=arm-none-eabi --gcc-toolchain=/x -mcpu=cortex-m4", "clang"),
        ("/opt/vendor/bin/armcc", "armcc"),
    ],
)
def test_long_compiler_lines_get_labels_that_are_explained_once(do, compiler, label):
    flags = "-march=native -include 'my h.h' -fomit-frame-pointer -fwrapv"
    own = (measured(p, 99, primitive=p, compiler=f"{compiler} -O{p} {flags}") for p in "23")
    store(*(record for records in own for record in records))
    for kind in ("--winners", "--pairs"):
        text = do("table", kind).out
        assert max(map(len, text.splitlines())) <= 100
        assert f"  {label} -O2  " in text and f"  {label} -O3  " in text
        assert " ".join(text.split()).count(f"{label} -O* is {compiler} -O* {flags}") == 1
    ruled = [line for line in do("table").out.splitlines() if line.startswith("--")]
    assert ruled and max(map(len, ruled)) <= 100


def test_different_compiler_lines_never_share_a_label():
    lines = ["gcc -O2", "gcc -O2 -funroll-loops", "gcc -O3 -funroll-loops", "/my/own/bin/gcc -O2"]
    lines += ["gcc -O3 -fwrapv -O2", "gcc -O1 -fwrapv -O2", "gcc -fomit-frame-pointer"]
    short = ShortLines(lines)
    assert len(set(short.labels.values())) == len(lines) and short.labels["gcc -O2"] == "gcc -O2"
    label = short.labels["gcc -O3 -funroll-loops"]
    assert f"{label.replace('-O3', '-O*')} is gcc -O* -funroll-loops" in short.legend


@pytest.mark.parametrize("clock", ["core", "modelled", "instructions"])
def test_the_winners_fit_100_columns_with_the_longest_names(do, clock):
    facts = {"compiler": "arm-none-eabi-gcc -mcpu=cortex-m4 -O2", "linked_bytes": 123456}
    facts.update(stack={"sign": 65432}, primitive="sphincsr3s256sha256robust", tree="pqclean-2026")
    records = []
    for name in ("sphincsx4-neon", "clean-and-portable"):
        own, times = signer(clock)
        records += [{**own, **facts, "key": name, "implementation": name}, {**times, "key": name}]
    counters = [{**AT_2_GHZ[0], "error_band": "within a few per cent; " * 9}]
    store(*records, pair("bad", status="wrong", reason="it differs " * 20), counters=counters)
    text = do("table", "--winners").out
    assert max(map(len, text.splitlines())) <= 100
    assert re.search(r"code +stack\n.*\n.*123456 +65432\n", text)


def test_select_narrows_every_table_and_keeps_the_best(do):
    other = measured("other", 5, primitive="other", tree="mine")
    store(*measured("fast", 1000), *measured("ref", 2000), *other)

    def shown(*words):
        return [
            (r["implementation"], r.get("best")) for r in rows(do("table", *words, "--format=csv"))
        ]

    assert shown("--select=toy/ref") == [("ref", "0")]
    assert shown("--select=mine:", "--select=toy/f*") == [("other", "1"), ("fast", "1")]
    assert shown("--select=toy/ref", "--pairs") == [("ref", None)]
    assert shown("--select=toy/ref", "--winners") == [("fast", None)]
    text = do("table", "--select=crypto_hash/toy/ref").out
    assert "winner: fast" in text and text.count("fast") == 1 and "other" not in text
    assert "2000 *" not in text
    text = do("table", "--select=toy/ref", "--format=supercop").out
    assert "/ref cc" in text and "fast" not in text and " implementation " not in text
    assert "Did you mean toy/ref?" in do("table", "--select=toy/reff", status=2).err


@pytest.mark.parametrize("words", [["crypto_pake/mlkem768"], ["crypto_pake", "mlkem768"]])
def test_an_unknown_operation_is_called_that(do, words):
    said = do("list", *words, status=2).err
    assert "no operation 'crypto_pake'" in said and "Did you mean" not in said
    said = do("list", *(word.replace("pake", "kem") for word in words), status=2).err
    assert "no tree has code for crypto_kem" in said
    assert "Did you mean crypto_hash?" in do("list", "cryto_hash/sha256", status=2).err


def version(name, costs_by_line, **more):
    own = {"implementation": "opt", "sources": name, **more}
    lines = costs_by_line.items()
    return [r for c, costs in lines for r in measured(name + c, costs, compiler=c, **own)]


def moves(folder, *runs, fresh=False):
    for number, records in enumerate(runs, 1):
        write(folder, run(number, fresh=fresh, origin=f"run{number}" * fresh), *records)
    results = read_folder(folder)
    return move_lines(results.measured_before(results.runs[-1]), list(results.pairs()))[1:]


OLD = version("1", {"gcc": {8: 100, 64: 200, 1536: 3000}, "clang": 3300})
NEW = version("2", {"gcc": 3300, "clang": {8: 117, 64: 201, 1536: 2700}})
LOSS = "slower, +17% at 8 bytes; faster, -10% at 1536 bytes; its best line was gcc"


@pytest.mark.parametrize("fresh", [False, True])
def test_a_loss_at_one_length_is_seen_although_the_best_line_changed(tmp_path, fresh):
    assert moves(tmp_path, OLD, NEW, fresh=fresh) == [f"crypto_hash/toy/opt: {LOSS}"]


def test_moves_are_since_the_last_version_that_was_measured(tmp_path):
    broken = [pair("b", implementation="opt", compiler="gcc", sources="b", status="wrong")]
    checked = [record for record in NEW if record["record"] == "pair"]
    restored = [record for record in OLD if record["record"] == "pair"]
    assert LOSS in moves(tmp_path / "a", OLD, broken, checked, NEW)[0]
    assert moves(tmp_path / "b", OLD, NEW, NEW, fresh=True) == []
    assert moves(tmp_path / "c", OLD, NEW, []) == []
    assert "faster, -15% at 8 bytes" in moves(tmp_path / "d", OLD, NEW, restored)[0]


def test_an_edit_of_a_header_elsewhere_is_a_new_version(tmp_path):
    def own(inputs, cost):
        return measured(inputs, cost, implementation="opt", sources="same", inputs=inputs)

    assert "+50% at 1536" in moves(tmp_path / "a", own("1", 1000), own("2", 1500))[0]
    assert "no move" in moves(tmp_path / "b", own("1", 1000), own("2", 1001))[0]


def ratios(do, *words):
    return [float(row["ratio"]) for row in rows(do("compare", *words, "--format=csv"))]


@pytest.mark.parametrize(
    ("gcc", "clang"),
    [
        ("aarch64-linux-gnu-gcc -O2", "clang --target=aarch64-linux-gnu -O2"),
        ("gcc-13 -O2", "/opt/llvm/bin/clang-17 -O2"),
        ("ccache gcc -O2", "ccache clang --gcc-toolchain=/opt/gcc"),
    ],
)
def test_compilers_answer_to_their_plain_names(do, gcc, clang):
    store(*version("1", {gcc: 1000, clang: 1500}))
    assert ratios(do, "gcc", "clang") == [1.5]


def test_a_compilers_own_name_comes_first(do):
    store(*version("1", {"gcc -O2": 1000, "gcc-13 -O2": 500}))
    assert ratios(do, "gcc", "gcc-13") == [0.5]


def test_another_trees_implementations_answer_to_their_names(do):
    Path("my-tree/crypto_hash").mkdir(parents=True)
    ours = measured("ours", 7, implementation="ref", primitive="sha256")
    store(*measured("ref", 1000, tree="my-tree"), *measured("opt", 500, tree="my-tree"), *ours)
    assert ratios(do, "ref", "opt") == ratios(do, "my-tree:ref", "my-tree:opt") == [0.5]
    assert "mean my-tree:opt?" in do("compare", "ref", "my-tree:optt", status=2).err


def test_the_gate_sees_a_loss_although_the_best_line_changed(do):
    store(*OLD, folder="a")
    store(*NEW, folder="b")
    assert "1.170" in do("compare", "a", "b", "--lengths=8", "--fail-over=15%", status=1).out


X, Y = measured("x", {8: 50, 1536: 1000}), measured("y", {8: 50, 1536: 1000})


@pytest.mark.parametrize(
    ("b", "said"),
    [
        (
            [*X, pair("y", status="wrong", reason="differs")],
            "toy/y on pi: wrong in B (cc): differs",
        ),
        ([*X, pair("y", status="skipped", reason="no NEON")], "toy/y on pi: skipped in B: no NEON"),
        ([pair("x", status="crashed"), pair("y", status="crashed")], "toy/x on pi: crashed in B"),
        (X, "toy/y on pi: gone in B"),
        (measured("z", {8: 50, 1536: 1000}), "toy/x on pi: gone in B"),
        ([*X, *measured("y", 1000)], "toy/y on pi: not measured in B at 8 bytes"),
    ],
)
def test_the_gate_fails_on_what_b_has_lost(do, b, said):
    store(*X, *Y, folder="a")
    store(*b, folder="b")
    gate = "--fail-over=3%", "--lengths=8,1536"
    assert said in do("compare", "a", "b", *gate, status=1).err
    do("compare", "a", "a", *gate)


def test_the_gate_between_two_implementations_misses_only_primitives(do):
    store(*X, *Y)
    do("compare", "x", "y", "--fail-over=3%")
    store(*measured("x2", 9, implementation="x", primitive="other"), started=2)
    assert "other on pi: gone" in do("compare", "x", "y", "--fail-over=3%", status=1).err
    assert "not compared: crypto_hash/other" in do("compare", "x", "y").err


def test_an_undecided_row_over_the_limit_is_told_and_fails_on_request(do):
    store(*X, folder="a")
    store(*measured("x", 2000)[:2], folder="b")
    said = do("compare", "a", "b", "--fail-over=3%")
    assert "undecided: 1" in said.err and "may be slower by more than 3.0%" in said.err
    do("compare", "a", "b", "--fail-over=3%", "--fail-undecided", status=1)
    do("compare", "a", "b", "--fail-over=150%", "--fail-undecided")
    do("compare", "a", "b", "--fail-undecided", status=2)


@pytest.mark.parametrize(
    ("clock", "cost", "limit", "shown"),
    [
        ("modelled", 100_100, None, ["1.001", "too close"]),
        ("modelled", 99_000, "0.5%", ["0.990", "too close"]),
        ("modelled", 100_100, "0.5%", ["1.001", "too close"]),
        ("modelled", 100_600, "0.5%", ["1.006", "slower"]),
        ("modelled", 106_000, None, ["1.060", "slower"]),
        ("modelled", 100_000, "0%", ["1.000", "no difference"]),
        ("instructions", 100_002, None, ["1.00002", "slower"]),
    ],
)
def test_a_verdict_claims_no_more_than_its_clock_can_tell(do, clock, cost, limit, shown):
    store(*measured("x", 100_000, clock), folder="a")
    store(*measured("x", cost, clock), folder="b")
    gate = ["--fail-over", limit] if limit else []
    said = do("compare", "a", "b", *gate, status=int(bool(limit) and shown[1] == "slower")).out
    assert cells(said)[-1][3::2] == shown


def test_many_rows_become_one_screen_with_the_answer_first(do):
    costs = {"gcc": lambda n: 1000, "clang": lambda n: 1000 * 4 ** (n % 2)}
    records = (
        measured(f"{cc}{n}", cost(n), implementation=f"i{n}", compiler=cc)
        for cc, cost in costs.items()
        for n in range(60)
    )
    store(*(record for own in records for record in own), *measured("pruned", 9000, compiler="gcc"))
    said = do("compare", "gcc", "clang")
    assert said.out.startswith("B costs 2.000 times as much as A: the geometric mean of 60 rows")
    assert len((said.out + said.err).splitlines()) <= 40 and "toy/i1 " in said.out
    assert "pruned on pi: not tried with B's compiler" in said.out and "gone" not in said.out
    assert do("compare", "gcc", "clang", "--verbose").out.count("hash 1536") == 60
    do("compare", "gcc", "clang", "--fail-over=400%")


@pytest.mark.parametrize(
    ("code", "stack", "status"),
    [(1020, 102, 0), (1021, 100, 1), (900, 103, 1), (0, 100, 1)],
)
def test_code_and_stack_have_a_limit(do, code, stack, status):
    store(*measured("x", 9, linked_bytes=1000, stack={"hash": 100}), folder="a")
    store(*measured("x", 9, linked_bytes=code, stack={"hash": stack}), folder="b")
    (row,) = rows(do("compare", "a", "b", "--format=csv", "--fail-size-over=2%", status=status))
    assert (row["a_code_bytes"], row["b_stack_bytes"]) == ("1000", str(stack))


def test_a_limit_on_sizes_that_are_not_known_is_not_kept(do):
    store(*X)
    assert "cannot be applied" in do("compare", "x", "x", "--fail-size-over=2%", status=1).out


def test_a_deleted_implementation_is_gone_from_a_folder_that_keeps_its_figures(project):
    project.add("ref", toy()), (opt := project.add("opt", toy()))
    run, gate = (*project.own(), *GCC, "--lengths=8"), ("compare", "a", project.out)
    project.do(*run)
    shutil.copytree(project.out, project.folder / "a")
    opt.rename(project.folder / "opt")
    project.do(*run)
    assert re.search(
        "toy/opt on .*: gone in B", project.do(*gate, "--fail-over=3%", status=1).stdout
    )
    (project.folder / "opt").rename(opt)
    project.do(*run)
    project.do(*gate, "--fail-over=3%")


@pytest.mark.parametrize("status", ["wrong", "crashed", "timeout", "build-failed"])
def test_a_failure_reads_back_from_supercops_format(do, status):
    store(*X, pair("y", status=status, reason="an error: why"), counters=AT_2_GHZ)
    Path("data").write_text(do("table", "--format=supercop").out)
    (row,) = (r for r in rows(do("table", "data", "--pairs", "--format=csv")) if r["reason"])
    assert row["status"] == status and row["reason"].endswith("an error: why")


INTERRUPTER = """
import os, signal, sys
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "%s":
        os.kill(os.getpid(), signal.SIGINT)
sys.addaudithook(interrupt)
"""
INSTALLED = sys.executable, "-c", "from hashcycles.cli.main import main; exit(main())"


@pytest.mark.parametrize(
    ("command", "module"),
    [
        ([ROOT / "do"], "hashcycles.cli.main"),
        ([ROOT / "do"], "hashcycles.store.records"),
        (INSTALLED, "argparse"),
    ],
)
def test_ctrl_c_during_the_imports_prints_nothing(project, command, module):
    (project.folder / "sitecustomize.py").write_text(INTERRUPTER % module)
    env = {**project.env, "PYTHONPATH": f"{project.folder}:{ROOT / 'scripts'}"}
    ended = subprocess.run(
        [*command, "table"],
        env=env,
        capture_output=True,
        check=False,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (ended.returncode, ended.stderr) == (130, b"")


def test_a_command_imports_no_other(project):
    project.env["PYTHONPROFILEIMPORTTIME"] = "1"
    imported = project.do("table", "--help").stderr
    assert "hashcycles.store.reader" in imported
    assert not re.search(r"hashcycles\.(search|export|papers|model|site|build)", imported)


def test_the_sites_libraries_are_loaded_before_the_builds_are_left(monkeypatch, tmp_path):
    monkeypatch.setenv("HASHCYCLES_CACHE", str(tmp_path))
    begun, seen = threading.Event(), []

    def load():
        begun.set()
        time.sleep(0.05)
        with (tmp_path / "machine.lock").open() as lock, pytest.raises(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        seen.append("no measurement could begin")

    monkeypatch.setattr(libraries, "load_matplotlib", load)
    with libraries.fetching_libraries():
        assert begun.wait(60)
    assert seen


def on_terminal(project, *words, columns=80):
    """All that was written, and the lines that are left on the screen."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
    process = project.start(*words, stdout=theirs, stderr=theirs)
    os.close(theirs)
    written = b""
    with open(ours, "rb", buffering=0) as terminal, pytest.raises(OSError):
        while chunk := terminal.read(1 << 16):
            written += chunk
    assert process.wait() == 0, written
    screen = [""]
    for token in re.findall(r"(?s)\033\[[AK]|[^\r]", written.decode()):
        if token == "\033[A":
            assert screen.pop() == ""
        elif token == "\033[K":
            screen[-1] = ""
        elif token == "\n":
            screen.append("")
        elif len(screen[-1]) == columns:
            screen.append(token)
        else:
            screen[-1] += token
    return written.decode(), screen


@pytest.mark.full
def test_a_terminal_is_left_with_the_answer_and_an_edit_is_followed_up(project):
    project.add("ref", toy())
    words = *project.own(), *GCC, "--compiler=gcc -O1", "--lengths=8", "--board=qemu:a72"
    words = [word.replace("gcc -", "aarch64-linux-gnu-gcc -") for word in map(str, words)]
    written, screen = on_terminal(project, *words)
    left = "\n".join(screen)
    assert "so far my tree:ref leads crypto_hash/toy" in written
    assert left.startswith("Winners on") and len(screen) < 20, left
    assert screen[-1] == "" and "results are in" in left

    project.add("ref", toy(before="if (inlen == 8) for (volatile int i = 0; i < 9; i++) {}"))
    left = "\n".join(on_terminal(project, *words, "--fresh", "--verbose", columns=200)[1])
    assert left.index("so far") < left.index("Score of each pair") < left.index("Winners on")
    assert re.search(r"toy/ref: slower, \+\d+% at 8 bytes", left)
