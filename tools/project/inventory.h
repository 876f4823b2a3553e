/* What a game is made of: its scenes, the assets that its scripts name, and every prefab that
 * either can spawn. */
#pragma once

#include "tools/project/scene.h"

/** A name in <assets.h>. */
typedef struct {
    char *name;
    gbx_property_kind kind;
    char *path;
} gbx_symbol;

/** One for each scene, each prefab under prefabs/, each file under assets/ that is of a
 *  known kind, and each built-in asset. */
GPtrArray *gbx_project_symbols(const gbx_project *project);

/** Such as "gbx_model". */
const char *gbx_symbol_type(const gbx_symbol *symbol);

typedef struct {
    GPtrArray *scenes, *prefabs; /* gbx_scene */
    GPtrArray *symbols;          /* gbx_symbol: those that scripts use */
    GPtrArray *added_types;      /* gbx_component_schema: those that gbx_add is called with */
    bool reshapes_colliders;     /* a script calls gbx_collider_refresh */
    const GPtrArray *scripts;    /* gbx_object_file */
} gbx_inventory;

/** `symbols` must outlive it. `scripts` holds gbx_object_file. */
gbx_inventory gbx_inventory_load(const gbx_project *project, const gbx_schema *schema,
                                 const GPtrArray *symbols, const GPtrArray *scripts,
                                 gbx_report *report);
void gbx_inventory_clear(gbx_inventory *inventory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_inventory, gbx_inventory_clear)

/** The place of the scene or prefab with that path, or -1. */
gint32 gbx_inventory_find(const GPtrArray *list, const char *path);
