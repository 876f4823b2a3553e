/* The sequencer's kernel: one song's events, turned into calls of runtime/audio/voices.h. It is
 * told how much time has passed, and touches no hardware. */
#pragma once

#include "formats/song.h"
#include "runtime/audio/voices.h"

/** What the song's owner may change while it plays. */
typedef struct {
    uint16_t left, right; /* up to GBX_SPU_FULL_VOLUME */
    uint16_t pitch;       /* Q12 */
    uint8_t priority;
    bool loop, reverb;
} gbx_sequencer_controls;

typedef struct {
    gbx_voice voice;
    const gbx_song_tone *tone;
    uint32_t since;  /* the step at which it began */
    uint32_t serial; /* how many began before it */
    uint16_t gain;
    uint8_t channel, key;
} gbx_sequencer_note;

typedef struct {
    uint16_t gain, pan, bend, wheel;
} gbx_sequencer_channel;

typedef struct {
    const gbx_song_clip *clip; /* NULL once it has ended */
    const gbx_song_event *next;
    uint32_t now, due; /* in steps: the song's time, and the next event's */
    uint32_t wavered_at, note_count, notes_begun;
    uint32_t stale_channels; /* a bit each */
    bool wavering;           /* some note may have a vibrato */
    gbx_sequencer_controls controls;
    uint32_t loops, steals, denied_notes, pitch_clamps; /* these run on from song to song */
    gbx_sequencer_channel channels[GBX_SONG_CHANNELS];
    gbx_sequencer_note notes[GBX_SPU_VOICES];
} gbx_sequencer;

/** The first events are played by the next gbx_sequencer_advance, which counts as one step. */
void gbx_sequencer_start(gbx_sequencer *sequencer, const gbx_song_clip *clip,
                         gbx_sequencer_controls controls);
void gbx_sequencer_control(gbx_sequencer *sequencer, gbx_sequencer_controls controls);
void gbx_sequencer_stop(gbx_sequencer *sequencer);

enum { GBX_NOTE_ON_EFFORT = 4, GBX_EVENT_EFFORT = 1, GBX_VIBRATO_STEPS = 16 };

/** Plays what is due, while `effort` lasts, and returns what is left of it. Events that must wait
 *  for the next call delay no later ones. */
int32_t gbx_sequencer_advance(gbx_sequencer *sequencer, uint32_t steps, int32_t effort);

/** How many steps may pass before it has anything to do. */
int32_t gbx_sequencer_rest(const gbx_sequencer *sequencer);
