#include "tools/project/template.h"

#include <string.h>

#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/project/project.h"

#define IGNORED "build/\ncompile_commands.json\n.cache/\n"

GStrv gbx_template_names(void)
{
    g_autofree char *folder = gbx_data_path("templates");
    return gbx_folder_names(folder);
}

/* A template's own greybox.json names it "template", with the product code SLUS-00000. */
static GBytes *personalize(GBytes *project_file, const char *folder)
{
    g_autofree char *folder_name = g_path_get_basename(folder);
    g_autofree char *name = gbx_safe_project_name(folder_name);
    g_autofree char *quoted = g_strdup_printf("\"%s\"", name),
                    *code = gbx_default_product_code(name);
    GString *text = g_string_new_len(g_bytes_get_data(project_file, NULL),
                                     (gssize)g_bytes_get_size(project_file));
    g_string_replace(text, "SLUS-00000", code, 1);
    g_string_replace(text, "\"template\"", quoted, 1);
    return g_string_free_to_bytes(text);
}

static bool copy_file(const char *source_folder, const char *folder, const char *relative,
                      GError **error)
{
    g_autofree char *source = g_build_filename(source_folder, relative, NULL);
    g_autoptr(GBytes) bytes = gbx_file_read(source, error);
    if (!bytes) return gbx_blame_file(error, source);
    g_autoptr(GBytes) contents =
        g_str_equal(relative, GBX_PROJECT_FILE) ? personalize(bytes, folder) : g_bytes_ref(bytes);
    return gbx_folder_put(folder, relative, contents, error);
}

static bool copy_template(const char *template_name, const char *folder, GError **error)
{
    g_autofree char *templates = gbx_data_path("templates");
    g_autofree char *source = g_build_filename(templates, template_name, NULL);
    g_auto(GStrv) files = gbx_folder_files(source);
    if (!*files)
        return gbx_set_error(error, "%s: the template is missing; build or install Greybox again",
                             source);
    for (char **file = files; *file; file++)
        if (!copy_file(source, folder, *file, error)) return false;

    g_autofree char *assets = g_build_filename(folder, "assets", NULL),
                    *ignore_list = g_build_filename(folder, ".gitignore", NULL);
    g_mkdir_with_parents(assets, 0777);
    return g_file_test(ignore_list, G_FILE_TEST_EXISTS) ||
           gbx_folder_put_text(folder, ".gitignore", IGNORED, error);
}

bool gbx_project_create(const char *typed, const char *template_name, GError **error)
{
    /* As typed, missing/../game would seem not to exist, and then be written to. */
    g_autofree char *folder = g_canonicalize_filename(typed, NULL);
    g_auto(GStrv) existing = gbx_folder_names(folder);
    if (*existing || g_file_test(folder, G_FILE_TEST_IS_REGULAR))
        return gbx_set_error(
            error, "%s: this already exists and is not an empty folder; choose another name",
            typed);
    if (copy_template(template_name, folder, error)) return true;
    gbx_folder_empty(folder);
    return false;
}
