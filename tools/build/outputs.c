#include "tools/build/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "tools/base/files.h"

static char *staged_path(const char *staging, const gbx_output *output)
{
    return g_strconcat(staging, G_DIR_SEPARATOR_S "new", output->extension, NULL);
}

static bool stage(const char *stem, const char *staging, const gbx_output *output, GError **error)
{
    g_autofree char *path = g_strconcat(stem, output->extension, NULL),
                    *staged = staged_path(staging, output);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return gbx_set_error(error, "%s: a folder is in this output's way; move it", path);
    g_autoptr(GBytes) existing = gbx_file_read(path, NULL);
    if (existing && g_bytes_equal(existing, output->bytes)) return true;
    return gbx_file_write_bytes(staged, output->bytes, error) || gbx_blame_file(error, path);
}

static bool replace(const char *stem, const char *staging, const gbx_output *output, GError **error)
{
    g_autofree char *path = g_strconcat(stem, output->extension, NULL),
                    *staged = staged_path(staging, output);
    return !g_file_test(staged, G_FILE_TEST_EXISTS) || g_rename(staged, path) == 0 ||
           gbx_set_error(error, "%s: cannot be replaced: %s", path, g_strerror(errno));
}

bool gbx_write_outputs(const char *stem, const gbx_output *outputs, guint count, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(stem),
                    *staging = g_build_filename(folder, ".staging", NULL);
    /* The system lets go of it when a build dies. Where folders cannot be locked, none waits. */
    g_mkdir_with_parents(folder, 0777);
    const int lock = g_open(folder, O_RDONLY | O_CLOEXEC, 0);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR) continue;

    gbx_remove_tree(staging);
    bool written = true;
    for (guint i = 0; i < count && written; i++) written = stage(stem, staging, &outputs[i], error);
    for (guint i = 0; i < count && written; i++)
        written = replace(stem, staging, &outputs[i], error);
    gbx_remove_tree(staging);
    if (lock >= 0) g_close(lock, NULL);
    return written;
}
