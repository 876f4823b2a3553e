"""examples/game, from its title to its ending, and in the corners that a playthrough misses."""
import re
import shutil
import struct

import numpy as np
import pytest

from record import HEADER, read_ticks, replay_of
from support.cards import BLOCK, FIRST_BLOCK, card_of, entry
from support.harness import ROOT, greybox, play
from support.mednafen import mednafen_memory
from support.sound import read_wav

GAME = ROOT / "examples/game"
REPLAY = GAME / "tests/playthrough.replay"
TO_ITS_END = 20000
STORY = ["the beacon of ruins", "card: Saved.", "paused", "resumed", "the beacon of deep",
         "the beacon of pass", "the end"]
PANEL = (0x30 >> 3, 0x28 >> 3, 0x58 >> 3)  # wide for the notice, tall for the pause menu
TITLE_SHOWS = 130  # video frames, after its load
CARD_REMOVED = 6


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = shutil.copytree(GAME, tmp_path_factory.mktemp("embertail") / "game",
                             ignore=shutil.ignore_patterns("build", "art"))
    greybox("build", folder)
    return folder


def changed(built, folder, file, old, new):
    copy = shutil.copytree(built, folder / "game")
    text = (copy / file).read_text()
    assert old in text
    (copy / file).write_text(text.replace(old, new))
    return copy


def press(game, folder, buttons, *options, then):
    """One after another at the title, and `then` more video frames."""
    frames = range(TITLE_SHOWS, TITLE_SHOWS + 12 * len(buttons.split()), 12)
    (folder / "input.txt").write_text("".join(
        f"{frame} p1 {button}\n{frame + 4} p1\n" for frame, button in zip(frames, buttons.split())))
    return play("run", game, folder, "--input", folder / "input.txt", *options,
                frames=frames[-1] + then)


def check_playthrough(run):
    assert [part for line in run.log for part in STORY if line.startswith(part)] == STORY
    assert run.json["worst_frame_vblanks"] == 2
    assert not {f"{system}.{name}" for system, counters in run.json["totals"].items()
                for name, total in counters.items()
                if total and re.search("dropped|refused|missing|stalls|lost|errors", name)}


def test_the_playthrough_passes_in_every_tick(built):
    assert "1 passed, 0 failed" in greybox("test", built).stdout


def test_the_playthrough_holds_30_frames_a_second_and_its_save_continues(built, tmp_path):
    card = tmp_path / "card.mcd"
    run = play("run", built, tmp_path, "--replay", REPLAY, "--few-hashes", "--card", card,
               frames=TO_ITS_END)
    check_playthrough(run)
    totals = run.json["totals"]
    assert totals["damage"]["dents"] and totals["agent"]["searches"] and totals["xa"]["starts"]
    assert totals["streaming"]["pages_evicted"] and totals["light"]["blob_triangles"]

    continued = press(built, tmp_path, "down cross", "--card", card, then=420)
    assert continued.log == ["card: Loading...", "card: Loaded."]
    assert continued.actor("Forge")


def test_the_playthrough_holds_25_frames_a_second_on_pal(built, tmp_path, long):
    if not long:
        pytest.skip("only with --long")
    game = changed(built, tmp_path, "greybox.json", '"ntsc"', '"pal"')
    check_playthrough(play("run", game, tmp_path, "--replay", REPLAY, "--few-hashes",
                           frames=TO_ITS_END))


def test_the_attract_mode_plays_the_first_level_and_returns(built, tmp_path, long):
    game = changed(built, tmp_path, "scenes/title.json", '"Title": {', '"Title": {"patience": 0.1,')
    run = play("run", game, tmp_path, frames=1850 if long else 600)
    if long:
        assert [line[:19] for line in run.log] == ["the gate opens", "the beacon of ruins"]
    else:
        assert run.actor("Hero")["position"][2] > 12


@pytest.mark.parametrize("card, message", [(None, "There is no Embertail save"),
                                           (bytes(128 * 1024), "is not formatted")],
                         ids=["empty", "unformatted"])
def test_continuing_says_what_is_wrong_with_the_card(built, tmp_path, card, message):
    if card:
        (tmp_path / "card.mcd").write_bytes(card)
    run = press(built, tmp_path, "down cross", "--card", tmp_path / "card.mcd", then=70)
    assert message in run.log[-1]


@pytest.fixture(scope="module")
def saving(built, tmp_path_factory):
    """A game whose title offers the save that a beacon does."""
    return changed(built, tmp_path_factory.mktemp("saving"), "scripts/title.c",
                   "card_dialog_load()", "card_dialog_offer_save()")


def test_a_full_card_is_said_to_be_and_is_left_alone(saving, tmp_path):
    card = tmp_path / "card.mcd"
    before = card_of([entry(FIRST_BLOCK, BLOCK, name=b"OTHER%d" % i) for i in range(15)])
    card.write_bytes(before)
    run = press(saving, tmp_path, "down cross cross", "--card", card, then=90)
    assert run.log[-2:] == ["card: Saving...",
                            "card: The memory card in slot 1 is full. A save needs 1 block."]
    assert card.read_bytes() == before


def test_a_damaged_save_is_said_to_be(built, saving, tmp_path):
    card = tmp_path / "card.mcd"
    assert press(saving, tmp_path, "down cross cross", "--card", card,
                 then=120).log[-1] == "card: Saved."
    damaged = bytearray(card.read_bytes())
    damaged[BLOCK + 5 * 128] ^= 1  # the first byte of its one record
    card.write_bytes(damaged)
    run = press(built, tmp_path, "down cross", "--card", card, then=90)
    assert run.log[-1] == "card: The data on the memory card in slot 1 is damaged."


def test_a_removed_card_is_said_to_be_and_can_be_tried_again(built, tmp_path):
    """No emulated card can be pulled out, but a replay repeats such a result."""
    replay = tmp_path / "removed.replay"
    press(built, tmp_path, "down cross" + " square" * 6 + " cross", "--record", replay, then=4)
    inputs, (answer,) = read_ticks(replay.read_bytes())
    hashes = replay.read_bytes()[HEADER.size:][:4 * len(inputs)]
    replay.write_bytes(replay_of(inputs, [answer[:4] + struct.pack("B3x", CARD_REMOVED)], hashes))
    run = play("run", built, tmp_path, "--replay", replay, frames=TO_ITS_END, status=1)  # diverges
    assert run.log == ["card: Loading...", "card: The memory card was removed.", "card: Loading..."]


def test_the_title_streams_its_theme_and_the_options_silence_it(built, tmp_path):
    press(built, tmp_path, "up cross" + " left" * 8 + " down" + " left" * 8,
          "--wav", tmp_path / "title.wav", then=60)
    sound = read_wav(tmp_path / "title.wav")
    assert np.abs(sound[:len(sound) // 2]).max() > 0.1 > 10 * np.abs(sound[-4000:]).max()


def test_unplugging_the_pad_pauses_and_says_so(built, tmp_path):
    idle, cross, unplugged = (struct.pack("<H4xH8x", buttons, kind)
                              for buttons, kind in ((0, 1), (1 << 14, 1), (0, 0)))
    replay = tmp_path / "unplug.replay"
    replay.write_bytes(replay_of([idle] * 20 + [cross] + [idle] * 40 + [unplugged] * 10, []))
    run = play("run", built, tmp_path, "--replay", replay, frames=TO_ITS_END, status=1)  # no hashes
    assert run.log == ["paused"]
    assert tuple(run.pixels[100, 40] >> 3) == PANEL and tuple(run.pixels[75, 100] >> 3) != PANEL


def test_the_disc_boots_to_its_title_in_mednafen(built, tmp_path, long):
    if not long:
        pytest.skip("only with --long")
    logo = play("run", built, tmp_path, frames=TITLE_SHOWS).pixels[30:60, 60:260] >> 3
    vram = mednafen_memory(built / "build/embertail.cue", tmp_path / "mednafen", 30)[1]
    assert max((abs(vram[top + 30:top + 60, 60:260] - logo) <= 1).all(axis=2).mean()
               for top in (0, 240)) > 0.8


def test_it_is_small_and_its_scripts_use_only_public_headers():
    assert sum(path.stat().st_size for folder in ("assets", "art")
               for path in (GAME / folder).rglob("*")) < 10 ** 7
    for script in (GAME / "scripts").iterdir():
        for name in re.findall(r'#include [<"](.*)[>"]', script.read_text()):
            assert "/" not in name or name.startswith("greybox/"), script
