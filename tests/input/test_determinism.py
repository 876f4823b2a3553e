"""One replay gives one result, at any frame rate and on PAL.

Whatever can affect the simulation belongs in this game: add a function to FEATURES.
"""
import random
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest

from support.harness import ROOT, Project, actor, camera, mesh
from support.hud import box, canvas
from support.input import input_for_ticks

SCRIPTS = Path(__file__).parent / "scripts"


@dataclass
class Game:
    project: Project
    ticks: int
    scenes: dict = field(default_factory=lambda: {"main": [camera()], "second": [camera()]})
    input: list = field(default_factory=list)
    expected_log: list = field(default_factory=list)  # proof that each feature took part

    def tap(self, fraction, button):
        """On the second pad, that far through the run."""
        frame = int(fraction * self.ticks)
        self.input += [f"{frame} p2 {button}", f"{frame + 1} p2"]
        return frame


def steering_and_spawning(game):
    game.project.use_script(SCRIPTS / "pilot.c")
    for shade, actors in zip((250, 120), game.scenes.values()):
        pilot = mesh("Pilot", "builtin:cube", color=(shade, 80, 40))
        pilot["components"]["Pilot"] = {}
        actors.append(pilot)
    dice = random.Random(3)
    for frame in range(0, game.ticks, 7):
        buttons = " ".join(dice.sample(["cross", "circle", "up", "l1", "r1"], dice.randrange(3)))
        game.input.append(f"{frame} p1 {buttons} lx={dice.randrange(256)} ly={dice.randrange(256)}")


def a_pause(game):
    game.expected_log += [f"pause or resume at {game.tap(at, 'start')}" for at in (0.2, 0.3)]


def a_scene_switch(game):
    game.tap(0.5, "select")
    game.expected_log.append("scene second")


def animation(game):
    game.project.write("assets/ranger.glb",
                       (ROOT / "examples/characters/assets/ranger.glb").read_bytes())
    game.project.use_script(SCRIPTS / "dancer.c")
    for actors in game.scenes.values():
        held = actor("Held", {"BoneAttachment": {"bone": "grip"}})
        actors.append(actor("Dancer", {"Mesh": {"model": "assets/ranger.glb"}, "Animator": {},
                                       "Dancer": {}}, position=(2, -1, -9), children=[held]))
    game.expected_log.append("danced Run")


def damage(game):
    game.project.use_script(SCRIPTS.parents[1] / "vector/scripts/vandal.c")
    crate = mesh("Crate", "builtin:cube", position=(0, 0, -9))
    crate["components"]["Vandal"] = {"dents": [[0.5, 0.5, -9.5]], "marks": [[0, 0, -9.5]],
                                     "sparks": 2, "pieces": 2, "wait": 20}
    game.scenes["main"].append(crate)
    game.expected_log.append("Crate is 1 1")


def sprites_particles_and_a_menu(game):
    game.project.use_script(SCRIPTS / "chooser.c")
    items = [box(f"Item {i}", Button={}, Text={"text": f"{i}"}) for i in range(9)]
    clips = {"blink": {"frames": [0, 0], "fps": 7, "markers": {"flash": 1}}}
    for actors in game.scenes.values():
        actors += [canvas(box("List", items, anchor=[0, 1], size=[20, 40], List={})),
                   actor("Chooser", {"Sprite": {}, "SpriteAnimator": {"clips": clips},
                                     "ParticleEmitter": {"rate": 200, "lifetime_spread": 0.5},
                                     "Chooser": {}}, position=(-2, 0, 3))]
    game.expected_log.append("chose Item")


def agents(game):
    for actors in game.scenes.values():
        actors += [actor("Yard", {"Collider": {"size": [12, 1, 12]},
                                  "NavGrid": {"size": [12, 0, 12]}}, position=(0, -30, 0)),
                   actor("Fence", {"Collider": {"size": [6, 3, 0.2]}}, position=(0, -29, -2)),
                   *(actor("Chaser", {"Agent": {"target": "Pilot", "speed": 0.5 + x}},
                           position=(x, -29.5, -4)) for x in (0, 0.5, 1))]


def physics(game):
    game.project.use_script(SCRIPTS.parents[1] / "physics/scripts/shover.c")
    game.scenes["main"] += [
        actor("Floor", {"Collider": {"size": [60, 1, 60]}}, position=(0, -20.5, 0)),
        actor("Shover", {"Character": {}, "Shover": {}}, position=(0, -20, 0)),
        actor("Ball", {"Collider": {"shape": "sphere"}, "Body": {"material": "soft"}},
              position=(0, -17.6, 0)),
        actor("Rig", {"FollowCamera": {"target": "Shover", "mask": 0}})]
    game.expected_log.append("struck by Ball")


def sound(game):
    game.project.use_script(SCRIPTS / "ringer.c")
    for actors in game.scenes.values():
        actors.append(actor("Bell", {"AudioSource": {"clip": "builtin:metal", "spatial": True},
                                     "Ringer": {}}))
        actors.append(actor("Song", {"AudioSource": {"clip": "assets/song.mid", "loop": True}}))
    game.project.write("assets/song.mid", (ROOT / "examples/audio/assets/stroll.mid").read_bytes())
    game.expected_log.append("rang thrice")


def a_save(game):
    game.project.use_script(SCRIPTS.parents[1] / "saves/scripts/saver.c")
    game.scenes["main"].append(actor("Saver", {"Saver": {}}))
    game.expected_log.append("file BASLUS")


def the_disc(game):
    game.project.use_script(SCRIPTS.parents[1] / "disc/scripts/librarian.c")
    game.project.write("files/book.bin", bytes(range(251)) * 80)
    game.scenes["main"].append(actor("Librarian", {"Librarian": {}}))
    game.scenes["second"].append(actor("Tune", {"Music": {"clip": "assets/song.mid"}}))
    game.expected_log.append("book.bin: 2")


FEATURES = [physics, a_save, the_disc,
            agents, sprites_particles_and_a_menu, damage, animation, steering_and_spawning,
            a_pause, a_scene_switch, sound]


def make_game(folder, ticks, step_ticks, video="ntsc", load_cycles=0):
    game = Game(Project(folder), ticks)
    for feature in FEATURES:
        feature(game)
    for name, actors in game.scenes.items():
        game.project.scene(actors, name=name)
    game.project.settings(scenes=[f"scenes/{name}.json" for name in game.scenes],
                          display={"width": 320, "height": 240, "video": video},
                          physics={"step_ticks": step_ticks})
    game.project.script("load", "#include <stdint.h>\n"
                                f"const uint32_t drawing_load_cycles = {load_cycles};")
    return game


@pytest.mark.parametrize("step_ticks", [1, 2])
def test_a_replay_is_the_same_at_60_at_20_and_on_pal(tmp_path, long, step_ticks):
    if step_ticks == 2 and not long:
        pytest.skip("the whole game is played with a step every second tick only under --long")
    ticks, replay = 3000 if long else 450, tmp_path / "run.replay"
    game = make_game(tmp_path / "recorded", ticks, step_ticks)
    recorded = game.project.run("--input", game.project.write("input", input_for_ticks(game.input)),
                                "--record", replay, frames=ticks + 10)
    assert recorded.json["ticks"] >= ticks
    for part in game.expected_log:
        assert any(line.startswith(part) for line in recorded.log), part
    assert recorded.pixels[..., 0].max() > 100, "the cube is in the picture"

    for name, fps, variant in [("60", 59.8, {}), ("20", 19.9, {"load_cycles": 1_698_000}),
                               ("pal", 49.8, {"video": "pal"})]:
        run = make_game(tmp_path / name, ticks, step_ticks, **variant).project.run(
            "--replay", replay, frames=2 * ticks)
        assert run.json["fps"] == pytest.approx(fps, abs=0.7)
        for key in ("ticks", "state_hash", "actors", "log"):
            assert run.json[key] == recorded.json[key], name
        if name != "pal":  # which is drawn between two ticks
            assert np.array_equal(run.pixels, recorded.pixels), name
