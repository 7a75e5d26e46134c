"""A sheet of lines, shapes and text, which matplotlib's renderers turn into files.

matplotlib's own axes lay out every tick and label again for each format, which takes ten times as
long. Lengths are in points, from the top left corner.
"""

from __future__ import annotations

import functools
import io
import warnings
from collections.abc import Sequence
from pathlib import Path as FilePath
from typing import Any, NamedTuple

import matplotlib
import numpy
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, TransformedBbox
from PIL import Image

from ..support.text import printable

WIDTH = 345
"""That of the text of a default LaTeX article."""
SIZE = 7.5
DOTS_PER_INCH = 168
FAST_OCTREE = 2
SAVING: dict[str, dict[str, Any]] = {
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}
SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "hashcycles",
    "pdf.compression": 1,
    "savefig.bbox": "standard",
}
SIDES = {"left": 0, "center": 0.5, "right": 1}

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


@functools.cache
def _font(size: float, is_bold: bool) -> FontProperties:
    """The file that comes with matplotlib. A browser that lacks the font takes a narrower one."""
    name = f"fonts/ttf/DejaVuSans{'-Bold' * is_bold}.ttf"
    return FontProperties(
        family=["DejaVu Sans", "Arial", "sans-serif"],
        size=size,
        weight="bold" if is_bold else "normal",
        fname=str(FilePath(matplotlib.get_data_path(), name)),
    )


@functools.cache
def _glyph(character: str, is_bold: bool) -> tuple[Any, Any, float]:
    """The vertices and codes of its outline, and its advance, at a size of 1."""
    font, plain = _font(100, is_bold), character.replace("$", r"\$")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of glyphs in a user's names that the font lacks
        both, between = (
            text_to_path.get_text_width_height_descent(text, font, False)[0]
            for text in ("||", f"|{character}|")
        )
        path = TextPath((0, 0), plain, prop=font) if character != " " else None
    if path is None or not len(path.vertices):
        return numpy.empty((0, 2)), numpy.empty(0, Path.code_type), (between - both) / 100
    return numpy.divide(path.vertices, 100), path.codes, (between - both) / 100


def width_of(text: str, size: float = SIZE, is_bold: bool = False) -> float:
    return size * sum(_glyph(character, is_bold)[2] for character in printable(text))


def wrap(text: str, width: float, size: float = SIZE, is_bold: bool = False) -> list[str]:
    """Between words, and within one that no line can hold."""
    lines, line, used = [], "", 0.0
    for character in printable(text):
        advance = size * _glyph(character, is_bold)[2]
        if used + advance > width and line:
            done, _, rest = (line + character).rpartition(" ")
            done, line = (done, rest) if done else (line, character)
            lines.append(done)
            used = width_of(line, size, is_bold)
        else:
            line, used = line + character, used + advance
    return [*lines, line] if line or not lines else lines


@functools.lru_cache(maxsize=512)
def _outline(text: str, is_bold: bool) -> tuple[Any, Any]:
    vertices, codes, advances = zip(*(_glyph(character, is_bold) for character in text))
    joined = numpy.concatenate(vertices)
    joined[:, 0] += numpy.repeat(numpy.cumsum([0, *advances[:-1]]), [*map(len, codes)])
    return joined, numpy.concatenate(codes)


class _Shape(NamedTuple):
    path: Path
    stroke: str
    fill: tuple[float, float, float, float] | None
    thickness: float
    is_dashed: bool
    clip: Box | None


class _Words(NamedTuple):
    text: str
    x: float
    y: float
    side: str
    size: float
    is_bold: bool
    is_upright: bool

    def outline(self) -> Path:
        vertices, codes = _outline(self.text, self.is_bold)
        shift = SIDES[self.side] * width_of(self.text, self.size, self.is_bold)
        along, up = vertices[:, 0] * self.size - shift, vertices[:, 1] * self.size
        across, down = (-up, -along) if self.is_upright else (along, -up)
        return Path(numpy.column_stack([self.x + across, self.y + down]), codes)


def _save_png(figure: Figure, out: io.BytesIO) -> None:
    """With a palette, which takes a third of the time and of the bytes."""
    canvas: Any = FigureCanvasAgg(figure)
    pixels, size = canvas.print_to_buffer()
    image = Image.frombytes("RGB", size, pixels, "raw", "RGBX").quantize(method=FAST_OCTREE)
    # Each colour is the mean of some neighbours, which would leave the paper a little grey.
    image.putpalette([255 if level > 250 else level for level in image.getpalette() or ()])
    image.save(out, "png", compress_level=1, dpi=(DOTS_PER_INCH, DOTS_PER_INCH))


class Sheet(Artist):
    """It is filled from the top, and ends at `bottom`."""

    def __init__(self) -> None:
        super().__init__()
        self.bottom = 0.0
        self._shapes: list[_Shape] = []
        self._words: list[_Words] = []
        self._keeps_text = False

    def line(
        self,
        points: Any,
        colour: str = "black",
        thickness: float = 0.5,
        is_dashed: bool = False,
        clip: Box | None = None,
    ) -> None:
        self._shapes.append(_Shape(Path(points), colour, None, thickness, is_dashed, clip))

    def strokes(self, ends: Sequence[Box], colour: str = "black") -> None:
        if ends:
            path = Path(numpy.reshape(ends, (-1, 2)), [Path.MOVETO, Path.LINETO] * len(ends))
            self._shapes.append(_Shape(path, colour, None, 0.5, False, None))

    def areas(
        self, outlines: Sequence[Any], colour: str, opacity: float = 1, clip: Box | None = None
    ) -> None:
        if outlines:
            path = Path.make_compound_path(*map(Path, outlines))
            self._shapes.append(_Shape(path, colour, to_rgba(colour, opacity), 0, False, clip))

    def box(self, box: Box, colour: str) -> None:
        left, top, right, bottom = box
        self.areas([[(left, top), (right, top), (right, bottom), (left, bottom)]], colour)

    def markers(self, points: Any, marker: str, size: float, colour: str, fill: str = "") -> None:
        style = MarkerStyle(marker)
        one = style.get_path().transformed(style.get_transform() + Affine2D().scale(size, -size))
        if len(points):
            vertices = (numpy.reshape(points, (-1, 1, 2)) + one.vertices).reshape(-1, 2)
            path = Path(vertices, numpy.tile(numpy.asarray(one.codes), len(points)))
            self._shapes.append(_Shape(path, colour, to_rgba(fill or colour), 0.6, False, None))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        side: str = "left",
        size: float = SIZE,
        *,
        is_bold: bool = False,
        is_upright: bool = False,
    ) -> None:
        """`y` is its baseline."""
        if text.strip():
            self._words.append(_Words(printable(text), x, y, side, size, is_bold, is_upright))

    def _draw_shape(self, renderer: Any, shape: _Shape, to_output: Affine2D) -> None:
        context = renderer.new_gc()
        context.set_foreground(shape.stroke)
        context.set_linewidth(shape.thickness)
        context.set_joinstyle("round")
        if shape.is_dashed:
            context.set_dashes(0, [3, 1.5])
        if shape.clip:
            context.set_clip_rectangle(TransformedBbox(Bbox.from_extents(*shape.clip), to_output))
        if shape.fill and shape.fill[3] < 1:
            context.set_alpha(shape.fill[3])
        # Finer numbers would only make the files longer, and slower to write.
        path = Path(numpy.asarray(shape.path.vertices).round(2), shape.path.codes)
        renderer.draw_path(context, path, to_output, shape.fill)
        context.restore()

    def _write(self, renderer: Any) -> None:
        """As text, which a browser sets. Its anchor keeps it in place in any font."""
        context, anchor = renderer.new_gc(), Text(rotation_mode="anchor")
        anchor.set_transform(IdentityTransform())
        for words in self._words:
            anchor.set_position((words.x, self.bottom - words.y))
            anchor.set_horizontalalignment(words.side)  # type: ignore[arg-type,unused-ignore]
            font, angle = _font(words.size, words.is_bold), 90 * words.is_upright
            renderer.draw_text(context, words.x, words.y, words.text, font, angle, mtext=anchor)

    def draw(self, renderer: Any) -> None:
        scale = renderer.points_to_pixels(1)
        to_output = Affine2D().translate(0, -self.bottom).scale(scale, -scale)
        for shape in self._shapes:
            self._draw_shape(renderer, shape, to_output)
        if self._keeps_text:
            self._write(renderer)
            return
        self._draw_shape(renderer, self._outlines, to_output)

    @functools.cached_property
    def _outlines(self) -> _Shape:
        path = Path.make_compound_path(*(words.outline() for words in self._words))
        return _Shape(path, "black", (0, 0, 0, 1), 0, False, None)

    def save(self, formats: Sequence[str]) -> list[bytes]:
        """Only SVG keeps text as text. So a PDF has no font, of a type that a publisher refuses."""
        figure, files = Figure((WIDTH / 72, self.bottom / 72), DOTS_PER_INCH, facecolor="white"), []
        figure.add_artist(self)
        with matplotlib.rc_context(SETTINGS):
            for kind in formats:
                self._keeps_text, out = kind == "svg", io.BytesIO()
                if kind == "png":
                    _save_png(figure, out)
                else:
                    figure.savefig(out, format=kind, **SAVING[kind])
                files.append(out.getvalue())
        return files
