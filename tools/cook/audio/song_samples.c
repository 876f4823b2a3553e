#include "tools/cook/audio/song_samples.h"

#include <math.h>

#include "formats/sound.h"
#include "tools/cook/audio/sample.h"
#include "tools/cook/audio/sound_ram.h"

enum {
    LOWEST_RATE = 8000,
    SILENT_TAIL = 256, /* frames that tell the encoder that a sample is no loop */
    /* A loop is stretched to whole blocks, which must not raise its rate by much. */
    SHORTEST_LOOP = 8 * GBX_ADPCM_BLOCK_SAMPLES,
};

static void free_sample(gpointer data)
{
    g_bytes_unref(((gbx_song_sample *)data)->floats);
    g_free(data);
}

GPtrArray *gbx_song_samples_new(void)
{
    return g_ptr_array_new_with_free_func(free_sample);
}

static gbx_song_sample cut_out(const float *floats, const gbx_zone *zone)
{
    GArray *kept = g_array_new(FALSE, TRUE, sizeof(float));
    g_array_append_vals(kept, floats + zone->start,
                        (zone->loop_end ? zone->loop_end : zone->end) - zone->start);
    gbx_song_sample sample = {.rate = zone->rate};
    if (zone->loop_end) {
        sample.loop_start = zone->loop_start - zone->start;
        while (kept->len - sample.loop_start < SHORTEST_LOOP * MAX(zone->rate / LOWEST_RATE / 2, 1))
            g_array_append_vals(kept, floats + zone->loop_start, zone->loop_end - zone->loop_start);
        sample.loop_end = kept->len;
    } else {
        g_array_set_size(kept, kept->len + SILENT_TAIL);
    }
    const gsize size = kept->len * sizeof(float);
    sample.floats = g_bytes_new_take(g_array_free(kept, FALSE), size);
    return sample;
}

gbx_song_sample *gbx_song_sample_of(GPtrArray *samples, const gbx_instruments *instruments,
                                    const gbx_zone *zone)
{
    const gbx_song_sample cut =
        cut_out(g_bytes_get_data(instruments->samples->pdata[zone->sample], NULL), zone);
    for (guint i = 0; i < samples->len; i++) {
        gbx_song_sample *known = samples->pdata[i];
        if (known->loop_start == cut.loop_start && known->loop_end == cut.loop_end &&
            known->rate == cut.rate && g_bytes_equal(known->floats, cut.floats)) {
            g_bytes_unref(cut.floats);
            return known;
        }
    }
    g_ptr_array_add(samples, g_memdup2(&cut, sizeof cut));
    return samples->pdata[samples->len - 1];
}

static gbx_recording recording_of(const gbx_song_sample *sample)
{
    return (gbx_recording){g_bytes_get_data(sample->floats, NULL),
                           g_bytes_get_size(sample->floats) / sizeof(float), sample->rate,
                           sample->loop_start, sample->loop_end};
}

/* A voice plays at most two octaves above the SPU's rate; stretching a loop needs some room. */
static double rate_for(const gbx_song_sample *sample, guint ceiling)
{
    const double playable = 3.2 * GBX_SPU_RATE / sample->highest_ratio;
    return MIN(MIN(sample->rate, ceiling), MAX(playable, LOWEST_RATE / 4.0));
}

static gsize bytes_for(const GPtrArray *samples, guint ceiling)
{
    gsize bytes = 0;
    for (guint i = 0; i < samples->len; i++) {
        const gbx_recording recording = recording_of(samples->pdata[i]);
        bytes += gbx_encoded_size(&recording, rate_for(samples->pdata[i], ceiling));
    }
    return bytes;
}

static gbx_encoded_sample encode_or_find(const gbx_song_sample *sample, double rate,
                                         const char *cache)
{
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, sample->floats);
    g_autofree char *key = g_strdup_printf("song sample %s %u %u %a %a", hash, sample->loop_start,
                                           sample->loop_end, sample->rate, rate);
    gbx_encoded_sample encoded;
    if (gbx_find_encoded_sample(cache, key, &encoded)) return encoded;
    const gbx_recording recording = recording_of(sample);
    encoded = gbx_encode_sample(&recording, rate);
    gbx_keep_encoded_sample(cache, key, NULL, &encoded);
    return encoded;
}

/* In steps of 100 Hz, and no lower than LOWEST_RATE even if that does not fit. */
static guint highest_ceiling_within(const GPtrArray *samples, gsize budget)
{
    guint fits = LOWEST_RATE / 100, too_high = GBX_SPU_RATE / 100 + 1;
    while (too_high - fits > 1) {
        const guint middle = (fits + too_high) / 2;
        *(bytes_for(samples, 100 * middle) > budget ? &too_high : &fits) = middle;
    }
    return 100 * fits;
}

bool gbx_store_song_samples(GPtrArray *samples, gbx_bank *bank, gbx_report *report)
{
    const guint limit = gbx_sound_ram_limit(bank->project), used = gbx_sound_ram_used(bank);
    const gsize budget = MIN(limit - MIN(used, limit), (guint)bank->project->songs.kib * 1024);
    const guint ceiling = highest_ceiling_within(samples, budget);
    const gsize whole = bytes_for(samples, GBX_SPU_RATE), bytes = bytes_for(samples, ceiling);
    if (bytes > budget) {
        gbx_report_add(
            report, GBX_PROBLEM,
            "the songs play %u samples, which need %zu bytes of sound RAM even at %u Hz, "
            "and there are %zu for them; use fewer instruments or shorter effects",
            samples->len, bytes, ceiling, budget);
        return false;
    }
    if (bytes < whole)
        gbx_report_add(report, GBX_NOTE,
                       "the songs' %u samples would take %zu bytes of sound RAM, and there are %zu "
                       "for them; resampled to at most %u Hz, they take %zu",
                       samples->len, whole, budget, ceiling, bytes);
    g_autofree char *cache = gbx_project_cache_folder(bank->project);
    for (guint i = 0; i < samples->len; i++) {
        gbx_song_sample *sample = samples->pdata[i];
        const gbx_encoded_sample encoded = encode_or_find(sample, rate_for(sample, ceiling), cache);
        g_autoptr(GBytes) blocks = encoded.blocks;
        g_autofree char *name = g_strdup_printf("song sample %u", i + 1);
        sample->address = gbx_bank_add_samples(bank, name, blocks);
        sample->repeat_address =
            sample->loop_end ? sample->address + encoded.loop_offset : GBX_SOUND_RAM_SILENCE;
        sample->stored_rate = encoded.rate;
    }
    return true;
}
