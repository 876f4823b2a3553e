"""Projects whose folders are laid out oddly."""
from support.harness import actor, camera, greybox
from support.limits import capped

COMPONENT = """#include <greybox/greybox.h>
#define Mine_FIELDS(PROP, STATE) PROP(int, count, 0)
GBX_COMPONENT(Mine);
GBX_DEFINE(Mine);
"""


def test_links_are_followed_but_not_round_a_loop(project, tmp_path_factory):
    library = tmp_path_factory.mktemp("library")
    (library / "mine.c").write_text(COMPONENT)
    scripts = project.write("scripts/empty.c", "int nothing;").parent
    (scripts / "library").symlink_to(library)
    (library / "back").symlink_to(scripts)
    for name in ("here", "again", "once more"):
        (scripts / name).symlink_to(".")
    project.scene([camera(), actor("A", {"Mine": {}})])
    result = capped("build", project.folder)
    assert result.status == 0, result


def test_an_export_stays_out_of_the_projects_sources(project):
    out = project.write("scripts/empty.c", "int nothing;").parent / "new/export"
    project.scene([camera()])
    assert "part of the game" in greybox("export", project.folder, "--out", out, status=1).stderr
    assert not out.parent.exists()


def test_two_scenes_of_one_name_are_pointed_out(project):
    project.scene([camera()])
    project.scene([camera()], name="cave/Main")
    project.settings(scenes=["scenes/main.json", "scenes/cave/Main.json"])
    assert project.build().stderr.count('"scenes/cave/Main.json" have one name') == 1
