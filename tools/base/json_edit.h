/* Changes to a JSON text that leave every other byte alone: comments, spacing, trailing commas and
 * line ends. New lines take the indentation and the line ends of those around them.
 *
 * An edit moves nothing that lies before the value that it is given, so one parse serves for many
 * edits if they go from the text's end to its start. Values are JSON, with "\n" between lines. */
#pragma once

#include "tools/base/json.h"

/** Parts that mean the same already keep their spelling. */
void gbx_json_edit_replace(GString *text, const gbx_json *json, const char *value);

/** `key` is NULL in an array. Returns where the value starts. */
gsize gbx_json_edit_insert(GString *text, const gbx_json *container, guint index, const char *key,
                           const char *value);
void gbx_json_edit_remove(GString *text, const gbx_json *container, const gbx_json *child);

/** Sets what a path of keys leads to from the object that starts at `at`, making objects on the
 *  way. A NULL value removes it. A new key that is in `order`, which may be NULL, follows those
 *  that come before it there; any other comes last. */
void gbx_json_edit_set(GString *text, gsize at, const char *const *path, const char *value,
                       const char *const *order);

/** A value as it is written, comments and all, ready to be inserted elsewhere. */
char *gbx_json_edit_copy(const char *text, const gbx_json *json);

/** What a path of keys leads to, or NULL. */
const gbx_json *gbx_json_find(const gbx_json *json, const char *const *path);
