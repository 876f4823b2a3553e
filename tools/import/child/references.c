/* A model's paths may be escaped, in the wrong case, or another computer's. */
#include <string.h>

#include "tools/base/files.h"
#include "tools/import/child/reading.h"

static const char *without_first_part(const char *path)
{
    const char *separator = strpbrk(path, "/\\");
    return separator ? separator + 1 : NULL;
}

const char *gbx_last_path_part(const char *path)
{
    while (without_first_part(path)) path = without_first_part(path);
    return path;
}

static char *look_for(const gbx_reading *reading, const char *path)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *expected = g_canonicalize_filename(slashed, reading->folder);
    gbx_model_add_source(reading->model, expected);
    return gbx_file_find(reading->folder, path);
}

char *gbx_find_referenced_file(const gbx_reading *reading, const char *reference)
{
    g_autofree char *unescaped = g_uri_unescape_string(reference, NULL);
    const char *spellings[] = {reference, unescaped, NULL};
    char *path = NULL;
    for (const char **spelling = spellings; *spelling && !path; spelling++) {
        for (const char *rest = *spelling; rest && !path; rest = without_first_part(rest))
            path = look_for(reading, rest);
        g_autofree char *nested = g_build_filename("textures", gbx_last_path_part(*spelling), NULL);
        if (!path) path = look_for(reading, nested);
    }
    return path;
}
