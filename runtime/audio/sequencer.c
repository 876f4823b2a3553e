#include "runtime/audio/sequencer.h"

#include <greybox/math.h>

enum { ALL_CHANNELS = (1 << GBX_SONG_CHANNELS) - 1 };

#define EACH_NOTE(note, sequencer)                      \
    for (gbx_sequencer_note *note = (sequencer)->notes; \
         note != (sequencer)->notes + (sequencer)->note_count; note++)

/* A quarter of a sine, in Q8, so that the power is the same wherever a note is panned. */
static const uint8_t pan_shares[2 * GBX_SONG_PAN_SIDE + 1] = {
    0,   6,   13,  19,  25,  31,  37,  44,  50,  56,  62,  68,  74,  80,  86,  92,  98,
    103, 109, 115, 120, 126, 131, 136, 142, 147, 152, 157, 162, 167, 171, 176, 180, 185,
    189, 193, 197, 201, 205, 208, 212, 215, 219, 222, 225, 228, 231, 233, 236, 238, 240,
    242, 244, 246, 247, 249, 250, 251, 252, 253, 254, 254, 255, 255, 255};

/* A triangle wave between -GBX_ONE and GBX_ONE, which starts upwards from zero. */
static int32_t vibrato_wave(const gbx_song_tone *tone, uint32_t age)
{
    if (age < tone->vibrato_delay) return 0;
    const int32_t turn =
        (int32_t)(((age - tone->vibrato_delay) * tone->vibrato_rate + 0x4000) & 0xFFFF);
    return GBX_ONE - gbx_abs(turn - 0x8000) / 4;
}

static bool wavers(const gbx_sequencer *sequencer, const gbx_sequencer_note *note)
{
    return note->tone->vibrato | sequencer->channels[note->channel].wheel;
}

static uint16_t pitch_of(gbx_sequencer *sequencer, const gbx_sequencer_note *note)
{
    const gbx_sequencer_channel *channel = &sequencer->channels[note->channel];
    const int32_t depth = note->tone->vibrato + channel->wheel;
    int32_t ratio = channel->bend * sequencer->controls.pitch >> GBX_FIXED_BITS;
    if (depth)
        ratio +=
            gbx_mul(ratio, gbx_mul(depth, vibrato_wave(note->tone, sequencer->now - note->since)));
    const int32_t pitch = (gbx_mul(2 * note->tone->pitch, ratio) + 1) / 2;
    sequencer->pitch_clamps += pitch > GBX_SPU_PITCH_MOST;
    return (uint16_t)gbx_clamp(pitch, 1, GBX_SPU_PITCH_MOST);
}

typedef struct {
    uint16_t left, right;
} volumes;

static volumes volumes_of(const gbx_sequencer *sequencer, const gbx_sequencer_note *note)
{
    const gbx_sequencer_channel *channel = &sequencer->channels[note->channel];
    const uint32_t gain = (uint32_t)note->gain * channel->gain >> GBX_SONG_GAIN_BITS;
    const int32_t pan = gbx_clamp(channel->pan + note->tone->pan, 0, 2 * GBX_SONG_PAN_SIDE);
    const uint32_t left = gain * pan_shares[2 * GBX_SONG_PAN_SIDE - pan] >> 8,
                   right = gain * pan_shares[pan] >> 8;
    return (volumes){(uint16_t)(left * sequencer->controls.left >> GBX_SONG_GAIN_BITS),
                     (uint16_t)(right * sequencer->controls.right >> GBX_SONG_GAIN_BITS)};
}

static void let_go(gbx_sequencer *sequencer, gbx_sequencer_note *note)
{
    gbx_voice_stop(note->voice);
    *note = sequencer->notes[--sequencer->note_count];
}

static void let_all_go(gbx_sequencer *sequencer)
{
    EACH_NOTE (note, sequencer) gbx_voice_stop(note->voice);
    sequencer->note_count = 0;
}

/* A note whose voice was stolen goes first, and otherwise the oldest. */
static void make_room(gbx_sequencer *sequencer)
{
    gbx_sequencer_note *oldest = sequencer->notes;
    EACH_NOTE (note, sequencer) {
        if (!gbx_voice_is_held(note->voice)) {
            let_go(sequencer, note);
            return;
        }
        if ((int32_t)(note->serial - oldest->serial) < 0) oldest = note;
    }
    sequencer->steals++;
    let_go(sequencer, oldest);
}

static void note_on(gbx_sequencer *sequencer, const gbx_song_event *event)
{
    if (sequencer->note_count == sequencer->clip->voices) make_room(sequencer);
    const gbx_song_tone *tone = gbx_song_tones(sequencer->clip) + event->first;
    gbx_sequencer_note *note = &sequencer->notes[sequencer->note_count];
    *note = (gbx_sequencer_note){
        0,         tone, sequencer->now, sequencer->notes_begun++, event->second, event->channel,
        event->key};
    const volumes volume = volumes_of(sequencer, note);
    const gbx_spu_note keyed = {tone->address,
                                tone->repeat_address,
                                tone->envelope,
                                pitch_of(sequencer, note),
                                volume.left,
                                volume.right,
                                sequencer->controls.reverb};
    note->voice = gbx_voice_start(&keyed, sequencer->controls.priority, &sequencer->steals);
    if (wavers(sequencer, note)) sequencer->wavering = true;
    if (note->voice)
        sequencer->note_count++;
    else
        sequencer->denied_notes++;
}

static void note_off(gbx_sequencer *sequencer, const gbx_song_event *event)
{
    for (uint32_t i = sequencer->note_count; i-- > 0;) {
        gbx_sequencer_note *note = &sequencer->notes[i];
        if (note->key == event->key && note->channel == event->channel) let_go(sequencer, note);
    }
}

static void play(gbx_sequencer *sequencer, const gbx_song_event *event)
{
    gbx_sequencer_channel *channel = &sequencer->channels[event->channel];
    switch (event->kind) {
    case GBX_SONG_NOTE_ON: note_on(sequencer, event); break;
    case GBX_SONG_NOTE_OFF: note_off(sequencer, event); break;
    case GBX_SONG_MIX:
        channel->gain = event->first;
        channel->pan = event->second;
        sequencer->stale_channels |= 1U << event->channel;
        break;
    case GBX_SONG_TUNE:
        channel->bend = event->first;
        channel->wheel = event->second;
        sequencer->stale_channels |= 1U << event->channel;
        if (channel->wheel) sequencer->wavering = true;
        break;
    case GBX_SONG_LOOP_END:
        if (!sequencer->controls.loop) break;
        let_all_go(sequencer);
        sequencer->next = gbx_song_events(sequencer->clip) + sequencer->clip->loop_event;
        sequencer->loops++;
        break;
    case GBX_SONG_END: gbx_sequencer_stop(sequencer); break;
    default: break;
    }
}

static int32_t refresh(gbx_sequencer *sequencer, int32_t effort)
{
    EACH_NOTE (note, sequencer) {
        if (!(sequencer->stale_channels >> note->channel & 1)) continue;
        const volumes volume = volumes_of(sequencer, note);
        gbx_voice_set_volume(note->voice, volume.left, volume.right);
        gbx_voice_set_pitch(note->voice, pitch_of(sequencer, note));
        effort -= GBX_EVENT_EFFORT;
    }
    sequencer->stale_channels = 0;
    return effort;
}

static int32_t waver(gbx_sequencer *sequencer, int32_t effort)
{
    sequencer->wavering = false;
    EACH_NOTE (note, sequencer) {
        if (!wavers(sequencer, note)) continue;
        gbx_voice_set_pitch(note->voice, pitch_of(sequencer, note));
        sequencer->wavering = true;
        effort -= GBX_EVENT_EFFORT;
    }
    sequencer->wavered_at = sequencer->now;
    return effort;
}

int32_t gbx_sequencer_advance(gbx_sequencer *sequencer, uint32_t steps, int32_t effort)
{
    sequencer->now += sequencer->now ? steps : 1;
    while (sequencer->clip && (int32_t)(sequencer->now - sequencer->due) >= 0 && effort > 0) {
        const gbx_song_event *event = sequencer->next++;
        play(sequencer, event);
        effort -= event->kind == GBX_SONG_NOTE_ON ? GBX_NOTE_ON_EFFORT : GBX_EVENT_EFFORT;
        if (sequencer->clip) sequencer->due += sequencer->next->wait;
    }
    const int32_t each_note = (int32_t)sequencer->note_count * GBX_EVENT_EFFORT;
    if (sequencer->stale_channels && effort >= each_note) effort = refresh(sequencer, effort);
    if (sequencer->wavering && effort >= each_note &&
        sequencer->now - sequencer->wavered_at >= GBX_VIBRATO_STEPS)
        effort = waver(sequencer, effort);
    return effort;
}

int32_t gbx_sequencer_rest(const gbx_sequencer *sequencer)
{
    if (sequencer->stale_channels) return 1;
    int32_t rest = (int32_t)(sequencer->due - sequencer->now);
    if (sequencer->wavering)
        rest = gbx_min(rest, (int32_t)(sequencer->wavered_at + GBX_VIBRATO_STEPS - sequencer->now));
    return gbx_max(rest, 1);
}

void gbx_sequencer_start(gbx_sequencer *sequencer, const gbx_song_clip *clip,
                         gbx_sequencer_controls controls)
{
    let_all_go(sequencer);
    sequencer->clip = clip;
    sequencer->next = gbx_song_events(clip);
    sequencer->now = sequencer->wavered_at = 0;
    sequencer->due = sequencer->next->wait + 1U;
    sequencer->controls = controls;
}

void gbx_sequencer_control(gbx_sequencer *sequencer, gbx_sequencer_controls controls)
{
    const gbx_sequencer_controls *old = &sequencer->controls;
    if (old->left != controls.left || old->right != controls.right || old->pitch != controls.pitch)
        sequencer->stale_channels = ALL_CHANNELS;
    sequencer->controls = controls;
}

void gbx_sequencer_stop(gbx_sequencer *sequencer)
{
    let_all_go(sequencer);
    sequencer->clip = NULL;
}
