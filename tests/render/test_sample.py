"""examples/hello, the smallest sample."""
import shutil

from support.harness import ROOT, play


def test_it_holds_sixty_frames_a_second_with_nothing_dropped(tmp_path):
    folder = shutil.copytree(ROOT / "examples/hello", tmp_path / "hello",
                             ignore=shutil.ignore_patterns("build"))
    run = play("run", folder, tmp_path, frames=240)
    assert run.json["worst_frame_vblanks"] == 1
    assert run.json["totals"]["mesh"]["triangles_dropped"] == 0
    assert run.json["stats"]["mesh"]["triangles_drawn"] > 800
    assert abs(run.actor("Crane")["rotation"][1] - 48) < 0.1
