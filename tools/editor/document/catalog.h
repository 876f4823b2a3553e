/* The components that the project's scripts and the engine define. It never changes, so threads
 * share it. */
#pragma once

#include "tools/build/sources.h"

typedef struct {
    gbx_sources sources;
    gbx_schema *schema;
    GPtrArray *prefabs; /* gbx_scene: those that the game could spawn */
    bool is_whole;      /* otherwise some script does not compile, and its components are missing */
    gbx_report *report; /* about the scripts */
} gbx_catalog;

/** Compiles whatever has changed. */
gbx_catalog *gbx_catalog_load(const char *folder);
gbx_catalog *gbx_catalog_ref(gbx_catalog *catalog);
void gbx_catalog_unref(gbx_catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_catalog, gbx_catalog_unref)
