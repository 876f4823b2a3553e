/* The samples that all of a game's songs play, resampled together to fit in sound RAM. */
#pragma once

#include "tools/cook/bank.h"
#include "tools/import/instruments.h"

typedef struct {
    GBytes *floats; /* cut to what is played, with a short loop repeated */
    guint32 loop_start, loop_end;
    double rate;
    double highest_ratio; /* how far above `rate` it is ever played */

    /* Set by gbx_store_song_samples. */
    guint32 address, repeat_address;
    double stored_rate;
} gbx_song_sample;

GPtrArray *gbx_song_samples_new(void);

/** The zone's sample, added unless the same one is there. It belongs to `samples`. */
gbx_song_sample *gbx_song_sample_of(GPtrArray *samples, const gbx_instruments *instruments,
                                    const gbx_zone *zone);

/** Encodes them into the bank at the highest rate that fits. False after reporting that none does.
 */
bool gbx_store_song_samples(GPtrArray *samples, gbx_bank *bank, gbx_report *report);
