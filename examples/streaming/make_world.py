"""Makes assets/world.glb, a valley of 16 x 16 tiles with a road through four seasons, and the song.

The file is laid out as Blender exports a level: a node for each tile, with a custom property."""
import math
import random
import sys
from operator import itemgetter
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "characters"), str(HERE.parent / "audio")]
from glb_writer import Floats, Glb, Triple  # noqa: E402
from make_song import BASS, DRUMS, HAT, KEYS, KICK, LEAD, marker, midi_file, note  # noqa: E402

TILES, CELLS, CELL = 16, 14, 2.0
TILE = CELLS * CELL
OVERLAP = 1 / 16  # tiles that only touch would show cracks
HALF = TILES * TILE / 2
# From south to north, as displayed.
GRASS = [(120, 190, 80), (70, 150, 70), (200, 165, 70), (235, 240, 250)]
LEAVES = [(250, 175, 200), (85, 165, 60), (225, 105, 40), (215, 232, 235)]
ROAD, ROCK, BARK = (215, 180, 125), (150, 145, 150), (110, 75, 50)
WALL, ROOF, PINE = (240, 225, 190), (190, 70, 55), (50, 125, 85)


def road_x(z: Floats) -> Floats:
    """scripts/runner.c follows the same line."""
    return np.asarray(44 * np.sin(np.radians(z * 1.5)))


def off_road(x: Floats, z: Floats) -> Floats:
    return np.asarray(abs(x - road_x(z)) / np.hypot(1, road_x(z + 0.5) - road_x(z - 0.5)))


def ramp(value: Floats, low: float, high: float) -> Floats:
    share = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def height(x: Floats, z: Floats) -> Floats:
    hills = 3.5 + 3 * np.sin(x / 11 + np.cos(z / 17)) * np.cos(z / 13) + np.sin((x + z) / 5) / 2
    rim = 24 * ramp(np.maximum(abs(x), abs(z)), HALF - 14, HALF)
    return np.asarray(2.5 * np.sin(z / 23) + hills * ramp(off_road(x, z), 3, 22) + rim)


def in_season(colors: list[tuple[int, int, int]], z: Floats) -> Floats:
    stops = HALF * np.array([-1, -0.6, -0.45, -0.1, 0.05, 0.4, 0.55, 1])
    return np.stack([np.interp(z, stops, part) for part in np.repeat(colors, 2, axis=0).T], -1)


def add_colors(file: Glb, colors: Floats) -> int:
    linear = np.round(255 * (np.clip(colors, 0, 255) / 255) ** 2.2)
    rows = np.column_stack([linear, np.full(len(linear), 255)]).astype("u1")
    return int(file.add("accessors", {"bufferView": file.view(rows.tobytes()), "count": len(rows),
                                      "componentType": 5121, "normalized": True, "type": "VEC4"}))


def ground(file: Glb, corner: Floats) -> dict[str, int]:
    lines = np.arange(CELLS + 1) * CELL
    lines[[0, -1]] += -OVERLAP, OVERLAP
    across, along = lines[np.indices((CELLS + 1, CELLS + 1)).reshape(2, -1)]
    x, z = across + corner[0], along + corner[2]
    normals = np.stack([height(x - 1, z) - height(x + 1, z), np.full(len(x), 2),
                        height(x, z - 1) - height(x, z + 1)], -1)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    colors = in_season(GRASS, z) * (1 + 0.08 * np.sin(x / 3.1) * np.sin(z / 2.3))[:, None]
    for color, share in ((ROAD, 1 - ramp(off_road(x, z), 1.2, 3)),
                         (ROCK, 1 - ramp(normals[:, 1], 0.65, 0.8))):
        colors += (color - colors) * share[:, None]
    heights = np.round(height(x, z) * 256) / 256
    return {"POSITION": file.accessor(np.stack([across, heights, along], -1)),
            "NORMAL": file.accessor(np.round(normals, 2)), "COLOR_0": add_colors(file, colors)}


class Props:
    """What stands on one tile."""

    def __init__(self) -> None:
        self.points: list[Triple] = []
        self.colors: list[Floats] = []
        self.triangles: list[tuple[int, int, int]] = []

    def lathe(self, foot: Floats, profile: list[tuple[float, float]], color: Floats,
              sides: int, turn: float) -> None:
        """`profile` is radii and heights, from the bottom. It is lighter towards the top."""
        rings = []
        for level, (radius, rise) in enumerate(profile):
            angles = turn + 2 * math.pi * np.arange(sides if radius else 1) / sides
            rings.append([len(self.points) + i % len(angles) for i in range(sides + 1)])
            self.points += [(foot[0] + radius * math.sin(angle), foot[1] + rise,
                             foot[2] + radius * math.cos(angle)) for angle in angles]
            self.colors += [color * (0.85 + 0.2 * level / (len(profile) - 1))] * len(angles)
        for low, high in zip(rings, rings[1:]):
            for i in range(sides):
                self.triangles += [face for face in ((low[i], low[i + 1], high[i + 1]),
                                                     (low[i], high[i + 1], high[i]))
                                   if len(set(face)) == 3]

    def add(self, foot: Floats, leaves: Floats, is_wintry: bool, dice: random.Random) -> None:
        size, turn, kind = dice.uniform(0.8, 1.3), dice.uniform(0, 6), dice.random()

        def part(profile: list[tuple[float, float]], color: Floats, sides: int) -> None:
            self.lathe(foot, [(size * r, size * h) for r, h in profile], color, sides, turn)

        if kind < 0.07:
            part([(2.4, -1), (2.4, 2.2)], np.array(WALL), 4)
            part([(2.9, 2.2), (0, 4.6)], np.array(ROOF), 4)
        elif kind < 0.2:
            part([(1.1, -0.4), (0.8, 0.7), (0, 1.1)], np.array(ROCK), 5)
        elif kind < 0.4 or is_wintry:
            part([(0.25, -0.4), (0.2, 1.3)], np.array(BARK), 3)
            part([(1.7, 1.2), (0.5, 3.4)], np.array(PINE), 5)
            part([(1.2, 3.1), (0, 5.8)], leaves if is_wintry else 1.15 * np.array(PINE), 5)
        else:
            part([(0.3, -0.4), (0.2, 2)], np.array(BARK), 3)
            part([(0, 1.7), (1.7, 2.5), (1.4, 3.9), (0, 4.6)], leaves * dice.uniform(0.9, 1.1), 5)


def props(file: Glb, corner: Floats, dice: random.Random) -> dict[str, object]:
    made = Props()
    for spot in dice.sample(range(16), 13):
        at = (np.array([spot // 4, spot % 4]) + [dice.uniform(0.35, 0.65) for _ in "xz"]) * TILE / 4
        x, z = at[:1] + corner[0], at[1:] + corner[2]
        if off_road(x, z)[0] > 5:
            made.add(np.array([at[0], height(x, z)[0], at[1]]), in_season(LEAVES, z)[0],
                     z[0] > 0.45 * HALF, dice)
    return {"indices": file.accessor(np.ravel(made.triangles), whole=True),
            "attributes": {"POSITION": file.accessor(np.round(np.array(made.points) * 64) / 64),
                           "COLOR_0": add_colors(file, np.array(made.colors))}}


def grain() -> Image.Image:
    """Light and dark specks, which the ground's colours tint."""
    noise = np.random.default_rng(1).random((32, 32))
    blades = noise + np.roll(noise, 1, 0) + np.roll(noise, 2, 0) / 2
    return Image.fromarray((200 + np.round(blades * 5) * 4).astype("u1")).convert("RGB")


def world() -> None:
    file, dice = Glb(), random.Random(8)
    material = file.material(grain())
    first = (np.arange(CELLS)[:, None] * (CELLS + 1) + np.arange(CELLS)).ravel()
    indices = file.accessor((first[:, None] + [0, 1, CELLS + 2, 0, CELLS + 2, CELLS + 1]).ravel(),
                            whole=True)
    uvs = file.accessor(np.indices((CELLS + 1, CELLS + 1)).reshape(2, -1).T / 2)
    for column, row in np.ndindex(TILES, TILES):
        corner = np.array([column * TILE - HALF, 0, row * TILE - HALF])
        parts = [{"indices": indices, "material": material,
                  "attributes": {**ground(file, corner), "TEXCOORD_0": uvs}},
                 props(file, corner, dice)]
        file.node(f"Tile {column} {row}", translation=corner.tolist(),
                  mesh=file.add("meshes", {"primitives": parts}),
                  extras={"Collider.shape": "mesh"})
    file.save(HERE / "assets/world.glb")


def song() -> None:
    events = [marker(0, b"loopStart"), marker(32, b"loopEnd")]
    events += [(0, bytes([0xC0 | channel, program]))
               for channel, program in ((BASS, 32), (KEYS, 24), (LEAD, 74))]
    chords = [(62, 66, 69), (59, 62, 66), (55, 59, 62), (57, 61, 64)] * 2
    tunes = [(0, 1, 2, 1), (2, 1, 0, 1), (1, 2, 2, 0), (0, 1, 2, 2),
             (2, 2, 1, 0), (1, 2, 1, 0), (0, 1, 2, 1), (2, 1, 0, 0)]
    for beat in range(32):
        chord = chords[beat // 4]
        events += note(DRUMS, beat, 0.4, HAT if beat % 2 else KICK, 90)
        events += note(BASS, beat, 0.8, chord[0] - 24 + beat % 2 * 7, 110)
        events += note(LEAD, beat, 1, chord[tunes[beat // 4][beat % 4]] + 12, 100)
        for half in (0, 1):
            events += note(KEYS, beat + half / 2, 0.5, chord[(2 * beat + half) % 3], 80)
    events.sort(key=itemgetter(0))
    (HERE / "assets/road.mid").write_bytes(midi_file(events))


world()
song()
