#include "tools/editor/document/catalog.h"

static void add_objects(gbx_schema *schema, const GPtrArray *objects, bool built_in,
                        gbx_report *report)
{
    for (guint i = 0; objects && i < objects->len; i++)
        gbx_schema_add(schema, objects->pdata[i], built_in, report);
}

gbx_catalog *gbx_catalog_load(const char *folder)
{
    gbx_catalog *catalog = g_atomic_rc_box_new0(gbx_catalog);
    gbx_sources *sources = &catalog->sources;
    g_autoptr(gbx_report) report = gbx_report_new();
    catalog->is_whole = gbx_sources_load(sources, folder, GBX_REGION_OF_PROJECT, report);
    catalog->report = gbx_report_new();
    /* The workspace reports on scenes and settings, as they are edited. */
    for (guint i = 0; i < report->diagnostics->len; i++) {
        const gbx_diagnostic *said = report->diagnostics->pdata[i];
        if (catalog->is_whole ? strstr(said->text, "scripts/") != NULL
                              : !g_str_has_prefix(said->text, GBX_PROJECT_FILE))
            gbx_report_add(catalog->report, said->severity, "%s", said->text);
    }
    catalog->prefabs =
        catalog->is_whole ? g_ptr_array_ref(sources->inventory.prefabs) : g_ptr_array_new();
    catalog->schema = catalog->is_whole ? sources->schema : gbx_schema_new();
    if (catalog->is_whole) return catalog;
    add_objects(catalog->schema, sources->engine, true, report);
    add_objects(catalog->schema, sources->scripts, false, report);
    gbx_schema_check_needs(catalog->schema, report);
    return catalog;
}

gbx_catalog *gbx_catalog_ref(gbx_catalog *catalog)
{
    return g_atomic_rc_box_acquire(catalog);
}

static void clear(gpointer data)
{
    gbx_catalog *catalog = data;
    g_ptr_array_unref(catalog->prefabs);
    if (!catalog->is_whole) gbx_schema_free(catalog->schema);
    gbx_sources_clear(&catalog->sources);
    gbx_report_free(catalog->report);
}

void gbx_catalog_unref(gbx_catalog *catalog)
{
    g_atomic_rc_box_release_full(catalog, clear);
}
