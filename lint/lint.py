"""Runs every linter on the files that git does not ignore, or on those under the given paths."""
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import includes

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("GREYBOX_BUILD", ROOT / "build"))
CONSOLE_FLAGS = ["--target=mipsel-none-elf", "-march=mips1", "-msoft-float", "-ffreestanding",
                 "-std=gnu11", "-I.", "-Iinclude"]
# The analyzer's default depth costs minutes.
TIDY = ["clang-tidy", "--quiet", *(f"--extra-arg={argument}" for argument in (
    "-w", "-Xclang", "-analyzer-config", "-Xclang", "max-nodes=10000"))]

Command = list[str]


def list_files(paths: list[str]) -> list[str]:
    listing = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths],
        text=True)
    return sorted({name for name in listing.split("\0") if os.path.isfile(name)})


def is_shell_script(name: str) -> bool:
    with open(name, "rb") as file:
        first_line = file.readline(100).rstrip()
    return name.endswith(".sh") or (first_line.startswith(b"#!") and first_line.endswith(b"sh"))


@cache
def built_headers(project: Path) -> Path:
    """A project that does not build leaves no <assets.h>, which clang-tidy then reports."""
    print(complaints_of([str(BUILD / "greybox"), "build", str(project)]), end="")
    return project / "build/include"


def generated_header_flags(source: str) -> list[str]:
    if source.startswith("tests/game/"):  # it is compiled as one of the game's scripts
        return ["-Iexamples/game/scripts", f"-I{built_headers(Path('examples/game'))}"]
    return [f"-I{built_headers(folder)}" for folder in Path(source).parents
            if folder.parent.name in ("examples", "templates")]


def tidy_commands(sources: list[str]) -> Iterator[Command]:
    """Whatever CMake does not compile for the desktop is console code."""
    database = json.loads((BUILD / "compile_commands.json").read_text())
    desktop = {Path(entry["file"]).resolve(): entry["command"] for entry in reversed(database)}
    # clang-tidy would check a file once for each library that it is compiled into.
    folder = BUILD / "lint"
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps(
        [{"directory": str(BUILD), "file": str(file), "command": command}
         for file, command in desktop.items()]))
    for name in sources:
        in_a_game = name.startswith("runtime/") and not name.endswith("_portable.c")
        if ROOT / name in desktop and not in_a_game:
            yield [*TIDY, f"-p={folder}", f"--extra-arg=-include{ROOT}/lint/lean_headers.h", name]
        else:
            yield [*TIDY, name, "--", *CONSOLE_FLAGS, *generated_header_flags(name)]


def commands(files: list[str]) -> Iterator[Command]:
    python = [name for name in files if name.endswith(".py")]
    mypy = ["mypy", f"--cache-dir={BUILD / 'mypy'}", "--no-error-summary"]
    for command, names in (
        (mypy, [name for name in python if not name.startswith("tests/")]),
        (["flake8"], python),
        (["shellcheck"], [name for name in files if is_shell_script(name)]),
        (["clang-format", "--dry-run", "--Werror"], [n for n in files if n.endswith((".c", ".h"))]),
    ):
        if names:
            yield command + names
    yield from tidy_commands([name for name in files if name.endswith(".c")])


def complaints_of(command: Command) -> str:
    process = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                             encoding="utf-8", errors="replace", check=False)
    if process.returncode == 0:
        return ""
    return process.stdout.rstrip() or f"{command[0]} ended with status {process.returncode}"


def main() -> int:
    os.chdir(ROOT)
    files = list_files(sys.argv[1:])
    if not files:
        print(f"lint: no files under {' '.join(sys.argv[1:])}", file=sys.stderr)
        return 2
    complaints = [finding for name in files if name.endswith((".c", ".h", ".S"))
                  for finding in includes.findings(name, Path(name).read_text(encoding="utf-8"))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        complaints += filter(None, pool.map(complaints_of, commands(files)))
    print(*complaints, f"lint: {len(files)} files, {len(complaints)} failed checks", sep="\n")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
