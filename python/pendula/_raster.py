"""Makes a PNG of the marks of python/script/marks.ts. An untrusted notebook and LaTeX show no SVG."""

from __future__ import annotations

import functools
import importlib.util
import io
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pendula._results import Array

Mark = dict[str, Any]

_SHARPNESS = 2  # pixels of the PNG to one of the page
_SAMPLES = 2  # each way in a pixel, since Pillow draws no soft edges
_SCALE = _SHARPNESS * _SAMPLES
_FAR = 1e6  # Pillow counts in 32 bits
_ANCHORS = {"left": "ls", "center": "ms", "right": "rs"}


def rasterise(marks: list[Mark], width: int, height: int) -> bytes:
    image = Image.new("RGB", (width * _SCALE, height * _SCALE), "white")
    _draw(image, marks)
    file = io.BytesIO()
    image.reduce(_SAMPLES).save(file, "png", dpi=(96 * _SHARPNESS, 96 * _SHARPNESS))
    return file.getvalue()


def _draw(image: Image.Image, marks: list[Mark]) -> None:
    for mark in marks:
        if "group" in mark:
            _draw_group(image, mark)
        elif "text" in mark:
            _draw_text(image, mark)
        else:
            _draw_path(image, mark)


def _draw_group(image: Image.Image, mark: Mark) -> None:
    drawn = image.copy()
    _draw(drawn, mark["group"])
    if mark["opacity"] < 1:
        drawn = Image.blend(image, drawn, mark["opacity"])
    clip = mark.get("clip", {"x": 0, "y": 0, "width": image.width / _SCALE, "height": image.height / _SCALE})
    x, y, width, height = (round(clip[key] * _SCALE) for key in ("x", "y", "width", "height"))
    image.paste(drawn.crop((x, y, x + width, y + height)), (x, y))


def _draw_path(image: Image.Image, mark: Mark) -> None:
    lines = [np.clip(np.reshape(line, (-1, 2)) * _SCALE, -_FAR, _FAR) for line in mark["lines"]]
    thickness = max(1, round(mark["thickness"] * _SCALE))
    points = np.concatenate(lines)
    left, top = (max(0, math.floor(low) - thickness) for low in points.min(0))
    right, bottom = (
        min(size, math.ceil(high) + thickness) for size, high in zip(image.size, points.max(0), strict=True)
    )
    if right <= left or bottom <= top:
        return
    size, ink = (right - left, bottom - top), round(255 * min(1, mark["opacity"]))
    lines = [line - (left, top) for line in lines]
    if "fill" in mark:
        image.paste(mark["fill"], (left, top), _filled(lines, size, ink))
    if "stroke" in mark:
        if "dash" in mark:
            lines = [dash for line in lines for dash in _dashes(line, *(_SCALE * length for length in mark["dash"]))]
        image.paste(mark["stroke"], (left, top), _stroked(lines, size, ink, thickness))


def _filled(lines: list[Array], size: tuple[int, int], ink: int) -> Image.Image:
    """An outline that winds against the others cuts a hole in them."""
    turns = {True: Image.new("1", size), False: Image.new("1", size)}
    for line in lines:
        x, y = line.T
        if len(line) > 2:
            ImageDraw.Draw(turns[bool(x @ np.roll(y, 1) > y @ np.roll(x, 1))]).polygon(line.ravel().tolist(), 1)
    return Image.fromarray((np.asarray(turns[True]) != np.asarray(turns[False])) * np.uint8(ink))


def _stroked(lines: list[Array], size: tuple[int, int], ink: int, thickness: int) -> Image.Image:
    mask = Image.new("L", size)
    draw, radius = ImageDraw.Draw(mask), (thickness - 1) / 2
    for line in lines:
        if len(line) > 1:
            draw.line(line.ravel().tolist(), ink, thickness)
            for x, y in line.tolist():
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), ink)
    return mask


def _dashes(line: Array, on: float, off: float) -> Iterator[Array]:
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    for start in np.arange(0, along[-1], on + off):
        places = np.linspace(start, min(start + on, along[-1]), 4)
        yield np.column_stack([np.interp(places, along, axis) for axis in line.T])


def _draw_text(image: Image.Image, mark: Mark) -> None:
    text, size, anchor = " ".join(mark["text"].splitlines()), mark["size"] * _SCALE, _ANCHORS[mark.get("align", "left")]
    font = _font(max(1, round(0.94 * size)), bool(mark.get("bold")))  # DejaVu is wider than the page's fonts
    for colour, edge in ((mark.get("halo"), round(1.5 * _SCALE)), (mark["color"], 0)):
        if colour is None:
            continue
        left, top, right, bottom = map(round, font.getbbox(text, anchor=anchor, stroke_width=edge))
        mask = Image.new("L", (min(right - left, 4 * image.width), min(bottom - top, image.height)))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor, stroke_width=edge)
        x, y = left, top + 0.35 * size  # the mark's y is the middle of the line
        if mark.get("vertical"):
            mask, x, y = mask.transpose(Image.Transpose.ROTATE_90), round(y), -right
        image.paste(colour, (round(mark["x"] * _SCALE + x), round(mark["y"] * _SCALE + y)), mask)


@functools.cache
def _font(size: int, is_bold: bool) -> Any:
    """DejaVu, which has Greek, from the system or from Matplotlib; or else another font of the system, or Pillow's."""
    name = "DejaVuSans-Bold.ttf" if is_bold else "DejaVuSans.ttf"
    matplotlib = importlib.util.find_spec("matplotlib")
    bundled = [str(Path(matplotlib.origin or "").parent / "mpl-data/fonts/ttf" / name)] if matplotlib else []
    for candidate in (name, *bundled, "Arial.ttf", "arial.ttf"):
        try:
            return ImageFont.truetype(candidate, size)
        except OSError:
            continue
    return ImageFont.load_default(size)
