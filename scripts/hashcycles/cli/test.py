"""./do test"""

from __future__ import annotations

import argparse
import os
import sys

from ..discover.selectors import share
from ..support.errors import WrongCall
from ..support.paths import ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--full",
        action="store_true",
        help="Run the slow tests too, and skip those that have passed on the same code. This takes "
        "about 35 minutes on two cores.",
    )
    parser.add_argument(
        "--fresh", action="store_true", help="With --full, forget which tests have passed."
    )
    parser.add_argument(
        "--shard",
        default="",
        metavar="K/N",
        help="Split the tests into N shares and run only share K. The linters are in share 1.",
    )
    parser.add_argument(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="Choose which cases the dearest tests take. Count it up from run to run to cover "
        "them all.",
    )
    parser.add_argument(
        "--every-case",
        action="store_true",
        help="Take every case instead of the seed's sample. With --full this takes hours.",
    )
    parser.add_argument(
        "-k",
        metavar="WORDS",
        help="Run only the tests whose names match, as with pytest -k, with all their cases and "
        "no linters.",
    )


def test(arguments: argparse.Namespace) -> int:
    script = ROOT / "tests" / "run.py"
    if not script.is_file():
        raise WrongCall("the tests are not installed. Run ./do test in a clone.")
    share([], arguments.shard)  # A wrong one is refused before anything is installed.
    os.execv(sys.executable, [sys.executable, str(script), *arguments.words[1:]])
