"""api.txt lists all that a program may rely on. Nothing leaves it; running this file adds to it."""
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.harness import ROOT, greybox

LIST = Path(__file__).with_name("api.txt")
CLANG = ["clang", "--target=mipsel-none-elf", "-ffreestanding", "-std=gnu11", "-w", f"-I{ROOT}",
         f"-I{ROOT}/include", "-xc", ROOT / "include/greybox/greybox.h"]


def types_in(paths):
    return {name for path in paths for name in re.findall(r"^} (\w+);", path.read_text(), re.M)}


# Public headers point at some of the engine's own layouts.
LAYOUTS = types_in(set(ROOT.glob("formats/*.h")) - {ROOT / "formats/schema.h"})


def is_public(name):
    return name.lower().startswith("gbx_") and not name.endswith("_") and name not in LAYOUTS


def declarations():
    dump = subprocess.check_output([*CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json"])
    fields = []
    for node in json.loads(dump)["inner"]:
        name, inner = node.get("name", ""), node.get("inner", [])
        if node["kind"] == "RecordDecl":
            fields = [(field["name"], field["type"]["qualType"]) for field in inner
                      if field["kind"] == "FieldDecl" and "name" in field]
        elif node["kind"] == "EnumDecl":
            yield from (f"constant {item['name']}" for item in inner
                        if is_public(item.get("name", "")))
        elif node["kind"] == "FunctionDecl" and is_public(name):
            yield f"function {name}: {node['type']['qualType']}"
        elif node["kind"] == "TypedefDecl" and is_public(name):
            yield f"type {name}"
            if node["type"]["qualType"] == f"struct {name}" and not name.endswith("_definition"):
                yield from (f"field {name}.{field}" for field, _ in fields)
            fields = []


def macros():
    names = re.findall(r"^#define (\w+)", subprocess.check_output([*CLANG, "-E", "-dM"], text=True),
                       re.M)
    return [f"macro {name}" for name in names if is_public(name)]


def calls():
    for command in re.findall(r"^  greybox (\w+)", greybox("--help").stdout, re.M):
        yield f"command {command}"
        for option in re.findall(r"^  (--[\w-]+)", greybox(command, "--help").stdout, re.M):
            yield f"option {command} {option}"


def schema_names(schema, path):
    for name, rules in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from (f"{path}.{name} = {choice}" for choice in rules.get("enum", []))
        yield from schema_names(rules, f"{path}.{name}")


def json_keys(value, path):
    for item in value if isinstance(value, list) else []:
        yield from json_keys(item, path)
    for key, item in value.items() if isinstance(value, dict) else []:
        yield f"{path}.{key}"
        if key not in ("totals", "peaks", "pools", "subsystems"):
            yield from json_keys(item, f"{path}.{key}")


def project_names(folder):
    shutil.copytree(Path(__file__).parent / "stored/0.1", folder)
    short = ["--frames", 3]
    for command, options in ("run", ["--headless", *short]), ("profile", short), ("inspect", []), (
            "bake", []):
        result = json.loads(greybox(command, folder, "--json", *options).stdout)
        if command == "profile":
            del result["stats"]
        yield from json_keys(result, f"json {command}")
    schema = json.loads((folder / "build/scene.schema.json").read_text())
    del schema["definitions"]["components"]["properties"]["Walker"]
    yield from schema_names(schema, "key scene")
    yield from schema_names(schema["definitions"]["actor"], "key actor")
    yield from schema_names(schema["definitions"]["components"], "key components")


def public_api(folder):
    headers = [f"header {path.name}" for path in (ROOT / "include/greybox").iterdir()]
    return {*headers, *declarations(), *macros(), *calls(), *project_names(folder / "project")}


def test_nothing_has_left_the_api_and_all_of_it_is_listed(tmp_path):
    listed, found = set(LIST.read_text().splitlines()), public_api(tmp_path)
    assert sorted(listed - found) == [], "these are promised, and must come back"
    assert sorted(found - listed) == [], "promise these with: ./dev renew"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        names = {*LIST.read_text().splitlines(), *public_api(Path(scratch))}
    LIST.write_text("".join(f"{name}\n" for name in sorted(names)))
