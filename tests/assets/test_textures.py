"""Palettes, holes, sizes, wrapping and VRAM, checked in the console's picture."""
import json
import struct

import numpy as np
import pytest

from support.harness import greybox
from support.model_files import (BLACK, CLAMP, MIRROR, QUARTERS, RED, REPEAT, SQUARE_UVS, enlarged,
                                 textured_square)
from support.wall import BACKGROUND, Wall

MASK = {"alphaMode": "MASK"}


def distinct_colors(count, seed=0):
    """They differ even in 15 bits."""
    cells = np.random.default_rng(seed).choice(1 << 15, count, replace=False)
    return np.stack([cells & 31, cells >> 5 & 31, cells >> 10], axis=1) * 8


def patches(colors, columns, rows, seed=0):
    return np.resize(distinct_colors(colors, seed), (rows, columns, 3))


def cooked_textures(project):
    """By the name of their model's file."""
    assets = json.loads(greybox("inspect", project.folder, "--json").stdout)["assets"]
    return {asset["name"].split("/")[1].split(".glb")[0]: asset
            for asset in assets if "bits" in asset}


def test_depths_and_sizes(project):
    wall = Wall(project, side=72)
    few, many, all_different = (patches(n, 18, 18) for n in (16, 17, 18 * 18))
    ramp = np.array([[(x * 14, y * 14, 128) for x in range(18)] for y in range(18)])
    cases = {  # pixels, settings, the bits that it gets, tolerance
        "few": (few, {}, 4, 8), "many": (many, {}, 8, 8), "as8": (few, {"bits": 8}, 8, 8),
        "as15": (all_different, {"bits": 15}, 15, 8), "ramp8": (ramp, {}, 8, 24),
        "ramp4": (ramp, {"bits": 4}, 4, 56)}
    for name, (pixels, settings, _, _) in cases.items():
        wall.add(f"{name}.glb", textured_square(enlarged(pixels, 4)), **settings)
    wall.add("huge.glb", textured_square(np.tile(enlarged(QUARTERS, 256), (1, 2, 1))))
    wall.add("limited.glb", textured_square(enlarged(QUARTERS, 50)), max_size=20)
    wall.show()
    cooked = cooked_textures(project)
    for name, (pixels, _, bits, tolerance) in cases.items():
        wall.check(f"{name}.glb", pixels, tolerance)
        assert cooked[name]["bits"] == bits
        assert cooked[name]["vram_bytes"] == {4: 2592 + 32, 8: 5184 + 512, 15: 10368}[bits]
    wall.check("huge.glb", np.tile(QUARTERS, (1, 2, 1)))
    wall.check("limited.glb", QUARTERS)
    assert "scaled down from 1024 x 512 to 256 x 128" in wall.run.stderr
    assert "scaled down from 100 x 100 to 20 x 20" in wall.run.stderr
    assert wall.run.stderr.count("scaled down") == 2


def bank_entries(project):
    """The kind and bytes of each entry in the executable's bank; see formats/bank.h."""
    exe = project.output("exe").read_bytes()
    start = exe.rindex(b"GBNK")
    assert start % 4 == 0
    for i in range(struct.unpack_from("<H", exe, start + 18)[0]):
        kind, _, offset, size = struct.unpack_from("<HHII", exe, start + 20 + 12 * i)
        assert offset % 4 == 0
        yield kind, exe[start + offset:start + offset + size]


def bank_textures(project):
    """Each one's bits, pixels and palette; see formats/texture.h."""
    for entry in (entry for kind, entry in bank_entries(project) if kind == 5):
        _, _, bits, _, colors, pixels_at, palette_at = struct.unpack_from("<HHBBHII", entry)
        assert pixels_at % 4 == palette_at % 4 == 0
        palette = struct.unpack_from(f"<{colors}H", entry, palette_at)
        yield bits, entry[pixels_at:palette_at], palette


def test_holes_are_index_zero_and_black_is_opaque(project):
    wall = Wall(project, side=64)
    for bits in (4, 8, 15):
        for name, colors in (("plain", 1), ("quantised", 1024)):
            pixels = np.full((64, 64, 4), 255)
            pixels[:32, :32] = [*RED, 0]
            pixels[:32, 32:, :3] = pixels[32:, :32, :3] = BLACK
            pixels[32:, 32:, :3] = 128 + patches(colors, 32, 32) // 2
            wall.add(f"{name}{bits}.glb", textured_square(pixels, material=MASK), bits=bits)
    wall.show()
    for name in wall.corners:
        seen = wall.inside(name)
        assert np.abs(seen[:30, :30] - BACKGROUND).max() < 8, name
        assert seen[:30, 32:].max() < 8 and seen[32:, :30].max() < 8, name
        assert seen[32:, 32:].min() >= 120, name
    textures = list(bank_textures(project))
    assert len(textures) == 6
    for bits, pixels, palette in textures:
        assert pixels[:2] == bytes(2) and (bits == 15 or palette[0] == 0)


def test_alpha_follows_the_material(project):
    wall = Wall(project)
    pixels = enlarged(np.array([[[*RED, alpha] for alpha in (0, 100, 160, 255)]]), 8)
    cases = {"opaque": ({}, 0), "mask": (MASK, 2),
             "low": ({**MASK, "alphaCutoff": 0.2}, 1), "high": ({**MASK, "alphaCutoff": 0.9}, 3)}
    for name, (material, _) in cases.items():
        wall.add(f"{name}.glb", textured_square(pixels, material=material))
    wall.show()
    for name, (_, holes) in cases.items():
        wall.check(f"{name}.glb", [[BACKGROUND] * holes + [RED] * (4 - holes)])


def test_odd_sizes_and_palettes_load(project):
    wall = Wall(project, side=66)
    images = {"1x1": patches(1, 1, 1, seed=9)}
    for colors in (1, 3, 15, 17):
        blocks = patches(colors, 11, 7, seed=colors)
        images[f"33x7-{colors}"] = np.repeat(blocks, 3, axis=1)
    for name, pixels in images.items():
        wall.add(f"{name}.glb", textured_square(pixels))
    for bits in (8, 15):
        wall.add(f"1x1-{bits}.glb", textured_square(images["1x1"]), bits=bits)
        wall.add(f"33x7-3-{bits}.glb", textured_square(images["33x7-3"]), bits=bits)
    wall.show()
    for name, pixels in images.items():
        wall.check(f"{name}.glb", pixels[:, ::3])
    for bits in (8, 15):
        wall.check(f"1x1-{bits}.glb", images["1x1"][0, 0])
        wall.check(f"33x7-3-{bits}.glb", images["33x7-3"][:, ::3])
    assert len(list(bank_textures(project))) == 9


def wrapped_halves(wrap, low, high):
    """Which half of the image shows, for each half tile from `low` to `high`."""
    halves = np.arange(2 * low, 2 * high)
    return {REPEAT: halves % 2, MIRROR: (halves + 1) // 2 % 2, CLAMP: halves.clip(0, 1)}[wrap]


@pytest.mark.parametrize("size, low, high", [(16, -3, 5), (50, -3, 5), (256, -3, 5), (50, -1, 2)])
def test_uvs_wrap_and_never_sample_a_neighbour(project, size, low, high):
    wall = Wall(project, side=72)
    cases = {}
    wraps = [(REPEAT, REPEAT), (MIRROR, MIRROR), (CLAMP, CLAMP), (REPEAT, CLAMP)]
    for number, (wrap, bits) in enumerate((wrap, bits) for wrap in wraps for bits in (4, 8, 15)):
        name, colors = f"{wrap[0]}-{wrap[1]}-{bits}.glb", patches(4, 2, 2, seed=number)
        uvs = low + SQUARE_UVS * (high - low)
        wall.add(name, textured_square(enlarged(colors, size // 2), uvs, wrap=wrap), bits=bits,
                 max_size=128 if bits == 15 else 256)
        cases[name] = wrap, colors
    wall.show()
    for name, (wrap, colors) in cases.items():
        wall.check(name, colors[np.ix_(*(wrapped_halves(way, low, high) for way in wrap[::-1]))])
        distances = np.abs(wall.inside(name)[:, :, None] - colors.reshape(4, 3)).max(axis=3)
        assert distances.min(axis=2).max() <= 8, f"{name} shows a colour that it does not have"


@pytest.mark.parametrize("size", [16, 50, 128])
def test_slanted_uvs_wrap(project, size):
    wall = Wall(project, side=100)
    turn, cases = np.array([[0.8, 0.6], [-0.6, 0.8]]), {}
    for number, (wrap, scale) in enumerate((w, s) for w in (REPEAT, MIRROR, CLAMP) for s in (2, 6)):
        name, colors = f"{wrap}-{scale}.glb", patches(4, 2, 2, seed=number)
        uvs = (SQUARE_UVS - 0.5) @ turn * scale + 0.3
        wall.add(name, textured_square(enlarged(colors, size // 2), uvs, wrap=(wrap, wrap)))
        cases[name] = wrap, scale, colors
    wall.show()
    places = np.stack(np.meshgrid(*[np.arange(1, 99) / 100 - 0.5] * 2), axis=2)
    for name, (wrap, scale, colors) in cases.items():
        halves = 2 * (places @ turn * scale + 0.3)
        shown = wrapped_halves(wrap, -5, 6)[np.floor(halves).astype(int) + 10]
        right = np.abs(wall.inside(name) - colors[shown[..., 1], shown[..., 0]]).max(axis=2) <= 8
        clear_of_edges = (np.abs(halves % 1 - 0.5) < 0.25).all(axis=2)
        assert right[clear_of_edges].all(), name
        distances = np.abs(wall.inside(name)[:, :, None] - colors.reshape(4, 3)).max(axis=3)
        assert distances.min(axis=2).max() <= 8, f"{name} shows a colour that it does not have"


def fill_vram(project, display, count):
    """Textures of assorted sizes and depths, which take about 17 KiB each."""
    wall, expected = Wall(project, display=display), {}
    for i in range(count):
        name = f"t{i}.glb"
        bits, width, height = [(8, 128, 128), (4, 252, 120), (15, 92, 88)][i % 3]
        expected[name] = patches(16, 4, 4, seed=i)
        pixels = np.repeat(np.repeat(expected[name], height // 4, axis=0), width // 4, axis=1)
        wall.add(name, textured_square(pixels), bits=bits)
    return wall, expected


@pytest.mark.parametrize("width, height, count", [
    (320, 240, 33), (640, 240, 18), (368, 480, 13), (640, 480, 18)])
def test_vram_is_packed_around_the_framebuffers(project, width, height, count):
    wall, expected = fill_vram(project, (width, height), count)
    wall.show()
    for name, pixels in expected.items():
        wall.check(name, pixels)


def test_vram_overflow_lists_the_largest_textures(project):
    wall, _ = fill_vram(project, (640, 480), 3)
    for i in range(4):
        wall.add(f"big{i}.glb", textured_square(enlarged(patches(4, 2, 2, i), 128)), bits=15)
    wall.write()
    message = project.build(status=1).stderr
    assert "do not fit in VRAM" in message and '"max_size"' in message
    assert max(message.index(f"big{i}.glb") for i in range(4)) < message.index("t0.glb")
    assert not project.output("exe").exists()
