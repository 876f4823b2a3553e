"""The game's alphabet, as strokes on a grid of 5 by 7, and the two fonts made from it."""
import numpy as np
from PIL import Image, ImageDraw

from palette import ASSETS

# Each stroke is a run of points, and each point two digits: across, then down.
STROKES = {
    "A": "06021030 304246 0444", "B": "063645443303 0600304142 4233", "C": "4130100105163645",
    "D": "00304145360600", "E": "40000646 0333", "F": "400006 0333", "G": "413010010516464323",
    "H": "0006 4046 0343", "I": "0020 1016 0626", "J": "4045361605", "K": "0006 401346 0313",
    "L": "000646", "M": "0600336066", "N": "0600 014546 4046", "O": "100105163645413010",
    "P": "06003041423303", "Q": "100105163645413010 2446", "R": "06003041423303 2346",
    "S": "413010010213334445361605", "T": "0040 2026", "U": "000516364540", "V": "0004264440",
    "W": "0006336660", "X": "00014546 40410506", "Y": "00012341 4140 2326", "Z": "004041050646",
    "0": "100105163645413010", "1": "011016 0626", "2": "01103041420646",
    "3": "01103041423323 334445361605", "4": "000444 3036", "5": "400002324345361605",
    "6": "30100105163645443303", "7": "00404124 2426",
    "8": "100102133342413010 130405163645 454433",
    "9": "163645413010010213 1343", ".": "0606", ",": "151607", "!": "0004 0606", ":": "0202 0505",
    "?": "01103041422324 2626", "-": "0333", "'": "0001", "/": "0640", "<": "300336", ">": "003306",
    "×": "0066 0660", "□": "0060660600", "○": "204062644626040220", " ": "",
}


def strokes_of(letter: str) -> list[list[tuple[int, int]]]:
    return [[(int(x), int(y)) for x, y in zip(run[::2], run[1::2])]
            for run in STROKES[letter.upper()].split()]


def width_of(letter: str) -> int:
    return max((x for run in strokes_of(letter) for x, _ in run), default=1)


def brushed(letter: str, across: float, down: float, weight: float) -> Image.Image:
    """A mask of the letter, drawn with a round brush; the grid's steps are in pixels."""
    fine, half = 8, weight / 2
    size = round(width_of(letter) * across + weight), round(7 * down + weight)
    mask = Image.new("L", (size[0] * fine, size[1] * fine))
    pen = ImageDraw.Draw(mask)
    for run in strokes_of(letter):
        points = [((x * across + half) * fine, (y * down + half) * fine) for x, y in run]
        pen.line(points, 255, round(weight * fine))
        for x, y in points:
            pen.ellipse((x - half * fine, y - half * fine, x + half * fine, y + half * fine), 255)
    return mask.resize(size, Image.BOX)


def pixelled(letter: str) -> Image.Image:
    """A mask at one pixel a step, with uprights of two."""
    mask = Image.new("L", (width_of(letter) + 2, 8))
    for run in strokes_of(letter):
        for shift in (0, 1):
            ImageDraw.Draw(mask).line([(x + shift, y) for x, y in run], 255)
    return mask


def write_font(name: str, masks: dict[str, Image.Image], gap: int) -> None:
    height = masks["A"].height
    lines = ["STARTFONT 2.1", f"FONT {name}", f"SIZE {height} 72 72",
             f"FONTBOUNDINGBOX {masks['M'].width} {height} 0 -1", "STARTPROPERTIES 5",
             f"PIXEL_SIZE {height}", f"FONT_ASCENT {height - 1}", "FONT_DESCENT 1",
             'CHARSET_REGISTRY "ISO10646"', 'CHARSET_ENCODING "1"', "ENDPROPERTIES",
             f"CHARS {len(masks)}"]
    for letter, mask in sorted(masks.items()):
        rows = np.packbits(np.asarray(mask) > 127, axis=1)
        lines += [f"STARTCHAR U{ord(letter):04X}", f"ENCODING {ord(letter)}", "SWIDTH 500 0",
                  f"DWIDTH {mask.width + gap} 0", f"BBX {mask.width} {height} 0 -1", "BITMAP",
                  *(bytes(row).hex().upper() for row in rows), "ENDCHAR"]
    (ASSETS / f"fonts/{name}.bdf").write_text("\n".join([*lines, "ENDFONT", ""]))


if __name__ == "__main__":
    letters = {*STROKES, *map(str.lower, STROKES)}
    write_font("small", {letter: pixelled(letter) for letter in letters}, 1)
    write_font("large", {letter: brushed(letter, 2, 2, 3) for letter in letters}, 2)
