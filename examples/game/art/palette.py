"""The game's colours: ramps from a cool shadow to a warm highlight."""
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[1] / "assets"
TEXTURES = Path(__file__).resolve().parent / "textures"

Color = tuple[float, float, float]

INK, CREAM, WHITE = "#241838", "#fff2d4", "#ffffff"
FUR, TEAL, GOLD, RED = "#f47a20", "#1fa0a0", "#ffc840", "#d8383c"

SAND = ["#c09868", "#e4c488", "#f8e4b0"]
SANDSTONE = ["#6c4850", "#b88460", "#e0b884", "#fae8bc"]
CLIFF = ["#50344c", "#96604c", "#c88c5c", "#ecc088"]
GRASS = ["#1c5840", "#3c8838", "#78b43c", "#bcd858"]
SEA = ["#1878b8", "#28a4cc", "#58d0d8", "#e0fcf4"]
WOOD = ["#3c2428", "#7c4830", "#b87840", "#e4b068"]
SLATE = ["#1c1830", "#4c4868", "#84809c", "#c0b8c4"]
LAVA = ["#481018", "#b82010", "#f86810", "#ffc030", "#fff8b0"]
SNOW = ["#a8b0dc", "#d8dcf4", "#ffffff"]
PINE = ["#102838", "#1c5050", "#38806c"]
GLOOM = ["#1c1030", "#502878", "#9050b8", "#e0a8f0"]
FLAME = ["#c02818", FUR, GOLD, CREAM]


def rgb(color: str | Color) -> Color:
    """As displayed, from 0 to 1."""
    if not isinstance(color, str):
        return color
    return int(color[1:3], 16) / 255, int(color[3:5], 16) / 255, int(color[5:7], 16) / 255


def mix(first: str | Color, second: str | Color, share: float) -> Color:
    t = min(max(share, 0.0), 1.0)
    r, g, b = (low + (high - low) * t for low, high in zip(rgb(first), rgb(second)))
    return r, g, b
