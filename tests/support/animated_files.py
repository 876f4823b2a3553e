"""Evaluates glTF and binary FBX animation in floating point, sharing nothing with the importer.

Each class has `clips` (seconds by name), `world(node_name, clip, time)`, and
`vertices(clip, time)`, where a clip of None is the resting pose.
"""
import json
import struct
import zlib

import numpy as np

TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def open_animated(path):
    return (Fbx if path.suffix == ".fbx" else Glb)(path.read_bytes())


def matrix_of(translation=(0, 0, 0), rotation=(0, 0, 0, 1), scale=(1, 1, 1)):
    x, y, z, w = np.divide(rotation, np.linalg.norm(rotation))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * scale
    matrix[:3, 3] = translation
    return matrix


def turn_about(axis, degrees):
    half = np.radians(degrees) / 2
    return [*(np.divide(axis, np.linalg.norm(axis)) * np.sin(half)), np.cos(half)]


def apply(matrix, points):
    return np.einsum("...ij,...j->...i", matrix[..., :3, :3], points) + matrix[..., :3, 3]


def slerp(a, b, t):
    b = b if a @ b >= 0 else -b
    angle = np.arccos(min(a @ b / np.linalg.norm(a) / np.linalg.norm(b), 1))
    return a if angle < 1e-6 else np.sin((1 - t) * angle) * a + np.sin(t * angle) * b


class Glb:
    def __init__(self, data):
        size = struct.unpack_from("<I", data, 12)[0]
        self.json, self.buffer = json.loads(data[20:20 + size]), data[28 + size:]
        self.nodes = self.json["nodes"]
        self.parents = {child: i for i, node in enumerate(self.nodes)
                        for child in node.get("children", [])}
        self.animations = {each.get("name") or f"clip{i + 1}": each
                           for i, each in enumerate(self.json["animations"])}
        self.clips = {name: max(self.read(sampler["input"]).max() for sampler in each["samplers"])
                      for name, each in self.animations.items()}

    def read(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        kind, width = np.dtype(TYPES[accessor["componentType"]]), WIDTHS[accessor["type"]]
        values = np.ndarray((accessor["count"], width), kind, self.buffer,
                            view.get("byteOffset", 0) + accessor.get("byteOffset", 0),
                            (view.get("byteStride", width * kind.itemsize), kind.itemsize))
        return values / (np.iinfo(kind).max if accessor.get("normalized") else 1.0)

    def sample(self, sampler, time):
        times, values = self.read(sampler["input"])[:, 0], self.read(sampler["output"])
        kind = sampler.get("interpolation", "LINEAR")
        if kind == "CUBICSPLINE":
            arriving, values, leaving = values[0::3], values[1::3], values[2::3]
        i = np.searchsorted(times, time + 1e-4) - 1
        if i < 0 or i == len(times) - 1 or kind == "STEP":
            return values[max(i, 0)]
        span = times[i + 1] - times[i]
        t = (time - times[i]) / span
        if kind == "CUBICSPLINE":
            return ((2 * t**3 - 3 * t**2 + 1) * values[i]
                    + span * (t**3 - 2 * t**2 + t) * leaving[i]
                    + (3 * t**2 - 2 * t**3) * values[i + 1]
                    + span * (t**3 - t**2) * arriving[i + 1])
        if values.shape[1] == 4:
            return slerp(values[i], values[i + 1], t)
        return values[i] + t * (values[i + 1] - values[i])

    def worlds(self, clip, time):
        parts = [{key: node[key] for key in ("translation", "rotation", "scale") if key in node}
                 for node in self.nodes]
        for channel in self.animations[clip]["channels"] if clip else []:
            sampler = self.animations[clip]["samplers"][channel["sampler"]]
            target = channel["target"]
            parts[target["node"]][target["path"]] = self.sample(sampler, time)
        local = [np.reshape(node["matrix"], (4, 4)).T if "matrix" in node else matrix_of(**part)
                 for node, part in zip(self.nodes, parts)]

        def world(i):
            return world(self.parents[i]) @ local[i] if i in self.parents else local[i]

        return np.array([world(i) for i in range(len(local))])

    def world(self, name, clip, time):
        return self.worlds(clip, time)[[node.get("name") for node in self.nodes].index(name)]

    def vertices(self, clip, time):
        worlds, found = self.worlds(clip, time), []
        for node, matrix in zip(self.nodes, worlds):
            primitives = self.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []
            for primitive in primitives:
                attributes = {key: self.read(index) for key,
                              index in primitive["attributes"].items()}
                if "skin" in node:
                    skin = self.json["skins"][node["skin"]]
                    unbind = self.read(skin["inverseBindMatrices"]).reshape(-1, 4, 4)
                    joints = worlds[skin["joints"]] @ unbind.transpose(0, 2, 1)
                    matrix = np.einsum("vk,vkij->vij", attributes["WEIGHTS_0"],
                                       joints[attributes["JOINTS_0"].astype(int)])
                found.append(apply(matrix, attributes["POSITION"]))
        return np.concatenate(found)


class Record:
    """Of a binary FBX file."""
    NUMBERS = {"Y": "<i2", "C": "u1", "I": "<i4", "F": "<f4", "D": "<f8", "L": "<i8", "B": "u1"}

    def __init__(self, data, at, header):
        self.end, count, _, length = struct.unpack_from(header, data, at)
        at += struct.calcsize(header) + length
        self.name, self.values, self.children = data[at - length:at].decode(), [], []
        for _ in range(count):
            kind, at = chr(data[at]), at + 1
            if kind in "SR":
                size = struct.unpack_from("<I", data, at)[0]
                value = data[at + 4:at + 4 + size].split(b"\0")[0].decode("latin-1")
                at += 4 + size
            elif kind.islower():
                _, packed, size = struct.unpack_from("<III", data, at)
                raw, at = data[at + 12:at + 12 + size], at + 12 + size
                value = np.frombuffer(zlib.decompress(raw) if packed else raw,
                                      self.NUMBERS[kind.upper()])
            else:
                value = np.frombuffer(data, self.NUMBERS[kind], 1, at)[0]
                at += value.itemsize
            self.values.append(value)
        while at < self.end and (child := Record(data, at, header)).end:
            self.children.append(child)
            at = child.end

    def __getitem__(self, name):
        return next((child for child in self.children if child.name == name), None)

    def property(self, name, default):
        return next((np.array(each.values[4:]) for each in self["Properties70"].children
                     if each.values[0] == name), default)


class Fbx:
    """For Y-up files with no pivots, whose curves are baked."""
    SECOND = 46186158000

    def __init__(self, data):
        header, at = "<QQQB" if struct.unpack_from("<I", data, 23)[0] >= 7500 else "<IIIB", 27
        top = {}
        while (record := Record(data, at, header)).end:
            top[record.name], at = record, record.end
        self.metres = top["GlobalSettings"].property("UnitScaleFactor", None)[0] / 100
        self.objects = {each.values[0]: each for each in top["Objects"].children}
        self.links = [(self.objects[link.values[1]], self.objects.get(link.values[2]),
                       link.values[3:]) for link in top["Connections"].children]
        self.stacks = {each.values[1]: each for each in self.objects.values()
                       if each.name == "AnimationStack"}
        self.clips = {name: self.seconds(stack, "LocalStop") - self.seconds(stack, "LocalStart")
                      for name, stack in self.stacks.items()}

    def seconds(self, stack, key):
        return stack.property(key, [0])[0] / self.SECOND

    def below(self, owner, kind, *role):
        return [child for child, parent, its_role in self.links
                if parent is owner and child.name == kind and (not role or its_role == [*role])]

    def value(self, node, key, default, clip, time):
        values = np.array(node.property(key, default), float)
        layers = self.below(self.stacks[clip], "AnimationLayer") if clip else []
        in_clip = [each for layer in layers for each in self.below(layer, "AnimationCurveNode")]
        for curves in (each for each in self.below(node, "AnimationCurveNode", key)
                       if each in in_clip):
            for i, axis in enumerate("XYZ"):
                for curve in self.below(curves, "AnimationCurve", f"d|{axis}"):
                    values[i] = np.interp(time + self.seconds(self.stacks[clip], "LocalStart"),
                                          curve["KeyTime"].values[0] / self.SECOND,
                                          curve["KeyValueFloat"].values[0])
        return values

    def matrix(self, node, clip, time):
        if node is None:
            return matrix_of(scale=[self.metres] * 3)
        parent = next(parent for child, parent, _ in self.links
                      if child is node and (parent is None or parent.name == "Model"))
        matrix = self.matrix(parent, clip, time) @ matrix_of(
            self.value(node, "Lcl Translation", [0, 0, 0], clip, time))
        for key in ("PreRotation", "Lcl Rotation"):
            degrees = self.value(node, key, [0, 0, 0], clip, time)
            for axis in (2, 1, 0):
                matrix = matrix @ matrix_of(rotation=turn_about(np.eye(3)[axis], degrees[axis]))
        return matrix @ matrix_of(scale=self.value(node, "Lcl Scaling", [1, 1, 1], clip, time))

    def vertices(self, clip, time):
        geometry, = (each for each in self.objects.values()
                     if each.name == "Geometry" and each.values[2] == "Mesh")
        points = geometry["Vertices"].values[0].reshape(-1, 3)
        blends = np.zeros((len(points), 4, 4))
        for skin in self.below(geometry, "Deformer"):
            for cluster in (each for each in self.below(skin, "Deformer") if each["Weights"]):
                joint, = self.below(cluster, "Model")
                unbind = cluster["Transform"].values[0].reshape(4, 4).T
                matrix = self.matrix(joint, clip, time) @ unbind
                blends[cluster["Indexes"].values[0]] += np.multiply.outer(
                    cluster["Weights"].values[0], matrix)
        return apply(blends / blends[:, 3:, 3:], points)
