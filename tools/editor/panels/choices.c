/* What the pickers of enums, actors and assets offer. */
#include "tools/base/files.h"
#include "tools/base/json_writer.h"
#include "tools/editor/panels/form.h"
#include "tools/import/blockout.h"
#include "tools/import/builtin.h"
#include "tools/import/font.h"
#include "tools/import/import.h"
#include "tools/import/sound.h"

static void offer_text(gbx_picker *picker, const char *label, const char *hint, const char *text)
{
    g_autofree char *quoted = gbx_json_quote(text);
    gbx_picker_add(picker, label, hint, quoted);
}

static void offer_actors(const gbx_workspace *work, const char *needs, gbx_picker *picker)
{
    GBX_EACH_ITEM (item, &work->outline) {
        if (*needs && !gbx_scene_node_component(item->node, needs)) continue;
        g_autofree char *reference = gbx_reference_to(work, item);
        if (reference)
            offer_text(picker, item->node->name, item->parent ? item->parent->node->path : NULL,
                       reference);
    }
}

static bool fits(const gbx_workspace *work, guint32 kind, const char *path)
{
    g_autofree char *file = g_build_filename(work->folder, path, NULL);
    switch (kind) {
    case GBX_KIND_model: return gbx_file_kind_of(path) == GBX_FILE_MODEL;
    case GBX_KIND_image: return gbx_file_kind_of(path) == GBX_FILE_IMAGE;
    case GBX_KIND_font: return gbx_file_kind_of(path) == GBX_FILE_FONT;
    case GBX_KIND_sound: return gbx_file_kind_of(path) == GBX_FILE_SOUND;
    case GBX_KIND_prefab:
        return gbx_has_extension(path, "json") && !g_str_equal(path, work->settings->path) &&
               gbx_is_prefab_file(file);
    default: return false;
    }
}

static void offer_built_in(guint32 kind, gbx_picker *picker)
{
    g_auto(GStrv) shapes = g_strsplit(kind == GBX_KIND_model ? GBX_BLOCKOUT_CHOICES : "", ",", -1);
    for (char **shape = shapes; *shape; shape++) {
        g_autofree char *json = g_strdup_printf("{ \"shape\": \"%s\" }", *shape);
        gbx_picker_add(picker, *shape, "blockout", json);
    }
    const char *const *names = kind == GBX_KIND_model   ? gbx_builtin_names
                               : kind == GBX_KIND_font  ? gbx_builtin_fonts
                               : kind == GBX_KIND_sound ? gbx_builtin_sounds
                                                        : NULL;
    for (; names && *names; names++) offer_text(picker, *names, NULL, *names);
}

void gbx_offer_choices(const gbx_editor *editor, const gbx_schema_property *property,
                       gbx_picker *picker)
{
    if (property->kind == GBX_KIND_enum) {
        g_auto(GStrv) choices = gbx_property_choices(property);
        for (char **choice = choices; *choice; choice++) {
            /* A setting such as the display's width is one of some numbers. */
            const bool is_number = !property->size && g_ascii_isdigit(**choice) &&
                                   !(*choice)[strspn(*choice, "0123456789")];
            if (is_number)
                gbx_picker_add(picker, *choice, NULL, *choice);
            else
                offer_text(picker, *choice, NULL, *choice);
        }
        return;
    }
    gbx_picker_add(picker, "None", NULL, "null");
    if (property->kind == GBX_KIND_actor) {
        offer_actors(editor->work, property->needs, picker);
        return;
    }
    for (char **path = editor->files; *path; path++) {
        g_autofree char *name = g_path_get_basename(*path), *folder = g_path_get_dirname(*path);
        if (fits(editor->work, property->kind, *path)) offer_text(picker, name, folder, *path);
    }
    const GPtrArray *scenes = editor->work->project->scene_paths;
    for (guint i = 0; property->kind == GBX_KIND_scene && i < scenes->len; i++)
        offer_text(picker, scenes->pdata[i], NULL, scenes->pdata[i]);
    offer_built_in(property->kind, picker);
}

char *gbx_name_of_choice(const gbx_editor *editor, const gbx_schema_property *property,
                         const gbx_json *value)
{
    if (!value || value->type == GBX_JSON_NULL) return g_strdup("None");
    if (value->type == GBX_JSON_OBJECT) {
        const gbx_json *shape = gbx_json_member(value, "shape");
        return g_strdup(shape && shape->string ? shape->string : "box");
    }
    if (!value->string) return gbx_json_to_text(value);
    if (property->kind == GBX_KIND_enum) return g_strdup(value->string);
    if (property->kind != GBX_KIND_actor) return g_path_get_basename(value->string);
    g_autofree char *key = gbx_key_of_id(value->string);
    const gbx_item *item = gbx_outline_find(&editor->work->outline, key);
    return g_strdup(item ? item->node->name : value->string);
}
