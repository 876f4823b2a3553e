/* A scene file, checked against the schema. */
#pragma once

#include "tools/project/level.h"
#include "tools/project/project.h"
#include "tools/project/reader.h"
#include "tools/project/schema.h"

/** A property that names something else, and so has no value until the scene is cooked. */
typedef struct {
    const gbx_schema_property *property;
    const gbx_json *json;
    char *asset;                      /* its path in the project, or a builtin: name */
    gint32 actor;                     /* once resolved; otherwise -1 */
    const gbx_level_mesh *level_mesh; /* or NULL for the whole asset */
} gbx_reference;

typedef struct {
    const gbx_component_schema *type;
    guint8 *fields;
    GArray *references;
} gbx_component;

typedef struct {
    const char *name;
    const char *id; /* or NULL */
    char *path;     /* of names, from the root */
    gint32 parent;  /* before it in the array, or -1 */
    bool active;
    gbx_vec3 position, rotation, scale;
    GPtrArray *components; /* in tick order */
} gbx_scene_node;

typedef struct {
    char *path;
    char *name;
    gbx_color background, ambient;
    GPtrArray *actors; /* gbx_scene_node */
    GPtrArray *levels; /* gbx_level, of every `source` */
    gbx_json *json;
} gbx_scene;

/** Reports every problem. It is NULL only if nothing could be read, so that its assets can be
 *  checked in the same run. */
gbx_scene *gbx_scene_load(const gbx_project *project, const char *path, const gbx_schema *schema,
                          gbx_report *report);
void gbx_scene_free(gbx_scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_scene, gbx_scene_free)

const gbx_component *gbx_scene_node_component(const gbx_scene_node *actor, const char *name);

/* The parts of loading. */

/** `json` is an object of properties, or NULL for the defaults. */
gbx_component *gbx_component_read(const gbx_reader *reader, const gbx_project *project,
                                  const gbx_component_schema *type, const gbx_json *json);
void gbx_component_free(gbx_component *component);

void gbx_scene_resolve_references(gbx_scene *scene, gbx_report *report);
