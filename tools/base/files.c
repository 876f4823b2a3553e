#include "tools/base/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/base/drafts.h"
#include "tools/base/text.h"

/* GLib's messages end with the system's reason, after the path. */
static bool fail_with_reason(GError **error, const char *action, const GError *cause)
{
    const char *reason = strrchr(cause->message, ':');
    return gbx_set_error(error, "cannot be %s: %s", action, reason ? reason + 2 : cause->message);
}

GBytes *gbx_file_read(const char *path, GError **error)
{
    GBytes *draft = gbx_draft_of(path);
    return draft ? draft : gbx_file_read_saved(path, error);
}

bool gbx_file_is_special(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

guint64 gbx_file_stamp(const char *path)
{
    GStatBuf facts;
    if (g_stat(path, &facts) != 0) return 0;
    return ((guint64)facts.st_mtim.tv_sec * 1000000000 + facts.st_mtim.tv_nsec) * 31 +
           facts.st_size;
}

GBytes *gbx_file_read_saved(const char *path, GError **error)
{
    GStatBuf facts;
    if (g_stat(path, &facts) == 0 && facts.st_size > GBX_LARGEST_FILE_MIB << 20) {
        gbx_set_error(error, "it is larger than %d MiB, the most that Greybox reads",
                      GBX_LARGEST_FILE_MIB);
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    char *data;
    gsize size;
    if (g_file_get_contents(path, &data, &size, &cause)) return g_bytes_new_take(data, size);
    fail_with_reason(error, "read", cause);
    return NULL;
}

bool gbx_file_write(const char *path, const void *data, gsize size, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return gbx_set_error(error, "cannot be written: its folder cannot be made: %s",
                             g_strerror(errno));
    /* Renaming over a device such as /dev/stdout would replace it. */
    GFileSetContentsFlags how =
        gbx_file_is_special(path) ? G_FILE_SET_CONTENTS_NONE : G_FILE_SET_CONTENTS_CONSISTENT;
    return g_file_set_contents_full(path, data, (gssize)size, how, 0666, &cause) ||
           fail_with_reason(error, "written", cause);
}

bool gbx_file_write_bytes(const char *path, GBytes *bytes, GError **error)
{
    return gbx_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool gbx_file_save(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *target = realpath(path, NULL);
    GStatBuf old;
    if (!target || g_stat(target, &old) != 0) return gbx_file_write_bytes(path, bytes, error);
    if (!gbx_file_write_bytes(target, bytes, error)) return false;
    g_chmod(target, old.st_mode & 0777);
    return true;
}

bool gbx_folder_put(const char *folder, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return gbx_file_write_bytes(path, bytes, error) || gbx_blame_file(error, path);
}

bool gbx_folder_put_text(const char *folder, const char *name, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return gbx_folder_put(folder, name, bytes, error);
}

static GStrv list_folder(const char *folder, bool with_hidden)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (with_hidden || name[0] != '.') g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, gbx_compare_texts);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

GStrv gbx_folder_names(const char *folder)
{
    return list_folder(folder, false);
}

bool gbx_path_is_within(const char *path, const char *folder)
{
    g_autofree char *outer = realpath(folder, NULL),
                    *existing = g_canonicalize_filename(path, NULL), *inner = NULL;
    while (!(inner = realpath(existing, NULL)) && strrchr(existing, G_DIR_SEPARATOR))
        *strrchr(existing, G_DIR_SEPARATOR) = '\0';
    if (!outer || !inner || !g_str_has_prefix(inner, outer)) return false;
    const char *rest = inner + strlen(outer);
    return !*rest || G_IS_DIR_SEPARATOR(*rest) || G_IS_DIR_SEPARATOR(rest[-1]);
}

/* A link that leads back above any of the folders on the way to it would make a loop. */
static bool leads_back(const char *path, const GSList *way)
{
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) return false;
    while (way && !gbx_path_is_within(way->data, path)) way = way->next;
    return way != NULL;
}

static void add_files(GStrvBuilder *files, const char *root, const char *relative, GSList *above)
{
    g_autofree char *folder = g_build_filename(root, relative, NULL);
    GSList way = {folder, above};
    g_auto(GStrv) names = gbx_folder_names(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *child = g_build_filename(relative, *name, NULL);
        g_autofree char *path = g_build_filename(root, child, NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            g_strv_builder_add(files, child);
        else if (!leads_back(path, &way))
            add_files(files, root, child, &way);
    }
}

GStrv gbx_folder_files(const char *folder)
{
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    add_files(files, folder, "", NULL);
    return g_strv_builder_end(files);
}

static char *find_entry(const char *folder, const char *wanted)
{
    g_autofree char *exact = g_build_filename(folder, wanted, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS)) return g_steal_pointer(&exact);
    g_auto(GStrv) names = gbx_folder_names(folder);
    for (char **name = names; *name; name++)
        if (gbx_same_name(*name, wanted)) return g_build_filename(folder, *name, NULL);
    return NULL;
}

char *gbx_file_find(const char *folder, const char *path)
{
    g_autofree char *exact = g_canonicalize_filename(path, folder);
    if (g_file_test(exact, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&exact);

    g_auto(GStrv) parts = g_strsplit_set(path, "/\\", -1);
    g_autofree char *found = g_strdup(g_path_is_absolute(path) ? G_DIR_SEPARATOR_S : folder);
    for (char **part = parts; *part && found; part++) {
        g_autofree char *parent = found;
        found = find_entry(parent, *part);
    }
    return found && g_file_test(found, G_FILE_TEST_IS_REGULAR)
               ? g_canonicalize_filename(found, NULL)
               : NULL;
}

bool gbx_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

char *gbx_path_stem(const char *path)
{
    char *name = g_path_get_basename(path), *dot = strrchr(name, '.');
    if (dot) *dot = '\0';
    return name;
}

gbx_scratch *gbx_scratch_new(GError **error)
{
    gbx_scratch *folder = g_dir_make_tmp("greybox-XXXXXX", error);
    if (!folder)
        g_prefix_error(error, "temporary files need a folder with room, which TMPDIR names: ");
    return folder;
}

static void remove_entries(const char *folder, bool with_hidden)
{
    g_auto(GStrv) names = list_folder(folder, with_hidden);
    for (char **name = names; *name; name++) {
        g_autofree char *child = g_build_filename(folder, *name, NULL);
        gbx_remove_tree(child);
    }
}

void gbx_remove_tree(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) remove_entries(path, true);
    g_remove(path);
}

void gbx_folder_empty(const char *folder)
{
    remove_entries(folder, false);
}

void gbx_scratch_free(gbx_scratch *folder)
{
    gbx_remove_tree(folder);
    g_free(folder);
}
