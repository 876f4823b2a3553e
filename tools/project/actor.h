/* Reads actors into a scene. */
#pragma once

#include "tools/project/scene.h"

typedef struct gbx_loading {
    gbx_scene *scene;
    const gbx_project *project;
    const gbx_schema *schema;
    gbx_report *report;
    GHashTable *ids;
    const char *file;                /* the scene's, or that of the prefab being read */
    gint32 scope;                    /* the prefab's top actor, or -1 */
    const struct gbx_loading *outer; /* that brought the prefab in */
} gbx_loading;

/** Returns the actor's index, or -1 if there is no room for it. */
gint32 gbx_actor_read(const gbx_loading *load, const gbx_json *json, gint32 parent);
void gbx_actors_read(const gbx_loading *load, const gbx_reader *outer, const gbx_json *list,
                     gint32 parent);

/** Adds the actor that holds the scene's `script`, if it has one. */
void gbx_scene_script_read(const gbx_loading *load, const gbx_json *json);

void gbx_scene_node_free(gpointer actor);
