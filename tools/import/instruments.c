#include "tools/import/instruments.h"

#include "tools/base/cache.h"
#include "tools/import/import.h"

gbx_instruments *gbx_instruments_new(void)
{
    gbx_instruments *instruments = g_new(gbx_instruments, 1);
    instruments->zones = g_array_new(FALSE, FALSE, sizeof(gbx_zone));
    instruments->samples = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    return instruments;
}

void gbx_instruments_free(gbx_instruments *instruments)
{
    g_array_unref(instruments->zones);
    g_ptr_array_unref(instruments->samples);
    g_free(instruments);
}

static GBytes *import_or_find(const char *path, const GArray *presets, const char *cache,
                              GError **error)
{
    g_autoptr(GVariant) request = g_variant_ref_sink(g_variant_new_fixed_array(
        G_VARIANT_TYPE_UINT16, presets->data, presets->len, sizeof(gbx_preset)));
    g_autofree char *asked = g_variant_print(request, FALSE);
    g_autofree char *key = g_strdup_printf("soundfont %s %s", path, asked);
    g_autoptr(GVariant) kept = gbx_cache_find(cache, key, "ay");
    if (kept) return g_variant_get_data_as_bytes(kept);
    GBytes *bytes = gbx_run_importer(path, request, error);
    if (bytes)
        gbx_cache_store(cache, key, (const char *[]){path, NULL}, gbx_bytes_to_variant(bytes));
    return bytes;
}

gbx_instruments *gbx_import_soundfont(const char *path, const GArray *presets, const char *cache,
                                      GError **error)
{
    g_autoptr(GBytes) bytes = import_or_find(path, presets, cache, error);
    if (!bytes) return NULL;
    g_autoptr(GVariant) result = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(GBX_SOUNDFONT_RESULT_TYPE), bytes, FALSE));
    const char *complaint;
    g_autoptr(GVariant) zones = NULL, samples = NULL;
    g_variant_get(result, "(&s@ay@aay)", &complaint, &zones, &samples);
    if (*complaint) {
        gbx_set_error(error, "%s", complaint);
        return NULL;
    }
    gbx_instruments *instruments = gbx_instruments_new();
    g_array_append_vals(instruments->zones, g_variant_get_data(zones),
                        (guint)(g_variant_get_size(zones) / sizeof(gbx_zone)));
    for (gsize i = 0; i < g_variant_n_children(samples); i++) {
        g_autoptr(GVariant) sample = g_variant_get_child_value(samples, i);
        g_ptr_array_add(instruments->samples, gbx_bytes_from_variant(sample));
    }
    return instruments;
}
