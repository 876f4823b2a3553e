"""Writes small animated GLB files."""
import numpy as np

from support.model_files import Gltf


def animate(gltf, name, *channels):
    """Each channel is (node, path, times, values), and perhaps an interpolation."""
    gltf.json.setdefault("animations", []).append({
        "name": name,
        "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                     for i, (node, path, *_) in enumerate(channels)],
        "samplers": [{"input": gltf.accessor(np.asarray(times, "<f4")),
                      "output": gltf.accessor(np.asarray(values, float)),
                      "interpolation": kind[0] if kind else "LINEAR"}
                     for _, _, times, values, *kind in channels]})
    return gltf


def snake(bones, inside_out=False, sides=6):
    """A closed tube up the Y axis, with a bone for each metre, from node 1 on."""
    angles = np.arange(sides) * 2 * np.pi / sides
    points = [(0.5 * np.sin(a), y, 0.5 * np.cos(a)) for y in range(bones + 1) for a in angles]
    faces = [face for i in range(1, sides - 1)
             for face in ((0, i + 1, i), np.add((0, i, i + 1), bones * sides))]
    for a in range(bones * sides):
        b = a - a % sides + (a + 1) % sides
        faces += [(a, b, b + sides), (a, b + sides, a + sides)]
    gltf = Gltf(points, np.array(faces)[:, ::-1 if inside_out else 1],
                node={"skin": 0, "name": "Skin"})
    joints = np.zeros((len(points), 4), np.uint16)
    joints[:, 0] = np.minimum(np.arange(len(points)) // sides, bones - 1)
    attributes = gltf.json["meshes"][0]["primitives"][0]["attributes"]
    attributes["JOINTS_0"] = gltf.accessor(joints)
    gltf.json["accessors"][-1]["normalized"] = False
    attributes["WEIGHTS_0"] = gltf.accessor(np.tile([1.0, 0, 0, 0], (len(points), 1)))
    unbind = gltf.accessor(np.array([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1]
                                     for y in range(bones)]))
    gltf.json["accessors"][-1]["type"] = "MAT4"
    gltf.json["skins"] = [{"joints": list(range(1, bones + 1)), "inverseBindMatrices": unbind}]
    gltf.json["nodes"] += [{"name": f"bone{i}", "translation": [0, min(i, 1), 0],
                            **({"children": [i + 2]} if i < bones - 1 else {})}
                           for i in range(bones)]
    gltf.json["scenes"][0]["nodes"].append(1)
    return gltf
