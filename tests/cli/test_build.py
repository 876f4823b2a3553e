"""Compiling, linking and the outputs."""
import shutil

import pytest

from support.harness import actor, camera, greybox, mesh

EXTENSIONS = ("exe", "elf", "map", "bin", "cue")


def use_probe(project, body, prelude=""):
    project.script("probe", f"""#include <greybox/greybox.h>
{prelude}
#define Probe_FIELDS(PROP, STATE) PROP(int, n, 2)
GBX_COMPONENT(Probe);
static void begin(Probe *probe, gbx_actor self) {{ {body} }}
GBX_DEFINE(Probe, .begin = begin);
""")
    project.scene([actor("Probe", {"Probe": {}})])


def outputs(folder):
    return {path.name: path.read_bytes() for path in (folder / "build").iterdir() if path.is_file()}


@pytest.mark.parametrize("prelude, body, message", [
    ("", "probe->m = 1;", "scripts/probe.c:5:"),
    ("", "gbx_set_position(self, (gbx_vec3){1.5, 0, 0});", "float-conversion"),
    ("", "probe->n = (int)(probe->n * 1.1f);", "scripts/probe.c: it computes with float"),
    ("int rand(void);", "probe->n = rand();", "scripts/probe.c: it uses rand, which nothing"),
    ("int gbx_sine(int);", "probe->n = gbx_sine(1);", "did you mean gbx_sin?"),
    ("#include <stdio.h>", "", "scripts/probe.c: the console has no C library"),
    ("char big[1900000];", 'gbx_log("%s", big);', "KiB of RAM, and the console has 2048"),
    ("char big[9000000];", 'gbx_log("%s", big);', "KiB of RAM, and the console has 2048"),
])
def test_a_faulty_script_is_explained(project, prelude, body, message):
    use_probe(project, body, prelude)
    assert message in project.build(status=1).stderr
    assert not project.output("exe").exists()


def test_every_script_is_compiled_before_giving_up(project):
    project.script("a", "int a = ;")
    project.script("deeper/b", "int b = ;")
    stderr = project.build(status=1).stderr
    assert "scripts/a.c:1:9: error" in stderr and "scripts/deeper/b.c:1:9: error" in stderr


def test_the_headers_of_a_freestanding_compiler_work(project):
    headers = "limits", "stdalign", "stdarg", "stdbool", "stddef", "stdint"
    use_probe(project, 'gbx_log("%d", INT_MAX);', "".join(f"#include <{h}.h>\n" for h in headers))
    assert project.run().log == ["2147483647"]


def test_a_warning_is_repeated_from_the_cache(project):
    use_probe(project, "int spare;")
    for _ in range(2):
        assert "unused variable" in project.build().stderr


def test_a_failed_build_leaves_the_last_one_whole(project):
    use_probe(project, "")
    project.build()
    before = outputs(project.folder)
    assert set(before) == {*(f"game.{extension}" for extension in EXTENSIONS),
                           "compile_commands.json", "scene.schema.json"}
    for prelude in ("syntax error", "char big[1900000];"):
        use_probe(project, 'gbx_log("%s", big);', prelude)
        project.build(status=1)
        assert outputs(project.folder) == before

    use_probe(project, 'gbx_log("changed");')
    project.output("cue").unlink()
    project.output("cue").mkdir()
    del before["game.cue"]
    assert "game.cue: " in project.build(status=1).stderr
    assert outputs(project.folder) == before


def test_a_changed_header_is_compiled_again(project):
    use_probe(project, 'gbx_log("%d", VALUE);', '#include "my $1 #é.h"')
    for value in ("1", "2"):
        project.write("scripts/my $1 #é.h", f"#define VALUE {value}\n")
        assert project.run().log == [value]


def test_the_bytes_depend_on_neither_the_folder_nor_the_cache(tmp_path):
    first, second, link = tmp_path / "game", tmp_path / "autre dossier é", tmp_path / "link"
    greybox("new", first)
    shutil.copytree(first, second)
    link.symlink_to(second)
    greybox("build", first)
    greybox("build", link)
    assert outputs(first) == outputs(second)
    for entry in (first / "build/cache").iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    greybox("build", first)
    assert outputs(first) == outputs(second)


def test_only_what_a_game_uses_is_linked(project):
    project.build()
    assert b"gbx_mesh_system" not in project.output("elf").read_bytes()
    empty_size = project.output("exe").stat().st_size
    project.scene([camera(), mesh("Cube", "builtin:cube")])
    project.build()
    assert b"gbx_mesh_system" in project.output("elf").read_bytes()
    assert project.output("exe").stat().st_size > empty_size + 10000
