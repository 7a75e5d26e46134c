"""Runs SUPERCOP's own do-part on a copy of a tree, with one gcc line."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import stat
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from hashcycles.discover.trees import Implementation, Primitive, Tree

FLAGS = "-march=native -O2 -fwrapv -fPIC -fPIE"
ABI = "amd64"
LIBRARIES = ("gmp", "gmpxx", "ntl", "cryptopp")
KECCAK = ["keccak"]
PASSED, TOO_SLOW = "ok", "too slow"
Verdicts = dict[str, str]


@contextlib.contextmanager
def left_out(folders: list[Path]) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        for folder in folders:
            undo.callback(folder.chmod, mode := folder.stat().st_mode & 0o777)
            folder.chmod(mode | stat.S_ISVTX)
        yield


class Supercop:
    def __init__(self, tree: Path, folder: Path, seconds: float) -> None:
        self._copy, self._seconds, self._notes = folder / "theirs", seconds, folder / "theirs.json"
        if not self._notes.exists():
            subprocess.run(["cp", "-aT", tree, self._copy], check=True)
            for name, line in (("c", f"gcc {FLAGS}\n"), ("cpp", f"g++ {FLAGS}\n"), ("rs", "")):
                (self._copy / "okcompilers" / name).write_text(line)
            self._notes.write_text("{}")
        self.verdicts: Verdicts = json.loads(self._notes.read_text())
        """By implementation, and by each command that has been run."""
        self._complained: set[str] = set()
        if "init" not in self.verdicts:
            self._part(["init"])
            self._lend_libraries()
            self.verdicts["init"] = "done"

    def _lend_libraries(self) -> None:
        """Its own copies take hours to build, so both tools use those of the system."""
        (folder,) = self._copy.glob(f"bench/*/lib/{ABI}")
        for name in LIBRARIES:
            found = subprocess.check_output(["gcc", f"-print-file-name=lib{name}.so"], text=True)
            (folder / f"lib{name}.a").symlink_to(found.strip())

    def _read_data(self) -> None:
        for data in self._copy.glob("bench/*/data"):
            for words in map(str.split, data.read_text(errors="replace").splitlines()):
                if words[6:7] == ["try"] and words[12:]:
                    self.verdicts[words[12]] = "wrong" if words[8] == "fails" else PASSED
                elif words[6:7] == ["tryfails"] and words[9:]:
                    self.verdicts.setdefault(words[7], "fails")
                elif words[6:7] == ["fromcompiler"] and words[7:]:
                    self._complained.add(words[7])

    def _part(self, words: list[str], until: str = "") -> bool:
        """Stops once `until` has a verdict, because measuring follows. False if time ran out."""
        deadline = time.monotonic() + self._seconds * (1 if until else 10)
        quiet = subprocess.DEVNULL
        command = ["./do-part", *words]
        with subprocess.Popen(
            command, cwd=self._copy, stdout=quiet, stderr=quiet, start_new_session=True
        ) as process:
            while until not in self.verdicts and time.monotonic() < deadline:
                time.sleep(0.2)
                has_ended = process.poll() is not None
                self._read_data()
                if has_ended:
                    break
            # By session, because it starts each program in a process group of its own.
            subprocess.run(["pkill", "-KILL", "-s", str(process.pid)], check=False)
        return time.monotonic() < deadline

    def _spare(self, tree: Tree, words: list[str]) -> list[Path]:
        """One portable implementation of constant time serves all callers of a subroutine."""
        every = Primitive(tree, *words).implementations() if words[1:] else []
        fit = (own for own in every if own.claims_constant_time() and own.architectures() is None)
        kept = next((own for own in fit if own.name.endswith(("ref", "portable"))), None)
        return [self._copy / own.path for own in every if kept and own != kept]

    def _provide_subroutines(self, primitive: Primitive) -> bool:
        """False if time ran out for one."""
        name = [primitive.operation, primitive.name]
        needs = subprocess.check_output(
            "./subroutines-do-part", input=" ".join(name), cwd=self._copy, text=True
        )
        commands = (line.split()[1:] for line in needs.splitlines())
        wanted = [words for words in commands if words != name and (words[1:] or words == KECCAK)]
        for words in wanted:
            if " ".join(words) not in self.verdicts:
                with left_out(self._spare(primitive.tree, words)):
                    self.verdicts[" ".join(words)] = "done" if self._part(words) else TOO_SLOW
        return all(self.verdicts[" ".join(words)] != TOO_SLOW for words in wanted)

    @contextlib.contextmanager
    def _alone(self, own: Implementation) -> Iterator[list[str]]:
        """Gives the arguments with which do-part then takes only this implementation."""
        primitive = own.primitive
        paths = (other.path for other in primitive.implementations())
        others = (path for path in paths if not Path(own.path).is_relative_to(path))
        with left_out([self._copy / path for path in others]):
            if not self._provide_subroutines(primitive):
                self.verdicts.setdefault(own.path, TOO_SLOW)
            # It withdraws a subroutine until it has measured it again, and we may stop it before.
            offered = list(self._copy.glob("bench/*/security/*/*/*"))
            yield [primitive.operation, primitive.name]
            for marker in offered:
                marker.touch()
        self._notes.write_text(json.dumps(self.verdicts))

    def judge(self, own: Implementation) -> None:
        with self._alone(own) as words:
            # What is left of a run that was stopped can make the next end without a word.
            for _ in range(2):
                if own.path not in self.verdicts and not self._part(words, own.path):
                    self.verdicts.setdefault(own.path, TOO_SLOW)
                if own.path in self._complained:
                    break
            self.verdicts.setdefault(own.path, "does not build")

    def keep_measuring_program(self, own: Implementation, path: Path) -> None:
        """So that it can be run again without the build and the checks."""
        with self._alone(own) as words:
            self._part(words)
        made = self._copy.glob("bench/*/work/**/measure")
        shutil.copy(max(made, key=os.path.getmtime), path)
