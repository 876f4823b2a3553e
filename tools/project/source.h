/* An actor's `source`: a model file whose nodes become its children. */
#pragma once

#include "tools/project/scene.h"

typedef struct {
    gbx_scene *scene;
    const gbx_project *project;
    const gbx_schema *schema;
    /** Reads an actor's JSON into the scene, and returns its index; -1 if there is no room. */
    gint32 (*add_actor)(const void *context, const gbx_json *json, gint32 parent);
    const void *context;
    gint32 scope; /* the top actor of the prefab that is being read, or -1 */
} gbx_source_loader;

/** `json` is that of the actor, which is in the scene already. Without a `source` it adds nothing.
 */
void gbx_source_read(const gbx_source_loader *loader, const gbx_reader *reader, gint32 actor,
                     const gbx_json *json);
