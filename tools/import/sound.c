#include "tools/import/sound.h"

#include "tools/import/import.h"

gbx_source_sound *gbx_import_sound(const char *path, GError **error)
{
    if (gbx_builtin_sound_material(path))
        return gbx_synthesize_impact(gbx_builtin_sound_material(path));
    GBytes *bytes = gbx_run_importer(path, NULL, error);
    if (!bytes) return NULL;
    gsize size;
    g_autofree gbx_source_sound *sound = g_bytes_unref_to_data(bytes, &size);
    if (sound->facts.frames) return g_steal_pointer(&sound);
    gbx_set_error(error, "%.*s", (int)(size - sizeof *sound), (const char *)sound->samples);
    return NULL;
}

float *gbx_sound_to_mono(const gbx_source_sound *sound)
{
    const gsize channels = sound->facts.channels;
    float *mono = g_new(float, sound->facts.frames);
    for (gsize i = 0; i < sound->facts.frames; i++)
        mono[i] = (sound->samples[i * channels] + sound->samples[(i + 1) * channels - 1]) / 2;
    return mono;
}
