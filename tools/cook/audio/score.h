/* A MIDI file's messages as a song's events: the pedal, programs and controllers are worked out. */
#pragma once

#include "formats/song.h"
#include "tools/import/instruments.h"
#include "tools/import/midi.h"

/** A note-on has its preset in `first` and its velocity in `second`. No event has a wait yet. */
typedef struct {
    guint32 step;
    gbx_song_event event;
} gbx_score_event;

typedef struct {
    GArray *events;  /* gbx_score_event, in order, up to a GBX_SONG_END */
    GArray *presets; /* gbx_preset: those that play a note */
    guint loop_event;
    double highest_bend; /* a ratio */
} gbx_score;

gbx_score *gbx_score_of(const gbx_midi *midi, GError **error);
void gbx_score_free(gbx_score *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_score, gbx_score_free)

/** A vibrato's depth as a Q12 share of the pitch. */
guint16 gbx_vibrato_share(double cents);
