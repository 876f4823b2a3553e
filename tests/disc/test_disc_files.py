"""Scripts read the project's files/ folder from the disc."""
import random
import struct
from pathlib import Path

from support.director import direct
from support.harness import actor, camera, play

OK, NO_FILE = 2, 3


def checksum(data):
    return sum((i + 1) * data[i] % 1009 for i in range(0, len(data), 7))


def test_reads_give_the_files_bytes_on_the_ticks_that_a_replay_holds(project):
    book, note = random.Random(1).randbytes(30000), b"hello"
    for name, data in (("book.bin", book), ("a b/é.txt", note), ("empty", b"")):
        project.write(f"files/{name}", data)
    project.use_script(Path(__file__).parent / "scripts/librarian.c")
    project.scene([camera(), actor("Librarian", {"Librarian": {}})])
    replay = project.folder / "a.replay"
    run = project.run("--record", replay, frames=80)
    assert [line.split(" at ")[0] for line in run.log] == [
        f"book.bin: {OK} 30000 20000 {checksum(book[2047:22047])}",
        f"a b/é.txt: {OK} 5 5 {checksum(note)}", f"Book.bin: {NO_FILE} -1 0 0",
        f"book.bin: {OK} 30000 0 0", f"empty: {OK} 0 0 0"]
    assert run.json["worst_frame_vblanks"] == 1
    assert int(run.log[0].split()[-1]) > 5, "ticks went on meanwhile"
    assert struct.unpack_from("<I", replay.read_bytes(), 20) == (3,), "two pieces, and one"

    # A long seek makes the first read late, and a replay waits for it.
    project.write("files/a.bin", bytes(5 << 20))
    assert project.run(frames=80).log[0] != run.log[0]
    replayed = project.run("--replay", replay, frames=300)
    assert (replayed.log, replayed.json["state_hash"]) == (run.log, run.json["state_hash"])

    bare = play("run", project.output("exe"), project.folder, status=1)
    assert "needs its disc; run its .cue file" in bare.stderr


def test_a_scene_switch_ends_a_read_and_a_local_buffer_is_refused(project):
    project.write("files/a", b"x" * 100)
    project.scene([camera()], script="Director")
    direct(project, before="static char kept[4];", tick="""
        char local[4];
        if (t == 1 && gbx_disc_read("a", 0, kept, 4)) gbx_request_scene(SCENE_MAIN);
        if (t == 20) gbx_log("%d %d", gbx_disc_status(), kept[0]);
        if (t == 21) gbx_disc_read("a", 0, local, 4);""")
    run = project.run(frames=90, status=1)
    assert run.log == ["0 0"]
    assert "make its buffer static" in run.stderr
