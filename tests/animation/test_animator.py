"""Playing clips, following bones, moving a level's nodes, and what gets cooked."""
import json
import shutil
from pathlib import Path

import character
import numpy as np
import pytest
from reference import rotation_matrix

from support.animated_files import matrix_of, open_animated, turn_about
from support.harness import BUILD, ROOT, actor, camera, greybox, play, shared
from support.model_files import SQUARE, Gltf
from support.rigs import animate, snake

SCRIPTS = Path(__file__).parent / "scripts"
RANGER = ROOT / "examples/characters/assets/ranger.glb"
SQUARE_MESH = {"model": "assets/square.glb", "lighting": "unlit"}


def write_square(project, *more_clips):
    gltf = Gltf(node={"name": "Square"})
    animate(gltf, "Slide", (0, "translation", [0, 1], [(0, 0, 0), (1, 0, 0)]))
    for name in ("Lift", *more_clips):
        animate(gltf, name, (0, "translation", [0, 1], [(0, 0, 0), (0, 4, 0)]))
    return project.write("assets/square.glb", gltf.binary())


def test_every_control_and_event(project):
    write_square(project)
    project.settings(assets={"assets/square.glb": {
        "markers": {"Slide": {"go": 0, "step": [0.31, 0.76], "last": 1}}}})
    project.use_script(SCRIPTS / "conductor.c")
    project.scene([camera(), actor("Model", {"Mesh": SQUARE_MESH, "Animator": {},
                                             "Conductor": {}})])
    run = project.run(frames=260)
    lines = [line.split() for line in run.log]
    assert [" ".join(line) for line in lines if line[1] != "state"] == [
        "1 marker go", "19 marker step", "46 marker step", "60 marker last", "60 loop Slide",
        "61 marker go", "89 marker step", "111 marker last", "125 marker step", "152 marker step",
        "170 marker go", "170 end Slide", "191 marker go", "209 marker step", "236 marker step",
        "250 marker last", "250 end Slide"]
    states = {int(line[0]): (line[2], *map(float, line[3:])) for line in lines
              if line[1] == "state"}
    for tick, (clip, *numbers) in {
            30: ("Slide", 0.5, 0.5, 0, 1, 0), 80: ("Slide", 1 / 6, 1 / 6, 0, 0, 0),
            100: ("Slide", 0.75, 0.75, 0, 1, 0), 110: ("Slide", 0, 0, 0, 0, 0),
            125: ("Slide", 0.75, 0.75, 0, 1, 0), 180: ("Slide", 0, 0, 0, 0, 1),
            190: ("Lift", 0.25, 0, 1, 0, 0), 205: ("Slide", 0.25, 0.125, 0.5, 1, 0),
            220: ("Slide", 0.5, 0.5, 0, 1, 0), 255: ("Slide", 1, 1, 0, 0, 1)}.items():
        assert states[tick][0] == clip
        assert states[tick][1:] == pytest.approx(numbers, abs=0.004), tick
    assert run.json["totals"]["animation"]["clips_missing"] == 1


def test_a_crossfade_is_drawn_and_so_is_the_time_between_ticks(project):
    write_square(project)
    project.script("fade", character.FADE.replace("Run", "Lift"))
    view = camera(position=(0, 0, 8), rotation=(0, 180, 0))

    def centre(frames):
        rows, columns = np.nonzero(project.run(frames=frames).pixels[..., 0] > 200)
        return (columns.mean() - 159.5) / 26, (119.5 - rows.mean()) / 26

    project.scene([view, actor("Model", {"Mesh": SQUARE_MESH, "Animator": {}, "Fade": {}})])
    assert centre(30) == pytest.approx((0.25, 1), abs=0.05)
    project.settings(time={"tick_rate": 2, "interpolate": True})
    project.scene([view, actor("Model", {"Mesh": SQUARE_MESH, "Animator": {"clip": "Lift"}})])
    assert centre(50)[1] - centre(35)[1] == pytest.approx(1, abs=0.05)


def placement(run, name):
    matrix = matrix_of(run.actor(name)["position"])
    matrix[:3, :3] = rotation_matrix(run.actor(name)["rotation"])
    return matrix


def test_actors_follow_bones(project):
    project.script("grab", """#include <greybox/greybox.h>
        #define Grab_FIELDS(PROP, STATE) PROP(actor, by, GBX_NONE)
        GBX_COMPONENT(Grab);
        static void begin(Grab *grab, gbx_actor self)
        {
            GBX_ASSERT(!gbx_attach_to_bone(self, grab->by, "tail"));
            GBX_ASSERT(gbx_attach_to_bone(self, grab->by, "foot.L"));
        }
        GBX_DEFINE(Grab, .begin = begin);""")
    sword = actor("Sword", {"BoneAttachment": {"bone": "grip"}}, position=(0, 0, 0.3),
                  rotation=(40, 0, 0))
    project.scene([
        camera(), actor("Hat", {"BoneAttachment": {"bone": "head", "target": "Hero"}}),
        actor("Hero", {"Mesh": {"model": str(RANGER)}, "Animator": {"clip": "Run"}},
              position=(1, 2, -30), rotation=(0, 70, 0), children=[sword]),
        actor("Ball", {"Grab": {"by": "Hero"}}, position=(5, 5, 5))])
    run, file = project.run(frames=25), open_animated(RANGER)
    assert run.json["stats"]["mesh"]["objects_visible"] == 0, "bones move unseen too"
    for name, bone, offset in (
            ("Sword", "grip", matrix_of((0, 0, 0.3), turn_about((1, 0, 0), 40))),
            ("Hat", "head", np.eye(4)), ("Ball", "foot.L", np.eye(4))):
        wanted = placement(run, "Hero") @ file.world(bone, "Run", 25 / 60) @ offset
        assert placement(run, name) == pytest.approx(wanted, abs=0.006), name


def write_yard(project):
    """Blender's way: a clip for each object. "Drop" moves the lift too, so it must wait."""
    gltf = Gltf(node={"name": "Lift", "translation": [40, 0, 0], "children": [1]})
    gltf.json["nodes"] += [{"name": "Fan", "mesh": 0, "translation": [0, 1, 0], "children": [3]},
                           {"name": "Wall", "mesh": 0}, {"name": "Tip", "translation": [1, 0, 0]}]
    gltf.json["scenes"][0]["nodes"].append(2)
    animate(gltf, "Rise", (0, "translation", [0, 1], [(40, 0, 0), (40, 3, 0)]))
    animate(gltf, "Spin", (1, "rotation", [0, 1], [(0, 0, 0, 1), turn_about((0, 0, 1), 120)]),
            (1, "scale", [0, 1], [(1, 1, 1), (21, 21, 21)]))
    animate(gltf, "Drop", (0, "translation", [0, 1], [(40, 0, 0), (40, -6, 0)]))
    project.write("assets/yard.glb", gltf.binary())


@pytest.mark.parametrize("keys, height, degrees", [
    ({}, 1.5, 60), ({"components": {"Animator": {"clip": "Drop"}}}, -3, 0),
    ({"overrides": {"Lift": {"components": {"Animator": {"clip": "Drop", "speed": 0.5}}}}}, -1.5,
     60),
    ({"overrides": {"Fan": {"components": {"Animator": {"autoplay": False}}}}}, 1.5, 0)])
def test_clips_move_a_levels_nodes(project, keys, height, degrees):
    write_yard(project)
    project.scene([camera(), {"name": "Yard", "source": "assets/yard.glb", **keys}])
    run = project.run(frames=30)
    assert run.actor("Lift")["position"] == pytest.approx([40, height, 0], abs=0.003)
    assert run.actor("Fan")["rotation"] == pytest.approx([0, 0, degrees], abs=0.1)
    reach = np.linalg.norm(np.subtract(run.actor("Tip")["position"], run.actor("Fan")["position"]))
    assert reach == pytest.approx(11 if degrees else 1, abs=0.02)


@pytest.mark.parametrize("name, clip", [
    (None, "Run"), ("kenney-platformer/character.glb", "walk"), ("khronos/CesiumMan.glb", "clip1"),
    ("fbx/blender_279_sausage_7400_binary.fbx", "Skeleton|Wiggle")])
def test_a_character_looks_the_same_as_a_source_and_as_a_mesh(project, name, clip):
    path = str(shared(f"corpus/models/{name}") if name else RANGER)
    size = 3 if "sausage" in path else 1
    pictures = []
    for keys, components in (({"source": path}, {}), ({}, {"Mesh": {"model": path}})):
        animator = {"clip": clip, "speed": 0.4}
        project.scene([camera(position=(0, 0.8 * size, 3 * size), rotation=(0, 180, 0)),
                       actor("Hero", {**components, "Animator": animator}, rotation=(0, 60, 0),
                             **keys)], background=[255, 0, 255])
        pictures.append(project.run(frames=24).pixels)
    shapes = [(picture != picture[0, 0]).any(axis=2) for picture in pictures]
    assert shapes[0].sum() > 1000 and (shapes[0] ^ shapes[1]).sum() < 0.03 * shapes[0].sum()


def test_spawned_and_added_animators_and_a_changed_model(project):
    write_yard(project)
    write_square(project)
    other = animate(Gltf(node={"name": "Square"}), "Rest", (0, "scale", [0], [(2, 2, 2)]))
    animate(other, "Lift", (0, "translation", [0, 1], [(0, 0, 0), (0, -8, 0)]))
    project.write("assets/other.glb", other.binary())
    project.write("prefabs/yard.json", {"name": "Yard", "source": "assets/yard.glb",
                                        "components": {"Animator": {}}})
    project.script("maker", """#include <assets.h>
        #include <greybox/greybox.h>
        #define Maker_FIELDS(PROP, STATE) STATE(int ticks)
        GBX_COMPONENT(Maker);
        static void tick(Maker *maker, gbx_actor self)
        {
            gbx_vec3 at;
            if (maker->ticks == 0) {
                gbx_actor yard = gbx_spawn_prefab(PREFAB_YARD, GBX_NO_ACTOR);
                gbx_animator_play(gbx_get(yard, gbx_animator), "Drop");
                gbx_animator_play(gbx_add(self, gbx_animator), "Lift");
            }
            if (maker->ticks % 15 == 0 &&
                gbx_bone_position(gbx_get(self, gbx_animator), "Square", &at))
                gbx_log("%s", GBX_SHOW(at.y));
            if (maker->ticks++ == 15) gbx_get(self, gbx_mesh)->model = MODEL_OTHER;
        }
        GBX_DEFINE(Maker, .tick = tick);""")
    project.scene([camera(), actor("Model", {"Mesh": SQUARE_MESH, "Maker": {}})])
    run = project.run(frames=40)
    assert list(map(float, run.log)) == pytest.approx([0, 1, -2], abs=0.005)
    assert run.actor("Lift")["position"][1] == pytest.approx(-4, abs=0.005)


def test_inspect_gives_the_one_bone_error_and_the_cost_of_clips():
    process = greybox("inspect", RANGER, "--json")
    facts = json.loads(process.stdout)["cooked"]["animation"]
    assert facts["moving_bones"] == 20 and 10_000 < facts["clip_bytes"] < 30_000
    assert f"up to {facts['one_bone_error']:.4g} m" in process.stderr


def test_only_the_clips_that_are_used_are_cooked(project):
    write_square(project, "InScript", "Listed1", "InProperty", "Unused", "Script")
    project.settings(assets={"assets/*": {"clips": ["Listed*"]}})
    project.script("user", """#include <greybox/greybox.h>
        #define User_FIELDS(PROP, STATE) PROP(string, move, "")
        GBX_COMPONENT(User);
        static void begin(User *user, gbx_actor self)
        {
            static const char *const hidden[] = {"-Slide-", "-Listed1-", "-Unused-", "-Script-"};
            gbx_animator *animator = gbx_get(self, gbx_animator);
            gbx_log("%d %d", gbx_animator_play(animator, "InScript"),
                    gbx_animator_play(animator, user->move));
            for (int i = 0; i < 4; i++) {
                char name[16];
                name[gbx_format(name, sizeof name, "%s", hidden[i] + 1) - 1] = 0;
                gbx_log("%s %d", name, gbx_animator_play(animator, name));
            }
        }
        GBX_DEFINE(User, .begin = begin);""")
    project.scene([camera(), actor("Model", {"Mesh": SQUARE_MESH, "Animator": {"clip": "Lift"},
                                             "User": {"move": "InProperty"}})])
    assert project.run().log == ["1 1", "Slide 0", "Listed1 1", "Unused 0", "Script 0"]


def test_a_constant_track_takes_no_room_however_long_its_clip(project):
    def mesh_bytes(seconds):
        held = [(bone, "rotation", [0, seconds], [turn_about((1, 0, 0), 5)] * 2) for bone in (2, 3)]
        slide = (1, "translation", [0, seconds], [(0, 0, 0), (1, 0, 0)])
        project.write("assets/snake.glb", animate(snake(3), "Slide", slide, *held).binary())
        assets = json.loads(greybox("inspect", project.folder, "--json").stdout)["assets"]
        return next(each["ram_bytes"] for each in assets if each["name"] == "assets/snake.glb")

    project.scene([camera(), actor("Model", {"Mesh": {"model": "assets/snake.glb"},
                                             "Animator": {}})])
    assert mesh_bytes(11) - mesh_bytes(1) == 10 * 30 * 8


def test_mistakes_are_named(project):
    write_square(project)
    project.settings(assets={"assets/square.glb": {
        "clips": ["Lfit"], "markers": {"Slide": {"late": 3}}}, "assets/*.fbx": {
        "clips": [3], "markers": {"Slide": {"early": "soon"}}}})
    project.scene([
        camera(), actor("A", {"Mesh": SQUARE_MESH, "Animator": {"clip": "Slid"}}),
        actor("B", {"Mesh": {"model": "builtin:cube"}, "Animator": {}}),
        actor("C", {"Mesh": SQUARE_MESH, "Animator": {}},
              children=[actor("D", {"BoneAttachment": {"bone": "Sqare"}})]),
        actor("E", {"Mesh": {**SQUARE_MESH, "lighting": "baked"}, "Animator": {}})])
    said = project.build(status=1).stderr
    for part in ('"A": Animator.clip: assets/square.glb has no "Slid"; did you mean "Slide"?',
                 '"B": its Animator has nothing to play', 'no "Sqare"; did you mean "Square"?',
                 '"E": a baked Mesh cannot move', 'no clip "Lfit", which "clips"',
                 'the marker "late" at 3 s is skipped', '"clips" must be a list of names',
                 '"early" must be seconds from the clip'):
        assert part in said


def test_morph_targets_and_damaged_curves_are_named_in_warnings(project):
    gltf = animate(Gltf(node={"name": "Face"}), "Nod", (0, "translation", [0, 1], [(0, 0, 0)] * 2))
    gltf.json["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": gltf.accessor(SQUARE)}]
    gltf.json["meshes"][0]["extras"] = {"targetNames": ["Smile"]}
    gltf.json["animations"][0]["samplers"][0]["interpolation"] = "CUBICSPLINE"
    said = greybox("inspect", project.write("face.glb", gltf.binary())).stderr
    assert 'node "Face" has morph targets, or shape keys ("Smile")' in said
    assert 'clip "Nod" has a damaged curve' in said


def test_view_plays_each_clip_in_turn_or_the_one_asked_for(project, tmp_path):
    path = write_square(project)
    assert play("view", path, tmp_path, frames=130).log == ["playing Slide", "playing Lift"]
    heights = [np.nonzero((run.pixels != run.pixels[0, 0]).any(axis=2))[0].mean() for run in (
        play("view", path, tmp_path, "--clip", "lift", frames=frames) for frames in (3, 50))]
    assert heights[0] - heights[1] > 100
    assert 'did you mean "Lift"?' in greybox("view", path, "--clip", "Lyft", status=1).stderr


def test_the_benchmark_meets_its_target(tmp_path):
    result = character.measure(character.WALKING, BUILD / "greybox", tmp_path)
    assert (result["triangles"], result["bones"]) == (600, 20)
    assert result["cycles"] <= character.TARGETS[character.WALKING]


def test_the_sample_walks_and_raises_dust_at_sixty_frames_a_second(tmp_path):
    folder = shutil.copytree(ROOT / "examples/characters", tmp_path / "characters",
                             ignore=shutil.ignore_patterns("build"))
    (tmp_path / "input").write_text("5 p1 cross\n7 p1 left\n")
    run = play("run", folder, tmp_path, "--input", tmp_path / "input", frames=180)
    assert run.json["fps"] > 58 and run.json["totals"]["mesh"]["triangles_dropped"] == 0
    assert run.json["totals"]["world"]["spawned"] >= 2
    assert -1.4 < run.actor("Player")["position"][0] < -0.8, "it waved first"
