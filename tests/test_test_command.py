"""The shares, the samples and the resuming of ./do test, on a small suite of its own."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from helpers import ROOT, TESTS

SUITE = {
    "conftest.py": 'pytest_plugins = "choosing", "progress"\n',
    "test_a.py": "def test_one(): pass\ndef test_two(): pass\n",
    "test_b.py": "import test_a\ndef test_importer(): pass\n",
    "test_c.py": "import os\ndef test_flaky(): assert not os.getenv('FAIL'), 'the cause'\n",
    "test_d.py": """import pytest
@pytest.mark.full
@pytest.mark.one_in(3, of_each="abi")
@pytest.mark.parametrize("abi", "xy")
@pytest.mark.parametrize("n", range(6))
def test_dear(abi, n): pass
@pytest.mark.outside_the_sample
def test_spared(): pass
""",
}


@pytest.fixture
def suite(tmp_path):
    tests = tmp_path / "clone/tests"
    tests.mkdir(parents=True)
    shutil.copy(ROOT / "pyproject.toml", tests.parent)
    for name in ("choosing", "progress", "sampling", "helpers", "warm_driver"):
        shutil.copy(TESTS / f"{name}.py", tests)
    for name, text in SUITE.items():
        (tests / name).write_text(text)

    def run(*options, **variables):
        env = {**os.environ, "HASHCYCLES_TEST_ALL": "", "PYTHONPATH": ROOT / "scripts", **variables}
        env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        command = sys.executable, "-m", "pytest", "-q", "-pxdist.plugin", "-rp", *options
        done = subprocess.run(command, cwd=tests.parent, env=env, capture_output=True, check=False)
        run.said = done.stdout.decode()
        return re.findall(r"(?m)^PASSED \S+::test_([^@\s]+)", run.said)

    run.tests = tests
    return run


def test_the_shares_make_up_the_whole_and_seeds_in_a_row_take_every_case(suite):
    shares = [suite(f"--shard={k}/2") for k in (1, 2)]
    assert all(shares) and sorted(shares[0] + shares[1]) == sorted(suite())
    samples = [suite("tests/test_d.py", HASHCYCLES_TEST_SEED=seed) for seed in "456"]
    assert all(sorted(name[-2] for name in own) == [*"xxyy"] for own in samples)
    assert len(set().union(*samples)) == 12
    assert suite("-k", "spared") == ["spared"]


def test_a_failure_is_told_at_once_and_a_rerun_skips_only_what_passed_on_that_code(suite, tmp_path):
    resuming = f"--passed={tmp_path}/passed", "-m", "not full"
    assert len(suite(*resuming, "-n2", "--dist=loadgroup", FAIL="1")) == 3
    assert "the cause" in suite.said.partition("= FAILURES =")[0]
    assert suite(*resuming) == ["flaky"] and "3 passed before" in suite.said
    (suite.tests / "test_a.py").write_text(SUITE["test_a.py"] + "# An edit.\n")
    assert suite(*resuming) == ["one", "two", "importer"]
    (suite.tests.parent / "product.c").touch()
    assert len(suite(*resuming)) == 4


def test_a_wrong_share_is_refused(project):
    assert "Write K/N" in project.do("test", "--shard=3/2", status=2).stderr
