/* The sequencer's kernel on voices that only keep a record, and the MIDI reader on damaged files.
 */
#include "runtime/audio/sequencer.h"
#include "tests/unit/unit.h"
#include "tools/cook/audio/score.h"

enum { MOST_NOTES = 64, ENOUGH_EFFORT = 1000, FULL = 1 << GBX_SONG_GAIN_BITS };

static struct {
    gbx_spu_note note;
    bool held;
} voices[MOST_NOTES + 1];
static gbx_voice started;

gbx_voice gbx_voice_start(const gbx_spu_note *note, int32_t priority, uint32_t *times_stolen)
{
    assert_non_null(times_stolen);
    if (priority == 0) return 0;
    voices[++started].note = *note;
    voices[started].held = true;
    return started;
}

void gbx_voice_stop(gbx_voice voice)
{
    voices[voice].held = false;
}

bool gbx_voice_is_held(gbx_voice voice)
{
    return voices[voice].held;
}

void gbx_voice_set_volume(gbx_voice voice, uint16_t left, uint16_t right)
{
    voices[voice].note.left = left;
    voices[voice].note.right = right;
}

void gbx_voice_set_pitch(gbx_voice voice, uint16_t pitch)
{
    voices[voice].note.pitch = pitch;
}

static const struct {
    gbx_song_clip clip;
    gbx_song_tone tone;
    gbx_song_event events[9];
} song = {{.voices = 2, .tone_count = 1},
          {.pitch = 5000},
          {{0, GBX_SONG_MIX, .first = FULL, .second = 0},
           {0, GBX_SONG_TUNE, .first = 4096},
           {0, GBX_SONG_NOTE_ON, .key = 1, .second = FULL},
           {0, GBX_SONG_NOTE_ON, .key = 2, .second = FULL / 2},
           {10, GBX_SONG_NOTE_ON, .key = 3, .second = FULL},
           {10, GBX_SONG_NOTE_OFF, .key = 2},
           {0, GBX_SONG_TUNE, .first = 8192},
           {10, GBX_SONG_LOOP_END},
           {5, GBX_SONG_END}}};

static const gbx_sequencer_controls usual = {1000, 1000, 4096, .priority = 1};

static gbx_sequencer begin(gbx_sequencer_controls controls)
{
    gbx_sequencer sequencer = {0};
    started = 0;
    gbx_sequencer_start(&sequencer, &song.clip, controls);
    return sequencer;
}

static void events_come_at_their_step_and_the_oldest_note_makes_room(void **state)
{
    (void)state;
    gbx_sequencer sequencer = begin(usual);
    gbx_sequencer_advance(&sequencer, 5, ENOUGH_EFFORT);
    assert_int_equal(gbx_sequencer_rest(&sequencer), 10);
    gbx_sequencer_advance(&sequencer, 9, ENOUGH_EFFORT);
    assert_int_equal(started, 2);
    assert_in_range(voices[2].note.left, 495, 500);
    assert_int_equal(voices[2].note.right, 0);
    gbx_sequencer_advance(&sequencer, 1, ENOUGH_EFFORT);
    assert_true(!voices[1].held && voices[2].held && voices[3].held);
    assert_int_equal(sequencer.steals, 1);
    gbx_sequencer_advance(&sequencer, 10, ENOUGH_EFFORT);
    assert_false(voices[2].held);
    assert_int_equal(voices[3].note.pitch, 10000);

    gbx_sequencer_control(&sequencer, (gbx_sequencer_controls){100, 100, 8192, .priority = 1});
    gbx_sequencer_advance(&sequencer, 14, ENOUGH_EFFORT);
    assert_in_range(voices[3].note.left, 98, 100);
    assert_int_equal(voices[3].note.pitch, GBX_SPU_PITCH_MOST);
    assert_int_equal(sequencer.pitch_clamps, 1);
    gbx_sequencer_advance(&sequencer, 1, ENOUGH_EFFORT);
    assert_true(!sequencer.clip && !voices[3].held);
}

static void work_that_is_put_off_does_not_delay_the_song(void **state)
{
    (void)state;
    gbx_sequencer_controls looping = usual;
    looping.loop = true;
    gbx_sequencer sequencer = begin(looping);
    for (int step = 0; step < 10 * 30; step++) gbx_sequencer_advance(&sequencer, 1, 1);
    assert_int_equal(sequencer.loops, 9);
    gbx_sequencer_advance(&sequencer, 1, 1);
    assert_int_equal(sequencer.loops, 10);
    assert_int_equal(started, 30);
}

static void notes_that_get_no_voice_are_counted(void **state)
{
    (void)state;
    gbx_sequencer sequencer = begin((gbx_sequencer_controls){0});
    gbx_sequencer_advance(&sequencer, 1, ENOUGH_EFFORT);
    gbx_sequencer_advance(&sequencer, 100, ENOUGH_EFFORT);
    assert_int_equal(sequencer.denied_notes, 3);
}

static void a_damaged_file_gives_a_score_or_an_error(void **state)
{
    (void)state;
    static const guint8 whole[] = "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x1e"
                                  "\0\x90\x3c\x7f\0\xff\x51\3\7\xa1\x20\x60\x3c\0"
                                  "\0\xb0\x6f\0\0\xf0\1\xf7\x60\x99\x24\x40\x10\xff\x2f\0";
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    guint scores = 0;
    for (int round = 0; round < 5000; round++) {
        guint8 *data = g_memdup2(whole, sizeof whole - 1);
        for (int hit = 0; hit < round % 4; hit++)
            data[g_rand_int(dice) % (sizeof whole - 1)] = (guint8)g_rand_int(dice);
        g_autoptr(GBytes) bytes = g_bytes_new_take(data, sizeof whole - 1);
        g_autoptr(GError) error = NULL;
        g_autoptr(gbx_midi) midi = gbx_midi_parse(bytes, &error);
        g_autoptr(gbx_score) score = midi ? gbx_score_of(midi, &error) : NULL;
        assert_true(!score != !error);
        scores += score != NULL;
    }
    assert_in_range(scores, 1500, 4500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_come_at_their_step_and_the_oldest_note_makes_room),
        cmocka_unit_test(work_that_is_put_off_does_not_delay_the_song),
        cmocka_unit_test(notes_that_get_no_voice_are_counted),
        cmocka_unit_test(a_damaged_file_gives_a_score_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
