"""From a scene file's properties to a component's fields on the console."""
import re
from pathlib import Path

import pytest

from support.harness import ROOT, actor


@pytest.fixture
def kinds(project):
    project.use_script(Path(__file__).parent / "scripts/kinds.c")
    return project


def holder(**properties):
    return actor("Holder", {"Kinds": properties})


DOORS = [actor("Left", children=[actor("Door"), actor("Knob")]),
         actor("Right", children=[actor("Door", id="Knob"), actor("Sign")]),
         actor("Sun", {"Light": {}})]


def test_defaults_and_every_kind_reach_the_console(kinds):
    kinds.scene([holder(), holder(
        flag=False, speed=0.1, gear=" Flat out ", count=2**31 - 1, offset=[-1.25, 0, 4000],
        label="é" * 15 + "!", tint="#0A0b0c", shape="builtin:cube", lamp="Sun"
    ), holder(rate=8, tint=[1, 2, 3], target=None), *DOORS])
    assert kinds.run().log == [
        "1 1.500 1 0 3", "0.000 1.000 -2.000 'none' ff8000 nothing", "/",
        "0 0.100 2 0 2147483647", f"-1.250 0.000 4000.000 '{'é' * 15}!' 0a0b0c model", "/ Sun",
        "1 8.000 1 0 3", "0.000 1.000 -2.000 'none' 010203 nothing", "/"]


def test_a_reference_is_an_id_a_path_or_a_unique_name(kinds):
    kinds.scene([holder(target=name) for name in ("Knob", "Left/Door", "Sign", "sun")] + DOORS)
    assert kinds.run().log[2::3] == ["Right/Door", "Left/Door", "Right/Sign", "/Sun"]


def test_one_run_reports_every_wrong_property(kinds):
    faults = [
        ({"sped": 1}, 'Kinds has no property "sped"; did you mean "speed"?'),
        ({"untouched": 1}, 'Kinds has no property "untouched"; choose from flag, speed, gear'),
        ({"speed": 8.01}, "Kinds.speed must be a number from 0.1 to 8, not 8.01"),
        ({"speed": "fast"}, 'Kinds.speed must be a number, not "fast"'),
        ({"speed": 1, "rate": 2}, 'Kinds.rate is the old name of "speed"'),
        ({"count": 0}, "Kinds.count must be a whole number from 1 to"),
        ({"count": 1.5}, "Kinds.count must be a whole number, not 1.5"),
        ({"flag": 2}, "Kinds.flag must be true or false, not 2"),
        ({"gear": "fats"}, 'Kinds.gear cannot be "fats"; did you mean "fast"?'),
        ({"offset": [1, 2]}, "Kinds.offset must be three numbers"),
        ({"offset": [1, 2, 1e9]}, "each number of Kinds.offset must be a number from"),
        ({"label": "é" * 16}, "Kinds.label must be at most 31 bytes long"),
        ({"tint": [1, 0.5, 0]}, "Kinds.tint must be a colour"),
        ({"shape": "builtin:cub"}, 'Kinds.shape cannot be "builtin:cub"; did you mean'),
        ({"shape": "a.glb"}, 'Kinds.shape: the file "a.glb" does not exist'),
        ({"shape": "greybox.json"}, "Kinds.shape must be a model in"),
        ({"target": "Door"}, 'Kinds.target: "Door" could be "Left/Door" or "Right/Door"'),
        ({"target": "Sing"}, 'Kinds.target: there is no actor "Sing"; did you mean "Sign"?'),
        ({"lamp": "Sign"}, 'Kinds.lamp: the actor "Sign" has no Light'),
    ]
    kinds.scene([actor(f"A{i}", {"Kinds": given}) for i, (given, _) in enumerate(faults)] + DOORS)
    stderr = kinds.build(status=1).stderr
    for i, (_, message) in enumerate(faults):
        assert f'scenes/main.json: actor "A{i}": {message}' in stderr
    assert len(stderr.splitlines()) == len(faults)


def test_a_limit_of_zero_has_no_sign(project):
    project.scene([actor("Sun", {"Light": {"intensity": 3}})])
    assert "Light.intensity must be a number from 0 to 2, not 3" in project.build(status=1).stderr


def test_names_reach_the_console_with_composed_accents(kinds):
    kinds.scene([holder(target="Cafe\u0301"), actor("Cafe\u0301")])
    assert kinds.run().log[2] == "/Caf\u00e9"


def test_one_limit_leaves_the_other_side_open(project):
    project.script("limits", """#include <greybox/greybox.h>
        #define Limits_FIELDS(PROP, STATE) PROP(int, a, 0, .min = 0) PROP(int, b, 0, .min = -5) \\
            PROP(int, c, 0, .max = 0) PROP(int, d, 0, .max = 5)
        GBX_COMPONENT(Limits);
        GBX_DEFINE(Limits);""")
    project.scene([actor("Right", {"Limits": {"a": 9, "b": 9, "c": -9, "d": -9}}),
                   actor("Wrong", {"Limits": {"a": -1, "b": -6, "c": 1, "d": 6}})])
    stderr = project.build(status=1).stderr
    assert stderr.count('actor "Wrong"') == len(stderr.splitlines()) == 4


def test_a_script_shadows_a_built_in(project):
    project.script("light", """#include <greybox/greybox.h>
        #define Light_FIELDS(PROP, STATE) PROP(int, watts, 40)
        GBX_COMPONENT(Light);
        static void begin(Light *light, gbx_actor self)
        { gbx_log("%d %d", light->watts, gbx_get(self, gbx_light) != NULL); }
        GBX_DEFINE(Light, .begin = begin);""")
    project.scene([actor("Bulb", {"Light": {"watts": 60}})])
    assert project.run().log == ["60 0"]


def test_a_faulty_declaration_is_reported(project):
    for name, fields in (
        ("a", 'PROP(enum, gear, 0) PROP(enum, mode, 2, .choices = "on,off")'),
        ("b", 'PROP(actor, lamp, GBX_NONE, .needs = "Lihgt")'),
    ):
        project.script(name, f"""#include <greybox/greybox.h>
            #define Door_FIELDS(PROP, STATE) {fields}
            GBX_COMPONENT(Door);
            GBX_DEFINE(Door);""")
    stderr = project.build(status=1).stderr
    assert "scripts/a.c: Door.gear: an enum needs names" in stderr
    assert "scripts/a.c: Door.mode: its default is not one of its choices" in stderr
    assert "scripts/b.c: the component Door is also defined in scripts/a.c" in stderr
    assert 'scripts/b.c: Door.lamp needs "Lihgt", which is no component; did you mean' in stderr


def test_the_manuals_component_works(project):
    [source] = re.findall(r"```c\n(.*?)```", (ROOT / "docs/projects.md").read_text(), re.DOTALL)
    project.script("blinker", source)
    project.scene([actor("Sun", {"Light": {}, "Blinker": {"period": 0.2, "lamp": "Sun"}})])
    assert project.run(frames=32).log == ["Sun blinked"] * 2
