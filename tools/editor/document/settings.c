/* Commands on whole documents, and on the project's list of scenes. */
#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/editor/document/commands.h"

/* The file may have been replaced by a newer one since the project was opened. */
static bool check_format(const gbx_json *settings, GError **error)
{
    const gbx_json *format = gbx_json_member(settings, "format");
    return !format || format->number <= GBX_PROJECT_FORMAT ||
           gbx_set_error(error,
                         GBX_PROJECT_FILE " has a newer format; update Greybox to change it");
}

bool gbx_set_document_value(gbx_workspace *work, gbx_document *document, const char *const *path,
                            const char *value, guint gesture, GError **error)
{
    g_autoptr(gbx_json) parsed = gbx_json_parse(value ? value : "null", error);
    if (!parsed) return false;
    g_autoptr(gbx_json) top = document ? gbx_json_parse(document->text->str, NULL) : NULL;
    if (!top) return gbx_set_error(error, "The file cannot be read; see the Console");
    if (document == work->settings && !check_format(top, error)) return false;
    gbx_json_edit_set(document->text, top->start, path, value,
                      GBX_NAMES("format", "background", "gravity", "lighting"));
    g_autofree char *label = gbx_setting_label(path);
    gbx_workspace_commit(work, label, gesture, NULL);
    return true;
}

char *gbx_scene_list(const gbx_project *project, const char *path, bool first)
{
    GString *list = g_string_new("[");
    if (first) gbx_json_put_string(list, NULL, path);
    for (guint i = 0; i < project->scene_paths->len; i++)
        if (!g_str_equal(project->scene_paths->pdata[i], path))
            gbx_json_put_string(list, NULL, project->scene_paths->pdata[i]);
    return g_string_free(g_string_append_c(list, ']'), FALSE);
}

bool gbx_relist_scene(gbx_workspace *work, const char *path, bool first, GError **error)
{
    if (!first && work->project->scene_paths->len == 1)
        return gbx_set_error(error, "A project needs one scene");
    g_autofree char *list = gbx_scene_list(work->project, path, first);
    return gbx_set_document_value(work, work->settings, GBX_NAMES("scenes"), list, 0, error);
}

bool gbx_list_scene(gbx_workspace *work, const char *path, GError **error)
{
    g_autoptr(gbx_json) settings = gbx_json_parse(work->settings->text->str, NULL);
    const gbx_json *scenes = gbx_json_member(settings, "scenes");
    if (!check_format(settings, error)) return false;
    if (!scenes || scenes->type != GBX_JSON_ARRAY)
        return gbx_set_error(error, GBX_PROJECT_FILE " has no list of \"scenes\"");
    g_autofree char *quoted = gbx_json_quote(path);
    gbx_json_edit_insert(work->settings->text, scenes, G_MAXUINT, NULL, quoted);
    gbx_workspace_commit(work, "Add Scene", 0, NULL);
    return true;
}

bool gbx_create_scene(gbx_workspace *work, const char *name, GError **error)
{
    static const char text[] =
        "{\n  \"format\": 1,\n  \"background\": [20, 24, 40],\n"
        "  \"lighting\": { \"ambient\": [72, 72, 88] },\n  \"actors\": [\n"
        "    { \"name\": \"Camera\", \"position\": [0, 2, -4], \"rotation\": [20, 0, 0],\n"
        "      \"components\": { \"Camera\": {} } },\n"
        "    { \"name\": \"Sun\", \"position\": [0, 3, 0], \"rotation\": [50, 30, 0],\n"
        "      \"components\": { \"Light\": {} } }\n  ]\n}\n";
    g_autofree char *path = gbx_unused_path(work, "scenes", name, "json");
    return gbx_write_new_file(work, path, text, error) && gbx_list_scene(work, path, error) &&
           gbx_workspace_show(work, path, error);
}
