"""Paints the textures of the models and levels."""
import math
import random

import numpy as np
from PIL import Image

import palette as p
from brushes import X, Y, blank, colored, courses, noise, over, pebbles, relief, stones


def grass() -> Image.Image:
    blades = noise(3, 2.4, 0.5)
    image = colored(0.58 + 0.2 * noise(4, 14) + 0.22 * blades + 0.14 * relief(blades), p.GRASS)
    for x, y in ((9, 12), (41, 30), (44, 34), (22, 52)):
        image.paste(p.CREAM, (x, y, x + 2, y + 1))
    return image


def with_fringe(rock: Image.Image, cover: Image.Image) -> Image.Image:
    """The top of a cliff, where what grows on it hangs over."""
    reach = 7 + 6 * noise(8, 3)[0]
    shadow = colored(Y * 0, [p.CLIFF[0], p.CLIFF[0]], (Y < reach + 1.5) * 1.0)
    cover.putalpha(Image.fromarray(((Y < reach) * 255).astype("u1")))
    return over(over(rock, shadow), cover)


def brickwork(seed: int, ramp: list[str]) -> Image.Image:
    return colored(0.05 + stones(courses(seed, 16, 8), seed + 1, 1.2), ramp)


def frieze() -> Image.Image:
    """Masonry under a band of glazed waves."""
    image, pen = blank(64, 64)
    pen.rectangle((0, 0, 63, 11), p.SANDSTONE[3])
    pen.rectangle((0, 2, 63, 10), "#187888")
    pen.line((0, 12, 63, 12), p.SANDSTONE[0])
    for x in range(0, 64, 8):
        pen.line([(x, 9), (x + 1, 9), (x + 1, 3), (x + 6, 3), (x + 6, 6), (x + 4, 6), (x + 4, 9),
                  (x + 8, 9)], p.CREAM)
    return over(brickwork(5, p.SANDSTONE), image)


def sun_disc(ramp: list[str], inlay: list[str]) -> Image.Image:
    """The lamplighters' sign, on doors, plates and rafts."""
    radius, angle = np.hypot(X - 31.5, Y - 31.5), np.arctan2(Y - 31.5, X - 31.5)
    sun = ((radius < 10) | ((radius > 12) & (radius < 18 + 7 * np.cos(8 * angle)))) * 1.0
    frame = (np.maximum(abs(X - 31.5), abs(Y - 31.5)) > 27) * 1.0
    back = colored(0.42 + 0.3 * frame + 0.3 * relief(frame + sun) + 0.2 * noise(9, 5), ramp)
    return over(back, colored(0.62 + 0.35 * relief(sun) + 0.2 * noise(2, 9), inlay, sun))


def planks(width: int) -> Image.Image:
    edge, shade = courses(11, 64, width, 0.375)
    return colored(0.15 + 0.42 * np.clip(edge / 1.5, 0, 1) + 0.2 * shade + 0.2 * noise(12, 2, 9)
                   + 0.1 * relief(np.clip(edge / 3, 0, 1)), p.WOOD)


def crate() -> Image.Image:
    frame = ((np.maximum(abs(X - 31.5), abs(Y - 31.5)) > 23) | (abs(X - Y) < 6)) * 1.0
    rim = np.maximum(abs(X - 31.5), abs(Y - 31.5)) > 30.5
    image = over(planks(12), colored(0.8 + 0.4 * relief(frame) + 0.2 * noise(5, 2, 5) - 0.5 * rim,
                                     p.WOOD, np.maximum(frame, np.roll(frame, 1, 0))))
    for x, y in ((3, 3), (57, 3), (3, 57), (57, 57)):
        image.paste(p.SLATE[1], (x, y, x + 4, y + 4))
        image.paste(p.SLATE[3], (x, y, x + 2, y + 2))
    return image


def frond() -> Image.Image:
    away = abs(X - 31.5)
    outline = away < 31 * np.sin(np.pi * (Y + 3) / 70) ** 0.6
    leaflets = (Y + away * 0.55) % 8
    return colored(0.85 - away / 70 - leaflets / 22, p.GRASS,
                   outline * ((leaflets < 7.5 - away / 8) | (away < 5)) * 1.0)


def tuft() -> Image.Image:
    image, pen = blank(32, 32)
    dice = random.Random(2)
    for blade in range(22):
        foot, tip = dice.uniform(11, 21), (dice.uniform(1, 30), dice.uniform(5, 20))
        pen.polygon([(foot - 2, 31), tip, (foot + 2, 31)], p.GRASS[blade * 4 // 22])
    for x, y, color in ((7, 9, p.RED), (17, 5, p.CREAM), (25, 12, p.RED), (13, 16, p.GOLD)):
        pen.ellipse((x - 2, y - 2, x + 2, y + 2), color)
        pen.point((x, y), p.GOLD)
    return image


def banner() -> Image.Image:
    image, pen = blank(32, 64)
    pen.polygon([(1, 0), (30, 0), (30, 62), (16, 50), (1, 62)], p.RED, p.GOLD)
    pen.rectangle((0, 0, 31, 3), p.WOOD[1])
    pen.polygon([(16 + (11 - i % 2 * 5) * math.sin(i * math.pi / 8),
                  26 + (13 - i % 2 * 6) * math.cos(i * math.pi / 8)) for i in range(16)], p.GOLD)
    return image


def boughs() -> Image.Image:
    needles = noise(21, 3, 0.3)
    green = colored(0.25 + Y / 130 + 0.5 * needles, p.PINE)
    drift = 30 + 9 * np.cos(X * math.pi / 16) + 14 * needles
    return over(green, colored(1 - 0.7 * (Y / drift) ** 3, p.SNOW, (Y < drift) * 1.0))


def window() -> Image.Image:
    image, pen = blank(32, 32, p.WOOD[0])
    for x, y in np.ndindex(2, 2):
        pen.rectangle((3 + 14 * x, 3 + 14 * y, 14 + 14 * x, 14 + 14 * y), p.GOLD)
        pen.rectangle((6 + 11 * x, 6 + 11 * y, 14 + 11 * x, 14 + 11 * y), p.CREAM)
    return image


def fox_face() -> Image.Image:
    """Wrapped round the head, with the nose in the middle."""
    image, pen = blank(128, 64, p.FUR)
    for x in range(0, 128, 8):
        pen.polygon([(x, 64), (x + 4, 46), (x + 8, 64)], "#d85c18")
    pen.polygon([(24, 64), (30, 40), (44, 35), (64, 39), (84, 35), (98, 40), (104, 64)], p.CREAM)
    for side in (-1, 1):
        x = 64 + 11 * side
        pen.ellipse((x - 7, 17, x + 7, 39), p.WHITE, p.INK)
        pen.ellipse((x - 4 - side, 22, x + 4 - side, 37), "#187888")
        pen.ellipse((x - 3 - side, 25, x + 3 - side, 35), p.INK)
        pen.rectangle((x - 2 - side, 24, x - side, 27), p.WHITE)
        pen.line((x - 5 * side, 14, x + 6 * side, 12), p.WOOD[0], 2)
    return image


def shell() -> Image.Image:
    spots = pebbles(4, 4, 3)[0]
    image = colored(0.85 - Y / 100 - 0.5 * (abs(X % 32 - 16) > 14) + 0.1 * noise(1, 3), p.GLOOM)
    return over(image, colored(1 - Y / 100, [p.TEAL, "#a0ffe8"], (spots > 12) * 1.0))


def paint_all() -> None:
    cliff = colored(stones(pebbles(7, 3, 6), 8, 3) + 0.16 * noise(9, 3, 8), p.CLIFF)
    crests = pebbles(14, 3, 4)[0] + 5 * noise(15, 9)
    ripples = 0.16 + 0.55 * np.exp(-abs(crests) / 1.6) + 0.2 * noise(13, 18)
    crust = pebbles(16, 3, 3)[0] + 7 * noise(17, 8)
    drifts = noise(19, 8, 1.8)
    snow = colored(0.66 + 0.25 * drifts + 0.6 * relief(drifts) + 0.16 * noise(20, 1.5), p.SNOW)
    cobbles = pebbles(22, 7, 7)
    images = {
        "sand": colored(0.6 + 0.13 * np.sin((Y + 6 * noise(1, 12)) * math.pi / 4)
                        + 0.22 * noise(2, 1.5), p.SAND),
        "grass": grass(), "cliff": cliff, "turf": with_fringe(cliff, grass()),
        "paving": colored(0.1 + stones(courses(3, 16, 16), 4, 1.2), p.SANDSTONE),
        "masonry": brickwork(5, p.SANDSTONE), "frieze": frieze(),
        "fluting": colored(0.72 + 0.2 * np.sin(X * math.pi / 2) + 0.18 * noise(6, 5)
                           - 0.35 * (Y % 16 < 1), p.SANDSTONE),
        "water": colored(0.2 + ripples, p.SEA), "ripples": colored(ripples, ["#000000", p.WHITE]),
        "lava": colored(0.2 + 0.72 * np.exp(-abs(crust) / 7) + 0.25 * noise(18, 9), p.LAVA),
        "lavafall": colored(0.6 + 0.6 * noise(38, 14, 0.25), p.LAVA),
        "rock": colored(stones(pebbles(31, 3, 5), 32, 4) + 0.25 * relief(noise(33, 4)), p.SLATE),
        "flags": colored(0.08 + stones(pebbles(34, 5, 5), 35, 1.6), p.SLATE),
        "bricks": brickwork(36, p.SLATE),
        "road": over(colored(0.1 + stones(cobbles, 23, 1.6), p.SLATE),
                     colored(0.5 + noise(24, 4) / 2, p.SNOW,
                             (cobbles[0] + 7 * noise(25, 12) < 0.5) * 1.0)),
        "bark": colored(0.4 + Y % 16 / 36 + 0.3 * noise(26, 3, 0.4), p.WOOD),
        "leaves": colored(stones(pebbles(27, 8, 7), 28, 5) - 0.08, p.GRASS),
        "snow": snow, "boughs": boughs(), "planks": planks(8), "crate": crate(),
        "emblem": sun_disc(["#103848", "#187888", "#58c0b8"], p.FLAME),
        "frond": frond(), "tuft": tuft(), "banner": banner(), "window": window(),
        "fox": fox_face(), "shell": shell(),
    }
    p.TEXTURES.mkdir(exist_ok=True)
    for name, image in images.items():
        image.save(p.TEXTURES / f"{name}.png")


if __name__ == "__main__":
    paint_all()
