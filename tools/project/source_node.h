/* The parts of turning a `source` file's nodes into actors. Each node is written as the JSON that a
 * user would have typed, and then read like any other actor. */
#pragma once

#include "tools/project/json_tree.h"
#include "tools/project/level.h"
#include "tools/project/scene.h"

typedef struct {
    guint32 index;
    char *name, *path; /* the path starts below the actor that has the `source` */
    gbx_json *json;
    GArray *parts;
    gint32 actor; /* that it became; for a skipped one, that its children belong to, or -1 */
    gint32 owner; /* the actor that has the `source` */
    bool may_move, overridden, has_own_actor;
} gbx_source_node;

typedef struct {
    const gbx_project *project;
    const gbx_schema *schema;
    const gbx_reader *reader; /* of the actor that has the `source` */
    const char *path_prefix;  /* before a node's path in a reference */
    gbx_level *level;
    GPtrArray *nodes; /* gbx_source_node, one for each of the model's */
} gbx_source;

/** A diagnostic that names the model file and the node. */
G_GNUC_PRINTF(4, 5)
void gbx_source_tell(const gbx_source *source, const gbx_source_node *node, gbx_severity severity,
                     const char *format, ...);

/** The node's properties of one of the engine's components, which it gets if it lacks it. NULL,
 *  with a warning, if the project has given that name to a component of its own. */
gbx_json *gbx_source_built_in(const gbx_source *source, gbx_source_node *node, const char *name);

/* The steps. Each changes the nodes' JSON, over what the steps before it wrote. */

void gbx_source_add_lights_and_cameras(const gbx_source *source);
void gbx_source_add_custom_properties(const gbx_source *source);
void gbx_source_apply_overrides(const gbx_source *source, const gbx_json *overrides);

/** `materials` is an override's. Each changed material becomes a new one of the level's. */
void gbx_source_override_materials(const gbx_source *source, const gbx_reader *reader,
                                   const GPtrArray *nodes, const gbx_json *materials);
