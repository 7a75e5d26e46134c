"""The four publications that the project redoes: a module for each, with its published figures."""

from __future__ import annotations

from . import arm11, cortex_a8, dragonboard, pi4

PAPERS = {
    paper.name: paper for paper in (cortex_a8.PAPER, arm11.PAPER, dragonboard.PAPER, pi4.PAPER)
}
