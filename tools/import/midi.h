/* Reads Standard MIDI Files of formats 0 and 1. */
#pragma once

#include "tools/base/error.h"

enum {
    GBX_MIDI_NOTE_OFF = 0x80,
    GBX_MIDI_NOTE_ON = 0x90,
    GBX_MIDI_CONTROL = 0xB0,
    GBX_MIDI_PROGRAM = 0xC0,
    GBX_MIDI_PRESSURE = 0xD0,
    GBX_MIDI_BEND = 0xE0,
    GBX_MIDI_DRUM_CHANNEL = 9,
};

/** A note-on of no velocity has become a note-off. */
typedef struct {
    double seconds;
    guint8 kind, channel, first, second;
} gbx_midi_message;

typedef struct {
    guint format, tracks, ticks_per_beat; /* no ticks to a beat if it counts in time code */
    guint tempo_events;
    double seconds, loop_start, loop_end; /* with no markers, all of it loops */
    GArray *messages;                     /* gbx_midi_message, of all tracks, in order */
} gbx_midi;

bool gbx_is_midi_file(const char *path);

/** No error names the file. */
gbx_midi *gbx_midi_parse(GBytes *bytes, GError **error);
gbx_midi *gbx_midi_read(const char *path, GError **error);
void gbx_midi_free(gbx_midi *midi);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_midi, gbx_midi_free)
