"""Baked and realtime colours, against the formula in floating point."""
import numpy as np
import pytest
from reference import rotation_matrix

from support.harness import actor
from support.model_files import Gltf, textured_square
from support.studio import Studio, formula, lamp, light, thing, within_a_step

AMBIENT, COLOR = (40, 30, 56), (230, 180, 120)
SUN = light(rotation=(25, 35, 0), color=(255, 230, 200), intensity=0.9)
NO_SHADOW = {"casts_shadows": False}


def grid(count):
    return [np.array([(i % 6 - 2.5) * 1.8, (i // 6 - 1.5) * 1.8, 0]) for i in range(count)]


def visible_faces(studio, position, matrix):
    """The middles and normals of a cube's faces that are well turned to the camera."""
    for axis in np.vstack([np.eye(3), -np.eye(3)]):
        middle, normal = position + matrix @ axis / 2, np.linalg.inv(matrix).T @ axis
        to_eye = studio.camera.position - middle
        if normal @ to_eye > 0.4 * np.linalg.norm(normal) * np.linalg.norm(to_eye):
            yield middle, normal


@pytest.mark.parametrize("intensity", [0.9, 2])
def test_baked_and_realtime_cubes_agree_with_the_formula_and_each_other(project, intensity):
    studio, turns = Studio(project), np.random.default_rng(1).uniform(-180, 180, (24, 3)).round()
    sun = light(rotation=(25, 35, 0), color=(255, 230, 200), intensity=intensity)
    seen = {}
    for lighting in ("baked", "realtime"):
        studio.shoot([sun, *(thing(f"{i}", lighting=lighting, mesh={"color": COLOR, **NO_SHADOW},
                                   position=list(at), rotation=list(turns[i]))
                             for i, at in enumerate(grid(24)))], ambient=AMBIENT)
        faces = [face for at, turn in zip(grid(24), turns)
                 for face in visible_faces(studio, at, rotation_matrix(turn))]
        assert len(faces) > 30
        for middle, normal in faces:
            studio.check(middle, formula(COLOR, AMBIENT, [sun], normal))
        seen[lighting] = [studio.at(*middle) for middle, _ in faces]
    assert within_a_step(seen["baked"], seen["realtime"])


def test_each_mode_of_light_reaches_its_meshes_once(project):
    studio, modes = Studio(project), {"baked": (100, 0, 0), "mixed": (0, 100, 0)}
    cubes = [thing(name, lighting=name, position=[x, 0, 0])
             for name, x in (("unlit", -2), ("baked", 0), ("realtime", 2))]
    studio.shoot([*cubes, *(light(mode, mode=mode, color=color) for mode, color in modes.items()),
                  lamp("Torch", (1, 0, -100), mode="realtime", color=(0, 0, 255), range=128,
                       intensity=2)], ambient=(16, 16, 16))
    studio.check((-2, 0, -0.5), (255, 255, 255))
    studio.check((0, 0, -0.5), (116, 116, 16))
    studio.check((2, 0, -0.5), (16, 116, 16 + 510 * (28 / 128) ** 2))


def test_with_no_lights_there_is_ambient_alone(project):
    studio = Studio(project)
    studio.shoot([thing(name, lighting=name, mesh={"color": COLOR}, position=[x, 0, 0])
                  for name, x in (("baked", -1), ("realtime", 1))], ambient=(200, 128, 64))
    for x in (-1, 1):
        studio.check((x, 0, -0.5), np.multiply(COLOR, (200, 128, 64)) / 255)


@pytest.mark.parametrize("lighting", ["baked", "realtime"])
def test_a_point_light_falls_off_to_nothing_at_its_range(project, lighting):
    studio = Studio(project, fov=20)
    project.write("assets/tile.glb", Gltf().binary())
    torch = lamp("Torch", (-1.7, 0.2, -0.8), range=3, intensity=1.6, color=(255, 200, 120))
    places = [(x, 0, 0) for x in np.arange(-1.7, 1.75, 0.2)]
    studio.shoot([torch, SUN, *(thing(f"{i}", "assets/tile.glb", lighting, NO_SHADOW, position=at,
                                      rotation=[0, 180, 0], scale=[0.08] * 3)
                                for i, at in enumerate(places))], ambient=AMBIENT,
                 lighting={"point_lights": True})
    for at in places:
        studio.check(at, formula((255,) * 3, AMBIENT, [torch, SUN], (0, 0, -1), at))
    assert studio.at(*places[0])[2] > studio.at(*places[-1])[2] + 60


@pytest.mark.parametrize("lighting", ["baked", "realtime"])
def test_normals_are_right_under_uneven_scale_shear_and_mirroring(project, lighting):
    """The faces lie askew in their model, where stretching the light instead would be wrong."""
    studio, random = Studio(project), np.random.default_rng(2)
    askew = rotation_matrix([35, 140, 20])
    project.write("assets/askew.glb", Gltf(np.array(
        [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]]) @ askew.T).binary())
    actors, expected = [], []
    while len(actors) < 24:
        scales = random.uniform(0.35, 1.5, (2, 3)).round(2) * random.choice([1, 1, 1, -1], (2, 3))
        turn = random.uniform(-60, 60, 3).round()
        matrix = np.diag(scales[0]) @ rotation_matrix(turn) @ np.diag(scales[1])
        normal, at = np.linalg.inv(matrix).T @ askew[:, 2], grid(24)[len(actors)]
        to_eye = studio.camera.position - at
        if normal @ to_eye < 0.6 * np.linalg.norm(normal) * np.linalg.norm(to_eye):
            continue
        child = thing("Face", "assets/askew.glb", lighting, {"color": COLOR, **NO_SHADOW},
                      rotation=list(turn), scale=list(scales[1]))
        actors.append(actor(f"{len(actors)}", position=list(at), scale=list(scales[0]),
                            children=[child]))
        expected.append((at, formula(COLOR, AMBIENT, [SUN], normal)))
    studio.shoot([SUN, *actors], ambient=AMBIENT)
    assert np.ptp([color[0] for _, color in expected]) > 100
    for at, color in expected:
        studio.check(at, color)


@pytest.mark.parametrize("lighting", ["baked", "realtime"])
def test_a_texture_keeps_its_light_and_can_be_brightened(project, lighting):
    studio, texel = Studio(project), (96, 160, 64)
    project.write("assets/square.glb", textured_square(np.tile(texel, (8, 8, 1))))
    sun, turns = light(intensity=1.3, color=(255, 200, 255)), (180, 230)
    studio.shoot([sun, *(thing(f"{i}", "assets/square.glb", lighting, rotation=[0, turn, 0],
                               position=[2 * i - 1, 0, 0]) for i, turn in enumerate(turns))],
                 ambient=AMBIENT)
    for i, turn in enumerate(turns):
        studio.check((2 * i - 1, 0, 0),
                     formula(texel, AMBIENT, [sun], rotation_matrix([0, turn, 0])[:, 2]))


def test_a_smooth_ball_bakes_as_it_lights_and_can_take_its_faces_normals(project):
    """Subdivided, its new vertices lie inside the ball, where its own faces could shade them."""
    studio = Studio(project, (0, 0, -1.6))
    sun = light(rotation=(20, 70, 0))
    pictures = {lighting: studio.shoot([sun, thing("Ball", "builtin:sphere", lighting,
                                                   {"subdivisions": 3})], ambient=AMBIENT).pixels
                for lighting in ("baked", "realtime")}
    assert within_a_step(pictures["baked"], pictures["realtime"])
    faceted = studio.shoot([sun, thing("Ball", "builtin:sphere", materials={"*": {
        "normals": "face"}})], ambient=AMBIENT).pixels
    steps = [np.abs(np.diff(each[112, 95:225, 0])).max()
             for each in (pictures["realtime"], faceted)]
    assert steps[0] <= 16 and steps[1] > 60
