"""greybox inspect FOLDER, the build's summary, and the same figures in the running game."""
import json
import re
import wave

import numpy as np
import pytest
from PIL import Image

from support.harness import actor, camera, greybox, mesh

REPORTER = """#include <greybox/greybox.h>
#define Reporter_FIELDS(PROP, STATE)
GBX_COMPONENT(Reporter);
static void tick(Reporter *reporter, gbx_actor self) {
    if (gbx_scene_ticks() != 2) return;
    const gbx_use all[] = {gbx_ram_use(), gbx_vram_use(), gbx_sound_ram_use(), gbx_actor_use(),
                           gbx_pool_use(gbx_mesh)};
    for (int i = 0; i < 5; i++) gbx_log("%u %u", all[i].used, all[i].limit);
    if (gbx_scene_index() == 0) gbx_request_scene(gbx_scene_at(1));
}
GBX_DEFINE(Reporter, .tick = tick);"""
ORANGE = (248, 128, 0)


@pytest.fixture
def game(project):
    Image.new("RGB", (64, 32), ORANGE).save(project.folder / "card.png")
    with wave.open(str(project.folder / "hum.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes((np.sin(np.arange(22050) / 8) * 9000).astype("<i2").tobytes())
    project.script("reporter", REPORTER)
    reporter = actor("Reporter", {"Reporter": {}})
    project.scene([camera(), reporter, mesh("Cube", "builtin:cube")], spawn_allowance=5)
    project.scene([camera(), reporter, actor("Card", {"Sprite": {"image": "card.png"}}),
                   actor("Hum", {"AudioSource": {"clip": "hum.wav"}}),
                   *(mesh(f"Ball{i}", "builtin:sphere") for i in range(30))], name="second")
    project.settings(scenes=["scenes/main.json", "scenes/second.json"])
    return project


def test_each_scene_is_listed_with_what_the_game_then_finds(game):
    facts = json.loads(greybox("inspect", game.folder, "--json").stdout)
    log = [tuple(map(int, line.split())) for line in game.run(frames=12).log]
    for scene, (ram, vram, sound, actors, meshes) in zip(facts["scenes"], (log[:5], log[5:])):
        assert ram[0] <= scene["ram_bytes"] < ram[0] + 24 * 1024 and ram[1] == 2 << 20
        assert vram == (scene["vram_bytes"], facts["vram_limit_bytes"])
        assert sound == (scene["sound_ram_bytes"], facts["sound_ram_limit_bytes"])
        assert actors == tuple(scene["pools"]["actors"].values())
        assert meshes == tuple(scene["pools"]["Mesh"].values())
    first, second = facts["scenes"]
    assert first["pools"]["actors"] == {"used": 3, "capacity": 8}
    assert second["pools"]["Mesh"]["used"] == 30
    assert (first["vram_bytes"], second["vram_bytes"]) == (0, 64 * 32 // 2 + 32)
    assert second["sound_ram_bytes"] == pytest.approx(22050 * 16 / 28, abs=128)
    assert first["ram_bytes"] < second["ram_bytes"] == facts["ram_bytes"]
    scenes = {(asset["kind"], asset["name"]): asset["scenes"] for asset in facts["assets"]}
    assert scenes["texture", "card.png"] == scenes["samples", "hum.wav"] == ["scenes/second.json"]
    assert scenes["mesh", "builtin:cube"] == ["scenes/main.json"]


def test_the_picture_has_each_texture_where_the_console_has_it(game):
    text = greybox("inspect", game.folder).stdout
    assert re.search(r"card\.png +texture +1\.\d +1\.0 +0\.0 +executable", text)
    picture = np.asarray(Image.open(game.folder / "build/vram-second.png").convert("RGB"))
    game.run("--dump", game.folder / "dump", frames=12)
    vram = np.fromfile(game.folder / "dump/vram.bin", "<u2").reshape(512, 1024)
    drawn = (picture == ORANGE).all(axis=2)
    # The texture's cells, and its colour in the palette.
    assert picture.shape == (512, 1024, 3) and drawn.sum() == 16 * 32 + 1
    assert (vram[drawn] & 0x7FFF == 31 | 16 << 5).sum() == 1
    assert not (np.asarray(Image.open(game.folder / "build/vram-main.png").convert("RGB"))
                == ORANGE).all(axis=2).any()


def test_a_build_ends_with_three_lines(game):
    ram, vram, sound = game.build().stderr.splitlines()[-3:]
    assert re.fullmatch(r"  RAM +\d+ of 2048 KiB  \[#+\.+\]  in scenes/second.json", ram)
    assert re.match(r"  VRAM +2 of +717 KiB", vram) and re.match(r"  Sound RAM +13 of +50", sound)
