"""Paints assets/. Run it with a Python that has Pillow and NumPy."""
import math
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

ASSETS = Path(__file__).with_name("assets")
INK = "#1a1428"
Painter = Callable[[ImageDraw.ImageDraw, int], None]


def outlined(picture: Image.Image) -> Image.Image:
    edge = Image.new("RGBA", picture.size, INK)
    edge.putalpha(picture.getchannel("A").filter(ImageFilter.MaxFilter(3)))
    return Image.alpha_composite(edge, picture)


def sheet(name: str, size: tuple[int, int], frames: int, paint: Painter, edge: bool = True) -> None:
    result = Image.new("RGBA", (size[0] * frames, size[1]))
    for frame in range(frames):
        picture = Image.new("RGBA", size)
        paint(ImageDraw.Draw(picture), frame)
        result.paste(outlined(picture) if edge else picture, (frame * size[0], 0))
    result.save(ASSETS / f"{name}.png")


def wanderer(pen: ImageDraw.ImageDraw, frame: int) -> None:
    """Two frames of standing, then four of walking."""
    bob, stride = (0, 1, 0, 1, 0, 1)[frame], (0, 0, 3, 0, -3, 0)[frame]
    for x in (9 - stride, 13 + stride):
        pen.rectangle((x, 27, x + 2, 30), "#6b4226")
    pen.polygon([(8, 14 + bob), (15, 14 + bob), (18, 27), (4 - abs(stride) // 2, 27)], "#c8403c")
    pen.polygon([(8, 15 + bob), (10, 15 + bob), (8, 27), (4 - abs(stride) // 2, 27)], "#8f2a3c")
    pen.polygon([(3, 2 + bob), (12, 3 + bob), (7, 10 + bob)], "#c8403c")
    pen.ellipse((5, 3 + bob, 18, 16 + bob), "#e0524a")
    pen.ellipse((9, 6 + bob, 18, 15 + bob), "#ffd9b0")
    for x in (13, 16):
        pen.line((x, 9 + bob, x, 11 + bob), INK)
    pen.line((8, 16 + bob, 15, 16 + bob), "#ffd24a", 2)
    pen.line((14, 19 + bob, 20, 19), "#e0524a", 2)
    pen.rectangle((19, 21, 22, 25), "#fff2a8", "#d98b2b")


def pine(pen: ImageDraw.ImageDraw, frame: int) -> None:
    dice = random.Random(frame)
    pen.rectangle((21, 80, 26, 95), "#4a2f2f")
    for tier in range(6):
        bottom, half = 86 - tier * 13, 22 - tier * 3 - frame
        hem = [(24 + step * half // 3, bottom - step % 2 * 4 - dice.randrange(3))
               for step in range(-3, 4)]
        top = (24, max(1, bottom - 26))
        pen.polygon([top, *hem], "#1c4046")
        pen.polygon([top, (25, bottom - 9), *[(x, y - 2) for x, y in hem[4:]]], "#2c6455")
        pen.line([top, (hem[-1][0] - 1, hem[-1][1] - 2)], "#6a9460")


def gem(pen: ImageDraw.ImageDraw, frame: int) -> None:
    pen.polygon([(8, 1), (13, 6), (8, 14), (3, 6)], "#2a8fd8")
    ridge = 3 + frame * 2
    pen.polygon([(8, 1), (min(13, ridge + 4), 6), (8, 14), (ridge, 6)], "#6fe8ff")
    pen.line([(8, 1), (ridge, 6), (8, 14)], "#f0ffff")


def hearth(pen: ImageDraw.ImageDraw, frame: int) -> None:
    pen.line((7, 11, 24, 4), "#5a3420", 4)
    pen.line((8, 4, 25, 11), "#7d4a26", 4)
    for x, y in ((1, 8), (25, 8), (6, 10), (20, 10), (13, 10)):
        pen.ellipse((x, y, x + 5, y + 4), "#6c6478")
        pen.line((x + 1, y, x + 4, y), "#e8a060")


def bird(pen: ImageDraw.ImageDraw, frame: int) -> None:
    tip = (0, 2, 5, 2)[frame]
    pen.line([(0, tip), (2, 2), (4, 4), (6, 2), (8, tip)], "#2b2148")


def panel(pen: ImageDraw.ImageDraw, frame: int) -> None:
    """A window, and the bar behind the focused button."""
    rim, face = (("#e8b866", "#241c40"), ("#ffd98a", "#8f3a52"))[frame]
    pen.rounded_rectangle((0, 0, 15, 15), 3, face, INK)
    pen.rounded_rectangle((1, 1, 14, 14), 2, None, rim)
    if frame == 0:
        pen.rectangle((3, 3, 12, 12), None, "#3a2e60")


def flame_icon(pen: ImageDraw.ImageDraw, frame: int) -> None:
    pen.polygon([(8, 1), (13, 9), (11, 14), (5, 14), (3, 9), (5, 5), (6, 7)], "#f26430")
    pen.polygon([(8, 7), (10, 11), (9, 14), (6, 13)], "#ffe27a")


def save_shades(name: str, shades: NDArray[np.float64], holes: bool = True) -> None:
    grey = (np.round(shades.clip(0, 1) * 14) * 255 / 14).astype(np.uint8)
    alpha = np.where((grey > 0) | (not holes), 255, 0).astype(np.uint8)
    Image.fromarray(np.dstack([grey, grey, grey, alpha])).save(ASSETS / f"{name}.png")


def glows() -> None:
    """Four frames of a puff that thins out, and below them four of a star."""
    y, x = np.mgrid[:16, :16] - 7.5
    lumps = 1 + 0.15 * np.sin(5 * np.arctan2(y, x))
    puffs = [(1.1 - np.hypot(x, y) / 7 * lumps ** i) * (1 - i / 6) for i in range(4)]
    stars = [1.5 - (np.sqrt(abs(x)) + np.sqrt(abs(y))) ** 2 / (8 - 1.5 * i) for i in range(4)]
    save_shades("glows", np.vstack([np.hstack(puffs), np.hstack(stars)]))


def waves(count: int, seed: int, orders: range) -> NDArray[np.float64]:
    """Noise within about ±1 that joins up at its ends."""
    dice, turn = random.Random(seed), np.arange(count) / count * math.tau
    total = np.zeros(count)
    for order in orders:
        total += np.sin(turn * order + dice.random() * math.tau) * orders[0] / order / 1.6
    return total


def mountains() -> None:
    picture = Image.new("RGBA", (512, 64))
    pen = ImageDraw.Draw(picture)
    far = 34 - 24 * abs(waves(512, 4, range(2, 24, 3)))
    near = 43 - 12 * abs(waves(512, 9, range(3, 30, 4)))
    woods = 52 + 2 * waves(512, 2, range(4, 20, 5)) - abs(np.arange(512) % 4 - 2) * 1.5
    for x in range(512):
        lit = far[x] > far[x - 2]
        pen.line((x, far[x], x, 63), "#8a5a96")
        pen.line((x, far[x], x, far[x] + (6 if lit else 1)), "#d98aa0" if lit else "#a86c9e")
        pen.line((x, near[x], x, 63), "#57437e")
        pen.line((x, woods[x], x, 63), "#26284e")
    picture.save(ASSETS / "mountains.png")


def clouds() -> None:
    dice, shades = random.Random(5), np.zeros((64, 512))
    rows, columns = np.mgrid[:64, :512]
    for _ in range(26):
        x, y, length = dice.randrange(512), dice.randrange(22, 58), dice.randrange(14, 50)
        across = (columns - x + 256) % 512 - 256
        shades += (1 - (across / length) ** 2 - ((rows - y) / 2.5) ** 2).clip(0, 1) * 0.4
    for _ in range(70):
        shades[dice.randrange(22), dice.randrange(512)] = dice.uniform(0.3, 0.9)
    save_shades("clouds", shades)


def ground() -> None:
    """A disc of grass, with the fire's light and the dusk in its vertex colours."""
    dice = np.random.default_rng(3)
    shades = 0.8 + 0.07 * dice.random((32, 32)).repeat(2, 0).repeat(2, 1)
    for x, y in dice.integers(0, 61, (60, 2)):
        shades[y:y + 3, x] = dice.choice([0.65, 1.0])
    save_shades("grass", shades, holes=False)
    steps = [-22, -14, -10, -7, -5, -3.5, -2, -1, 0, 1, 2, 3.5, 5, 7, 10, 14, 22]
    lines = ["mtllib ground.mtl", "usemtl grass"]
    for z in steps:
        for x in steps:
            color = [np.interp(math.hypot(x, z), [0, 1.5, 4, 9, 20], channel) / 255 for channel in
                     ([255, 214, 92, 48, 44], [200, 160, 122, 88, 48], [110, 78, 76, 88, 92])]
            lines += [f"v {x} 0 {z} " + " ".join(f"{part:.3f}" for part in color),
                      f"vt {(x + 22) / 3:.3f} {(z + 22) / 3:.3f}"]
    side = len(steps)
    for corner in (row * side + x + 1 for row in range(side - 1) for x in range(side - 1)):
        lines.append("f " + " ".join(f"{i}/{i}" for i in
                                     (corner, corner + side, corner + side + 1, corner + 1)))
    (ASSETS / "ground.obj").write_text("\n".join(lines) + "\n")
    (ASSETS / "ground.mtl").write_text("newmtl grass\nmap_Kd grass.png\n")


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    sheet("wanderer", (24, 32), 6, wanderer)
    sheet("pines", (48, 96), 2, pine)
    sheet("gem", (16, 16), 5, gem)
    sheet("hearth", (32, 16), 1, hearth)
    sheet("flame", (16, 16), 1, flame_icon)
    sheet("bird", (9, 6), 4, bird, edge=False)
    sheet("panel", (16, 16), 2, panel, edge=False)
    glows()
    mountains()
    clouds()
    ground()


if __name__ == "__main__":
    main()
