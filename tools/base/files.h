/* Files and folders. Unless it says so, no error message here holds the path: the caller knows what
 * to call it. */
#pragma once

#include "tools/base/error.h"

enum { GBX_LARGEST_FILE_MIB = 1024 };

/** The first gives a file's draft, if it has one: see drafts.h. */
GBytes *gbx_file_read(const char *path, GError **error);
GBytes *gbx_file_read_saved(const char *path, GError **error);

/** Changes when the file is written; zero if there is none. */
guint64 gbx_file_stamp(const char *path);

/** Replaces the file whole or not at all, and makes its folder. */
bool gbx_file_write(const char *path, const void *data, gsize size, GError **error);
bool gbx_file_write_bytes(const char *path, GBytes *bytes, GError **error);

/** The same for a file that is the user's and no output: a link to it, and its permissions, stay.
 */
bool gbx_file_save(const char *path, GBytes *bytes, GError **error);

/** gbx_file_write for a file in a folder. An error starts with its path. */
bool gbx_folder_put(const char *folder, const char *name, GBytes *bytes, GError **error);
bool gbx_folder_put_text(const char *folder, const char *name, const char *text, GError **error);

/** The file that `path` names, relative to `folder` unless absolute, allowing for backslashes,
 *  letter case and either Unicode form. NULL if there is none. */
char *gbx_file_find(const char *folder, const char *path);

/** A folder's entries in a fixed order, without hidden ones. Empty if it cannot be read. */
GStrv gbx_folder_names(const char *folder);

/** Whether it is the folder or lies below it, once links are followed. `path` need not exist. */
bool gbx_path_is_within(const char *path, const char *folder);

/** Every file below a folder, relative to it. Links are followed, unless they make a loop. */
GStrv gbx_folder_files(const char *folder);

/** Whether it is there, and is a device, a pipe or a folder. */
bool gbx_file_is_special(const char *path);

bool gbx_has_extension(const char *path, const char *extension);

/** Its last part, without the extension. */
char *gbx_path_stem(const char *path);

/** A link is removed, and not followed. */
void gbx_remove_tree(const char *path);

/** Takes back what was written to a folder that was empty, so that another try finds it so. Hidden
 *  files stay. */
void gbx_folder_empty(const char *folder);

/** A folder that is removed with all it holds when the variable goes: g_autoptr(gbx_scratch). */
typedef char gbx_scratch;
gbx_scratch *gbx_scratch_new(GError **error);
void gbx_scratch_free(gbx_scratch *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_scratch, gbx_scratch_free)
