"""Whole runs: what they print, what they store, and what a later one reuses."""

import fcntl
import json
import os
import pty
import re
import resource
import shutil
import signal
import sys
from xml.etree import ElementTree

import pytest

from helpers import (
    GCC,
    IS_TIMED,
    ROOT,
    TIMED_CALLS,
    Project,
    case,
    need,
    processes_in,
    sh,
    toy,
    wait_until,
)

TWO_LINES = ("--compiler", "gcc -O2", "--compiler", "gcc -O1")
HOLD = """
#include <glob.h>
#include <sys/stat.h>
static void hold_once(void) {
  glob_t found;
  struct stat file;
  if (glob("%(out)s/*.jsonl", 0, 0, &found) || stat(found.gl_pathv[0], &file)) return;
  if (file.st_size > 20000 && !mkdir("%(held)s", 0777)) pause();
}"""


@pytest.fixture
def alone(tmp_path, private_cache):
    return Project(tmp_path, private_cache)


def start_and_hold(project, *arguments, **options):
    """A run that stands still once a round of its curve is stored, so it cannot end too soon."""
    held = project.folder / "held"
    top = TIMED_CALLS + HOLD % {"out": project.out, "held": held}
    project.add("ref", toy("if (inlen == 599 && is_first_timed_call()) hold_once()", top=top))
    process = project.start(*arguments, **options)
    wait_until(lambda: held.exists() or process.poll() is not None)
    assert held.exists()
    assert any(len(timing["visits"]) > 100 for timing in project.records("timing"))
    return process


@pytest.mark.full
def test_the_bare_command_takes_the_default_selection(project):
    said = project.do("--compiler", "gcc -O1", "--lengths=64", "--no-report").stdout
    measured = {
        line.split()[0]
        for line in said.splitlines()
        if line.startswith("crypto_") and " on " in line
    }
    hashes = ("sha256", "blake256", "groestl256", "round3jh256", "keccakc512", "skein512256")
    assert measured == {
        *(f"crypto_hash/{name}" for name in hashes),
        "crypto_hashx4/sha256",
        "crypto_sign/slhdsasha2128f",
    }


@pytest.mark.parametrize("lines", [case(GCC, quick=True), case((), quick=False)])
def test_a_run_prints_tables_and_draws_plots(project, lines):
    need("gcc", "clang")
    call = ("run", "crypto_hash/sha256", "crypto_hashx4/sha256", *lines)
    said = project.do(*call).stdout
    (project.out,) = (project.folder / "results").iterdir()
    assert "crypto_hash/sha256 on" in said and "crypto_hashx4/sha256 on" in said
    assert ["implementation", "long", "4096", "1536", "576", "64", "8"] in map(
        str.split, said.splitlines()
    )

    pairs = project.rows("--pairs")
    levels = {(row["compiler"].split()[0], row["compiler"].split()[-2]) for row in pairs}
    assert lines or levels >= {(cc, f"-O{level}") for cc in ("gcc", "clang") for level in "123s"}
    assert {row["status"] for row in pairs} == {"ok", "skipped"}

    rows = project.rows()
    for operation, length in (("crypto_hash", "1536"), ("crypto_hashx4", "64")):
        own = [row for row in rows if row["operation"] == operation]
        scores = [row for row in own if (row["function"], row["bytes"]) == ("hash", length)]
        assert len(scores) == sum(
            p["operation"] == operation and p["status"] == "ok" for p in pairs
        )
        (winner,) = [row for row in scores if row["best"] == "1"]
        assert float(winner["median"]) == min(float(row["median"]) for row in scores)
        for implementation in {row["implementation"] for row in own}:
            lengths = {int(r["bytes"]) for r in own if r["implementation"] == implementation}
            assert lengths >= {*range(513), 576, 1536, 2048, 4096}
    assert {row["bytes"] for row in rows if row["function"] == "interleaved"} == {"32", "64"}

    plots = sorted((project.out / "plots").glob("[!.]*"))
    assert [plot.suffix for plot in plots] == [".svg"] * 2
    for svg in plots:
        text = " ".join(ElementTree.parse(svg).getroot().itertext())
        assert all(
            words in " ".join(text.split()) for words in (rows[0]["clock"], "message length")
        )
        assert rows[0]["board"] in text

    def state():
        return project.rows(), {path: path.stat().st_mtime_ns for path in project.out.rglob("*")}

    def repeat_changes_nothing():
        before = state()
        assert "winner: " in project.do(*call).stdout
        return state() == before

    # A run's last samples can bring another pair close to a leader, and the next run races it.
    assert any(repeat_changes_nothing() for _ in range(5))


def test_a_second_run_adds_and_fresh_replaces(project):
    project.add("ref", toy())
    project.add("crypto_hash/other/ref", toy())
    project.do(*project.own(), "toy", *GCC, "--lengths=8")
    first = project.rows()
    project.do(*project.own(), "other", *GCC, "--lengths=8")
    project.do(*project.own(), "toy", *GCC, "--lengths=8,9")
    rows = project.rows()
    assert all(row in rows for row in first)
    assert len(rows) == 5

    project.do(*project.own(), "toy", *GCC, "--lengths=8", "--fresh")
    assert len(project.files()) == 4
    again = project.rows()
    alone = project.do("table", project.files()[-1], "--format=json").stdout
    newest = [r for r in again if r["primitive"] == "toy" and r["bytes"] != "9"]
    assert [(float(row["median"]), int(row["samples"])) for row in newest] == [
        (row["median"], row["samples"]) for row in json.loads(alone)
    ]


def test_an_edit_is_checked_again_and_undoing_it_brings_the_old_figures_back(project):
    project.add("ref", toy())
    folder = project.add("mine", toy(top='#include "sub/fault.h"', before="FAULT"))
    (folder / "sub").mkdir()
    call = (*project.own(), *GCC, "--lengths=8")
    (folder / "sub/fault.h").write_text("#define FAULT\n")
    project.do(*call)
    good = [row["median"] for row in project.rows() if row["bytes"] == "8"]
    (folder / "sub/fault.h").write_text("#define FAULT sum[0] = 1\n")
    project.do(*call, status=1)
    assert {row["implementation"] for row in project.rows()} == {"ref"}
    (folder / "sub/fault.h").write_text("#define FAULT\n")
    project.do(*call)
    assert sorted(row["median"] for row in project.rows() if row["bytes"] == "8") == sorted(good)


def test_the_harness_is_compiled_once_and_builds_are_reused(project):
    log = project.folder / "calls"
    project.fake_command("logcc", f'echo "$*" >> "{log}"; exec gcc "$@"')
    project.add("ref", toy())
    project.add("other", toy("if (!out) abort()"))
    call = (*project.own("check"), "--compiler", "logcc -O1", "--compiler", "logcc -O3")
    project.do(*call)
    assert log.read_text().count("harness/main.c") == 1
    assert log.read_text().count("/hash.c") == 4
    log.unlink()
    project.do(*call, "--fresh")
    calls = [line for line in log.read_text().splitlines() if "--gc-sections" not in line]
    assert not re.search(r"harness/|/hash\.c|\.o\b", "\n".join(calls)), "only sizes are taken anew"


def test_timed_programs_are_pinned_and_have_the_machine_to_themselves(alone):
    watch = f"""
    cpu_set_t set; sched_getaffinity(0, sizeof set, &set);
    if ({IS_TIMED}) {{
      int lock = open("{alone.cache}/machine.lock", O_RDONLY);
      if (CPU_COUNT(&set) != 1 || lock < 0 || flock(lock, LOCK_SH | LOCK_NB) == 0) abort();
    }}"""
    headers = "#include <sched.h>\n#include <fcntl.h>\n#include <sys/file.h>"
    alone.add("ref", "#define _GNU_SOURCE\n" + toy(watch, top=headers + TIMED_CALLS))
    alone.do(*alone.own(), *GCC, "--lengths=5000")
    assert "5000" in {row["bytes"] for row in alone.rows()}


def test_a_measurement_waits_for_another_runs_builds(alone):
    alone.add("ref", toy())
    with (alone.cache / "machine.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        process = alone.start(*alone.own(), *GCC, "--lengths=8")
        assert any("waiting" in line for line in process.stderr)
        assert alone.records("timing") == []
    process.communicate()
    assert process.returncode == 0


@pytest.mark.parametrize(
    "number", [signal.SIGINT, case(signal.SIGTERM, quick=False), signal.SIGKILL]
)
def test_a_stopped_run_keeps_its_work_and_resumes(alone, number):
    call = (*alone.own(), *TWO_LINES, "--lengths=0-600")
    process = start_and_hold(
        alone, *call, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    process.send_signal(number)
    errors = process.communicate()[1]
    assert process.returncode in (130, -signal.SIGKILL)
    assert "Traceback" not in errors
    wait_until(lambda: not processes_in(alone.cache), 5)

    (file,) = alone.files()
    kept = file.read_bytes()
    alone.do(*call)
    assert file.read_bytes() == kept
    curve = [row for row in alone.rows() if row["best"] == "1" and row["bytes"] != "1536"]
    assert len(curve) == 601
    # On a noisy machine the second run may find another winner, and then both have a curve.
    stored = [visit for t in alone.records("timing") for visit in t["visits"] if visit[1] == 599]
    shown = [int(row["samples"]) for row in alone.rows() if row["bytes"] == "599"]
    assert sum(len(visit[5]) for visit in stored) == sum(shown)


def test_a_signal_that_a_worker_catches_stops_the_work_at_once():
    script = """import signal, threading, time
from hashcycles.support.process import in_parallel, stopping
def work(item):
    time.sleep(0.2)  # The main thread is asleep by then.
    signal.pthread_kill(threading.get_ident(), signal.SIGINT)
    print(stopping.wait(20))
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    list(in_parallel(work, [0], 1))
except KeyboardInterrupt:
    print("stopped")"""
    said = sh(sys.executable, "-c", script, env={"PYTHONPATH": ROOT / "scripts"})
    assert said.split() == ["True", "stopped"]


def test_an_interrupted_fresh_run_resumes_and_a_finished_one_starts_again(project):
    call = (*project.own(), *GCC, "--lengths=0-600", "--fresh")
    process = start_and_hold(project, *call)
    process.terminate()
    assert "the same command resumes" in process.communicate()[1]
    assert "building and checking" not in project.do(*call).stderr
    stored = [visit for t in project.records("timing") for visit in t["visits"] if visit[1] == 599]
    assert sum(len(visit[5]) for visit in stored) == int(project.rows()[599]["samples"])
    assert "building and checking" in project.do(*call[:-2], "--lengths=8", "--fresh").stderr
    assert "building and checking" in project.do(*call[:-2], "--lengths=8", "--fresh").stderr


def test_a_fresh_run_that_is_stopped_while_it_draws_resumes(project):
    project.add("ref", toy())
    call = (*project.own(), *GCC, "--lengths=8", "--fresh")
    stopping = """import signal, sys
from hashcycles.cli import dispatch, run
run._report = lambda *arguments: signal.default_int_handler(signal.SIGINT, None)
assert dispatch.call(sys.argv[1:], lambda: None) == 130"""
    sh(sys.executable, "-c", stopping, *call, env={**project.env, "PYTHONPATH": ROOT / "scripts"})
    assert "building and checking" not in project.do(*call).stderr


def test_a_killed_driver_leaves_no_hanging_program(alone):
    alone.add("hangs", toy("for (;;) pause()"))
    process = alone.start(*alone.own(), *GCC)
    wait_until(lambda: any("\0check" in line for line in processes_in(alone.cache)))
    process.kill()
    process.communicate()
    wait_until(lambda: not processes_in(alone.cache), 5)


def test_a_full_disk_loses_nothing(project):
    project.add("ref", toy())
    call = (*project.own(), *GCC, "--lengths=0-300")
    project.do(*project.own("check"), *GCC)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    assert "Free some space" in project.do(*call, status=1, preexec_fn=limit).stderr
    assert "torn or damaged line" in project.do("table", project.out).stderr
    kept = sum(int(row["samples"]) for row in project.rows())
    project.do(*call)
    assert 0 < kept < sum(int(row["samples"]) for row in project.rows())


@pytest.mark.full
def test_two_runs_at_once_share_a_folder_and_an_empty_cache(project):
    project.env["HASHCYCLES_CACHE"] = str(project.folder / "cache")
    project.add("ref", toy())
    project.add("other", toy())
    both = [project.start(*project.own(), *TWO_LINES, "--lengths=8,64") for _ in range(2)]
    for process in both:
        errors = process.communicate()[1]
        assert process.returncode == 0, errors
    assert project.do("table", project.out).stderr == ""
    assert [row["status"] for row in project.rows("--pairs")] == ["ok"] * 4
    assert (
        len(
            {
                row["compiler"] + row["implementation"]
                for row in project.rows()
                if row["best"] == "1"
            }
        )
        == 1
    )


@pytest.mark.full
def test_stored_verdicts_outlive_the_cache(project):
    project.env["HASHCYCLES_CACHE"] = str(project.folder / "cache")
    project.add("ref", toy())
    project.do(*project.own("check"), *GCC)
    shutil.rmtree(project.folder / "cache")
    project.do(*project.own(), *GCC, "--lengths=8")
    assert len(project.rows()) == 2


def test_a_budget_leaves_a_whole_table_and_each_run_gets_further(project):
    project.add("ref", toy())
    project.add("other", toy())
    call = (*project.own(), *TWO_LINES, "--budget=0", "--lengths=8")
    assert "left out 1 pair with `gcc -O1`" in project.do(*call).stderr
    assert {row["implementation"] for row in project.rows() if row["bytes"] == "8"} == {
        "ref",
        "other",
    }
    assert "Left out by the budget: 1 pair" in project.do("table", project.out, "--winners").stdout
    assert "left out" not in project.do(*call).stderr
    assert {row["status"] for row in project.rows("--pairs")} == {"ok"}
    assert len(project.rows("--pairs")) == 4


def test_after_one_compiler_has_broken_the_code_another_goes_first(project):
    need("clang")
    project.add("ref", toy("\n#ifndef __clang__\nabort();\n#endif\n"))
    lines = *TWO_LINES, "--compiler=clang -O2"
    project.do(*project.own(), *lines, "--budget=0", "--lengths=8", status=1)
    verdicts = {row["compiler"]: row["status"] for row in project.rows("--pairs")}
    assert verdicts == {"gcc -O2": "crashed", "gcc -O1": "skipped", "clang -O2": "ok"}


def test_a_longer_timeout_tries_again(project):
    (hold := project.folder / "hold").touch()
    project.add("ref", toy(f'while (inlen == 53 && !access("{hold}", F_OK)) usleep(1000)'))
    project.do(*project.own("check"), *GCC, "--timeout=0.2", status=1)
    hold.unlink()
    project.do(*project.own("check"), *GCC, "--timeout=0.2", status=1)
    project.do(*project.own("check"), *GCC, "--timeout=20")


@pytest.mark.full
def test_full_measures_supercops_schedule_for_every_pair(project):
    project.add("ref", toy().replace("i++) sum", "i += 512) sum"))
    project.do(*project.own(), *TWO_LINES, "--full")
    rows = [row for row in project.rows() if row["bytes"] != "1536"]
    assert len(rows) == 2 * 4156
    assert max(int(row["bytes"]) for row in rows) == 64576
    assert min(int(row["samples"]) for row in rows) >= 48


def test_a_terminal_gets_an_estimate_and_a_pipe_gets_plain_lines(project):
    project.add("ref", toy())
    ours, theirs = pty.openpty()
    project.env["COLUMNS"] = "200"
    process = project.start(*project.own(), *GCC, "--lengths=8", stderr=theirs)
    process.communicate()
    assert b" left" in os.read(ours, 1 << 16)
    assert "\033" not in project.do(*project.own(), *GCC, "--lengths=9").stderr


@pytest.mark.full
def test_without_matplotlib_or_a_network_the_tables_still_come(alone):
    alone.add("ref", toy())
    alone.fake_command("python3", f'exec "{sys.executable}" -S "$@"')
    alone.env.update(PIP_NO_INDEX="1", PIP_FIND_LINKS="")
    said = alone.do(*alone.own()[:-1], *GCC, "--lengths=8")
    assert "winner: my tree:ref" in said.stdout
    assert "python3-matplotlib" in said.stderr
    assert "./do report" in said.stderr
