"""Runs libFuzzer on each parser, from files that it reads well. The runs are seeded."""
import json
import os
import shutil
import struct
import subprocess

import pytest

from support import midi
from support.harness import BUILD, ROOT
from support.model_files import obj_square

STORED = ROOT / "tests/compatibility/stored/0.1"
SAMPLE_LIST = {"instruments": [{"sample": "a.wav", "root": 57}, {"sample": "a.wav", "drum": 36}]}


def files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def stored(name):
    return [(STORED / name).read_bytes()]


def compiled_script(folder):
    subprocess.run(["mipsel-linux-gnu-gcc", f"@{ROOT}/runtime/console.flags", "-g0", f"-I{ROOT}",
                    f"-I{ROOT}/include", "-c", ROOT / "templates/default/scripts/spinner.c", "-o",
                    folder / "script.o"], check=True)
    return [(folder / "script.o").read_bytes()]


SEEDS = {
    "json": lambda _: files("examples/*/greybox.json") + stored("scenes/main.json"),
    "project": lambda _: files("examples/*/greybox.json") + stored("greybox.json"),
    "scene": lambda _: files("examples/*/scenes/*.json") + stored("scenes/main.json"),
    "samples": lambda _: [json.dumps(SAMPLE_LIST).encode()],
    "mesh": lambda _: stored("assets/wedge.mesh"),
    "obj": lambda _: [obj_square("a.mtl").encode(), b"newmtl paint\nmap_Kd -s 2 2 -o 1 a.png\n"],
    "input": lambda _: [b"30 p1 up cross lx=200 # go\r\n40 p2 pad=digital\n"],
    "midi": lambda _: [midi.midi(midi.note(0, 1, 60) + midi.tempo(1, 0.4) + midi.bend(2, 0.5)
                                 + midi.marker(1, "loopStart") + midi.marker(3, "loopEnd"))],
    "replay": lambda _: stored("tests/walk.replay"),
    "bake": lambda _: stored("scenes/main.bake"),
    "object": compiled_script,
    "bank": lambda _: [struct.pack("<4sIIIHH HHII4x", b"GBNK", 1, 0, 36, 2, 1, 1, 1, 32, 4)],
    "card": lambda _: [stored("card.mcd")[0][:8192]],
}


@pytest.mark.parametrize("parser", SEEDS)
def test_a_parser_survives_the_fuzzer(tmp_path, parser, long):
    corpus, project = tmp_path / "corpus", tmp_path / "project"
    corpus.mkdir()
    for number, seed in enumerate(SEEDS[parser](tmp_path)):
        (corpus / str(number)).write_bytes(seed)
    # With no models or sounds, as those would start the importer.
    shutil.copytree(STORED, project, ignore=shutil.ignore_patterns("*.obj", "*.png", "build"))
    runs = int(os.environ.get("FUZZ_RUNS", 30_000 if long else 600))
    process = subprocess.run(
        [BUILD / "fuzz-parsers", "-seed=1", f"-runs={runs}", "-timeout=20", "-max_len=16384",
         "-print_funcs=0", corpus],
        cwd=tmp_path, env={**os.environ, "FUZZ_PARSER": parser, "FUZZ_PROJECT": project},
        capture_output=True, encoding="utf-8", errors="replace", check=False)
    assert process.returncode == 0, process.stderr[-3000:]
    assert f"Done {runs} runs" in process.stderr
