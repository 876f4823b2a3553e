"""Damaged, absurd and oversized input is refused by name, quickly, and in little memory."""
import io
import json
import os
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from support import midi
from support.harness import ROOT, actor, camera, mesh
from support.limits import capped
from support.model_files import SQUARE, SQUARE_UVS, Gltf, obj_square
from support.sound import source, tone, wav
from support.soundfont import soundfont

SONG = midi.midi(midi.note(0, 1, 60) + midi.note(1, 1, 64))
WAV = wav(tone(440, 0.1))
BANK = soundfont(tone(440, 0.1), 44100, 69)


def refusal(*arguments):
    result = capped(*arguments)
    assert result.status == 1 and result.seconds < 5, result
    return result.said


def changed_gltf(**keys):
    model = Gltf()
    model.json.update(keys)
    return model.text()


def png_of_size(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 13) + header
            + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT" + bytes(4))


BAD_ASSETS = {
    "loop.gltf": changed_gltf(nodes=[{"mesh": 0, "children": [1]}, {"children": [0]}]),
    "deep.gltf": changed_gltf(nodes=[{"children": [i + 1]} for i in range(5000)] + [{"mesh": 0}]),
    "flat.gltf": changed_gltf(nodes=[{"mesh": 0, "scale": [0, 0, 0]}]),
    "far.gltf": changed_gltf(nodes=[{"mesh": 0, "scale": [1e30, 1e30, 1e30]}]),
    "claims.gltf": Gltf().text().replace('"count": 4', '"count": 2000000000'),
    "infinite.glb": Gltf(SQUARE + [0, np.inf, 0]).binary(),
    "slivers.glb": Gltf(indices=(0, 0, 1, 2, 2, 2)).binary(),
    "nan.obj": "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    "huge.obj": "v 1e300 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    "cut.fbx": b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\xff\xff\xff\x7f" + bytes(40),
    "cut.mesh": '{"vertices": [[0, 0, 0]], "faces": [{"corners": [0, 1, 2]}]}',
    "twice.mesh": '{"vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "tile": 1, "tile": 2, '
                  '"faces": [{"corners": [0, 1, 2]}]}',
    "vast.png": png_of_size(30_000),
    "cut.wav": WAV[:30],
    "noise.ogg": b"OggS" + random.Random(1).randbytes(900),
    "noise.flac": b"fLaC" + random.Random(1).randbytes(900),
    "cut.mid": SONG[:-7],
    "cut.ttf": b"\0\1\0\0" + bytes(30),
}


@pytest.mark.parametrize("name", BAD_ASSETS)
def test_a_bad_asset_is_named(project, name):
    assert f"{name}: " in refusal("inspect", project.write(name, BAD_ASSETS[name]))


def test_a_part_that_is_scaled_to_nothing_is_named(project):
    parts = [{"mesh": 0, "scale": [1, 1, 0]}, {"name": "Speck", "mesh": 0, "scale": [1, 0, 0]}]
    said = refusal("inspect", project.write("a.gltf", changed_gltf(
        nodes=parts, scenes=[{"nodes": [0, 1]}])))
    assert said.count("is zero") == 1 and 'a.gltf: node "Speck": its scale' in said


def test_faces_with_no_area_among_others_are_counted(project):
    result = capped("inspect", project.write("a.glb", Gltf(indices=(0, 1, 2, 2, 2, 3)).binary()))
    assert result.status == 0 and "no area, which cannot show: 1 of 2" in result.said


def encoded_image(side, kind, **options):
    pixels = np.random.default_rng(1).integers(0, 256, (side, side, 3), dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind, options", [("png", {}), ("jpeg", {}), ("bmp", {}), ("gif", {}),
                                           ("tga", {}), ("tga", {"rle": True})])
def test_a_cut_image_is_refused_and_the_smallest_whole_one_is_not(project, kind, options):
    assert capped("inspect", project.write(f"a.{kind}", encoded_image(1, kind))).status == 0
    whole = encoded_image(64, kind, **options)
    for length in (len(whole) // 2, len(whole) - 30):
        assert "it is cut short" in refusal("inspect", project.write(f"a.{kind}", whole[:length]))


def test_a_changed_byte_in_a_png_is_noticed(project):
    damaged = bytearray(encoded_image(64, "png"))
    damaged[len(damaged) // 2] ^= 1
    assert "a checksum is wrong" in refusal("inspect", project.write("a.png", bytes(damaged)))


def test_an_obj_that_ends_within_a_face_is_refused(project):
    whole = obj_square() + "f 1/1 3/3 4/4"
    assert capped("inspect", project.write("a.obj", whole)).status == 0
    for missing in (1, 2, 4):
        assert "cut short" in refusal("inspect", project.write("a.obj", whole[:-missing]))


def test_a_key_that_is_not_a_number_is_named(project):
    model = Gltf(node={"name": "Door"})
    times = model.accessor(np.array([0, 1], "<f4"))
    model.json["accessors"][times].update(min=[0], max=[1])
    model.json["animations"] = [{
        "name": "Open", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        "samplers": [{"input": times,
                      "output": model.accessor(np.array([[0, 0, 0], [np.nan, 0, 0]]))}]}]
    assert 'clip "Open": node "Door" has a key' in refusal(
        "inspect", project.write("a.glb", model.binary()))


def test_a_song_of_months_is_refused(project):
    project.write("long.mid", midi.midi(midi.tempo(0, 16) + midi.note(500_000, 1, 60)))
    project.scene([source("Song", "long.mid")])
    assert "long.mid: " in refusal("build", project.folder)


def song_with_bank(project, bank):
    project.write("song.mid", SONG)
    project.write("bank.sf2", bank)
    project.settings(audio={"soundfont": "bank.sf2"})
    project.scene([source("Song", "song.mid")])


@pytest.mark.parametrize("length", [0, 11, len(BANK) // 2, len(BANK) - 40])
def test_a_cut_soundfont_is_named(project, length):
    song_with_bank(project, BANK[:length])
    assert "bank.sf2: " in refusal("build", project.folder)


@pytest.mark.parametrize("name, whole", [("bank.sf2", BANK), ("song.mid", SONG), ("a.wav", WAV)],
                         ids=["sf2", "mid", "wav"])
def test_changed_bytes_in_sounds_never_crash_a_build(project, name, whole, long):
    song_with_bank(project, BANK)
    project.write("a.wav", WAV)
    project.scene([source("Song", "song.mid"), source("Tone", "a.wav")])
    chance = random.Random(1)
    for _ in range(150 if long else 4):
        damaged = bytearray(whole)
        for _ in range(2):
            # What describes the samples lies at the ends.
            reach = min(len(whole), 400 if name == "bank.sf2" else 44)
            damaged[chance.randrange(-reach, reach)] = chance.choice(b"\0\1\x7f\x80\xff")
        project.write(name, bytes(damaged))
        result = capped("build", project.folder)
        assert result.status == 0 or (result.status == 1 and result.said), result


def nested(depth):
    return '{"actors": [' + '{"children": [' * depth + "]}" * depth + "]}"


BAD_SCENES = {
    "nested too deeply": nested(100_000),
    "larger than 16 MiB": '{"actors": []}' + " " * (17 << 20),
    "at most 8192 actors": json.dumps({"actors": [{}] * 200_000}),
    "there is no key": json.dumps({f"key{i}": 0 for i in range(200_000)}),
    "must be a number from": '{"actors": [{"position": [1e30, 0, 0]}]}',
    "expected a value": '{"actors": [{"position": [NaN, 0, 0]}]}',
    "would contain itself": '{"actors": [{"prefab": "a.json"}]}',
    "a scene holds at most": '{"actors": [{"prefab": "doubling0.json"}]}',
}


@pytest.mark.parametrize("cause", BAD_SCENES)
def test_a_bad_scene_is_refused_with_its_cause(project, cause):
    project.write("a.json", {"children": [{"prefab": "b.json"}]})
    project.write("b.json", {"prefab": "a.json"})
    for i in range(40):
        project.write(f"doubling{i}.json",
                      {"children": [{"prefab": f"doubling{i + 1}.json"}] * 2 * (i < 39)})
    project.write("scenes/main.json", BAD_SCENES[cause])
    assert cause in refusal("build", project.folder)


@pytest.mark.parametrize("components", [
    {"Mesh": {"model": "builtin:cube"}},
    {"Mesh": {"model": "builtin:cube", "lighting": "baked"}, "Collider": {"shape": "mesh"}}])
def test_a_scale_of_zero_is_refused(project, components):
    project.scene([camera(), actor("Flat", components, scale=[1, 0, 1])])
    assert 'actor "Flat": its scale' in refusal("build", project.folder)


@pytest.mark.parametrize("files, levels, cause", [
    (64, 0, None), (65, 0, "prefabs may be nested 64 deep"),
    (60, 90, "actors may be nested 2000 deep")])
def test_nesting_through_prefabs_has_a_limit(project, files, levels, cause):
    for number in range(files):
        inner = {"prefab": f"prefabs/{number + 1}.json"} if number + 1 < files else {}
        for _ in range(levels):
            inner = {"children": [inner]}
        project.write(f"prefabs/{number}.json", inner)
    project.scene([{"prefab": "prefabs/0.json"}])
    result = capped("build", project.folder)
    assert result.status == bool(cause) and (cause or "Built") in result.said


def test_a_file_beyond_the_limit_is_not_read(project):
    os.truncate(project.write("vast.glb", b"glTF"), 5 << 30)
    project.scene([camera(), mesh("Vast", "vast.glb")])
    assert "vast.glb: it is larger than 1024 MiB" in refusal("build", project.folder)


def test_a_model_that_names_a_pipe_does_not_wait_for_it(project):
    os.mkfifo(project.folder / "pipe.png")
    project.write("a.gltf", Gltf(uvs=SQUARE_UVS, image="pipe.png").text())
    project.scene([camera(), mesh("A", "a.gltf")])
    assert "pipe.png" in capped("build", project.folder).said


@pytest.mark.parametrize("option, name",
                         [("--replay", "tests/walk.replay"), ("--card", "card.mcd")])
def test_a_cut_replay_or_card_is_refused_and_kept(project, option, name):
    cut = (ROOT / "tests/compatibility/stored/0.1" / name).read_bytes()[:-9]
    path = project.write(name, cut)
    assert f"{name}: " in refusal("run", project.folder, "--headless", option, path)
    assert path.read_bytes() == cut


def test_a_damaged_cache_is_rebuilt(project):
    project.write("a.glb", Gltf().binary())
    project.write("a.wav", WAV)
    project.script("a", "int a;")
    project.scene([camera(), mesh("A", "a.glb", "baked"), source("Tone", "a.wav")])
    project.build()
    expected = project.output("exe").read_bytes()
    entries = list((project.folder / "build/cache").iterdir())
    assert len(entries) >= 4
    for spoil in (lambda data: data[:len(data) // 2], lambda data: data[:-9] + b"x" * 9):
        for entry in entries:
            entry.write_bytes(spoil(entry.read_bytes()))
        project.output("exe").unlink()
        assert "warning" not in project.build().stderr
        assert project.output("exe").read_bytes() == expected
