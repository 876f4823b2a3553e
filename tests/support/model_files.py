"""Writes small glTF, GLB, OBJ, FBX and image files."""
import base64
import io
import json
import struct

import numpy as np
from PIL import Image

REPEAT, MIRROR, CLAMP = 10497, 33648, 33071
RED, GREEN, BLUE, YELLOW = (248, 0, 0), (0, 248, 0), (0, 0, 248), (248, 248, 0)
WHITE, BLACK = (248, 248, 248), (0, 0, 0)

# 1 m across and facing +Z, from its bottom left; and the UVs that show an image upright on it.
SQUARE = np.array([[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]])
SQUARE_UVS = np.array([[0, 1], [1, 1], [1, 0], [0, 0]])
SQUARE_INDICES = (0, 1, 2, 0, 2, 3)
QUARTERS = np.array([[RED, GREEN], [BLUE, YELLOW]])


def enlarged(pixels, times):
    return np.repeat(np.repeat(pixels, times, axis=0), times, axis=1)


def image_file(pixels, kind="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, kind, **options)
    return file.getvalue()


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


class Gltf:
    """One mesh at one node. `image` is a file's bytes, or a URI."""

    def __init__(self, positions=SQUARE, indices=SQUARE_INDICES, uvs=None, colors=None, image=None,
                 wrap=(REPEAT, REPEAT), color=None, material=None, node=None, texture_info=None):
        self.buffer = b""
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                     "nodes": [{"mesh": 0, **(node or {})}], "bufferViews": [], "accessors": []}
        given = {"POSITION": positions, "TEXCOORD_0": uvs, "COLOR_0": colors}
        primitive = {"indices": self.accessor(np.ravel(indices).astype("<u4")), "attributes": {
            key: self.accessor(np.asarray(values))
            for key, values in given.items() if values is not None}}
        self.json["meshes"] = [{"name": "mesh", "primitives": [primitive]}]
        surface = {"baseColorFactor": [*color, 1]} if color else {}
        if image:
            surface["baseColorTexture"] = {"index": 0, **(texture_info or {})}
            self.add_texture(image, wrap)
            self.json["extensionsUsed"] = list((texture_info or {}).get("extensions", {}))
        if surface or material:
            primitive["material"] = 0
            self.json["materials"] = [{"pbrMetallicRoughness": surface, **(material or {})}]

    def view(self, data):
        self.json["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data + bytes(-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, values):
        """Rows of uint16 are normalised, and other rows become floats."""
        if values.ndim == 2 and values.dtype != np.uint16:
            values = values.astype("<f4")
        self.json["accessors"].append({
            "bufferView": self.view(values.tobytes()), "count": len(values),
            "componentType": {"uint16": 5123, "uint32": 5125, "float32": 5126}[values.dtype.name],
            "normalized": bool(values.dtype == np.uint16),
            "type": "SCALAR" if values.ndim == 1 else f"VEC{values.shape[1]}"})
        return len(self.json["accessors"]) - 1

    def add_texture(self, image, wrap):
        self.json["samplers"] = [{"wrapS": wrap[0], "wrapT": wrap[1]}]
        self.json["textures"] = [{"source": 0, "sampler": 0}]
        self.json["images"] = [{"uri": image} if isinstance(image, str) else {
            "bufferView": self.view(image),
            "mimeType": "image/png" if image.startswith(b"\x89PNG") else "image/jpeg"}]

    def text(self, buffer_uri=None):
        buffer = {"byteLength": len(self.buffer), "uri": buffer_uri or data_uri(self.buffer)}
        return json.dumps({**self.json, "buffers": [buffer]})

    def binary(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.buffer)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = b"".join(struct.pack("<I4s", len(data), kind) + data
                          for kind, data in ((b"JSON", text), (b"BIN\0", self.buffer)))
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def textured_square(pixels, uvs=SQUARE_UVS, **keys):
    return Gltf(uvs=uvs, image=image_file(pixels), **keys).binary()


def obj_square(library=None, vertex_color="", uvs=True):
    """Its material, if it has a library, is "paint"."""
    lines = [f"mtllib {library}", "usemtl paint"] if library else []
    lines += [f"v {x} {y} {z} {vertex_color}".strip() for x, y, z in SQUARE]
    lines += [f"vt {u} {1 - v}" for u, v in SQUARE_UVS if uvs]
    return "\n".join([*lines, "f 1/1 2/2 3/3 4/4" if uvs else "f 1 2 3 4", ""])


def fbx_array(name, values):
    values = np.ravel(values)
    return f"{name}: *{len(values)} {{\na: {','.join(map(str, values))}\n}}\n"


def fbx_layer(kind, name, values):
    return (f'LayerElement{kind}: 0 {{\nMappingInformationType: "ByPolygonVertex"\n'
            f'ReferenceInformationType: "Direct"\n{fbx_array(name, values)}}}\n'
            f'Layer: 0 {{\nLayerElement: {{\nType: "LayerElement{kind}"\nTypedIndex: 0\n}}\n}}\n')


def fbx_quad(positions, centimetres_per_unit=100, z_up=False, vertex_color=None, texture=None,
             embedded=None):
    """ASCII FBX. `texture` is a path, and `embedded` that file's bytes."""
    settings = {"UpAxis": 2 if z_up else 1, "UpAxisSign": 1, "FrontAxis": 1 if z_up else 2,
                "FrontAxisSign": -1 if z_up else 1, "CoordAxis": 0, "CoordAxisSign": 1}
    properties = "".join(f'P: "{key}", "int", "Integer", "",{value}\n'
                         for key, value in settings.items())
    layers = objects = links = ""
    if vertex_color:
        layers += fbx_layer("Color", "Colors", [*vertex_color, 1] * 4)
    if texture:
        layers += fbx_layer("UV", "UV", [(u, 1 - v) for u, v in SQUARE_UVS])
        layers += ('LayerElementMaterial: 0 {\nMappingInformationType: "AllSame"\n'
                   f'ReferenceInformationType: "IndexToDirect"\n{fbx_array("Materials", 0)}}}\n'
                   'Layer: 0 {\nLayerElement: {\nType: "LayerElementMaterial"\n'
                   'TypedIndex: 0\n}\n}\n')
        objects += ('Material: 3, "Material::paint", "" {\nShadingModel: "lambert"\n}\n'
                    f'Texture: 4, "Texture::map", "" {{\nRelativeFilename: "{texture}"\n}}\n')
        links += 'C: "OO",3,2\nC: "OP",4,3, "DiffuseColor"\n'
    if embedded:
        objects += (f'Video: 5, "Video::map", "Clip" {{\nRelativeFilename: "{texture}"\n'
                    f'Content: ,\n"{base64.b64encode(embedded).decode()}"\n}}\n')
        links += 'C: "OO",5,4\n'
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXHeaderVersion: 1003
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
{properties}P: "UnitScaleFactor", "double", "Number", "",{centimetres_per_unit}
}}
}}
Objects: {{
Geometry: 1, "Geometry::quad", "Mesh" {{
{fbx_array("Vertices", positions)}{fbx_array("PolygonVertexIndex", [0, 1, 2, -4])}{layers}}}
Model: 2, "Model::quad", "Mesh" {{
Version: 232
}}
{objects}}}
Connections: {{
C: "OO",2,0
C: "OO",1,2
{links}}}
"""
