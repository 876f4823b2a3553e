"""Paints what scenes show flat: skies, sprites, the HUD and the logo."""
import math

import numpy as np
from PIL import Image, ImageFilter

import palette as p
from brushes import Field, blank, colored, noise, over
from lettering import brushed

SKY_Y, SKY_X = np.indices((96, 512)).astype(float)


def outlined(image: Image.Image, color: str = p.INK, reach: int = 1) -> Image.Image:
    edge = Image.new("RGBA", image.size, color)
    edge.putalpha(image.getchannel("A").filter(ImageFilter.MaxFilter(2 * reach + 1)))
    return over(edge, image)


def flame_mask(size: int, sway: float) -> Field:
    """How deep inside a teardrop each texel is."""
    y, x = (np.indices((size, size)) + 0.5) / size * 2 - 1
    x = x + 0.22 * np.sin(4 * y + sway) * np.clip(0.4 - y, 0, 1)
    return np.asarray(1 - np.hypot(x / np.clip(0.62 + 0.5 * (y - 0.3), 0.02, 0.62),
                                   (y - 0.3) / np.where(y > 0.3, 0.56, 1.3)))


def heart(ramp: list[str]) -> Image.Image:
    y, x = (np.indices((16, 16)) - 7.5) / 5.6
    inside = (x * x + (0.15 - y) ** 2 - 1) ** 3 - x * x * (0.15 - y) ** 3 < 0
    return outlined(colored(1.05 - 0.6 * np.hypot(x + 0.5, y + 0.5) ** 0.6, ramp, inside * 1.0))


def icons() -> Image.Image:
    """Four frames of an ember, a full heart and an empty one."""
    depths = [flame_mask(16, frame * math.pi / 2) for frame in range(4)]
    frames = [outlined(colored(0.25 + depth, p.FLAME, (depth > 0) * 1.0), "#801820")
              for depth in depths]
    frames += [heart(["#801830", p.RED, "#ff6868", p.CREAM]), heart(p.SLATE[:2])]
    return Image.fromarray(np.hstack([np.asarray(frame) for frame in frames]))


def blaze() -> Image.Image:
    """Four frames of a beacon's fire. It is solid, as what adds turns white against a noon sky."""
    depth = np.hstack([flame_mask(48, frame * math.pi / 2) + 0.3 * noise(frame, 7, 0.4, 48)
                       for frame in range(4)])
    return colored(1.1 * depth, p.FLAME, (depth > 0.1) * 1.0)


def glows() -> Image.Image:
    """For particles that add: a glow, a star, a puff and a flame."""
    y, x = (np.indices((32, 32)) - 15.5) / 16
    radius = np.hypot(x, y)
    field = np.hstack([np.clip(1 - radius, 0, 1) ** 1.5,
                       1.5 - 1.5 * (abs(x) ** 0.55 + abs(y) ** 0.55),
                       np.minimum(2.2 - 2.6 * radius + noise(1, 6, size=32), 0.8 - 0.25 * y),
                       1.6 * flame_mask(32, 1)])
    return colored(field, ["#000000", p.WHITE], (field > 0.04) * 1.0)


def panel() -> Image.Image:
    image, pen = blank(24, 24)
    pen.rounded_rectangle((0, 0, 23, 23), 5, p.INK)
    pen.rounded_rectangle((1, 1, 22, 22), 4, "#302858", p.GOLD)
    pen.rounded_rectangle((2, 2, 21, 21), 3, None, p.WOOD[1])
    return image


def logo() -> Image.Image:
    mask, left = Image.new("L", (256, 72)), 8
    for index, letter in enumerate("EMBERTAIL"):
        glyph = brushed(letter, 3.9, 5.8 if index == 0 else 4.6, 8)
        top = round(22 - 8 * math.sin(math.pi * index / 8)) - (4 if index == 0 else 0)
        mask.paste(255, (left, top), glyph)
        left += glyph.width + 3
    mask = mask.transform(mask.size, Image.AFFINE, (1, 0.14, -8, 0, 1, 0), Image.BILINEAR)
    inside = np.asarray(mask) / 255
    y, x = np.indices(inside.shape)
    shine = inside - np.roll(inside, 2, 0)
    face = colored(1.25 - (y + 8 * np.sin(np.pi * x / 256)) / 52 + 0.3 * shine, p.FLAME, inside)
    flame = flame_mask(22, 1)
    face.alpha_composite(colored(0.2 + flame, p.FLAME, (flame > 0) * 1.0), (200, 0))
    face = outlined(face, "#601428", 2)
    shadow = Image.new("RGBA", face.size, p.INK)
    shadow.putalpha(Image.fromarray(np.roll(np.asarray(face.getchannel("A")), (3, 1), (0, 1))))
    return outlined(over(shadow, face))


def clouds(ramp: list[str]) -> Image.Image:
    dice, image = np.random.default_rng(5), blank(512, 96)[0]
    for middle, base, width in ((70, 62, 52), (205, 34, 30), (320, 60, 60), (445, 40, 36)):
        for _ in range(26):
            along = dice.uniform(-1, 1)
            radius = (1.25 - abs(along)) * dice.uniform(5, width / 4.5)
            x = SKY_X - middle - along * width
            y = SKY_Y - base + dice.uniform(0.2, 1.5) * radius
            light = 0.3 + (base - SKY_Y) / 34 - (0.2 * y - 0.12 * x) / radius
            inside = (np.hypot(x / 1.3, y) < radius) & (SKY_Y < base)
            image = over(image, colored(light, ramp, inside * 1.0))
    return image


def ridge(seed: int, base: float, height: float, ramp: list[str], mist: float) -> Image.Image:
    """Peaks lit from one side, which sink into the ramp's first colour at `base`."""
    crest = 1 - 3.2 * abs(noise(seed, 110, size=512)[0]) + 0.16 * noise(seed + 1, 12, size=512)[0]
    crags = noise(seed + 2, 9, 0.6, 512)[:96]
    slope = np.gradient(crest)[(SKY_X + 16 * crags).astype(int) % 512]
    light = 0.68 + 0.26 * np.tanh(60 * slope) + 0.15 * crags
    light *= np.clip((base - SKY_Y) / mist, 0, 1)
    return colored(light, ramp, (SKY_Y > base - height * crest) * 1.0)


def seascape(cloud: list[str], land: list[str], sea: list[str]) -> Image.Image:
    """The horizon is 24 texels above the lower edge."""
    glitter = noise(3, 2, 7, 512)[:96]
    water = colored(1 - (SKY_Y - 72) / 7 + 0.35 * glitter, sea, (SKY_Y >= 72) * 1.0)
    return over(over(clouds(cloud), ridge(11, 78, 22, land, 16)), water)


def peaks() -> Image.Image:
    """The afterglow is painted in, so that the sky itself can meet the fog."""
    glow = [p.mix(p.mix("#ffb8b0", "#484090", (62 - y) / 62), "#a890c8", (y - 62) / 26)
            for y in range(96)]
    sky = Image.fromarray((np.array(glow)[:, None] * 255).repeat(512, 1).astype("u1"))
    return over(sky.convert("RGBA"),
                ridge(21, 92, 70, ["#a890c8", "#8878b8", "#b898cc", "#ffd8d0"], 56))


def paint_all() -> None:
    images = {
        "icons": icons(), "blaze": blaze(), "glows": glows(), "panel": panel(), "logo": logo(),
        "sky_noon": seascape(["#a8c8ec", "#e4ecf8", p.WHITE], ["#a8d4e8", "#6898c0", "#a0c0c0"],
                             ["#70bce4", "#b8e4f8"]),
        "sky_sunset": seascape(["#ffc880", "#e87880", "#885898"], ["#e88878", "#583c78", "#885080"],
                               ["#6c5090", "#f8b078"]),
        "sky_night": seascape(["#484888", "#303068", "#202050"], ["#383c78", "#141838", "#303060"],
                              ["#283070", "#4058a0"]),
        "sky_peaks": peaks(),
    }
    for name, image in images.items():
        image.save(p.ASSETS / f"images/{name}.png")


if __name__ == "__main__":
    paint_all()
