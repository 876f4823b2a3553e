#include "tools/build/inspect/sound.h"

#include "tools/base/json_writer.h"
#include "tools/cook/audio/sound.h"
#include "tools/cook/audio/xa.h"

static void put_stream(GString *json, const gbx_source_sound *sound)
{
    const gbx_xa_track track = gbx_encode_xa(sound, &(gbx_sound_settings){0});
    gbx_json_open_object(json, "stream");
    gbx_json_put_integer(json, "rate", track.rate);
    gbx_json_put_integer(json, "channels", track.channels);
    gbx_json_put_integer(json, "sectors", gbx_xa_sector_count(&track));
    gbx_json_put_number(json, "signal_to_noise_db", track.decibels, 1);
    gbx_json_close_object(json);
    g_bytes_unref(track.sectors);
}

char *gbx_inspect_sound(const char *path, gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    g_autofree gbx_source_sound *sound = gbx_import_sound(path, &error);
    if (!sound) {
        gbx_report_error(report, path, error);
        return NULL;
    }
    const gbx_sound_facts *facts = &sound->facts;
    GString *json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "kind", "audio");
    gbx_json_put_integer(json, "rate", facts->rate);
    gbx_json_put_integer(json, "channels", facts->file_channels);
    gbx_json_put_integer(json, "frames", facts->frames);
    gbx_json_put_number(json, "seconds", (double)facts->frames / facts->rate, 4);

    const gbx_encoded_sample sample = gbx_cook_resident(sound, &GBX_DEFAULT_ASSET_SETTINGS);
    g_autoptr(GBytes) blocks = sample.blocks;
    const gsize size = g_bytes_get_size(blocks);
    gbx_json_open_object(json, "cooked");
    gbx_json_put_number(json, "rate", sample.rate, 0);
    gbx_json_put_integer(json, "sound_ram_bytes", (gint64)size);
    gbx_json_put_boolean(json, "fits", size <= GBX_SOUND_RAM_END - GBX_SOUND_RAM_SAMPLES);
    gbx_json_put_number(json, "signal_to_noise_db", sample.decibels, 1);
    put_stream(json, sound);
    gbx_json_close_object(json);
    gbx_json_close_object(json);
    return g_string_free(json, FALSE);
}
