/* A scene file, checked against the schema. */
#pragma once

#include "tools/project/level.h"
#include "tools/project/lighting.h"
#include "tools/project/material.h"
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
    GBytes *entry;                    /* what a property that holds its own asset is cooked to */
    guint32 offset;                   /* in the component */
    const char *file;                 /* where it was written */
    gint32 scope;                  /* the top actor of the prefab that it was written in, or -1 */
    const gbx_level *moving_level; /* for an Animator: whose clips move `moving_node`, or NULL */
    gint32 moving_node;
} gbx_reference;

typedef struct {
    const gbx_component_schema *type;
    guint8 *fields;
    GArray *references;
} gbx_component;

typedef struct {
    const char *name;
    const char *id;         /* or NULL */
    char *path;             /* of names, from the root */
    gint32 parent;          /* before it in the array, or -1 */
    gint32 scope;           /* the top actor of the prefab that it was written in, or -1 */
    const gbx_json *json;   /* that it was read from */
    const gbx_json *prefab; /* of which it is the top actor, or NULL */
    gbx_root root;
    bool active, is_static;
    bool said_to_move; /* by "static": false */
    bool is_animated;  /* by its source's clips */
    bool is_piece;     /* of its parent's mesh; it shares that one's Collider */
    bool is_scene;     /* it holds the scene's script */
    GPtrArray *tags;
    const gbx_component *script; /* the last of its components, or NULL */
    gbx_vec3 position, rotation, scale;
    GPtrArray *components; /* in tick order */
    GPtrArray *materials;  /* gbx_material_change, for its Mesh */
} gbx_scene_node;

typedef struct gbx_scene {
    char *path;
    char *name;
    gbx_color background;
    gbx_scene_lighting lighting;
    GPtrArray *materials; /* gbx_material_change, for all of its meshes */
    GPtrArray *actors;    /* gbx_scene_node */
    GPtrArray *levels;    /* gbx_level, of every `source` */
    gint32 spawn_allowance;
    gbx_physics_settings physics;
    gbx_scene_storage storage;
    bool is_prefab;
    const gbx_json *json;
    GHashTable *documents; /* gbx_json by path: its own, and its prefabs' */
} gbx_scene;

/** Reports every problem. It is NULL only if nothing could be read, so that its assets can be
 *  checked in the same run. */
gbx_scene *gbx_scene_load(const gbx_project *project, const char *path, const gbx_schema *schema,
                          gbx_report *report);

/** A prefab file, as a scene whose first actor is the top of all others. */
gbx_scene *gbx_prefab_load(const gbx_project *project, const char *path, const gbx_schema *schema,
                           gbx_report *report);
void gbx_scene_free(gbx_scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_scene, gbx_scene_free)

const gbx_component *gbx_scene_node_component(const gbx_scene_node *actor, const char *name);

/** A project's component may have the same name as one of the engine's. */
bool gbx_is_built_in(const gbx_component_schema *type, const char *name);
const gbx_component *gbx_built_in_component(const gbx_scene_node *actor, const char *name);

/** The value of a string property. */
const char *gbx_component_text(const gbx_component *component, const char *property);

/** NULL if the property names nothing. */
const gbx_reference *gbx_component_reference(const gbx_component *component, const char *property);

/** The struct of one of the engine's components, as its header declares it; or NULL. */
const void *gbx_scene_node_built_in(const gbx_scene_node *actor, const char *name);

/** The `model` of one of the engine's components; NULL if it names none. */
const gbx_reference *gbx_scene_node_model(const gbx_scene_node *actor, const char *name);

/** By gbx_root, and then NULL. */
extern const char *const gbx_root_names[];

/* What a scene file takes, to either side of zero. The first is for degrees too. */
enum { GBX_MAX_POSITION = 32768, GBX_MAX_SCALE = 16384 };

/** The parent whose transform it inherits, or NULL. */
const gbx_scene_node *gbx_scene_node_anchor(const gbx_scene *scene, const gbx_scene_node *actor);
bool gbx_scene_node_is_active(const gbx_scene *scene, const gbx_scene_node *actor);

/** From its own space to the world's, as [column][row]; and how long each of its axes is there. */
void gbx_scene_node_matrix(const gbx_scene *scene, const gbx_scene_node *actor, float matrix[4][4]);
void gbx_scene_node_stretch(const gbx_scene *scene, const gbx_scene_node *actor, double stretch[3]);

/** The name of a component that may move it, or NULL. By `static`, it says that its scripts do not.
 */
const char *gbx_scene_node_mover(const gbx_scene_node *actor);

/** Static, with no component but a Mesh and a Collider. */
bool gbx_is_scenery(const gbx_scene_node *actor);

/** True of every script. `type` may be NULL. */
bool gbx_can_move_its_actor(const gbx_component_schema *type);

/** Every gbx_reference of one kind. */
GPtrArray *gbx_scene_references(const gbx_scene *scene, gbx_property_kind kind);

/* The parts of loading. */

/** Parses a scene or prefab file once, and keeps it as long as the scene. NULL after reporting. */
const gbx_json *gbx_scene_open(gbx_scene *scene, const gbx_project *project, const char *path,
                               gbx_report *report);

/** The path of the prefab that a value names. NULL after reporting, or for no value. */
char *gbx_find_prefab(const gbx_reader *reader, const gbx_project *project, const gbx_json *json);

/** Sets more properties, over those that it has. */
void gbx_component_apply(const gbx_reader *reader, const gbx_project *project,
                         gbx_component *component, const gbx_json *json, gint32 scope);

/** `json` is an object of properties, or NULL for the defaults. */
gbx_component *gbx_component_read(const gbx_reader *reader, const gbx_project *project,
                                  const gbx_component_schema *type, const gbx_json *json);
void gbx_component_free(gbx_component *component);

void gbx_scene_resolve_references(gbx_scene *scene, gbx_report *report);
