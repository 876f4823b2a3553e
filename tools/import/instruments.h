/* The instruments that a song is played on, from a SoundFont or from a list of recordings. */
#pragma once

#include "tools/base/error.h"

/** A bank times 128, plus a program. */
typedef guint16 gbx_preset;
enum { GBX_DRUM_BANK = 128 };

/** A sample, the notes that play it, and how. */
typedef struct {
    gbx_preset preset;
    guint8 keys[2], velocities[2];         /* the lowest and the highest */
    guint32 sample;                        /* its index */
    guint32 start, end;                    /* frames; each end lies after */
    guint32 loop_start, loop_end;          /* the end is zero for no loop */
    double rate, root, cents, cents_a_key; /* the key `root` plays it `cents` above `rate` */
    double gain, pan;                      /* the pan runs from -1 to 1 */
    double attack, hold, decay, release;   /* seconds; the last two are for a fall of 96 dB */
    double sustain;                        /* a share of the peak */
    double decay_cents_a_key;              /* how fast the decay shortens above middle C */
    double vibrato_cents, vibrato_hertz, vibrato_delay;
} gbx_zone;

typedef struct {
    GArray *zones;      /* gbx_zone */
    GPtrArray *samples; /* GBytes of floats */
} gbx_instruments;

gbx_instruments *gbx_instruments_new(void);
void gbx_instruments_free(gbx_instruments *instruments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_instruments, gbx_instruments_free)

/** The zones of these presets. One that the file lacks takes those of the same program in bank 0,
 *  or of the first drum kit. No error names the file. */
gbx_instruments *gbx_import_soundfont(const char *path, const GArray *presets, const char *cache,
                                      GError **error);

/* The importer is given an array of presets, and answers with a complaint, zones and samples. */
#define GBX_SOUNDFONT_RESULT_TYPE "(sayaay)"

/** In the importer. */
GVariant *gbx_read_soundfont(const char *path, GBytes *request);
