/* Reads recordings. A user's file is decoded by `greybox-import`, like any other asset. */
#pragma once

#include "tools/base/error.h"

#define GBX_SOUND_FORMATS "WAV, FLAC, Ogg, MP3 or MIDI"

/** The default sounds of the impact materials, in the materials' order, up to a NULL. */
extern const char *const gbx_builtin_sounds[];

/** What the importer writes: this, then the samples, or with no frames a complaint. */
typedef struct {
    guint32 rate, frames;
    guint32 file_channels;
    guint32 channels;             /* one or two: any more are mixed into one */
    guint32 loop_start, loop_end; /* frames; the end lies after the loop, and is zero for none */
} gbx_sound_facts;

typedef struct {
    gbx_sound_facts facts;
    float samples[]; /* interleaved, and about within ±1 */
} gbx_source_sound;

/** `path` may be a builtin: name. No error names the file. Free it with g_free. */
gbx_source_sound *gbx_import_sound(const char *path, GError **error);

/** The impact material of a builtin: name, and zero for any other. */
guint gbx_builtin_sound_material(const char *path);
gbx_source_sound *gbx_synthesize_impact(guint material);

/** The average of its channels. */
float *gbx_sound_to_mono(const gbx_source_sound *sound);

/** In the importer. */
GBytes *gbx_decode_sound(const char *path);
