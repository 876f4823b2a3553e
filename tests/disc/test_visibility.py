"""Visibility masks skip what walls hide, and leave every picture as it was."""
import numpy as np

from support.console import DATA
from support.director import direct
from support.film import film
from support.harness import Project, actor, camera
from support.level_files import level, node
from support.model_files import Gltf


def wall_with_a_window():
    """It faces -Z only, and is 24 m wide and 8 m high."""
    x, y = np.indices((25, 9)).reshape(2, -1)
    cells = [9 * i + j for i in range(24) for j in range(8) if not (i in (14, 15) and j in (2, 3))]
    return Gltf(np.stack([x - 12, y, 0 * x], -1), np.array(cells)[:, None] + [0, 1, 10, 0, 10, 9],
                material={"doubleSided": False})


def make_game(folder, visibility, tick, wall=None):
    project = Project(folder)
    project.settings(streaming={"visibility": visibility}, time={"frame_rate": 30})
    wall = level(node("Wall", mesh=0), gltf=wall or wall_with_a_window())
    project.write("assets/wall.glb", wall.binary())
    dice = np.random.default_rng(4)
    things = [actor(f"Thing {i}", {"Mesh": {"model": "builtin:cube", "lighting": "unlit",
                                            "color": dice.integers(60, 256, 3).tolist()}},
                    position=dice.uniform([-12, 0, -14], [12, 7, 14]).tolist(), static=True)
              for i in range(60)]
    project.scene([camera((-4, 3, -6)),
                   actor("Level", source="assets/wall.glb", rotation=(0, 10, 0)), *things],
                  script="Director")
    direct(project, tick=tick)
    return project


def test_no_picture_changes(tmp_path, long):
    """The camera jumps about on both sides, and each picture has a colour of its own."""
    count = 1500 if long else 100
    roam = """if (t % 4) return;
        gbx_actor eye = gbx_active_camera();
        gbx_set_position(eye, (gbx_vec3){gbx_random_between(GBX_FX(-12), GBX_FX(12)),
            gbx_random_between(0, GBX_FX(7)), gbx_random_between(GBX_FX(-14), GBX_FX(4))});
        gbx_set_rotation(eye, (gbx_vec3){0, gbx_random_between(GBX_FX(-30), GBX_FX(30)) +
                                            (gbx_position(eye).z > 0 ? GBX_FX(180) : 0), 0});"""
    films, runs = [], []
    for visibility in (False, True):
        project = make_game(tmp_path / str(visibility), visibility, roam)
        runs.append(project.run(frames=60).json["totals"])
        films.append(film(project.output("exe"), DATA / "bootrom.bin", count))
    assert np.array_equal(*films)
    assert runs[1]["visibility"]["meshes_hidden"] > 100
    assert runs[1]["mesh"]["objects_visible"] < 0.9 * runs[0]["mesh"]["objects_visible"]


def test_masks_are_dropped_once_they_no_longer_hold(tmp_path):
    project = make_game(tmp_path, True, """
        gbx_actor wall = gbx_find("Wall");
        gbx_mesh *mesh = gbx_get(wall, gbx_mesh);
        if (t % 4 == 3) gbx_log("%u", (unsigned)gbx_mesh_last_frame().objects_tested);
        if (t % 4 || t > 24) return;
        gbx_set_active(wall, t != 4);
        mesh->enabled = t != 8;
        mesh->blend = t == 12 ? GBX_BLEND_ADD : GBX_BLEND_OPAQUE;
        gbx_get(gbx_active_camera(), gbx_camera)->near = t == 16 ? GBX_FX(8) : GBX_FX(0.1);
        if (t == 24) gbx_destroy(wall);""")
    tested = [int(line) for line in project.run(frames=30).log]
    assert tested[0] == tested[5] < 55
    assert tested[1:5] + tested[6:] == [60, 60, 61, 61, 60]


def test_a_wall_that_blends_hides_nothing(tmp_path):
    glass = wall_with_a_window()
    glass.json["materials"][0].update(alphaMode="BLEND",
                                      pbrMetallicRoughness={"baseColorFactor": [1, 1, 1, 0.5]})
    assert "no visibility masks" in make_game(tmp_path, True, "", glass).build().stderr
