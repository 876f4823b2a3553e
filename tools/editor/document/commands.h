/* What can be done to a scene. Each command is one step to undo, and one that fails has changed
 * nothing. Values are JSON text, and a NULL one goes back to the default. */
#pragma once

#include "tools/editor/document/pose.h"
#include "tools/editor/document/workspace.h"

/* values.c */

/** Sets a key of every selected actor. A component's property has the path "components", its
 *  component and its name, wherever that is written, and only actors that have it get it. More keys
 *  lead into the property; an item of a list has its number as its key. */
bool gbx_set_actor_value(gbx_workspace *work, const char *const *path, const char *value,
                         guint gesture, GError **error);

/** `poses` has one for each of `items`. */
void gbx_set_poses(gbx_workspace *work, const GPtrArray *items, const gbx_pose *poses,
                   const char *label, guint gesture);

/** With the components that it needs. */
bool gbx_add_component(gbx_workspace *work, const char *name, GError **error);
bool gbx_remove_component(gbx_workspace *work, const char *name, GError **error);

/* settings.c */

/** Sets a key of a whole document: the scene's, the settings or a mesh's. */
bool gbx_set_document_value(gbx_workspace *work, gbx_document *document, const char *const *path,
                            const char *value, guint gesture, GError **error);

/** The project's scenes as JSON, with `path` in front, or without it. */
char *gbx_scene_list(const gbx_project *project, const char *path, bool first);

/** Makes that its list. */
bool gbx_relist_scene(gbx_workspace *work, const char *path, bool first, GError **error);

/** Adds a file to the project's scenes. */
bool gbx_list_scene(gbx_workspace *work, const char *path, GError **error);

/** Writes a scene under scenes/, adds it to the project and shows it. */
bool gbx_create_scene(gbx_workspace *work, const char *name, GError **error);

/* actors.c */

/** Adds an actor, with an id and a name that none beside it has, and selects it. `parent` may be
 *  NULL, and `place`, in the world, too. */
bool gbx_create_actor(gbx_workspace *work, const char *json, const gbx_item *parent,
                      const float *place, guint gesture, GError **error);
bool gbx_rename_active(gbx_workspace *work, const char *name, GError **error);
bool gbx_delete_selection(gbx_workspace *work, GError **error);

/* duplicating.c */

bool gbx_duplicate_selection(gbx_workspace *work, GError **error);

/* reparenting.c */

typedef enum { GBX_DROP_BEFORE, GBX_DROP_INSIDE, GBX_DROP_AFTER } gbx_drop;

/** They keep their places in the world. Inside a NULL `target` is the scene's top. */
bool gbx_reparent_selection(gbx_workspace *work, const gbx_item *target, gbx_drop drop,
                            GError **error);

/* prefabs.c */

/** Writes the active actor to a new file under prefabs/, and makes it an instance of that. */
bool gbx_save_as_prefab(gbx_workspace *work, GError **error);

/* presets.c */

typedef struct {
    const char *group, *name;
    const char *json; /* the actor's keys, a line each */
} gbx_actor_preset;

/** Up to one with no name. */
extern const gbx_actor_preset gbx_actor_presets[];

/** A HUD item goes below the selected Rect or Canvas, or the first Canvas, or a new one. */
bool gbx_create_preset(gbx_workspace *work, const char *name, const float place[3], GError **error);

/** An actor that shows or plays a file: a model, an image, a sound or a prefab. */
bool gbx_create_from_asset(gbx_workspace *work, const char *path, const gbx_item *parent,
                           const float place[3], GError **error);

/* description.c */

/** An actor as if every key and property were written out. Components that the catalog lacks are
 *  under "unknown". */
gbx_json *gbx_describe_actor(const gbx_item *item);

/** On one line. */
char *gbx_json_to_text(const gbx_json *json);

/** What a property should say to name an actor; NULL if only an id would do, and it has none. */
char *gbx_reference_to(const gbx_workspace *work, const gbx_item *item);

/* writing.c: for commands, which commit afterwards. */

/** The properties that the document gives one of an item's components, or NULL. */
const gbx_json *gbx_written_component(const gbx_item *item, const char *name);

typedef struct gbx_changes gbx_changes;

/** Gathers changes to actors, so that any number of them need only one reading of the scene. */
gbx_changes *gbx_changes_new(gbx_workspace *work);
void gbx_changes_set(gbx_changes *changes, const gbx_item *item, const char *const *path,
                     const char *value);
void gbx_changes_set_pose(gbx_changes *changes, const gbx_item *item, const gbx_pose *pose);

/** The item's id, which it is given if it has none. */
char *gbx_changes_identify(gbx_changes *changes, const gbx_item *item);

/** Makes the references to `tops`, and to all below them, use ids, which outlive any change of name
 *  or place. */
void gbx_changes_pin_references(gbx_changes *changes, const GPtrArray *tops);

/** Writes them to the document, and frees them. */
void gbx_changes_write(gbx_changes *changes);

/** Sets a key of the actor that starts at a byte, in the place where people write it. */
void gbx_write_actor_key(GString *text, gsize at, const char *key, const char *value);

/** Whether the document can change it, or with `whole`, also move or remove it. */
bool gbx_check_editable(const gbx_item *item, bool whole, GError **error);

char *gbx_new_id(void);

/** What the step that sets a key is called. */
char *gbx_setting_label(const char *const *path);

/** A path in the project at which there is no file. */
char *gbx_unused_path(const gbx_workspace *work, const char *folder, const char *name,
                      const char *extension);
bool gbx_write_new_file(const gbx_workspace *work, const char *path, const char *text,
                        GError **error);
