"""The report, in a browser and under LaTeX."""

import csv
import json
import shutil
from urllib.parse import unquote, urlparse

import pytest

from helpers import TESTS, Project, need, sh
from stored import pair, run, timing, write

NASTY = '=cmd|"x",<script>alert(1)</script>$\\frac{$ % & _ ^ ~ # [ é ☃'


def stairs(height, width=64):
    lengths = [*range(200), 576, 1536, 2048, 4096]
    return {n: [height * (1 + n // width) + jitter for jitter in (0, 1, 2)] for n in lengths}


@pytest.fixture(scope="module")
def site(tmp_path_factory, cache):
    project = Project(tmp_path_factory.mktemp("site"), cache)
    (project.folder / "secret").write_text("not for the report")
    records = [
        *(pair("ref"), timing("ref", stairs(3000)), pair("mid"), timing("mid", stairs(1200))),
        *(pair("odd", implementation=NASTY, compiler=f"cc {NASTY}"), timing("odd", stairs(600))),
        pair("bad", status="wrong", reason=NASTY, log="logs/bad.log"),
        pair("sly", status="crashed", reason="why", log="../secret"),
    ]
    write(project.out, run(command=["run", NASTY]), *records)
    write(project.out, run(2, "pi2", "two"), pair("ref"), timing("ref", stairs(900), "modelled"))
    (project.out / "logs").mkdir()
    (project.out / "logs/bad.log").write_text(f"error: {NASTY}")
    project.do("report", project.out, TESTS / "data/supercop-2026.txt")
    return project.out


@pytest.fixture(scope="module")
def browser():
    need("chromium", "chromedriver")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless",
        "no-sandbox",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-sync",
    ):
        options.add_argument(f"--{flag}")
    for flag in (
        "disable-background-networking",
        "disable-component-update",
        "disable-dev-shm-usage",
    ):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def test_every_page_opens_with_no_broken_link_error_or_outside_request(site, browser):
    browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride",
        {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True},
    )
    waiting, seen = [(site / "index.html").as_uri()], set()
    while waiting:
        if (url := waiting.pop()) in seen:
            continue
        seen.add(url)
        assert (
            url.startswith(site.as_uri()) and site.joinpath(unquote(urlparse(url).path)).is_file()
        ), url
        if url.endswith(".html"):
            browser.get(url)
            waiting += browser.execute_script("return [...document.links].map(a => a.href)")
            assert browser.execute_script("return [...document.images].every(i => i.naturalWidth)")
            assert browser.execute_script("return document.documentElement.scrollWidth") <= 360, url
            assert "not for the report" not in browser.page_source
    assert {path.as_uri() for path in site.glob("pages/*.html")} < seen
    assert {url.rpartition(".")[2] for url in seen} == {
        "html",
        "csv",
        "md",
        "tex",
        "svg",
        "png",
        "pdf",
    }
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    asked = [
        e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"
    ]
    assert asked and all(url.startswith((site.as_uri(), "data:")) for url in asked)


def test_the_answer_comes_first_and_tables_sort_and_filter_by_keyboard(site, browser):
    browser.get((site / "index.html").as_uri())
    first = browser.find_element("css selector", "tbody tr").text
    assert NASTY in first and "2.00x" in first and "5.00x" in first
    browser.get((site / "pages/crypto-hash-toy-core-pi.html").as_uri())
    section = browser.find_element("css selector", "section")

    def names():
        rows = section.find_elements("css selector", "tbody tr")
        return [row.text[:3] for row in rows if row.is_displayed()]

    assert names() == ["=cm", "mid", "ref"]
    section.find_elements("css selector", "th button")[1].send_keys("\n\n")
    assert names() == ["ref", "mid", "=cm"]
    section.find_element("css selector", "input").send_keys("MID")
    assert names() == ["mid"]
    assert f"error: {NASTY}" in browser.find_element("css selector", "details pre").get_attribute(
        "textContent"
    )


def test_tables_in_other_forms_keep_text_as_text(site, tmp_path):
    cells = [
        cell
        for path in site.glob("tables/*.csv")
        for row in csv.reader(path.open())
        for cell in row
    ]
    assert f"'{NASTY}" in cells and not [cell for cell in cells if cell.startswith(("=", "+", "@"))]
    need("pdflatex")
    body = "".join(path.read_text() for path in sorted(site.glob("tables/*.tex")))
    start = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{booktabs}\begin{document}"
    (tmp_path / "all.tex").write_text(f"{start}\n{body}\\end{{document}}\n")
    sh(
        "pdflatex",
        "-interaction=nonstopmode",
        "-halt-on-error",
        "-draftmode",
        "all.tex",
        cwd=tmp_path,
        errors="replace",
    )


def test_an_empty_foreign_or_newer_folder_gets_a_clear_message(project):
    project.out.mkdir()
    assert "no results in" in project.do("report", project.out, status=2).stderr
    (project.out / "other.jsonl").write_text('{"a": 1}\n')
    assert "is no results file" in project.do("report", project.out, status=2).stderr
    write(project.out, run(), pair("a"))
    (project.out / "index.html").write_text("mine")
    assert "would be lost" in project.do("report", project.out, status=2).stderr
    write(project.out, run(format=2))
    assert "Update hashcycles" in project.do("report", project.out, status=2).stderr
