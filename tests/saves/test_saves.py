"""<greybox/card.h> on the emulated console. tests/unit/test_cards.c has the faulty cards."""
import struct
import unicodedata
import zlib
from pathlib import Path

import pytest

from support.cards import BLOCK, FIRST_BLOCK, card_of, entry, sector
from support.harness import actor, camera, greybox, play
from support.input import input_for_ticks

OK, UNFORMATTED, NO_SAVE = 2, 4, 8


def card_with_another_game():
    return card_of([entry(FIRST_BLOCK, 2 * BLOCK, 2, b"BESLES-12345OTHER"), entry(0xA0),
                    entry(0x53), *[entry(0xA0)] * 12])


def use_saver(project, plan):
    project.use_script(Path(__file__).parent / "scripts" / "saver.c")
    project.scene([camera(), actor("Saver", {"Saver": {"plan": plan}})])


def lines(run, kind):
    return [line.split()[1:] for line in run.log if line.startswith(kind)]


def results(run):
    return [int(result) for result, _ in lines(run, "result")]


def test_a_save_loads_in_the_next_run_beside_another_games_file(project):
    use_saver(project, 0)
    before = card_with_another_game()
    card = project.write("card.mcd", before)
    taps = [line for tick in range(4, 120, 4) for line in (f"{tick} p1 cross", f"{tick + 2} p1")]
    first = project.run("--card", card, "--input", project.write("input", input_for_ticks(taps)),
                        frames=130)
    assert results(first) == [OK, NO_SAVE, OK, OK]
    assert len(lines(first, "cross")) == len(taps) // 2
    assert lines(first, "file") == [["BESLES-12345OTHER", "2", "12"],
                                    ["BASLUS-00000TEST", "1", "12"]]
    second = project.run("--card", card, frames=130)
    assert results(second) == [OK] * 4 and lines(second, "loaded") == [["1", "4", "7"]]

    after = card.read_bytes()
    for others in (slice(256), slice(384, 2 * BLOCK), slice(3 * BLOCK, None)):
        assert after[others] == before[others]
    assert after[256:384] == entry(0x51, BLOCK, name=b"BASLUS-00000TEST")
    block = after[2 * BLOCK:3 * BLOCK]
    assert block[:4] == b"SC\x11\x01"
    title = block[4:68].decode("shift_jis").rstrip("\0")
    assert unicodedata.normalize("NFKC", title) == "Caves 2: (100%) & more!"
    assert struct.unpack_from("<2H", block, 0x60) == (0, 0x8000 + 26 * 0x421)
    assert block[136:144] == bytes.fromhex("0000001001000000"), "the icon's second row"
    for run, start in ((1, 4 * 128), (2, 34 * 128)):
        header, data = b"GSV1" + struct.pack("<3I", run, 7, 4), struct.pack("<I", run)
        assert block[start:start + 20] == header + struct.pack("<I", zlib.crc32(header + data))
        assert block[start + 128:start + 132] == data


def test_an_unformatted_card_stays_so(project):
    use_saver(project, 0)
    card = project.write("card.mcd", bytes(16 * BLOCK))
    assert results(project.run("--card", card, frames=20)) == [UNFORMATTED] * 4
    assert card.read_bytes() == bytes(16 * BLOCK)


def test_the_second_slot_works_and_a_replay_has_each_result_on_its_tick(project):
    use_saver(project, 1)
    replay = project.folder / "saves.replay"
    card = project.write("card.mcd", bytes(16 * BLOCK))
    recorded = project.run("--card", card, "--record", replay, frames=200)
    assert results(recorded) == [OK, OK, OK, OK, NO_SAVE]
    assert lines(recorded, "loaded") == [["1", "4", "7"]]
    project.settings(display={"width": 320, "height": 240, "video": "pal"})
    assert project.run("--replay", replay, frames=400).log == recorded.log


def test_a_replay_repeats_a_result_that_the_card_would_not_give(project):
    use_saver(project, 0)
    replay = project.folder / "saves.replay"
    unformatted = project.write("card.mcd", bytes(16 * BLOCK))
    recorded = project.run("--card", unformatted, "--record", replay, frames=30)
    assert results(recorded)[0] == UNFORMATTED
    replayed = project.run("--replay", replay, frames=300)
    assert replayed.log == recorded.log
    assert replayed.json["state_hash"] == recorded.json["state_hash"]


@pytest.mark.parametrize("game", ["exe", "cue"])
def test_both_cards_are_kept_apart(project, game):
    use_saver(project, 2)
    project.settings(name="a.b é")
    project.build()
    first, second = project.folder / "first.mcd", project.folder / "second.mcd"

    def loaded(*options):
        run = play("run", project.folder / "build" / f"a.b é.{game}", project.folder, *options,
                   frames=240)
        assert results(run)[1::2] == [OK, OK]
        return [int(line[0]) for line in lines(run, "loaded")]

    before = card_with_another_game()
    second.write_bytes(before)
    assert loaded("--card2", second) == []
    assert loaded("--card", first, "--card2", second) == [1]
    assert loaded("--card", first, "--card2", second) == [1, 2]
    after = second.read_bytes()
    for others in (slice(256), slice(384, 2 * BLOCK), slice(3 * BLOCK, None)):
        assert after[others] == before[others]
    assert b"OTHER" not in first.read_bytes()


def test_an_unused_second_card_is_made_or_left_alone(project):
    card = project.folder / "second.mcd"
    project.run("--card2", card)
    assert card.read_bytes()[:256] == sector(b"MC") + entry(0xA0)
    card.write_bytes(card_with_another_game())
    written = card.stat().st_mtime_ns
    project.run("--card2", card)
    assert card.stat().st_mtime_ns == written
    greybox("run", project.folder, "--card", card, "--card2", card, status=2)
    card.write_text("mine")
    assert "not a raw memory card" in greybox("run", project.folder, "--card2", card,
                                              status=1).stderr
    assert card.read_text() == "mine"


def write_at_once(project, members, size=1):
    project.script("once", f"""#include <greybox/greybox.h>
        #define Once_FIELDS(PROP, STATE) STATE(int unused)
        GBX_COMPONENT(Once);
        static void begin(Once *once, gbx_actor self)
        {{
            (void)once, (void)self;
            static uint8_t data[{size}];
            for (int i = 0; i < {size}; i++) data[i] = (uint8_t)(i % 251);
            gbx_card_write(GBX_CARD_1, &(gbx_save_file){{{members}}}, data, sizeof data);
            for (int i = 0; i < {size}; i++) data[i] = 0;
        }}
        GBX_DEFINE(Once, .begin = begin);""")
    project.scene([camera(), actor("Once", {"Once": {}})])


def test_the_largest_save_and_a_moving_icon_are_copied_when_requested(project):
    frames = ", ".join(f'"{pair * 128}"' for pair in ("1f", ".a", "90"))
    write_at_once(project, f'"A", .icon = &(gbx_save_icon){{{{0, 0xFF0800}}, {{{frames}}}}}', 3712)
    project.run("--card", project.folder / "new.mcd", frames=160)
    block = (project.folder / "new.mcd").read_bytes()[BLOCK:]
    assert block[:8] == b"SC\x13\x01\x82\x60\0\0"
    assert struct.unpack_from("<H", block, 0x62) == (0x8000 | 1 << 5 | 31,)
    assert block[128:512] == b"\xf1" * 128 + b"\xa0" * 128 + b"\x09" * 128
    assert block[640:640 + 3712] == bytes(i % 251 for i in range(3712))


@pytest.mark.parametrize("members, size, message", [
    ('"A"', 3713, "a save holds up to 3712 bytes, not 3713"),
    (f'"{"N" * 21}"', 1, "a save's name is up to 20 ASCII characters"),
    ('"A", "Caf\u00e9"', 1, "a save's title is up to 32 ASCII characters")])
def test_a_bad_request_names_its_cause(project, members, size, message):
    write_at_once(project, members, size)
    assert message in project.run(status=1).stderr


def test_a_game_without_saves_does_not_link_them(project):
    project.scene([camera()])
    project.build()
    assert b"gbx_card" not in project.output("elf").read_bytes()
    use_saver(project, 0)
    project.build()
    assert b"gbx_card" in project.output("elf").read_bytes()
