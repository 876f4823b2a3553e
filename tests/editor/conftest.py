from functools import partial

import pytest

from support.editor import open_editor, virtual_display
from support.harness import camera, mesh


@pytest.fixture(scope="session")
def display():
    with virtual_display() as name:
        yield name


@pytest.fixture
def edit(project, display, tmp_path, tmp_path_factory):
    """Opens the project. The editors share the shaders that Mesa has compiled."""
    return partial(open_editor, project.folder, display, tmp_path,
                   XDG_CACHE_HOME=str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def yard():
    """A camera that looks down on a floor, and an orange cube on that."""
    return [camera((0, 4, -6), (32, 0, 0)),
            mesh("Floor", "builtin:ground", "baked", scale=[10, 1, 10]),
            mesh("Cube", "builtin:cube", color=(240, 120, 0), position=[2, 0.5, 2])]
