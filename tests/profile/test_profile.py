"""greybox profile, the detail counters and the overlay."""
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from support.harness import Project, actor, camera, greybox, mesh

BURNER = Path(__file__).parent / "scripts/burner.c"
VIDEO_FRAME = 566_200


def profile(target, *options):
    return json.loads(greybox("profile", target, "--json", *options).stdout)


def by_name(items):
    return {item["name"]: item for item in items}


@pytest.fixture(scope="module")
def burning(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("burning"))
    project.use_script(BURNER)
    project.scene([camera(), mesh("Ball", "builtin:sphere"),
                   actor("Burner", {"Burner": {"spike_tick": 40}})])
    return project, profile(project.folder, "--frames", 90)


def test_a_slow_frame_is_found_and_blamed(burning):
    _, result = burning
    worst = result["worst_frames"][0]
    assert worst["tick"] in (40, 41) and worst["vblanks"] == 3
    assert worst["subsystems"]["components"] == pytest.approx(1_200_000, rel=0.02)
    assert result["cpu_cycles"]["worst"] == worst["cpu_cycles"] > result["cpu_cycles"]["p90"]
    rates = {row["vblanks"]: row["frames"] for row in result["distribution"]}
    assert rates[3] == 1 and rates[1] > 80
    assert result["worst_frame_vblanks"] == 3


def test_subsystems_add_up_to_the_cpus_time_and_agree_with_their_own_clocks(burning):
    _, result = burning
    last = result["worst_frames"][-1]
    assert sum(last["subsystems"].values()) == pytest.approx(last["cpu_cycles"], rel=0.03)
    subsystems = by_name(result["subsystems"])
    assert subsystems["mesh"]["mean_cycles"] == pytest.approx(result["stats"]["mesh"]["cycles"],
                                                              rel=0.15)
    assert result["cpu_cycles"]["median"] > int(result["log"][0]) > 100_000


def test_samples_name_a_scripts_functions_in_proportion(burning):
    _, result = burning
    functions = by_name(result["functions"])
    assert result["functions"][0]["name"] == "burn_much"
    assert functions["burn_much"]["file"] == "scripts/burner.c"
    assert functions["burn_much"]["samples"] / functions["burn_little"]["samples"] == pytest.approx(
        3, rel=0.15)
    assert any(function["file"].startswith("runtime/render/") for function in result["functions"])
    assert "(unknown)" not in functions


def test_the_gpus_time_is_apart_from_the_cpus(project):
    layers = [mesh(f"Wall{i}", "builtin:cube", scale=[4.7, 3.6, 0.01]) for i in range(8)]
    project.scene([camera(), *layers])
    result = profile(project.folder, "--frames", 20)
    # A flat triangle takes about half a cycle a pixel.
    assert result["gpu_cycles"]["median"] > 8 * 320 * 240 * 0.45
    assert result["gpu_cycles"]["median"] > 2 * result["cpu_cycles"]["median"]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


def test_the_table_and_the_page_say_the_same_and_names_stay_text(project):
    project.write("scripts/<img src=x>&.c", BURNER.read_bytes())
    project.scene([camera(), actor("Burner", {"Burner": {}})])
    table = greybox("profile", project.folder, "--frames", 30).stdout
    page = Page((project.folder / "build/profile.html").read_text())
    samples = re.search(r"burn_much +(\d+) ", table)[1]
    assert f"burn_much{samples}" in page.text and "scripts/<img src=x>&.c" in page.text
    assert "img" not in page.tags and not page.attributes & {"src", "href"}
    assert page.tags.count("g") == int(table.split()[0]) == 30
    assert not project.output("exe").exists()


def test_a_replay_is_profiled_to_its_end_and_scene_changes_stand_apart(project):
    project.script("restart", """#include <greybox/greybox.h>
        #define Restart_FIELDS(PROP, STATE)
        GBX_COMPONENT(Restart);
        static void tick(Restart *restart, gbx_actor self) {
            if (gbx_ticks() == 10) gbx_request_scene(gbx_current_scene());
        }
        GBX_DEFINE(Restart, .tick = tick);""")
    project.scene([camera(), actor("Restart", {"Restart": {}})])
    replay = project.folder / "tests/playthrough.replay"
    recorded = project.run("--record", replay, frames=25).json
    for target in (replay, project.folder):
        result = profile(target)
        assert (result["ticks"], result["state_hash"]) == (25, recorded["state_hash"])
        assert len(result["scene_changes"]) == 1
        assert sum(row["frames"] for row in result["distribution"]) == 24


def test_a_replay_is_timed_without_its_hashing_and_still_checked_at_its_end(project):
    crowd = [actor(f"Actor {i}") for i in range(400)]
    project.scene([camera(), *crowd])
    replay = project.folder / "tests/playthrough.replay"
    project.run("--record", replay, frames=10)
    unrecorded = profile(project.folder, "--frames", 10)["cpu_cycles"]["median"]
    assert profile(replay)["cpu_cycles"]["median"] < unrecorded + 3000
    assert "differs" not in greybox("profile", replay).stderr
    project.scene([camera(position=(1, 0, 0)), *crowd])
    assert "differs" in greybox("profile", replay).stderr
    assert "differs" in project.run("--replay", replay, "--few-hashes", frames=99, status=1).stderr


def test_a_crash_is_reported_and_no_page_is_written(project):
    project.script("broken", """#include <greybox/greybox.h>
        #define Broken_FIELDS(PROP, STATE)
        GBX_COMPONENT(Broken);
        static void tick(Broken *broken, gbx_actor self) { GBX_ASSERT(gbx_ticks() < 3, "late"); }
        GBX_DEFINE(Broken, .tick = tick);""")
    project.scene([actor("Broken", {"Broken": {}})])
    assert "scripts/broken.c:4" in greybox("profile", project.folder, status=1).stderr
    assert not (project.folder / "build/profile.html").exists()


def test_detail_counters_are_null_unless_built_in(project):
    project.script("painter", """#include <greybox/greybox.h>
        #define Painter_FIELDS(PROP, STATE)
        GBX_COMPONENT(Painter);
        static void draw(Painter *painter, gbx_actor self) {
            const gbx_color red = GBX_RGB(255, 0, 0);
            gbx_draw_rectangle(0, (gbx_region){10, 10, 30, 20}, red, GBX_BLEND_OPAQUE);
            GBX_DRAW(1, gbx_gpu_command(GBX_GPU_POLYGON | GBX_GPU_GOURAUD | GBX_GPU_BLENDED, red),
                     gbx_gpu_point(0, 0), 0, gbx_gpu_point(100, 0), 0, gbx_gpu_point(0, 50),
                     gbx_gpu_command(GBX_GPU_LINE, red), 0, gbx_gpu_point(9, 9));
            GBX_DRAW(2, gbx_gpu_command(GBX_GPU_POLYGON | GBX_GPU_TEXTURED | GBX_GPU_QUAD, red),
                     0, 0, gbx_gpu_point(10, 0), 5 << 16, gbx_gpu_point(0, 10), 0,
                     gbx_gpu_point(10, 10), 0);
            volatile char deep[5000];
            deep[0] = deep[4999];
        }
        GBX_DEFINE(Painter, .draw = draw);""")
    project.scene([camera(), actor("Painter", {"Painter": {}})])
    plain = project.run().json
    assert "gbx_detail_system" not in project.output("map").read_text()
    detail = project.run("--detail").json["stats"]["detail"]
    assert plain["stats"]["detail"] == plain["peaks"]["detail"] == dict.fromkeys(detail)
    assert 5000 < detail.pop("stack_bytes") < 7000 and detail.pop("packet_words") >= 21
    assert detail == {
        "flat_triangles": 0, "gouraud_triangles": 1, "textured_triangles": 2,
        "textured_gouraud_triangles": 0, "rectangles": 1, "lines": 1, "pixels": 600 + 2500 + 100,
        "blended_pixels": 2500, "texture_switches": 1}


def bar(pixels, row):
    """The length and the colour of an overlay's bar."""
    line = pixels[12 + 16 * row + 8, 79:127]
    return int((line.max(axis=1) > 128).sum()), line[0]


def test_the_overlay_shows_the_load(project):
    project.use_script(BURNER)
    project.scene([camera(), actor("Burner", {"Burner": {}})], background=[0, 0, 0])
    assert project.run(frames=40).pixels.max() == 0
    run = project.run("--overlay", frames=70)
    for row, counter in ((1, "cpu_cycles"), (2, "gpu_cycles")):
        length, color = bar(run.pixels, row)
        assert length == pytest.approx(24 * run.json["stats"]["frame"][counter] / VIDEO_FRAME,
                                       abs=1.5)
        assert color[1] > color[0]
    assert (run.pixels[12:28, 12:60].min(axis=2) > 200).any()
