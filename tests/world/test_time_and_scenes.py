import numpy as np
import pytest

from support.director import direct
from support.harness import actor, camera, mesh
from support.model_files import textured_square

PAL = {"width": 320, "height": 240, "video": "pal"}
STALL = "for (volatile int i = 0; i < 600000; i++) {}"  # some 20 frames


@pytest.mark.parametrize("rate, steps", [(60, {68, 69}), (20, {204, 205})])
def test_a_seconds_ticks_add_up_to_one_across_a_pause(project, rate, steps):
    project.settings(time={"tick_rate": rate})
    direct(project, tick='gbx_log("%d", (int)gbx_dt()); if (t == 4) gbx_set_paused(true);',
           paused_tick="if (t == 6) gbx_set_paused(false);")
    project.scene([], script="Director")
    run = project.run(frames=60 + 120 // rate)
    lengths = list(map(int, run.log))
    assert (run.json["ticks"], len(lengths), sum(lengths)) == (rate + 2, rate, 4096)
    assert set(lengths) == steps


@pytest.mark.parametrize("policy", ["cap", "interleave", "unbounded"])
def test_catching_up_follows_the_setting(project, policy):
    project.settings(time={"catch_up": policy, "max_ticks": 4})
    direct(project, tick=f"if (t == 1) {STALL}")
    project.scene([], script="Director")
    report = project.run(frames=50).json
    dropped, most = report["totals"]["frame"]["ticks_dropped"], report["peaks"]["frame"]["ticks"]
    assert report["ticks"] + dropped == 50 and (dropped > 0) == (policy == "cap")
    assert most > 8 if policy == "unbounded" else most == 4


@pytest.mark.parametrize("settings, step", [
    ({"display": PAL}, 1.2), ({"time": {"tick_rate": 20, "interpolate": True}}, 1 / 3)])
def test_interpolation_moves_evenly_and_leaves_the_simulation_alone(project, settings, step):
    direct(project, tick='gbx_move(gbx_find("Top"), GBX_VEC3(1, 0, 0));',
           draw='gbx_log("%s", GBX_SHOW(gbx_world_position(gbx_find("Low")).x));')
    project.scene([actor("Top", children=[actor("Low")])], script="Director")
    project.settings(**settings)
    smooth = project.run(frames=12)
    assert np.diff(list(map(float, smooth.log))) == pytest.approx([step] * 11, abs=0.003)
    project.settings(**{**settings, "time": {**settings.get("time", {}), "interpolate": False}})
    plain = project.run(frames=12)
    assert all(float(x).is_integer() for x in plain.log)
    assert [plain.json[key] == smooth.json[key] for key in ("state_hash", "actors")] == [True] * 2


def test_the_hash_covers_the_seed_and_persistent_data(project):
    project.scene([], script="Director")
    hashes = set()
    for seed, lives in ((1, 3), (2, 3), (1, 4)):
        project.settings(seed=seed)
        direct(project, "GBX_PERSISTENT int lives;", begin=f"lives = {lives};")
        hashes.add(project.run().json["state_hash"])
    assert len(hashes) == 3


def two_rooms(project, **settings):
    project.settings(scenes=["scenes/main.json", "scenes/cave.json"], **settings)
    for name, color in (("main", (248, 0, 0)), ("cave", (0, 248, 0))):
        project.write(f"assets/{name}.glb", textured_square(np.full((8, 8, 3), color)))
        project.scene([camera((0, 0, 3), (0, 180, 0)), mesh("Sign", f"assets/{name}.glb")], name,
                      script="Director", background=[160, 160, 160])


def test_a_switch_waits_for_the_tick_and_owes_no_time(project):
    two_rooms(project)
    direct(project, "static gbx_actor old; GBX_PERSISTENT int visits = 10;", begin=f"""
        gbx_log("%s %d %d %d", gbx_scene_name(), ++visits, gbx_alive(old), gbx_paused());
        old = self;
        if (t) {{ {STALL} gbx_reset_persistent(); gbx_log("%d", visits); }}""", tick="""
        if (t != 1) return;
        gbx_set_paused(true);
        gbx_log("%d %d", gbx_request_scene(gbx_scene_named("cave")),
                gbx_request_scene(gbx_scene_at(2)));""",
           end='gbx_log("end %s", gbx_name(gbx_find("Sign")));')
    run = project.run(frames=40)
    assert run.log == ["main 11 0 0", "1 0", "end Sign", "cave 12 0 0", "10"]
    assert run.json["totals"]["frame"]["ticks_dropped"] == 0
    assert run.json["peaks"]["frame"]["ticks"] == 1
    assert (np.abs(run.pixels - (0, 248, 0)).max(-1) < 16).sum() > 2000


def test_a_fade_darkens_switches_and_clears(project):
    two_rooms(project)
    direct(project, tick="if (!gbx_scene_index()) gbx_fade_to_scene(SCENE_CAVE, GBX_FX(0.5));")
    half, black, clear = (project.run(frames=frames) for frames in (15, 30, 70))
    assert np.abs(half.pixels[0, 0] - (160 - 128)).max() <= 8
    assert black.pixels.max() == 0
    assert np.abs(clear.pixels[0, 0] - 160).max() <= 8
    assert clear.json["totals"]["world"]["scene_switches"] == 1


@pytest.mark.parametrize("display", [{"width": 320, "height": 240}, {}])
def test_200_scene_changes_leave_memory_and_the_picture_as_they_began(project, display):
    """The engine checks the stack's guard after every frame."""
    two_rooms(project, display=display)
    first = None
    for changes in (0, 200):
        direct(project, "static int changes;", begin="""
            if (changes % 200 == 0) gbx_log("%u", (unsigned)gbx_free_ram());
            gbx_add(gbx_spawn("Extra", GBX_ROOT_3D, self), gbx_mesh);""",
               tick=f"if (changes < {changes}) gbx_request_scene(gbx_scene_at(++changes % 2));")
        run = project.run(frames=10 + 2 * changes)
        first = first or run
    assert run.json["totals"]["world"]["scene_switches"] == 200
    assert len(run.log) == 2 and run.log[0] == run.log[1]
    assert (run.pixels == first.pixels).all()
