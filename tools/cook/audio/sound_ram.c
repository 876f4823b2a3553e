#include "tools/cook/audio/sound_ram.h"

#include "tools/cook/blob.h"
#include "tools/cook/store/homes.h"

static const gbx_samples_header *samples_at(const gbx_bank *bank, guint id)
{
    const gbx_cooked_entry *entry = bank->entries->pdata[id];
    return entry->kind == GBX_ENTRY_SAMPLES ? gbx_bank_entry_data(bank, id) : NULL;
}

static guint bytes_of_all_samples(const gbx_bank *bank)
{
    guint bytes = 0;
    for (guint id = 0; id < bank->entries->len; id++)
        if (samples_at(bank, id)) bytes += samples_at(bank, id)->size;
    return bytes;
}

guint gbx_sound_ram_used(const gbx_bank *bank)
{
    const GPtrArray *scenes = bank->inventory->scenes;
    g_autofree bool *on_disc = g_new(bool, scenes->len + 1);
    for (guint i = 0; i < scenes->len; i++)
        on_disc[i] = ((const gbx_scene *)scenes->pdata[i])->storage.load != GBX_LOAD_LINKED;
    g_auto(gbx_homes) homes = gbx_find_homes(bank, on_disc);
    return homes.sound_ram_bytes;
}

guint gbx_sound_ram_limit(const gbx_project *project)
{
    return GBX_SOUND_RAM_END - GBX_SOUND_RAM_SAMPLES -
           gbx_reverb_bytes(project->settings.audio.reverb);
}

guint32 gbx_bank_add_samples(gbx_bank *bank, const char *name, GBytes *blocks)
{
    gsize size;
    const void *data = g_bytes_get_data(blocks, &size);
    for (guint id = 0; id < bank->entries->len; id++) {
        const gbx_samples_header *known = samples_at(bank, id);
        if (known && known->size == size && memcmp(known + 1, data, size) == 0)
            return known->address;
    }
    const gbx_samples_header header = {GBX_SOUND_RAM_SAMPLES + bytes_of_all_samples(bank),
                                       (uint32_t)size};
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, &header, sizeof header);
    gbx_blob_add(blob, data, size);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(blob);
    gbx_bank_add(bank, GBX_ENTRY_SAMPLES, name, bytes);
    return header.address;
}

bool gbx_check_sound_ram(const gbx_bank *bank, gbx_report *report)
{
    const guint used = gbx_sound_ram_used(bank), limit = gbx_sound_ram_limit(bank->project);
    if (used <= limit) return true;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(guint16));
    for (guint id = 0; id < bank->entries->len; id++)
        if (samples_at(bank, id)) g_array_append_vals(ids, &(guint16){(guint16)id}, 1);
    g_autofree char *largest = gbx_bank_list_largest(bank, ids, false);
    gbx_report_add(report, GBX_PROBLEM,
                   "the sounds need %u bytes of sound RAM, and there are %u%s; shorten the "
                   "largest, or under \"assets\" lower their \"rate\" or set \"stream\": true:%s",
                   used, limit, bank->project->settings.audio.reverb ? " beside the reverb" : "",
                   largest);
    return false;
}
