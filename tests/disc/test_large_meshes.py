"""A level that is one large mesh is divided, so that it streams like one made of tiles."""
import numpy as np
import pytest

from support.console import gif_frames
from support.director import direct
from support.harness import Project, actor, camera
from support.level_files import level, node
from support.model_files import Gltf

CELLS, CELL = 50, 2.03


def height(x, z):
    return np.sin(x / 7) * np.cos(z / 9)


def make_game(folder, tick, shape="mesh", far=24, blend="opaque"):
    x, z = np.indices((CELLS + 1, CELLS + 1)).reshape(2, -1) * CELL
    first = (np.arange(CELLS)[:, None] * (CELLS + 1) + np.arange(CELLS)).ravel()
    ground = Gltf(np.stack([x, height(x, z), z], -1),
                  first[:, None] + [0, 1, CELLS + 2, 0, CELLS + 2, CELLS + 1],
                  material={"doubleSided": False})
    project = Project(folder)
    project.settings(streaming={"geometry": True, "read_ahead": True})
    project.write("assets/level.glb", level(
        node("Ground", mesh=0, extras={"Collider.shape": shape, "Mesh.blend": blend}),
        gltf=ground).binary())
    project.scene([camera((20, 4, 20), (60, 40, 0), far=far),
                   actor("Sun", {"Light": {}}, rotation=(60, 0, 0)),
                   actor("Level", source="assets/level.glb")],
                  script="Director", background=(255, 0, 0))
    direct(project, tick=tick)
    return project


def test_its_pieces_are_one_collider(tmp_path):
    run = make_game(tmp_path, """gbx_hit hit;
        const gbx_vec3 above = {GBX_FX(2.03) * (1 + 6 * t), GBX_FX(9), GBX_FX(2.03) * (49 - 5 * t)},
                       below = {above.x, GBX_FX(-9), above.z};
        if (t == 8) gbx_set_active(gbx_find("Ground"), false);
        if (t < 9 && gbx_raycast(above, below, GBX_ALL_LAYERS, &hit))
            gbx_log("%s %d %d %d", gbx_name(hit.actor), (int)hit.point.x, (int)hit.point.y,
                    (int)hit.point.z);""").run(frames=200)
    assert len(run.log) >= 7
    for name, *point in map(str.split, run.log):
        x, y, z = np.array(point, float) / 4096
        assert name == "Ground" and y == pytest.approx(height(x, z), abs=0.02) and x < 95
    assert run.json["peaks"]["mesh"]["triangles_in"] <= 2 * CELLS ** 2
    assert run.json["stats"]["mesh"]["objects_visible"] == 0, "they are the object's children"
    assert sum(each["name"].startswith("Ground#") for each in run.json["actors"]) >= 15


def fly(folder, height, pitch, frames):
    """The frames that show the ground."""
    project = make_game(folder, f"""gbx_actor eye = gbx_active_camera();
        gbx_set_position(eye, (gbx_vec3){{GBX_FX(20) + t * 333, GBX_FX({height}),
                                         GBX_FX(20) + t * 301}});
        gbx_set_rotation(eye, (gbx_vec3){{GBX_FX({pitch}), t * GBX_FX(3.1), 0}});""")
    project.run("--gif", folder / "run.gif", frames=frames)
    shown = [frame for frame in gif_frames(folder / "run.gif") if frame[120, 160, 1] > 100]
    assert len(shown) > 40
    return np.array(shown)


def background(frames):
    return frames[..., 0] > frames[..., 1] + 100.0


def test_no_crack_shows_between_them(tmp_path, long):
    assert background(fly(tmp_path, 4, 55, 700 if long else 130)).sum() == 0


def test_nor_near_the_horizon_where_a_metre_is_a_pixel(tmp_path, long):
    red = background(fly(tmp_path, 2.5, 15, 700 if long else 130))
    is_below_skyline = np.cumsum(~red, axis=1) > 4
    assert (red & is_below_skyline).sum() == 0


@pytest.mark.parametrize("blend, least, most", [("opaque", 1.1, 1.3), ("add", 1, 1)])
def test_only_opaque_pieces_overlap(tmp_path, blend, least, most):
    run = make_game(tmp_path, "", far=160, blend=blend).run()
    assert run.actor("Ground#15")
    assert least <= run.json["stats"]["mesh"]["triangles_in"] / (2 * CELLS ** 2) <= most


def test_a_mesh_with_a_fitted_collider_stays_whole(tmp_path):
    run = make_game(tmp_path, "", shape="box").run()
    assert run.json["stats"]["mesh"]["triangles_in"] == 2 * CELLS ** 2
    assert run.json["stats"]["mesh"]["objects_tested"] == 1


def test_a_fault_elsewhere_costs_it_no_pieces(tmp_path):
    project = make_game(tmp_path, "")
    project.scene([actor("Typo", {"Mish": {}}), actor("Level", source="assets/level.glb"),
                   actor("Far", {"NavGrid": {"size": [8, 8, 8]}}, position=(90, 0, 90))])
    assert "NavGrid" not in project.build(status=1).stderr.replace("choose from", "")
