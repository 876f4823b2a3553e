#include "tools/cook/audio/score.h"

#include <math.h>
#include <string.h>

#include "tools/base/containers.h"
#include "tools/base/fixed.h"

enum {
    BANK = 0,
    WHEEL = 1,
    DATA = 6,
    VOLUME = 7,
    PAN = 10,
    EXPRESSION = 11,
    FINE_DATA = 38,
    PEDAL = 64,
    OTHER_FINE_PARAMETER = 98,
    OTHER_PARAMETER = 99,
    FINE_PARAMETER = 100,
    PARAMETER = 101,
    SOUND_OFF = 120,
    RESET = 121,
    NOTES_OFF = 123,
};
enum { BEND_RANGE, FINE_TUNING, COARSE_TUNING, PARAMETER_COUNT };
enum { MIDDLE = 64, WIDE_MIDDLE = 8192, KEYS = 128, SHORTEST_NOTE = 10, SHORTEST_LOOP = 16 };

typedef enum { UP, DOWN, PEDALLED } key_state;

typedef struct {
    guint8 controls[128], parameters[PARAMETER_COUNT][2];
    guint8 keys[KEYS];
    guint32 pressed_at[KEYS];
    guint last_off[KEYS]; /* one more than its index among the events */
    guint program, bank;
    int bend;
    bool plays;
    gbx_song_event mix, tune; /* as last written */
} channel;

typedef struct {
    gbx_score *score;
    guint32 step;
    channel channels[GBX_SONG_CHANNELS];
} scoring;

static guint32 step_at(double seconds)
{
    return (guint32)lround(seconds * GBX_SONG_STEPS_A_SECOND);
}

guint16 gbx_vibrato_share(double cents)
{
    return (guint16)gbx_to_fixed(sinh(MIN(cents, 600) * G_LN2 / 1200));
}

static gbx_song_event event_of(gbx_song_event_kind kind, guint number, guint key, long first,
                               long second)
{
    return (gbx_song_event){
        0, kind & 15, number & 15, (guint8)key, (guint16)MIN(first, G_MAXUINT16), (guint16)second};
}

static void write_event(scoring *job, gbx_song_event event)
{
    g_array_append_vals(job->score->events, &(gbx_score_event){job->step, event}, 1);
}

static void write_change(scoring *job, gbx_song_event *last, gbx_song_event event)
{
    if (memcmp(last, &event, sizeof event) != 0) write_event(job, *last = event);
}

static void write_settings(scoring *job, guint number)
{
    const double wheel_cents = 50;
    channel *state = &job->channels[number];
    if (!state->plays) return;
    const guint8 *range = state->parameters[BEND_RANGE], *fine = state->parameters[FINE_TUNING];
    const double gain = state->controls[VOLUME] * state->controls[EXPRESSION] / (127.0 * 127);
    const double keys = (range[0] + range[1] / 100.0) * state->bend / WIDE_MIDDLE +
                        (double)(fine[0] * 128 + fine[1] - WIDE_MIDDLE) / WIDE_MIDDLE +
                        state->parameters[COARSE_TUNING][0] - MIDDLE;
    job->score->highest_bend = MAX(job->score->highest_bend, exp2(keys / 12));
    write_change(job, &state->mix,
                 event_of(GBX_SONG_MIX, number, 0, lround(gain * gain * (1 << GBX_SONG_GAIN_BITS)),
                          lround(state->controls[PAN] * 2.0 * GBX_SONG_PAN_SIDE / 127)));
    write_change(job, &state->tune,
                 event_of(GBX_SONG_TUNE, number, 0, gbx_to_fixed(exp2(keys / 12)),
                          gbx_vibrato_share(wheel_cents * state->controls[WHEEL] / 127)));
}

/* Drums are often written with no length, and would then never sound. */
static void let_go(scoring *job, guint number, guint key)
{
    channel *state = &job->channels[number];
    const gbx_score_event off = {MAX(job->step, state->pressed_at[key] + SHORTEST_NOTE),
                                 event_of(GBX_SONG_NOTE_OFF, number, key, 0, 0)};
    g_array_append_val(job->score->events, off);
    state->keys[key] = UP;
    state->last_off[key] = job->score->events->len;
}

static void lift(scoring *job, guint number, guint key)
{
    channel *state = &job->channels[number];
    if (state->keys[key] == UP) return;
    state->keys[key] = PEDALLED;
    if (state->controls[PEDAL] < MIDDLE) let_go(job, number, key);
}

static void press(scoring *job, guint number, guint key, guint velocity)
{
    channel *state = &job->channels[number];
    if (state->keys[key] != UP) let_go(job, number, key);
    if (state->last_off[key]) {
        gbx_score_event *off =
            &g_array_index(job->score->events, gbx_score_event, state->last_off[key] - 1);
        off->step = MIN(off->step, job->step);
    }
    const gbx_preset preset =
        (gbx_preset)((number == GBX_MIDI_DRUM_CHANNEL ? GBX_DRUM_BANK : state->bank) * 128 +
                     state->program);
    GArray *presets = job->score->presets;
    guint known = 0;
    while (known < presets->len && g_array_index(presets, gbx_preset, known) != preset) known++;
    if (known == presets->len) g_array_append_val(presets, preset);
    state->keys[key] = DOWN;
    state->pressed_at[key] = job->step;
    write_event(job, event_of(GBX_SONG_NOTE_ON, number, key, preset, velocity));
}

static void reset_controls(channel *state)
{
    state->controls[WHEEL] = state->controls[PEDAL] = 0;
    state->controls[EXPRESSION] = state->controls[PARAMETER] = state->controls[FINE_PARAMETER] =
        127;
    state->bend = 0;
}

static void control(scoring *job, guint number, guint8 which, guint8 value)
{
    channel *state = &job->channels[number];
    const guint parameter = state->controls[PARAMETER] * 128U + state->controls[FINE_PARAMETER];
    state->controls[which] = value;
    if (which == RESET) reset_controls(state);
    if (which == OTHER_PARAMETER || which == OTHER_FINE_PARAMETER) state->controls[PARAMETER] = 127;
    if ((which == DATA || which == FINE_DATA) && parameter < PARAMETER_COUNT)
        state->parameters[parameter][which == FINE_DATA] = value;
    for (guint key = 0; key < KEYS; key++)
        if (which == SOUND_OFF && state->keys[key] != UP)
            let_go(job, number, key);
        else if (which >= NOTES_OFF || state->keys[key] == PEDALLED)
            lift(job, number, key);
}

static void follow(scoring *job, const gbx_midi_message *message)
{
    channel *state = &job->channels[message->channel];
    switch (message->kind) {
    case GBX_MIDI_NOTE_ON: press(job, message->channel, message->first, message->second); break;
    case GBX_MIDI_NOTE_OFF: lift(job, message->channel, message->first); break;
    case GBX_MIDI_CONTROL: control(job, message->channel, message->first, message->second); break;
    case GBX_MIDI_BEND: state->bend = message->second * 128 + message->first - WIDE_MIDDLE; break;
    case GBX_MIDI_PROGRAM:
        state->program = message->first;
        state->bank = state->controls[BANK];
        break;
    default: break;
    }
    write_settings(job, message->channel);
}

static void write_every_setting(scoring *job)
{
    for (guint number = 0; number < GBX_SONG_CHANNELS; number++) {
        job->channels[number].mix = job->channels[number].tune = (gbx_song_event){0};
        write_settings(job, number);
    }
}

static guint follow_until(scoring *job, const gbx_midi *midi, guint next, guint32 end)
{
    for (; next < midi->messages->len; next++) {
        const gbx_midi_message *message = &g_array_index(midi->messages, gbx_midi_message, next);
        if (step_at(message->seconds) >= end) break;
        job->step = step_at(message->seconds);
        follow(job, message);
    }
    job->step = end;
    return next;
}

static int by_step(gconstpointer first, gconstpointer second)
{
    const gbx_score_event *a = first, *b = second;
    return GBX_COMPARE(a->step, b->step);
}

static void write_score(scoring *job, const gbx_midi *midi)
{
    GArray *events = job->score->events;
    if (step_at(midi->loop_start)) write_every_setting(job);
    guint next = follow_until(job, midi, 0, step_at(midi->loop_start));
    /* The first takes up the wait, and the loop comes back to the second. */
    write_event(job, event_of(GBX_SONG_WAIT, 0, 0, 0, 0));
    write_event(job, event_of(GBX_SONG_WAIT, 0, 0, 0, 0));
    write_every_setting(job);
    next = follow_until(job, midi, next, MAX(step_at(midi->loop_end), SHORTEST_LOOP));
    write_event(job, event_of(GBX_SONG_LOOP_END, 0, 0, 0, 0));
    follow_until(job, midi, next, G_MAXUINT32);
    g_array_sort(events, by_step);
    job->step =
        MAX(step_at(midi->seconds), g_array_index(events, gbx_score_event, events->len - 1).step);
    write_event(job, event_of(GBX_SONG_END, 0, 0, 0, 0));
    while (g_array_index(events, gbx_score_event, job->score->loop_event++).event.kind !=
           GBX_SONG_WAIT) {
    }
}

static bool start_channels(scoring *job, const gbx_midi *midi, GError **error)
{
    const double longest_seconds = 4 * 3600;
    bool has_notes = false;
    for (guint number = 0; number < GBX_SONG_CHANNELS; number++) {
        job->channels[number] = (channel){
            .controls = {[VOLUME] = 100, [PAN] = MIDDLE},
            .parameters = {
                [BEND_RANGE] = {2}, [FINE_TUNING] = {MIDDLE}, [COARSE_TUNING] = {MIDDLE}}};
        reset_controls(&job->channels[number]);
    }
    for (guint i = 0; i < midi->messages->len; i++) {
        const gbx_midi_message *message = &g_array_index(midi->messages, gbx_midi_message, i);
        if (message->kind == GBX_MIDI_NOTE_ON)
            has_notes = job->channels[message->channel].plays = true;
    }
    if (!has_notes) return gbx_set_error(error, "the song has no notes; export it again");
    if (midi->seconds > longest_seconds)
        return gbx_set_error(error, "it lasts %.0f hours; a song may last four",
                             midi->seconds / 3600);
    if (step_at(midi->loop_end) < step_at(midi->loop_start) + SHORTEST_LOOP && midi->loop_start > 0)
        return gbx_set_error(error,
                             "its loop starts at %.2f s and ends at %.2f s; move the markers",
                             midi->loop_start, midi->loop_end);
    return true;
}

gbx_score *gbx_score_of(const gbx_midi *midi, GError **error)
{
    g_autofree scoring *job = g_new0(scoring, 1);
    if (!start_channels(job, midi, error)) return NULL;
    job->score = g_new(gbx_score, 1);
    *job->score = (gbx_score){g_array_new(FALSE, FALSE, sizeof(gbx_score_event)),
                              g_array_new(FALSE, FALSE, sizeof(gbx_preset)), .highest_bend = 1};
    write_score(job, midi);
    return job->score;
}

void gbx_score_free(gbx_score *score)
{
    g_array_unref(score->events);
    g_array_unref(score->presets);
    g_free(score);
}
