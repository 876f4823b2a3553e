"""A hit-stop, on sound recorded from the emulator."""
import pytest

from support.director import direct
from support.sound import between, level, listen, sounding_seconds, source, tone, wav


def test_sound_goes_on_through_a_hit_stop(project):
    """One clip is playing when it begins, and one starts in the tick of the hit."""
    for hertz, seconds in ((400, 0.5), (1000, 0.2)):
        project.write(f"assets/{hertz}.wav", wav(tone(hertz, seconds, level=0.3)))
    direct(project, tick="""static int calls;
        if (++calls == 6) {
            gbx_audio_play(gbx_get(gbx_find("Hit"), gbx_audio_source));
            gbx_hit_stop(60);
        }
        gbx_log("%d", calls);""")
    project.scene([source("Hum", "assets/400.wav"),
                   source("Hit", "assets/1000.wav", autoplay=False)], script="Director")
    run, sound = listen(project, 50)
    assert run.log[-1] == "6", "the simulation is still frozen"
    assert sounding_seconds(sound) == pytest.approx(0.5, abs=0.01)
    assert level(between(sound, 0.1, 0.48), 400) == pytest.approx([0.3, 0.3], rel=0.05)
    assert level(between(sound, 0.13, 0.25), 1000) == pytest.approx([0.3, 0.3], rel=0.05)
