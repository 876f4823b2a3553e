#include "tools/cook/bank.h"

#include "formats/mesh_reading.h"
#include "formats/texture.h"
#include "tools/base/text.h"
#include "tools/cook/animation/clip_choice.h"
#include "tools/cook/audio/sound.h"
#include "tools/cook/audio/streams.h"
#include "tools/cook/blob.h"
#include "tools/cook/images/checks.h"
#include "tools/cook/images/font.h"
#include "tools/cook/images/image.h"
#include "tools/cook/images/texture.h"
#include "tools/cook/images/typeface.h"
#include "tools/cook/lines/edges.h"
#include "tools/cook/mesh/model.h"
#include "tools/cook/mesh/model_assets.h"
#include "tools/import/blockout.h"

static void free_entry(gpointer data)
{
    gbx_cooked_entry *entry = data;
    g_free(entry->name);
    g_bytes_unref(entry->bytes);
    g_free(entry);
}

/* Takes the bytes, which may be NULL until later. */
static guint16 add_entry(gbx_bank *bank, gbx_entry_kind kind, const char *name, GBytes *bytes)
{
    gbx_cooked_entry entry = {kind, g_strdup(name), bytes};
    g_ptr_array_add(bank->entries, g_memdup2(&entry, sizeof entry));
    return (guint16)(bank->entries->len - 1);
}

const void *gbx_bank_entry_data(const gbx_bank *bank, guint id)
{
    return g_bytes_get_data(gbx_bank_at(bank, id)->bytes, NULL);
}

gint gbx_pool_capacity(const gbx_bank *bank, const gbx_scene_pool *pools, const char *name)
{
    for (guint i = 0; i < bank->types->len; i++)
        if (gbx_is_built_in(bank->types->pdata[i], name)) return pools[i].capacity;
    return -1;
}

guint16 gbx_bank_add(gbx_bank *bank, gbx_entry_kind kind, const char *name, GBytes *bytes)
{
    for (guint id = 0; id < bank->entries->len; id++)
        if (gbx_bank_at(bank, id)->kind == kind &&
            g_bytes_equal(gbx_bank_at(bank, id)->bytes, bytes))
            return (guint16)id;
    return add_entry(bank, kind, name, g_bytes_ref(bytes));
}

/* Models of one kit often share an atlas. */
static guint16 add_texture(gbx_bank *bank, const char *asset, const char *name, GBytes *bytes)
{
    g_autofree char *label = g_strdup_printf("%s: texture \"%s\"", asset, name);
    return gbx_bank_add(bank, GBX_ENTRY_TEXTURE, label, bytes);
}

guint16 gbx_bank_add_model(gbx_bank *bank, const char *name, const gbx_cooked_model *model)
{
    const gbx_mesh_header *header = g_bytes_get_data(model->mesh, NULL);
    gsize size = g_bytes_get_size(model->mesh);
    guint8 *mesh = g_memdup2(header, size);
    for (guint i = 0; i < model->textures->len; i++) {
        guint16 id =
            add_texture(bank, name, model->texture_names->pdata[i], model->textures->pdata[i]);
        for (const gbx_mesh_header *level = (const gbx_mesh_header *)mesh; level;
             level = gbx_coarser_mesh(level))
            ((guint16 *)gbx_at(level, level->textures_at))[i] = id;
    }
    /* A level may be in several scenes, and Blender's plain duplicates are equal too. */
    g_autoptr(GBytes) bytes = g_bytes_new_take(mesh, size);
    return gbx_bank_add(bank, GBX_ENTRY_MESH, name, bytes);
}

guint16 gbx_bank_model(gbx_bank *bank, const char *asset, gbx_report *report)
{
    gpointer id;
    if (!g_hash_table_lookup_extended(bank->asset_ids, asset, NULL, &id)) {
        g_autoptr(gbx_clip_choice) clips = gbx_choose_model_clips(bank, asset, report);
        g_autoptr(gbx_cooked_model) model =
            gbx_cook_model_asset(bank->project, asset, clips, report);
        g_autofree char *label = gbx_model_label(asset);
        id = GUINT_TO_POINTER(model ? gbx_bank_add_model(bank, label, model) : 0);
        g_hash_table_insert(bank->asset_ids, g_strdup(asset), id);
    }
    return (guint16)GPOINTER_TO_UINT(id);
}

static guint16 level_mesh_id(gbx_bank *bank, const gbx_level_mesh *mesh, gbx_report *report)
{
    const gbx_level *level = mesh->level;
    if (!g_hash_table_contains(bank->cooked_levels, level)) {
        g_autoptr(gbx_clip_choice) clips = gbx_choose_level_clips(bank, level, report);
        g_hash_table_insert(bank->cooked_levels, (gpointer)level,
                            gbx_cook_level(bank->project, level, clips, report));
    }
    const GPtrArray *cooked = g_hash_table_lookup(bank->cooked_levels, level);
    g_autofree char *label = g_strdup_printf("%s: node \"%s\"", level->asset, mesh->name);
    return mesh->index < cooked->len ? gbx_bank_add_model(bank, label, cooked->pdata[mesh->index])
                                     : 0;
}

guint16 gbx_bank_mesh(gbx_bank *bank, const gbx_reference *model, gbx_report *report)
{
    gpointer id;
    if (g_hash_table_lookup_extended(bank->variant_ids, model, NULL, &id))
        return (guint16)GPOINTER_TO_UINT(id);
    return model->level_mesh ? level_mesh_id(bank, model->level_mesh, report)
                             : gbx_bank_model(bank, model->asset, report);
}

/* Prefabs follow the scenes. */
guint16 gbx_bank_id(gbx_bank *bank, gbx_property_kind kind, const char *path, gbx_report *report)
{
    if (kind == GBX_KIND_model) return gbx_bank_model(bank, path, report);
    if (kind == GBX_KIND_font) return gbx_bank_font(bank, path, report);
    if (kind == GBX_KIND_sound) return gbx_bank_sound(bank, path, report);
    if (kind == GBX_KIND_image) return gbx_bank_image(bank, path, report);
    const gbx_inventory *inventory = bank->inventory;
    bool is_scene = kind == GBX_KIND_scene;
    gint32 index = gbx_inventory_find(is_scene ? inventory->scenes : inventory->prefabs, path);
    if (index < 0) return 0;
    return (guint16)(GBX_ID_FIRST_SCENE + (guint)index + (is_scene ? 0 : inventory->scenes->len));
}

gbx_bank *gbx_bank_cook(const gbx_project *project, const gbx_inventory *inventory,
                        const GPtrArray *types, gbx_report *report)
{
    gbx_bank *bank = g_new(gbx_bank, 1);
    *bank = (gbx_bank){project,
                       types,
                       g_ptr_array_new_with_free_func(free_entry),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_array_new(FALSE, FALSE, sizeof(gbx_scene_cost)),
                       inventory,
                       g_hash_table_new(NULL, NULL),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    bank->scene_uses = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    gbx_bank_start_pages(bank);
    const GPtrArray *scenes = inventory->scenes, *prefabs = inventory->prefabs;
    g_autoptr(GError) error = NULL;
    add_entry(bank, 0, "", NULL);
    add_entry(bank, GBX_ENTRY_SETTINGS, "the settings",
              g_bytes_new(&project->settings, sizeof project->settings));
    add_entry(bank, GBX_ENTRY_FONT, "the font", gbx_cook_default_font(&error));
    if (error) gbx_report_error(report, NULL, error);
    for (guint i = 0; i < scenes->len; i++)
        add_entry(bank, GBX_ENTRY_SCENE, ((gbx_scene *)scenes->pdata[i])->path, NULL);
    for (guint i = 0; i < prefabs->len; i++)
        add_entry(bank, GBX_ENTRY_PREFAB, ((gbx_scene *)prefabs->pdata[i])->path, NULL);
    /* A prefab's cooking looks into the prefabs that it spawns. */
    for (guint i = 0; i < prefabs->len; i++) gbx_cook_variants(bank, prefabs->pdata[i], report);
    for (guint i = 0; i < prefabs->len; i++) {
        GBytes *bytes = gbx_cook_scene(bank, prefabs->pdata[i], NULL, report);
        gbx_bank_at(bank, GBX_ID_FIRST_SCENE + scenes->len + i)->bytes = bytes;
    }
    for (guint i = 0; i < scenes->len; i++) {
        gbx_scene_cost cost = {0};
        GBytes *bytes = gbx_cook_scene(bank, scenes->pdata[i], &cost, report);
        gbx_bank_at(bank, GBX_ID_FIRST_SCENE + i)->bytes = bytes;
        g_array_append_val(bank->scene_costs, cost);
    }
    if (bank->entries->len >= G_MAXUINT16) {
        gbx_report_add(report, GBX_PROBLEM,
                       "the game has %u meshes, textures and sounds, and can have %u; join meshes",
                       bank->entries->len, G_MAXUINT16 - 1);
        return bank;
    }
    gbx_check_script_wording(bank, report);
    gbx_bank_add_edges(bank, report);
    gbx_bank_page_meshes(bank, report);
    gbx_bank_add_visibility(bank, report);
    gbx_bank_finish_sounds(bank, report);
    return bank;
}

void gbx_bank_free(gbx_bank *bank)
{
    g_ptr_array_unref(bank->entries);
    g_hash_table_unref(bank->asset_ids);
    g_hash_table_unref(bank->variant_ids);
    g_hash_table_unref(bank->cooked_levels);
    g_array_unref(bank->scene_costs);
    g_ptr_array_unref(bank->scene_uses);
    gbx_bank_free_pages(bank);
    gbx_bank_free_streams(bank);
    g_free(bank);
}

void gbx_bank_extend_scene(gbx_bank *bank, guint scene, gsize field_offset, const void *data,
                           gsize size)
{
    gbx_cooked_entry *entry = gbx_bank_at(bank, GBX_ID_FIRST_SCENE + scene);
    GByteArray *blob = g_bytes_unref_to_array(entry->bytes);
    const guint32 at = gbx_blob_add(blob, data, size);
    memcpy(blob->data + field_offset, &at, sizeof at);
    entry->bytes = g_byte_array_free_to_bytes(blob);
}

typedef struct {
    const gbx_cooked_entry *entry;
    guint bytes;
} sized_entry;

static int largest_first(gconstpointer a, gconstpointer b)
{
    return (int)((const sized_entry *)b)->bytes - (int)((const sized_entry *)a)->bytes;
}

char *gbx_bank_list_largest(const gbx_bank *bank, const GArray *ids, bool in_vram)
{
    enum { MOST_LISTED = 8 };
    g_autoptr(GArray) sized = g_array_new(FALSE, FALSE, sizeof(sized_entry));
    for (guint i = 0; i < (ids ? ids->len : bank->entries->len); i++) {
        const gbx_cooked_entry *entry = gbx_bank_at(bank, ids ? g_array_index(ids, guint16, i) : i);
        if (entry->bytes && !entry->page && !entry->is_left_out)
            g_array_append_vals(sized,
                                &(sized_entry){entry, in_vram
                                                          ? gbx_texture_vram_bytes(entry->bytes)
                                                          : (guint)g_bytes_get_size(entry->bytes)},
                                1);
    }
    g_array_sort(sized, largest_first);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(sized->len, MOST_LISTED); i++) {
        const sized_entry *item = &g_array_index(sized, sized_entry, i);
        const gbx_texture_header *texture = g_bytes_get_data(item->entry->bytes, NULL);
        g_string_append_printf(list, "\n  %4u KiB  %s", gbx_kib(item->bytes), item->entry->name);
        if (item->entry->kind == GBX_ENTRY_TEXTURE)
            g_string_append_printf(list, " (%u x %u, %u-bit)", texture->width, texture->height,
                                   texture->bits);
    }
    return g_string_free(list, FALSE);
}
