"""Drives ./do as a user would, in a folder of the test's own."""

import contextlib
import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import warm_driver
from hashcycles.cli import dispatch

ROOT = Path(__file__).resolve().parents[1]
TESTS = ROOT / "tests"
WARNINGS = ["-Wall", "-Wextra", "-Werror"]
GCC = ("--compiler", "gcc -O2")
LONGEST_SECONDS = 1500

# A cheap function that is no cryptographic hash, with room for a fault before or after it.
TOY = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "crypto_hash.h"
%(top)s
int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  unsigned char sum[8] = {0};
  %(before)s;
  for (unsigned long long i = 0; i < inlen; i++) sum[i %% 8] = sum[i %% 8] * 31 + in[i];
  memcpy(out, sum, 8);
  %(after)s;
  return 0;
}
"""


# For a toy's top, and a condition that holds in its first call at 5000 bytes while it is timed.
TIMED_CALLS = """
static int is_first_timed_call(void) {
  static int calls;
  char words[512] = {0};
  FILE *file = calls++ ? 0 : fopen("/proc/self/cmdline", "r");
  size_t bytes = file ? fread(words, 1, sizeof words - 1, file) : 0;
  for (size_t at = 0; at < bytes; at += strlen(words + at) + 1)
    if (!strcmp(words + at, "measure")) return 1;
  return 0;
}"""
IS_TIMED = "inlen == 5000 && is_first_timed_call()"


def toy(before="", after="", top=""):
    return TOY % {"before": before, "after": after, "top": top}


def commands_of(page, heading=""):
    """Those that the page shows, or its section up to the next heading."""
    text = (ROOT / "docs" / page).read_text().replace("\\\n", "")
    text = text[text.index(f"# {heading}\n") :].partition("\n#")[0] if heading else text
    return re.findall(r"(?m)^    ((?:\./do|hashcycles) .*)", text)


def case(*values, quick, **options):
    """A parameter of a test, which waits for --full unless it is `quick`."""
    return pytest.param(*values, marks=() if quick else pytest.mark.full, **options)


def need(*tools):
    for tool in tools:
        if not shutil.which(tool):
            lack(f"{tool} is not installed")


def need_header(name):
    if not Path("/usr/include", name).exists():
        lack(f"{name} is not installed")


def lack(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def sh(*command, **options):
    if "/" not in str(command[0]) and "env" not in options:
        need(command[0])
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


def python39():
    candidates = [
        shutil.which("python3.9"),
        *(ROOT.home() / ".pyenv").glob("versions/3.9*/bin/python"),
    ]
    for candidate in filter(None, candidates):
        if "3.9" in sh("sh", "-c", '"$0" --version || true', candidate):
            return candidate
    return None


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def processes_in(folder):
    """The command lines that name something in the folder."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            line = path.read_bytes().decode(errors="replace")
        except OSError:
            continue
        if str(folder) in line:
            found.append(line)
    return found


class Project:
    def __init__(self, folder, cache, root=ROOT):
        self.folder, self.cache, self.root = folder, cache, root
        self.tree, self.out = folder / "my tree", folder / "my results"
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self.env = {**os.environ, "HASHCYCLES_CACHE": str(cache), "PATH": path}
        self.env["HASHCYCLES_NO_WAIT"] = "1"  # or the machine's noise would decide what happens

    def add(self, path, source, api="#define CRYPTO_BYTES 8\n", **files):
        """`path` is OP/PRIM/IMPL, or only IMPL of crypto_hash/toy."""
        folder = self.tree / (path if path.startswith("crypto_") else f"crypto_hash/toy/{path}")
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in {"api.h": api, "hash.c": source, **files}.items():
            (folder / name).write_text(text)
        return folder

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        command = [self.root / "do", *arguments]
        return subprocess.Popen(command, cwd=self.folder, env=self.env, text=True, **options)

    def do(self, *arguments, status=0, **options):
        if not options and warm_driver.can_run(arguments, self.env):
            process = warm_driver.run(self.root, arguments, self.folder, self.env, LONGEST_SECONDS)
            out, err = process.stdout, process.stderr
        else:
            process = self.start(*arguments, **options)
            out, err = process.communicate(timeout=LONGEST_SECONDS)
        assert "Traceback" not in err, err
        assert process.returncode == status, f"{out}\n{err}"
        return subprocess.CompletedProcess(arguments, status, out, err)

    def own(self, command="run"):
        """The start of a call on the test's tree alone."""
        return (command, "--tree", self.tree, "--only-tree", "--out", self.out, "--no-report")

    def rows(self, *arguments):
        words = ["table", str(self.out), "--format", "csv", *arguments]
        if self.root == ROOT:  # Hundreds of these would spend most of their time on imports.
            with contextlib.redirect_stdout(io.StringIO()) as out:
                assert dispatch.call(words, lambda: None) == 0
            text = out.getvalue()
        else:
            text = self.do(*words).stdout
        return list(csv.DictReader(io.StringIO(text)))

    def by_path(self):
        return {f"{row['primitive']}/{row['implementation']}": row for row in self.rows("--pairs")}

    def verdicts(self):
        return {row["implementation"]: row for row in self.rows("--pairs")}

    def files(self):
        return sorted(self.out.glob("*.jsonl"))

    def records(self, kind):
        lines = [line for file in self.files() for line in file.read_text().split("\n")[:-1]]
        return [record for record in map(json.loads, lines) if record["record"] == kind]

    def shell(self, command, status=0):
        """A command as a page of the manual shows it."""
        self.fake_command("hashcycles", f'exec "{self.root}/do" "$@"')
        options = {"cwd": self.folder, "env": self.env, "capture_output": True, "text": True}
        done = subprocess.run(
            ["sh", "-c", command.replace("./do", "hashcycles")], check=False, **options
        )
        assert done.returncode == status and "Traceback" not in done.stderr, (
            done.stdout + done.stderr
        )
        return done

    def fake_command(self, name, script):
        path = self.folder / "bin" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        self.env["PATH"] = os.pathsep.join([str(path.parent), self.env["PATH"]])
        return path
