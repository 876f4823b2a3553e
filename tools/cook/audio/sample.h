/* A mono recording as SPU-ADPCM, with a loop that does not click. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const float *samples; /* within ±1 */
    gsize count;
    double rate;
    gsize loop_start, loop_end; /* the end lies after the loop; zero to loop all of it */
} gbx_recording;

typedef struct {
    GBytes *blocks; /* as formats/sound.h describes them; the caller's to unref */
    guint32 loop_offset;
    double rate; /* at which to play it: a little over what was asked, so that the loop is blocks */
    double decibels;
} gbx_encoded_sample;

/** What follows the loop is dropped. */
gbx_encoded_sample gbx_encode_sample(const gbx_recording *recording, double rate);
gsize gbx_encoded_size(const gbx_recording *recording, double rate);

/** Through tools/base/cache.h, which keeps no `decibels`. `source` is a file, or NULL. */
bool gbx_find_encoded_sample(const char *cache, const char *key, gbx_encoded_sample *sample);
void gbx_keep_encoded_sample(const char *cache, const char *key, const char *source,
                             const gbx_encoded_sample *sample);
