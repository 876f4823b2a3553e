#include "tools/cli/watch.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#include "tools/base/files.h"
#include "tools/cli/commands.h"
#include "tools/import/import.h"

/* Looking, unlike notification, also works on shared folders and with editors that save by
 * renaming. */
enum { LOOK_EVERY_MICROSECONDS = 150000, DEEPEST_FOLDER = 16 };

static struct {
    char *folder;
    gbx_instrumentation instruments;
    GHashTable *ignored;
    char *last_seen, *last_built; /* listings */
    gint64 next_look;
    gbx_build_result build;
    bool has_build;
} watch;

static void ignore(const char *path)
{
    g_autofree char *resolved = realpath(path, NULL);
    g_hash_table_add(watch.ignored, g_canonicalize_filename(resolved ? resolved : path, NULL));
}

void gbx_watch_start(const char *folder, gbx_instrumentation instruments,
                     const char *const *outputs, size_t output_count)
{
    g_autofree char *build = g_build_filename(folder, "build", NULL),
                    *tests = g_build_filename(folder, "tests", NULL);
    watch.folder = g_strdup(folder);
    watch.instruments = instruments;
    watch.ignored = g_hash_table_new(g_str_hash, g_str_equal);
    ignore(build);
    ignore(tests);
    ignore("/dev/stdout");
    ignore("/dev/stderr");
    for (size_t i = 0; i < output_count; i++)
        if (outputs[i]) ignore(outputs[i]);
}

/* Screenshots, logs and notes gather at the top of a project. */
static bool may_be_a_source(const char *path, int depth)
{
    if (depth > 0) return !g_str_has_suffix(path, "~");
    return gbx_has_extension(path, "json") || gbx_file_kind_of(path) == GBX_FILE_MODEL;
}

static void list_files(GString *listing, const char *folder, int depth)
{
    g_auto(GStrv) names = gbx_folder_names(folder);
    for (char **name = names; *name && depth < DEEPEST_FOLDER; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL),
                        *absolute = g_canonicalize_filename(path, NULL),
                        *resolved = realpath(path, NULL);
        GStatBuf file;
        if (!resolved || g_hash_table_contains(watch.ignored, resolved) ||
            g_hash_table_contains(watch.ignored, absolute) || g_stat(path, &file) != 0)
            continue;
        if (S_ISDIR(file.st_mode))
            list_files(listing, path, depth + 1);
        else if (may_be_a_source(path, depth))
            g_string_append_printf(listing, "%s %jd %jd.%ld\n", path, (intmax_t)file.st_size,
                                   (intmax_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    }
}

/* Only once two looks agree, so that a file is not read while it is being written. */
static bool was_saved(void)
{
    GString *listing = g_string_new(NULL);
    list_files(listing, watch.folder, 0);
    bool steady = !watch.last_seen || g_str_equal(watch.last_seen, listing->str);
    g_free(watch.last_seen);
    watch.last_seen = g_string_free(listing, FALSE);
    return steady && g_strcmp0(watch.last_seen, watch.last_built) != 0;
}

bool gbx_watch_has_build(void)
{
    if (watch.has_build || g_get_monotonic_time() < watch.next_look) return watch.has_build;
    if (was_saved()) {
        g_free(watch.last_built);
        watch.last_built = g_strdup(watch.last_seen);
        gbx_build_result_clear(&watch.build);
        watch.has_build = gbx_build_and_tell(watch.folder, watch.instruments, &watch.build);
        if (!watch.has_build) gbx_say("Nothing was replaced. Save again to rebuild.");
    }
    watch.next_look = g_get_monotonic_time() + LOOK_EVERY_MICROSECONDS;
    return watch.has_build;
}

gbx_build_result gbx_watch_take_build(void)
{
    gbx_build_result build = watch.build;
    watch.build = (gbx_build_result){0};
    watch.has_build = false;
    return build;
}
