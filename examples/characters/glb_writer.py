"""Just enough of glTF to save this sample's models."""
import io
import json
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

Triple = tuple[float, float, float]
Floats = NDArray[np.float64]


def quaternion(degrees: Sequence[float]) -> Floats:
    """Ry·Rx·Rz, as in a scene file."""
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(degrees) / 2), np.cos(np.radians(degrees) / 2)
    return np.array([cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz,
                     cy * cx * sz - sy * sx * cz, cy * cx * cz + sy * sx * sz])


class Glb:
    def __init__(self) -> None:
        self.buffer = b""
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, "scene": 0,
                                     "scenes": [{"nodes": []}]}

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data: bytes) -> int:
        place = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        self.buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", place)

    def accessor(self, values: ArrayLike, whole: bool = False) -> int:
        array = np.asarray(values) if whole else np.round(np.asarray(values), 5) + 0.0
        rows = array.astype("<u2" if whole else "<f4").reshape(len(array), -1)
        return self.add("accessors", {
            "bufferView": self.view(rows.tobytes()), "count": len(rows),
            "componentType": 5123 if whole else 5126,
            "min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist(),
            "type": {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}")})

    def node(self, name: str, parent: int | None = None, **keys: Any) -> int:
        number = self.add("nodes", {"name": name, **keys})
        if parent is None:
            self.json["scenes"][0]["nodes"].append(number)
        else:
            self.json["nodes"][parent].setdefault("children", []).append(number)
        return number

    def material(self, image: Image.Image) -> int:
        file = io.BytesIO()
        image.save(file, "PNG")
        source = self.add("images", {"bufferView": self.view(file.getvalue()),
                                     "mimeType": "image/png"})
        texture = self.add("textures", {"source": source})
        return self.add("materials", {"pbrMetallicRoughness": {
            "baseColorTexture": {"index": texture}}})

    def mesh(self, triangles: ArrayLike, material: int | None, **attributes: ArrayLike) -> int:
        return self.add("meshes", {"primitives": [{
            "indices": self.accessor(np.ravel(triangles), whole=True),
            **({} if material is None else {"material": material}),
            "attributes": {key: self.accessor(values, whole=key == "JOINTS_0")
                           for key, values in attributes.items()}}]})

    def clip(self, name: str, seconds: float,
             pose: Callable[[float], dict[tuple[int, str], Floats]]) -> None:
        """`pose` takes a fraction of the clip, and gives a value for each node and path."""
        fractions = np.linspace(0, 1, round(seconds * 15) + 1)
        poses, times = [pose(each) for each in fractions], self.accessor(fractions * seconds)
        self.add("animations", {
            "name": name,
            "samplers": [{"input": times, "output": self.accessor([each[key] for each in poses])}
                         for key in poses[0]],
            "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                         for i, (node, path) in enumerate(poses[0])]})

    def save(self, path: Path) -> None:
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.buffer)}]},
                          separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = b"".join(struct.pack("<I4s", len(data), kind) + data
                          for kind, data in ((b"JSON", text), (b"BIN\0", self.buffer)))
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
