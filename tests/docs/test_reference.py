"""docs/components.md comes from the engine's schema. Running this file writes it again."""
import json
import tempfile
from pathlib import Path

from support.harness import ROOT, Project

PAGE = ROOT / "docs/components.md"
OPENING = """# Components

<!-- Written by ./dev renew, from the declarations in include/greybox. -->

Every built-in component, as scenes name it. In C, `BlobShadow` is `gbx_blob_shadow`. Each has
`enabled` (true) besides. [The manual's pages](../README.md#manual) say how they work together.
"""


def values_of(rules):
    if "enum" in rules:
        return ", ".join(f"`{choice}`" for choice in rules["enum"])
    if "title" not in rules:
        return f"up to {rules['maxItems']} × {values_of(rules['items'])}"
    limits = rules.get("items", rules)
    words = {"minimum": "from", "maximum": "to" if "minimum" in limits else "up to"}
    return rules["title"] + "".join(f" {word} {limits[key]}" for key, word in words.items()
                                    if key in limits)


def page(folder):
    Project(folder).build()
    schema = json.loads((folder / "build/scene.schema.json").read_text())
    lines = [OPENING]
    for name, component in sorted(schema["definitions"]["components"]["properties"].items()):
        lines += [f"## {name}", ""]
        lines += [component["description"], ""] if "description" in component else []
        lines += ["| Property | Values | Default | Meaning |", "| --- | --- | --- | --- |"]
        for key, rules in component["properties"].items():
            default = json.dumps(rules["default"]).strip('"') if "default" in rules else ""
            if key != "enabled":
                assert "description" in rules, f"give {name}.{key} a .tip"
                lines += [f"| `{key}` | {values_of(rules)} | {default} | {rules['description']} |"]
        lines += [""]
    return "\n".join(lines)


def test_the_reference_is_current(tmp_path):
    assert PAGE.read_text() == page(tmp_path), "write it again with: ./dev renew"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PAGE.write_text(page(Path(scratch)))
