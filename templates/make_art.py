"""Paints the templates' images. The third-person hero is the ranger of examples/characters."""
from pathlib import Path

from PIL import Image, ImageDraw

HERE = Path(__file__).resolve().parent
PALETTE = {"o": "#2a2038", "r": "#8858d0", "s": "#ffd0a0", "b": "#f08838", "w": "#ffffff",
           "y": "#ffd23c", "d": "#c88a1e", "g": "#5cc050", "G": "#38904a", "e": "#8a5a3c",
           "E": "#6a4230"}
BODY = """
.....oooooo.....
....orrrrrro....
...orrrrrrrroo..
...orrrrrrrrrro.
...oossssosso...
...ossssssssso..
....ossssssso...
.....oooooo.....
....obbbbbbo....
...osbbybbbso...
...osbbbbbbso...
....obbbbbbo....
"""
LEGS = ["""
....obboobbo....
....obo..obo....
....oeeo.oeeo...
....oooo.oooo...
""", """
...obbo.obbo....
..oebo...obeo...
..oeeo...oeeeo..
...oo.....ooo...
""", """
.....obbbbo.....
.....obbbo......
.....oeeeeo.....
.....oooooo.....
"""]
GRASS = """
gggggggggggggggg
gggggGggggggGggg
GggGGGGgGGgGGGgG
EGGEEEGGEEGGEEGE
eEEeeeEEeeEEeeEe
eeeeeeeeeeeeeeee
eeeEeeeeeeeeeeee
eeeeeeeeeeEEeeee
eeeeeeeeeeeeeeee
eeeeeeEeeeeeeeEe
eEeeeeeeeeeeeeee
eeeeeeeeeeeeeeee
eeeeeeeeeEeeeeee
eeeEEeeeeeeeeeee
eeeeeeeeeeeeeEee
EEEEEEEEEEEEEEEE
"""


def sheet(*frames: str) -> Image.Image:
    image = Image.new("RGBA", (16 * len(frames), 16))
    pen = ImageDraw.Draw(image)
    for number, frame in enumerate(frames):
        for y, row in enumerate(frame.split()):
            for x, letter in enumerate(row):
                if letter in PALETTE:
                    pen.point((16 * number + x, y), PALETTE[letter])
    return image


def coin() -> Image.Image:
    image = Image.new("RGBA", (64, 16))
    pen = ImageDraw.Draw(image)
    for number, half in enumerate((5, 3, 1, 3)):
        middle = 16 * number + 8
        pen.ellipse((middle - half - 1, 2, middle + half, 13), PALETTE["y"], PALETTE["d"])
        pen.line((middle - half // 2 - 1, 5, middle - half // 2 - 1, 8), PALETTE["w"])
    return image


def hills() -> Image.Image:
    image = Image.new("RGBA", (512, 128))
    pen = ImageDraw.Draw(image)
    for color, spacing, top in ("#78b4dc", 150, 10), ("#64a8a0", 110, 56):
        for number, x in enumerate(range(-40, 560, spacing)):
            pen.ellipse((x - 95, top + number * 23 % 36, x + 95, 330), color)
    return image


def grid() -> Image.Image:
    image = Image.new("RGB", (32, 32), "#e8e8e8")
    pen = ImageDraw.Draw(image)
    for corner in 0, 16:
        pen.rectangle((corner, corner, corner + 15, corner + 15), "#d0d0d0")
    pen.line((0, 31, 0, 0, 31, 0), "#a0a0a0")
    return image


if __name__ == "__main__":
    sheet(*(BODY + legs for legs in LEGS)).save(HERE / "2d/assets/hero.png")
    sheet(GRASS).save(HERE / "2d/assets/grass.png")
    coin().save(HERE / "2d/assets/coin.png")
    hills().save(HERE / "2d/assets/hills.png")
    grid().save(HERE / "third-person/assets/grid.png")
