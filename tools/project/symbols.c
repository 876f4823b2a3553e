/* The names by which scripts know a project's files. */
#include <string.h>

#include "tools/base/files.h"
#include "tools/import/builtin.h"
#include "tools/import/font.h"
#include "tools/import/import.h"
#include "tools/import/sound.h"
#include "tools/project/inventory.h"

typedef struct {
    const char *prefix, *c_type;
    gbx_file_kind files; /* under assets/ */
} symbol_kind;

static const symbol_kind kinds[] = {
    [GBX_KIND_scene] = {"SCENE", "gbx_scene_id", GBX_FILE_UNKNOWN},
    [GBX_KIND_prefab] = {"PREFAB", "gbx_prefab", GBX_FILE_UNKNOWN},
    [GBX_KIND_model] = {"MODEL", "gbx_model", GBX_FILE_MODEL},
    [GBX_KIND_image] = {"IMAGE", "gbx_image_id", GBX_FILE_IMAGE},
    [GBX_KIND_font] = {"FONT", "gbx_font", GBX_FILE_FONT},
    [GBX_KIND_sound] = {"SOUND", "gbx_sound", GBX_FILE_SOUND},
};

static void free_symbol(gpointer data)
{
    gbx_symbol *symbol = data;
    g_free(symbol->name);
    g_free(symbol->path);
    g_free(symbol);
}

static gboolean has_name(gconstpointer symbol, gconstpointer name)
{
    return g_str_equal(((const gbx_symbol *)symbol)->name, name);
}

/* "props/old crate.glb" is MODEL_PROPS_OLD_CRATE, and another that comes out alike gets _2. */
static void add(GPtrArray *symbols, gbx_property_kind kind, const char *path, const char *relative)
{
    const char *prefix = kinds[kind].prefix;
    g_autofree char *valid = g_utf8_make_valid(relative, -1), *plain = g_str_to_ascii(valid, "C");
    if (strrchr(plain, '.')) *strrchr(plain, '.') = '\0';
    for (char *at = plain; *at; at++) *at = g_ascii_isalnum(*at) ? g_ascii_toupper(*at) : (char)'_';
    char *name = g_strdup_printf("%s_%s", prefix, plain);
    for (int n = 2; g_ptr_array_find_with_equal_func(symbols, name, has_name, NULL); n++) {
        g_free(name);
        name = g_strdup_printf("%s_%s_%d", prefix, plain, n);
    }
    gbx_symbol symbol = {name, kind, g_strdup(path)};
    g_ptr_array_add(symbols, g_memdup2(&symbol, sizeof symbol));
}

static void add_folder(GPtrArray *symbols, const gbx_project *project, gbx_property_kind kind,
                       const char *name)
{
    g_autofree char *folder = g_build_filename(project->folder, name, NULL);
    g_auto(GStrv) files = gbx_folder_files(folder);
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_build_filename(name, *file, NULL);
        if (kinds[kind].files ? gbx_file_kind_of(path) == kinds[kind].files
                              : gbx_has_extension(path, "json"))
            add(symbols, kind, path, *file);
    }
}

GPtrArray *gbx_project_symbols(const gbx_project *project)
{
    GPtrArray *symbols = g_ptr_array_new_with_free_func(free_symbol);
    for (guint i = 0; i < project->scene_paths->len; i++) {
        g_autofree char *name = g_path_get_basename(project->scene_paths->pdata[i]);
        add(symbols, GBX_KIND_scene, project->scene_paths->pdata[i], name);
    }
    add_folder(symbols, project, GBX_KIND_prefab, "prefabs");
    for (const char *const *shape = gbx_builtin_names; *shape; shape++)
        add(symbols, GBX_KIND_model, *shape, *shape);
    add_folder(symbols, project, GBX_KIND_model, "assets");
    add_folder(symbols, project, GBX_KIND_image, "assets");
    for (const char *const *font = gbx_builtin_fonts; *font; font++)
        add(symbols, GBX_KIND_font, *font, *font);
    add_folder(symbols, project, GBX_KIND_font, "assets");
    for (const char *const *sound = gbx_builtin_sounds; *sound; sound++)
        add(symbols, GBX_KIND_sound, *sound, *sound);
    add_folder(symbols, project, GBX_KIND_sound, "assets");
    return symbols;
}

const char *gbx_symbol_type(const gbx_symbol *symbol)
{
    return kinds[symbol->kind].c_type;
}
