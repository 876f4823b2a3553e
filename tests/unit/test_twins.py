import subprocess
from pathlib import Path

from support.harness import BUILD, actor

HERE = Path(__file__).parent


def test_the_console_computes_the_same_bits_as_the_desktop(project):
    project.use_script(HERE / "scripts/twins.c")
    project.write("scripts/tests/unit/twins.h", (HERE / "twins.h").read_bytes())
    project.scene([actor("Twins", {"Twins": {}})])
    desktop = subprocess.check_output([BUILD / "unit" / "print_twins"], text=True)
    assert project.run(frames=40).log == desktop.splitlines()
