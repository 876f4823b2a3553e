"""Images to draw with, and what the console should make of them."""
import io

import numpy as np
from PIL import Image


def noise(width, height, seed=1, colors=12, holes=False):
    """RGBA in which neighbouring texels seldom match, in colours that the console has exactly."""
    dice = np.random.default_rng(seed)
    palette = np.c_[dice.integers(4, 32, (colors, 3)) * 8, np.full(colors, 255)]
    if holes:
        palette[0] = 0
    return palette[dice.integers(0, colors, (height, width))].astype(np.uint8)


def png(pixels):
    data = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(data, "PNG")
    return data.getvalue()


def levels(pixels):
    """The five bits of each channel that the console keeps."""
    return np.asarray(pixels)[..., :3].astype(int) >> 3


def blank(width=320, height=240, color=(0, 0, 0)):
    return np.full((height, width, 3), color, int)


def paste(screen, pixels, left, top, scale=1):
    """Over the screen, but for holes and whatever falls outside it."""
    pixels = np.asarray(pixels).repeat(scale, 0).repeat(scale, 1)
    rows, columns = np.nonzero(pixels[..., 3] >= 128)
    inside = ((0 <= rows + top) & (rows + top < screen.shape[0]) &
              (0 <= columns + left) & (columns + left < screen.shape[1]))
    rows, columns = rows[inside], columns[inside]
    screen[rows + top, columns + left] = pixels[rows, columns, :3]


def assert_same_picture(got, expected):
    rows, columns = np.nonzero((levels(got) != levels(expected)).any(axis=2))
    assert rows.size == 0, f"{rows.size} pixels differ, first at x {columns[0]}, y {rows[0]}"


def box_of(mask):
    """Left, top, right and bottom, the last two outside it."""
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def where(pixels, color):
    return (levels(pixels) == levels(color)).all(axis=2)
