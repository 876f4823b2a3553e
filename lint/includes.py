"""The direction of includes."""
import posixpath
import re
from collections.abc import Iterator

# A folder includes from itself and from earlier lines.
LAYERS = {
    "runtime": ["core", "world", "psx", "collision", "physics ai anim audio storage", "render",
                "effects ui disc", "app"],
    "tools": ["base", "import", "project", "bake", "cook", "disc", "build", "player",
              "profile", "cli editor"],
}
# What each part of the tree may include besides itself. Tests may include anything.
PARTS: dict[str, list[str]] = {
    "formats": [],
    "include": ["formats"],
    "runtime": ["formats", "include"],
    "bootrom": ["formats", "include", "runtime"],
    "tools": ["formats", "include"],
    "templates": ["include"],
    "examples": ["include"],
    "bench": ["include", "runtime"],  # for the cycle counter
}
REGISTER_USERS = ("runtime/psx/", "bootrom/")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def resolve(source: str, header: str) -> str:
    """The header's path from the root, if it is one of ours."""
    if header.startswith("greybox/"):
        return f"include/{header}"
    if header.startswith("."):
        return posixpath.normpath(posixpath.join(posixpath.dirname(source), header))
    return header


def layer_of(part: str, folder: str) -> int | None:
    return next((i for i, line in enumerate(LAYERS[part]) if folder in line.split()), None)


def objection(source: str, header: str) -> str | None:
    """Why `source` may not include `header`. Both are paths from the root."""
    part, folder, *_ = *source.split("/"), ""
    header_part, header_folder, *_ = *header.split("/"), ""
    if part not in PARTS or header_part not in (*PARTS, "tests"):
        return None
    if header.endswith("registers.h") and not source.startswith(REGISTER_USERS):
        return "only runtime/psx and bootrom touch registers"
    if header_part != part:
        return None if header_part in PARTS[part] else f"{part} may not include {header_part}"
    if part not in LAYERS or folder == header_folder:
        return None
    own, other = layer_of(part, folder), layer_of(part, header_folder)
    if own is None or other is None:
        return f"give {part}/{folder if own is None else header_folder} a place in lint/includes.py"
    return None if other < own else f"{part}/{header_folder} does not come before {part}/{folder}"


def findings(source: str, text: str) -> Iterator[str]:
    for number, line in enumerate(text.splitlines(), 1):
        if (match := INCLUDE.match(line)) and (why := objection(source, resolve(source, match[1]))):
            yield f"{source}:{number}: includes {match[1]}, but {why}"
