#include "tools/cook/store/homes.h"

#include "formats/mesh.h"
#include "formats/song.h"

/* Zero if no samples start there. */
static guint samples_at(const gbx_bank *bank, guint32 address)
{
    for (guint id = 0; id < bank->entries->len; id++)
        if (gbx_bank_at(bank, id)->kind == GBX_ENTRY_SAMPLES &&
            ((const gbx_samples_header *)gbx_bank_entry_data(bank, id))->address == address)
            return id;
    return 0;
}

/* Offsets in the clip, each of an address that is followed by that of its loop. */
static GArray *find_addresses(GBytes *bytes)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(gsize));
    gsize size;
    const gbx_clip_header *clip = g_bytes_get_data(bytes, &size);
    if (clip->kind == GBX_CLIP_RESIDENT)
        g_array_append_vals(offsets, &(gsize){offsetof(gbx_resident_clip, address)}, 1);
    if (clip->kind != GBX_CLIP_SONG || size < sizeof(gbx_song_clip)) return offsets;
    const gbx_song_clip *song = (const gbx_song_clip *)clip;
    for (guint i = 0; i < song->tone_count; i++) {
        const gsize offset =
            (gsize)((const guint8 *)&gbx_song_tones(song)[i].address - (const guint8 *)song);
        g_array_append_val(offsets, offset);
    }
    return offsets;
}

static void add_samples_of_clips(const gbx_bank *bank, bool *set)
{
    for (guint id = 0; id < bank->entries->len; id++) {
        if (!set[id] || gbx_bank_at(bank, id)->kind != GBX_ENTRY_SOUND) continue;
        g_autoptr(GArray) offsets = find_addresses(gbx_bank_at(bank, id)->bytes);
        for (guint i = 0; i < offsets->len; i++) {
            const guint32 *address =
                gbx_at(gbx_bank_entry_data(bank, id), (guint32)g_array_index(offsets, gsize, i));
            set[samples_at(bank, *address)] = true;
        }
    }
}

GBytes *gbx_rehome_clip(const gbx_bank *bank, const gbx_homes *homes, guint id)
{
    const gsize size = g_bytes_get_size(gbx_bank_at(bank, id)->bytes);
    guint8 *copy = g_memdup2(gbx_bank_entry_data(bank, id), size);
    g_autoptr(GArray) offsets = find_addresses(gbx_bank_at(bank, id)->bytes);
    for (guint i = 0; i < offsets->len; i++) {
        guint32 *addresses = (guint32 *)(void *)(copy + g_array_index(offsets, gsize, i));
        const guint32 moved = homes->addresses[samples_at(bank, addresses[0])] - addresses[0];
        addresses[0] += moved;
        if (addresses[1] >= GBX_SOUND_RAM_SAMPLES) addresses[1] += moved;
    }
    return g_bytes_new_take(copy, size);
}

/* Music outlasts scenes, and systems look for the others as the game starts. */
static bool must_be_linked(const gbx_bank *bank, guint id)
{
    const gbx_cooked_entry *entry = gbx_bank_at(bank, id);
    if (entry->kind == GBX_ENTRY_MESH)
        return ((const gbx_mesh_header *)gbx_bank_entry_data(bank, id))->edges_at;
    return entry->kind == GBX_ENTRY_SOUND &&
           (entry->may_be_music ||
            ((const gbx_clip_header *)gbx_bank_entry_data(bank, id))->material);
}

static guint32 size_of_samples(const gbx_bank *bank, guint id)
{
    return gbx_bank_at(bank, id)->kind == GBX_ENTRY_SAMPLES
               ? ((const gbx_samples_header *)gbx_bank_entry_data(bank, id))->size
               : 0;
}

/* Samples lie above all earlier ones that a scene has together with them. */
static void place_samples(const gbx_bank *bank, gbx_homes *homes)
{
    const guint scene_count = bank->scene_uses->len;
    guint32 common = 0;
    for (guint id = 0; id < homes->entry_count; id++) {
        homes->addresses[id] = GBX_SOUND_RAM_SAMPLES + common;
        if (homes->linked[id]) common += size_of_samples(bank, id);
    }
    homes->sound_ram_bytes = common;
    guint32 *tops = homes->scene_sound_bytes = g_new0(guint32, scene_count + 1);
    for (guint id = 0; id < homes->entry_count; id++) {
        if (homes->linked[id] || !size_of_samples(bank, id)) continue;
        guint32 top = 0;
        for (guint scene = 0; scene < scene_count; scene++)
            if (gbx_entries_of_scene(homes, scene)[id]) top = MAX(top, tops[scene]);
        homes->addresses[id] = GBX_SOUND_RAM_SAMPLES + common + top;
        top += size_of_samples(bank, id);
        for (guint scene = 0; scene < scene_count; scene++)
            if (gbx_entries_of_scene(homes, scene)[id]) tops[scene] = top;
        homes->sound_ram_bytes = MAX(homes->sound_ram_bytes, common + top);
    }
    for (guint scene = 0; scene < scene_count; scene++) tops[scene] += common;
}

void gbx_find_scene_entries(const gbx_bank *bank, guint scene, bool *set)
{
    for (guint id = 0; id < bank->entries->len; id++)
        set[id] = id == GBX_ID_FIRST_SCENE + scene ||
                  g_hash_table_contains(bank->scene_uses->pdata[scene], GUINT_TO_POINTER(id));
    add_samples_of_clips(bank, set);
}

gbx_homes gbx_find_homes(const gbx_bank *bank, const bool *on_disc)
{
    const guint count = bank->entries->len, scene_count = bank->scene_uses->len;
    gbx_homes homes = {count, g_new0(bool, (gsize)count *scene_count + 1), g_new0(bool, count),
                       g_new(guint32, count)};
    g_autofree bool *used = g_new0(bool, count);
    for (guint id = 0; id < count; id++) homes.linked[id] = must_be_linked(bank, id);
    add_samples_of_clips(bank, homes.linked);
    for (guint scene = 0; scene < scene_count; scene++) {
        bool *own = gbx_entries_of_scene(&homes, scene);
        gbx_find_scene_entries(bank, scene, own);
        for (guint id = 0; id < count; id++) {
            used[id] |= own[id];
            homes.linked[id] |= own[id] && !on_disc[scene];
        }
    }
    for (guint id = 0; id < count; id++) {
        const bool elsewhere =
            id == 0 || gbx_bank_at(bank, id)->page || gbx_bank_at(bank, id)->is_left_out;
        homes.linked[id] = !elsewhere && (homes.linked[id] || !used[id]);
        for (guint scene = 0; scene < scene_count && (elsewhere || homes.linked[id]); scene++)
            gbx_entries_of_scene(&homes, scene)[id] = false;
    }
    place_samples(bank, &homes);
    return homes;
}

void gbx_homes_clear(gbx_homes *homes)
{
    g_free(homes->in_scenes);
    g_free(homes->scene_sound_bytes);
    g_free(homes->linked);
    g_free(homes->addresses);
}
