/* What the commands that add, remove and move actors share. None of it commits. */
#pragma once

#include "tools/editor/document/commands.h"

void gbx_write_actor_string(GString *text, gsize at, const char *key, const char *value);

/** `text` holds one actor. Returns its key. */
char *gbx_write_new_id(GString *text);

GHashTable *gbx_paths_in_use(const gbx_workspace *work);

/** Box, Box 2, Box 3. `paths` gains the one that is chosen. */
void gbx_write_unused_name(GString *text, const char *wanted, const gbx_item *parent,
                           GHashTable *paths);

/** `actors` holds their texts, and `holder_at` is where the scene or their parent starts. */
void gbx_insert_actors(gbx_workspace *work, gsize holder_at, bool is_top, guint index,
                       const GPtrArray *actors);

/** Returns where the byte at `kept` has gone. */
gsize gbx_remove_actors(gbx_workspace *work, const GPtrArray *items, gsize kept);
guint gbx_place_in_list(const gbx_item *item);

/** In a prefab, everything lies below its top actor. */
const gbx_item *gbx_parent_or_top(const gbx_workspace *work, const gbx_item *parent);

/** Whether it can take children. NULL is the scene's top. */
bool gbx_check_parent(const gbx_workspace *work, const gbx_item *parent, GError **error);

/** From the world to the space of a child with that root. */
void gbx_matrix_from_world(const gbx_workspace *work, const gbx_item *parent, gbx_root root,
                           mat4 matrix);

/** The selected tops; NULL unless each of them can be moved or removed. */
GPtrArray *gbx_movable_selection(const gbx_workspace *work, GError **error);

/** Writes changes that add and remove no actor, and finds `items` again. */
void gbx_write_and_reload(gbx_workspace *work, gbx_changes *changes, GPtrArray *items);
