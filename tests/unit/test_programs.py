"""Runs the C unit tests, so that one command counts every test."""
import subprocess
from pathlib import Path

import pytest

from support.harness import BUILD


@pytest.mark.parametrize("name", sorted(p.stem for p in Path(__file__).parent.glob("test_*.c")))
def test_unit_program(name, long):
    process = subprocess.run([BUILD / "unit" / name, *(["--long"] if long else [])],
                             capture_output=True, text=True, timeout=600, check=False)
    assert process.returncode == 0, process.stdout + process.stderr
