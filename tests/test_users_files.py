"""We delete and overwrite only what we wrote."""

import os
import re
import shutil
import threading
import time
from functools import partial

import pytest

from hashcycles.cli import dispatch, validate
from hashcycles.export import interface
from hashcycles.export.library import write_library
from hashcycles.export.source.project import write_project
from hashcycles.report.workers import in_processes
from hashcycles.site.report import read_and_report
from hashcycles.store.reader import read_folder
from hashcycles.store.writer import Writer
from hashcycles.support.cache import DAY, Cache
from hashcycles.support.errors import WrongCall
from hashcycles.support.ledger import open_ledger
from hashcycles.support.text import digest
from helpers import GCC, sh, toy, wait_until
from stored import pair, run, timing, write

LONG_AGO = 1e9


def put(path, text="mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def age(folder):
    for path in folder.rglob("*"):
        os.utime(path, (LONG_AGO, LONG_AGO), follow_symlinks=False)


def contents(folder):
    """Without the lists of digests."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".sha256")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def do(*words):
    return dispatch.call(list(map(str, words)), lambda: None)


def test_the_cache_prunes_and_trusts_only_its_own(tmp_path, monkeypatch):
    names = "thesis.txt", "firmware-1.0/image", "tmpab12cd34/data", "20240101120000123456/data"
    mine = [put(tmp_path / top / name) for top in ("builds", "notes", "scratch") for name in names]
    cache = Cache(tmp_path)
    entry = cache.entry(digest("old"), lambda folder: put(folder / "program"))
    cache.write_note(digest("old"), "text")
    with cache.scratch() as abandoned:
        age(tmp_path)
        cache.prune()
        assert not abandoned.exists()
    assert not entry.exists() and not cache.note(digest("old"))
    cache.write_note(digest("old"), "text"), age(tmp_path), cache.prune()
    assert cache.note(digest("old")), "it looks only once a day"
    monkeypatch.setattr("time.time", lambda: time.time_ns() / 1e9 + DAY)
    age(tmp_path), cache.prune()
    assert not cache.note(digest("old"))
    assert [path for path in mine if not path.exists()] == []
    assert cache.holds(f"{entry}/a.h") and not cache.holds(f"{tmp_path}/scratch/experiment/a.h")


def test_a_ledger_replaces_and_removes_only_what_is_as_it_wrote_it(tmp_path):
    out, target = tmp_path / "out", put(tmp_path / "target", "old")
    with open_ledger(out, "list") as ledger:
        for name in ("same", "edited", "linked", "stale", "stale and edited"):
            assert ledger.write(name, b"old")
    for name in ("edited", "stale and edited", "own", "folder/own"):
        put(out / name)
    (out / "linked").unlink()
    (out / "linked").symlink_to(target)
    (out / "dangling").symlink_to(tmp_path / "nowhere")
    theirs = ["dangling", "edited", "folder", "linked", "own"]
    for _ in range(2):
        with open_ledger(out, "list") as ledger:
            assert [name for name in ("same", *theirs) if ledger.write(name, b"new")] == ["same"]
            ledger.remove_stale()
            assert ledger.left() == theirs
    mine = dict.fromkeys(("edited", "stale and edited", "own", "folder/own"), b"mine")
    assert contents(out) == {"same": b"new", "linked": b"old", **mine}
    assert sorted(os.listdir(tmp_path)) == ["out", "target"] and (out / "linked").is_symlink()
    assert len(list(out.glob("*.sha256"))) == 1


def test_files_stay_ours_through_an_interruption_and_a_merge_by_copying(tmp_path):
    for folder in "ab":
        with pytest.raises(KeyboardInterrupt), open_ledger(tmp_path / folder, "list") as ledger:
            ledger.write(folder, b"own")
            ledger.write("both", folder.encode())
            raise KeyboardInterrupt
    shutil.copytree(tmp_path / "a", tmp_path / "b", dirs_exist_ok=True)
    with open_ledger(tmp_path / "b", "list") as ledger:
        assert ledger.remove_stale() == ["a", "b", "both"]
    assert os.listdir(tmp_path / "b") == []


def test_what_one_process_has_written_is_ours_in_the_others(tmp_path):
    with open_ledger(tmp_path, "list") as ledger:
        assert all(in_processes([partial(ledger.write, name, b"first") for name in "ab"], 2))
        assert ledger.write("a", b"second") and ledger.remove_stale() == []


def measured(folder, primitive="toy", cost=900, started=1):
    folder.mkdir(exist_ok=True)
    key = f"{primitive}{started}"
    write(
        folder,
        run(started),
        pair(key, primitive=primitive),
        timing(key, {n: [cost + n] * 3 for n in (*range(20), 1536)}),
    )
    return folder


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """Two reports of other results, each beside its folder of results."""
    top = tmp_path_factory.mktemp("sites")
    for name, cost in (("before", 900), ("after", 700)):
        assert read_and_report([measured(top / name, name, cost)], top / f"{name} site", 1)
    return top


@pytest.mark.parametrize("name", ["index.html", "figures.csv", "tables.md"])
def test_a_report_does_not_start_among_the_users_files_of_its_names(sites, tmp_path, capsys, name):
    put(tmp_path / name)
    assert do("report", sites / "before", "--out", tmp_path) == 2
    assert f"{name} is no part of a report" in capsys.readouterr().err
    assert os.listdir(tmp_path) == [name] and contents(tmp_path) == {name: b"mine"}


def test_a_report_keeps_and_names_edited_files_until_they_are_moved(sites, tmp_path, capsys):
    out = shutil.copytree(sites / "before site", tmp_path / "out")
    plot = f"plots/{next(sites.glob('after site/plots/*.svg')).name}"
    stale = next(out.glob("tables/*before*.tex")).relative_to(out).as_posix()
    names = "figures.csv", "index.html", "pages/style.css", plot, stale
    for name in names:
        put(out / name)
    assert not read_and_report([sites / "after"], out, 1)
    said = capsys.readouterr().err
    assert [name for name in names if name not in said or (out / name).read_text() != "mine"] == []
    for name in names:
        (out / name).unlink()
    assert read_and_report([sites / "after"], out, 1)
    assert contents(out) == contents(sites / "after site")
    sh("sha256sum", "--check", *out.glob("*.sha256"), cwd=out)


@pytest.mark.parametrize("has_list", [True, False])
def test_a_report_of_the_first_version_is_replaced(sites, tmp_path, has_list):
    out = shutil.copytree(sites / "before site", tmp_path / "out")
    next(out.glob("*.sha256")).unlink()
    for page in out.rglob("*.html"):
        text = page.read_text().replace('"hashcycles report"', '"hashcycles"')
        page.write_text(f'{text}<a href="tables/{page.stem}-1.csv">')
    if has_list:
        names = (name for name in contents(out) if re.match("tables/|plots/|pages/.*html", name))
        put(out / ".written", "\n".join(names))
    copy = shutil.copy(next(out.glob("pages/*before*.html")), out / "pages/my-copy.html")
    age(out)
    edited = put(next(out.glob("tables/*before*.tex")))
    assert read_and_report([sites / "after"], out, 1)
    copy.unlink()
    edited.unlink()
    assert contents(out) == contents(sites / "after site")


def test_a_paper_keeps_the_users_tables(sites, tmp_path):
    mine = put(tmp_path / "arm11/tables.md")
    assert do("papers", "arm11", "--stored", sites / "before", "--out", tmp_path) == 2
    assert mine.read_text() == "mine"


def test_a_report_reads_the_results_once_it_has_the_folder(tmp_path):
    results = measured(tmp_path / "results")
    report = threading.Thread(target=read_and_report, args=([results], results, 1))
    with open_ledger(results, "any"):
        report.start()
        time.sleep(0.3)
        measured(results, "late", started=2)
    report.join()
    assert ",late," in (results / "figures.csv").read_text()


def test_the_site_of_the_run_that_ends_last_has_the_other_runs_results(project):
    started, go = project.folder / "started", project.folder / "go"
    wait = f'if (access("{go}", F_OK)) fclose(fopen("{started}", "w"));'
    project.add("ref", toy(f'{wait} while (access("{go}", F_OK)) usleep(9999)'))
    slow = project.start(*project.own()[:-1], *GCC, "--quick", "--lengths=8", "--jobs=1")
    wait_until(started.exists)
    measured(project.out, "other")
    go.touch()
    errors = slow.communicate()[1]
    assert slow.returncode == 0, errors
    assert all(
        f",{name}," in (project.out / "figures.csv").read_text() for name in ("toy", "other")
    )


def test_do_part_keeps_supercops_data_and_a_run_keeps_the_users_figures(project):
    project.add("ref", toy())
    mine = put(project.out / "figures.csv")
    data = put(project.folder / "bench/host/data")
    call = (*project.own("part")[:-1], "toy", *GCC, "--quick", "--name=host", "--jobs=1")
    for lengths in ("8", "9"):
        assert "no site" in project.do(*call, f"--lengths={lengths}").stderr
        assert f" cycles {lengths} " in data.read_text()
    assert [path.read_text() for path in (mine, *data.parent.glob("data.*"))] == ["mine"] * 2


def test_forced_directories_replace_ours_and_set_the_users_aside(project):
    source, out = (
        project.add("ref", toy("/* first */"), **{"b.c": "first", "c.c": "first"}),
        project.out,
    )
    call = "export", "toy", "--tree", project.tree, "--out", out
    assert do(*call) == 0
    copy = out / "crypto_hash/toy/my-tree/ref"
    put(copy / "b.c")
    (copy / "c.c").unlink()
    (copy / "c.c").symlink_to(target := put(project.folder / "target"))
    project.add("ref", toy("/* second */"), **{"b.c": "second", "c.c": "second"})
    before = contents(out)
    assert do(*call) == 2 and contents(out) == before
    assert do(*call, "--force") == 0
    assert contents(copy) == {**contents(source), "b.c.~1~": b"mine", "c.c.~1~": b"mine"}
    assert target.read_text() == "mine"


@pytest.mark.parametrize("is_first_version", [False, True])
def test_a_forced_source_library_loses_no_edit(tmp_path, is_first_version):
    old = dict.fromkeys(("src/same.c", "src/edited.c", "src/gone.c", "src/gone-edited.c"), b"old")
    write_project(tmp_path, old, force=False)
    if is_first_version:
        next(tmp_path.glob(".*.sha256")).unlink()
        put(tmp_path / "src/generated/files.txt", "\n".join(old))
        age(tmp_path)
    mine = "src/edited.c", "src/gone-edited.c", "README.md"
    for name in mine:
        put(tmp_path / name)
    new = dict.fromkeys(("src/same.c", "src/edited.c", "README.md"), b"new")
    write_project(tmp_path, new, force=True)
    assert contents(tmp_path) == {**new, **{f"{name}.~1~": b"mine" for name in mine}}


@pytest.mark.parametrize("is_first_version", [False, True])
def test_a_library_replaces_an_earlier_one_but_no_edit_of_it(tmp_path, is_first_version):
    def library(text, *headers):
        names = (*(f"include/hashcycles/{name}.h" for name in headers), interface.LIBRARY_FILE)
        files = dict.fromkeys((*names, "example.c"), f"{interface.BANNER}{text}".encode())
        return {**files, interface.PKG_CONFIG_FILE: interface.pkg_config([]).encode()}

    write_library(tmp_path, old := library("old", "a", "gone", "edited"), force=False)
    if is_first_version:
        next(tmp_path.glob(".*.sha256")).unlink()
        put(tmp_path / interface.PKG_CONFIG_FILE, "Description: for one board\nVersion: 1\n")
        age(tmp_path)
    edited = "include/hashcycles/edited.h"
    text = put(tmp_path / edited, f"{interface.BANNER}mine").read_bytes()
    with pytest.raises(WrongCall, match=r"edited\.h is there already"):
        write_library(tmp_path, library("new", "a", "edited"), force=False)
    write_library(tmp_path, new := library("new", "a"), force=False)
    assert contents(tmp_path) == {**new, "example.c": old["example.c"], edited: text}


def test_new_keeps_the_primitives_files_and_links(tmp_path):
    mine = put(tmp_path / "crypto_hash/md5/description")
    (link := mine.with_name("checksumbig")).symlink_to("not mounted")
    assert do("new", "crypto_hash/md5/mine", "--tree", tmp_path) == 0
    assert mine.read_text() == "mine" and link.is_symlink()


def test_validation_replaces_only_its_own_findings(tmp_path, monkeypatch):
    findings = iter(("first", "second"))
    monkeypatch.setattr(validate, "_validated", lambda runner: next(findings))
    out = tmp_path / "pi.json"
    assert [do("doctor", "--validate", "--out", out) for _ in range(2)] == [0, 0]
    assert out.read_text() == "second"
    assert do("doctor", "--validate", "--out", put(out)) == 2 and out.read_text() == "mine"


def test_a_log_is_never_replaced(tmp_path):
    results = read_folder(measured(tmp_path))
    writer = Writer(tmp_path, results.runs[0], results)
    name = writer.write_log("pair", "key", "timeout\nfirst try")
    noted = put(tmp_path / name, (tmp_path / name).read_text() + "\nmy note").read_text()
    assert writer.write_log("pair", "key", "timeout\nsecond try") == name
    assert "wrong" in (tmp_path / writer.write_log("pair", "key", "wrong\n")).read_text()
    assert (tmp_path / name).read_text() == noted
