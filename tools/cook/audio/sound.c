#include "tools/cook/audio/sound.h"

#include <math.h>

#include "tools/cook/audio/song.h"
#include "tools/cook/audio/sound_ram.h"
#include "tools/cook/audio/streams.h"
#include "tools/import/midi.h"

gbx_encoded_sample gbx_cook_resident(const gbx_source_sound *sound,
                                     const gbx_asset_settings *settings)
{
    const gbx_sound_facts *facts = &sound->facts;
    g_autofree float *mono = gbx_sound_to_mono(sound);
    const guint rate = settings->sound.rate ? (guint)settings->sound.rate : GBX_SPU_RATE;
    return gbx_encode_sample(
        &(gbx_recording){mono, facts->frames, facts->rate, facts->loop_start, facts->loop_end},
        MIN(facts->rate, rate));
}

static gbx_encoded_sample cook_or_find(const gbx_project *project, const char *asset,
                                       const gbx_asset_settings *settings, GError **error)
{
    const bool built_in = gbx_builtin_sound_material(asset);
    g_autofree char *path =
        built_in ? g_strdup(asset) : g_canonicalize_filename(asset, project->folder);
    g_autofree char *cache = gbx_project_cache_folder(project);
    g_autofree char *key = g_strdup_printf("sound %s %d", path, settings->sound.rate);
    gbx_encoded_sample sample;
    if (gbx_find_encoded_sample(cache, key, &sample)) return sample;
    g_autofree gbx_source_sound *sound = gbx_import_sound(path, error);
    if (!sound) return sample;
    sample = gbx_cook_resident(sound, settings);
    gbx_keep_encoded_sample(cache, key, built_in ? NULL : path, &sample);
    return sample;
}

static guint16 add_resident(gbx_bank *bank, const char *asset, const gbx_asset_settings *settings,
                            GError **error)
{
    const gbx_encoded_sample sample = cook_or_find(bank->project, asset, settings, error);
    g_autoptr(GBytes) blocks = sample.blocks;
    if (!blocks) return 0;
    const guint32 address = gbx_bank_add_samples(bank, asset, blocks);
    const gsize count = g_bytes_get_size(blocks) / GBX_ADPCM_BLOCK_BYTES * GBX_ADPCM_BLOCK_SAMPLES;
    const gbx_resident_clip clip = {
        {.kind = GBX_CLIP_RESIDENT,
         .role = gbx_role_or(&settings->sound, GBX_ROLE_EFFECT),
         .material = (uint8_t)gbx_builtin_sound_material(asset),
         .length = (uint32_t)lround((double)count * GBX_SPU_RATE / sample.rate)},
        address,
        address + sample.loop_offset,
        (uint32_t)MIN(lround(sample.rate * GBX_SPU_PITCH_ONE / GBX_SPU_RATE), GBX_SPU_PITCH_MOST)};
    g_autoptr(GBytes) bytes = g_bytes_new(&clip, sizeof clip);
    return gbx_bank_add(bank, GBX_ENTRY_SOUND, asset, bytes);
}

static guint16 add_clip(gbx_bank *bank, const char *asset, const gbx_asset_settings *settings,
                        GError **error)
{
    if (gbx_is_midi_file(asset)) return gbx_bank_reserve_song(bank, asset);
    if (settings->sound.stream && !gbx_builtin_sound_material(asset))
        return gbx_bank_add_stream(bank, asset, &settings->sound, error);
    return add_resident(bank, asset, settings, error);
}

guint16 gbx_bank_sound(gbx_bank *bank, const char *asset, gbx_report *report)
{
    gpointer id;
    if (!g_hash_table_lookup_extended(bank->asset_ids, asset, NULL, &id)) {
        const gbx_asset_settings settings = gbx_project_asset_settings(bank->project, asset);
        g_autoptr(GError) error = NULL;
        id = GUINT_TO_POINTER(add_clip(bank, asset, &settings, &error));
        if (error) gbx_report_error(report, asset, error);
        g_hash_table_insert(bank->asset_ids, g_strdup(asset), id);
    }
    return (guint16)GPOINTER_TO_UINT(id);
}

void gbx_bank_finish_sounds(gbx_bank *bank, gbx_report *report)
{
    for (guint i = 0; i < bank->types->len; i++) {
        if (!gbx_is_built_in(bank->types->pdata[i], "ImpactSounds")) continue;
        for (const char *const *name = gbx_builtin_sounds; *name; name++)
            gbx_bank_sound(bank, *name, report);
    }
    if (gbx_check_sound_ram(bank, report)) gbx_bank_finish_songs(bank, report);
    gbx_bank_interleave_streams(bank, report);
}
