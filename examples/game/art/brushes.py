"""Patterns that tile, and ways to colour them. A field is a square of numbers near 0 to 1."""
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from palette import rgb

Field = NDArray[np.float64]
SIZE = 64
Y, X = np.indices((SIZE, SIZE)).astype(float)


def noise(seed: int, grain: float, stretch: float = 1, size: int = SIZE) -> Field:
    """Blotches about `grain` texels across, around zero, `stretch` times as wide as high."""
    waves = np.fft.fftfreq(size, 1)
    keep = np.exp(-(grain * np.hypot(waves[:, None], waves * stretch)) ** 2)
    field = np.fft.ifft2(np.fft.fft2(np.random.default_rng(seed).random((size, size))) * keep).real
    return np.asarray((field - field.mean()) / (4 * field.std()))


def pebbles(seed: int, across: int, down: int) -> tuple[Field, Field]:
    """Each texel's distance from the edge of its stone, and that stone's own shade."""
    dice = np.random.default_rng(seed)
    spots = [((i + j % 2 / 2 + dice.uniform(0, 0.6)) * SIZE / across,
              (j + dice.uniform(0, 0.6)) * SIZE / down) for i, j in np.ndindex(across, down)]
    reach = np.array([np.hypot(((X - x + 32) % SIZE - 32) * across / down, (Y - y + 32) % SIZE - 32)
                      for x, y in spots])
    nearest = np.sort(reach, axis=0)
    return nearest[1] - nearest[0], dice.uniform(-0.5, 0.5, len(spots))[reach.argmin(axis=0)]


def courses(seed: int, width: int, height: int, shift: float = 0.5) -> tuple[Field, Field]:
    """The same for bricks."""
    row = Y // height
    x = (X + row * width * shift) % SIZE
    edge = np.minimum(np.minimum(x % width, width - x % width),
                      np.minimum(Y % height, height - Y % height))
    shades = np.random.default_rng(seed).uniform(-0.5, 0.5, (SIZE, SIZE))
    return edge, shades[row.astype(int), (x // width).astype(int)]


def relief(height: Field) -> Field:
    """Lit from the top left."""
    return np.asarray(np.roll(height, (-1, -1), (0, 1)) - np.roll(height, 1, 0))


def stones(pattern: tuple[Field, Field], seed: int, bevel: float = 2.5) -> Field:
    edge, shade = pattern
    height = np.clip(edge / bevel + 0.5 * noise(seed, 7), 0, 1)
    return np.asarray(0.24 + 0.4 * height + 0.17 * relief(height) + 0.2 * shade
                      + 0.13 * noise(seed + 1, 14) + 0.1 * noise(seed + 2, 2))


def colored(field: Field, ramp: Sequence[str], alpha: Field | None = None) -> Image.Image:
    steps = np.round(np.clip(field, 0, 1) * 14) / 14 * (len(ramp) - 1)
    channels = [np.interp(steps, range(len(ramp)), values) for values in zip(*map(rgb, ramp))]
    solid = np.ones_like(field) if alpha is None else alpha > 0.5
    return Image.fromarray((np.dstack([*channels, solid]) * 255).astype("u1"))


def blank(width: int, height: int, color: str = "#0000") -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height), color)
    return image, ImageDraw.Draw(image)


def over(back: Image.Image, front: Image.Image) -> Image.Image:
    return Image.alpha_composite(back, front)
