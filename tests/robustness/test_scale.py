"""Time and memory grow in proportion, up to ten times the example game."""
import json
import shutil
import struct

import numpy as np
import pytest

from support.harness import ROOT, actor
from support.limits import capped


def stretched(glb, factor):
    """Every position is scaled, so that no mesh equals another copy's."""
    length = struct.unpack_from("<I", glb, 12)[0]
    gltf, data = json.loads(glb[20:20 + length]), bytearray(glb)
    for number in {primitive["attributes"]["POSITION"] for mesh in gltf["meshes"]
                   for primitive in mesh["primitives"]}:
        accessor = gltf["accessors"][number]
        start = 28 + length + gltf["bufferViews"][accessor["bufferView"]]["byteOffset"]
        np.frombuffer(data, "<f4", 3 * accessor["count"], start)[:] *= factor
    return bytes(data)


def game_times(count, folder):
    shutil.copytree(ROOT / "examples/game", folder, ignore=shutil.ignore_patterns("build"))
    settings = json.loads((folder / "greybox.json").read_text())
    scenes, levels = list(settings["scenes"]), list(folder.glob("assets/levels/*.glb"))
    for copy in range(1, count):
        for level in levels:
            level.with_name(f"{copy}{level.name}").write_bytes(
                stretched(level.read_bytes(), 1 + copy / 500))
        for scene in scenes:
            settings["scenes"].append(scene.replace("scenes/", f"scenes/{copy}"))
            (folder / settings["scenes"][-1]).write_text(
                (folder / scene).read_text().replace("assets/levels/", f"assets/levels/{copy}"))
    (folder / "greybox.json").write_text(json.dumps(settings))
    return folder


def test_ten_times_the_game_takes_about_ten_times_as_much(tmp_path, long):
    if not long:
        pytest.skip("fifty scenes are built only with --long")
    costs = []
    for count in (1, 10):
        folder = game_times(count, tmp_path / str(count))
        costs.append([capped("build", folder, mib=8192, seconds=600) for _ in ("first", "again")])
        print(count, [(round(cost.seconds, 1), round(cost.mib)) for cost in costs[-1]])
    for small, large in zip(*costs):
        assert small.status == large.status == 0, large.said
        assert large.seconds < 13 * small.seconds and large.mib < 10 * small.mib


def test_references_by_a_loose_name_are_found_in_proportion(project):
    def seconds(count):
        project.scene([actor(f"Été{i}", {"Agent": {"target": f"ÉTÉ{(i + 1) % count}"}})
                       for i in range(count)] + [actor("Last", {"Agent": {"target": "Nobody"}})])
        result = capped("build", project.folder)
        assert result.said.count("there is no actor") == 1
        return result.seconds

    assert seconds(8000) < 20 * seconds(800) + 1
