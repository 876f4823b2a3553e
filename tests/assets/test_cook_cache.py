"""Whatever a model was cooked from outdates it."""
from support.model_files import BLUE, GREEN, RED, WHITE, YELLOW, image_file, obj_square
from support.wall import Wall


def test_changed_and_newly_found_files_are_cooked_again(project):
    wall = Wall(project)
    for name in ("texture", "library", "late-texture", "late-library", "unchanged"):
        wall.add(f"{name}.obj", obj_square(f"{name}.mtl"))
    project.write("assets/texture.mtl", "newmtl paint\nmap_Kd a.png\n")
    project.write("assets/a.png", image_file([[RED]]))
    project.write("assets/library.mtl", "newmtl paint\nKd 1 0 0\n")
    project.write("assets/late-texture.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd maps\\b.png\n")
    project.write("assets/unchanged.mtl", "newmtl paint\nKd 0 0 1\nmap_Kd lost.png\n")
    wall.show()
    for name, color in zip(wall.corners, (RED, RED, WHITE, (153, 153, 153), BLUE)):
        wall.check(name, color)

    project.write("assets/a.png", image_file([[GREEN]]))
    project.write("assets/library.mtl", "newmtl paint\nKd 0 0 1\n")
    project.write("assets/maps/b.png", image_file([[YELLOW]]))
    project.write("assets/late-library.mtl", "newmtl paint\nKd 0 1 0\n")
    wall.show()
    for name, color in zip(wall.corners, (GREEN, BLUE, YELLOW, GREEN, BLUE)):
        wall.check(name, color)
    assert wall.run.stderr.count("is missing") == 1, "a cached model repeats its warning"
