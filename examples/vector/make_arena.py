"""Makes this sample's models."""
from pathlib import Path

ASSETS = Path(__file__).resolve().parent / "assets"
Point = tuple[float, float, float]


def save(name: str, faces: list[list[Point]]) -> None:
    points = list(dict.fromkeys(point for face in faces for point in face))
    lines = [f"v {x:g} {y:g} {z:g}" for x, y, z in points]
    lines += ["f " + " ".join(str(points.index(point) + 1) for point in face) for face in faces]
    (ASSETS / f"{name}.obj").write_text("\n".join(lines) + "\n")


def arch() -> list[list[Point]]:
    """Concave, so that its near leg hides part of its far one."""
    outer = [(1.6, 0), (1.6, 2.4), (0.9, 3.1), (-0.9, 3.1), (-1.6, 2.4), (-1.6, 0)]
    inner = [(1, 0), (1, 2.1), (0.6, 2.5), (-0.6, 2.5), (-1, 2.1), (-1, 0)]
    outline = outer + inner[::-1]
    faces: list[list[Point]] = [
        [(*a, 0.4), (*a, -0.4), (*b, -0.4), (*b, 0.4)]
        for a, b in zip(outline, outline[1:] + outline[:1])]
    for i in range(len(outer) - 1):
        band = [inner[i], outer[i], outer[i + 1], inner[i + 1]]
        faces += [[(*each, 0.4) for each in band], [(*each, -0.4) for each in band[::-1]]]
    return faces


def pyramid() -> list[list[Point]]:
    base: list[Point] = [(-1, 0, 1), (1, 0, 1), (1, 0, -1), (-1, 0, -1)]
    return [base[::-1], *([base[i], base[(i + 1) % 4], (0, 1.4, 0)] for i in range(4))]


save("arch", arch())
save("pyramid", pyramid())
