#include "tools/cook/images/image.h"

#include "formats/image.h"
#include "tools/base/cache.h"
#include "tools/cook/blob.h"
#include "tools/cook/images/texture.h"
#include "tools/import/import.h"

/* The size, the tiles, and what cooking had to say. */
#define CACHED_TYPE "(uuaaya(us))"

static gbx_cooked_image *image_new(guint width, guint height, GPtrArray *tiles)
{
    return g_memdup2(&(gbx_cooked_image){width, height, tiles}, sizeof(gbx_cooked_image));
}

void gbx_cooked_image_free(gbx_cooked_image *image)
{
    g_ptr_array_unref(image->tiles);
    g_free(image);
}

gbx_cooked_image *gbx_cook_image(const gbx_source_model *model, const gbx_asset_settings *settings,
                                 gbx_report *report)
{
    gbx_texture_plan plan = gbx_plan_image(model, 0, settings);
    return image_new(plan.size[0], plan.size[1], gbx_cook_tiles(model, &plan, report));
}

static GVariant *to_variant(const gbx_cooked_image *image, const gbx_report *report)
{
    GVariantBuilder tiles;
    g_variant_builder_init(&tiles, G_VARIANT_TYPE("aay"));
    for (guint i = 0; i < image->tiles->len; i++)
        g_variant_builder_add_value(&tiles, gbx_bytes_to_variant(image->tiles->pdata[i]));
    return g_variant_new("(uuaay@a(us))", image->width, image->height, &tiles,
                         gbx_report_to_variant(report));
}

static gbx_cooked_image *from_variant(GVariant *cached, gbx_report *report)
{
    gbx_cooked_image *image =
        image_new(0, 0, g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref));
    g_autoptr(GVariantIter) tiles = NULL;
    g_autoptr(GVariant) diagnostics = NULL;
    g_variant_get(cached, "(uuaay@a(us))", &image->width, &image->height, &tiles, &diagnostics);
    for (GVariant *tile; g_variant_iter_loop(tiles, "@ay", &tile);)
        g_ptr_array_add(image->tiles, gbx_bytes_from_variant(tile));
    gbx_report_add_variant(report, diagnostics);
    return image;
}

static gbx_cooked_image *cook_or_find(const gbx_project *project, const char *asset,
                                      gbx_report *report)
{
    gbx_asset_settings settings = gbx_project_asset_settings(project, asset);
    g_autofree char *path = g_canonicalize_filename(asset, project->folder);
    g_autofree char *cache = gbx_project_cache_folder(project);
    g_autofree char *key =
        g_strdup_printf("image %s %d %d", path, settings.bits, settings.max_size);
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, CACHED_TYPE);
    if (cached) return from_variant(cached, report);

    g_autoptr(gbx_source_model) model = gbx_import(path, report);
    if (!model) return NULL;
    gbx_cooked_image *image = gbx_cook_image(model, &settings, report);
    gbx_cache_store(cache, key, (const char *[]){path, NULL}, to_variant(image, report));
    return image;
}

guint16 gbx_bank_add_image(gbx_bank *bank, const char *name, const gbx_cooked_image *image)
{
    guint count = image->tiles->len;
    gbx_image_header header = {(uint16_t)image->width, (uint16_t)image->height,
                               (uint16_t)((image->width + GBX_PAGE_TEXELS - 1) / GBX_PAGE_TEXELS),
                               (uint16_t)count};
    g_autofree guint16 *tiles = g_new(guint16, count);
    for (guint i = 0; i < count; i++) {
        g_autofree char *label =
            count == 1 ? g_strdup(name) : g_strdup_printf("%s: part %u of %u", name, i + 1, count);
        tiles[i] = gbx_bank_add(bank, GBX_ENTRY_TEXTURE, label, image->tiles->pdata[i]);
    }
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof header);
    gbx_blob_add(blob, tiles, count * sizeof *tiles);
    g_autoptr(GBytes) bytes = gbx_blob_finish(blob, &header, sizeof header);
    return gbx_bank_add(bank, GBX_ENTRY_IMAGE, name, bytes);
}

guint16 gbx_bank_image(gbx_bank *bank, const char *asset, gbx_report *report)
{
    gpointer id;
    if (!g_hash_table_lookup_extended(bank->asset_ids, asset, NULL, &id)) {
        g_autoptr(gbx_report) own = gbx_report_new();
        g_autoptr(gbx_cooked_image) image = cook_or_find(bank->project, asset, own);
        gbx_report_merge(report, asset, own);
        id = GUINT_TO_POINTER(image ? gbx_bank_add_image(bank, asset, image) : 0);
        g_hash_table_insert(bank->asset_ids, g_strdup(asset), id);
    }
    return (guint16)GPOINTER_TO_UINT(id);
}
