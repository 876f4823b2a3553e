/* What new actors start as. */
#include "tools/base/files.h"
#include "tools/base/json_writer.h"
#include "tools/editor/document/commands.h"
#include "tools/import/import.h"

#define COMPONENTS(list) "\"components\": { " list " }"
#define SHAPE(kind, size)                                                                 \
    "\"static\": true,\n\"components\": {\n  \"Mesh\": { \"model\": { \"shape\": \"" kind \
    "\", \"size\": " size " },\n            \"color\": [176, 176, 184], \"lighting\": "   \
    "\"baked\" }\n}"
#define HUD(list) "\"root\": \"ui\",\n" COMPONENTS(list)
#define CANVAS HUD("\"Canvas\": { \"margin\": 8 }")

const gbx_actor_preset gbx_actor_presets[] = {
    {"", "Empty", "\"position\": [0, 0, 0]"},
    {"", "Camera", "\"position\": [0, 1.5, 0],\n" COMPONENTS("\"Camera\": {}")},
    {"Shape", "Box", SHAPE("box", "[1, 1, 1]")},
    {"Shape", "Plane", SHAPE("plane", "[4, 0, 4]")},
    {"Shape", "Ramp", SHAPE("ramp", "[1, 1, 2]")},
    {"Shape", "Stairs", SHAPE("stairs", "[1, 1, 2]")},
    {"Shape", "Cylinder", SHAPE("cylinder", "[1, 2, 1]")},
    {"Shape", "Sphere", SHAPE("sphere", "[1, 1, 1]")},
    {"Light", "Directional Light",
     "\"position\": [0, 3, 0],\n\"rotation\": [50, 30, 0],\n" COMPONENTS(
         "\"Light\": { \"type\": \"directional\" }")},
    {"Light", "Point Light",
     "\"position\": [0, 2, 0],\n" COMPONENTS("\"Light\": { \"type\": \"point\", \"range\": 6 }")},
    {"HUD", "Canvas", CANVAS},
    {"HUD", "Text", HUD("\"Rect\": {}, \"Text\": { \"text\": \"Text\" }")},
    {"HUD", "Image", HUD("\"Rect\": { \"size\": [48, 48] }, \"Image\": {}")},
    {"HUD", "Progress Bar",
     HUD("\"Rect\": { \"size\": [80, 8] }, \"ProgressBar\": { \"value\": 0.5 }")},
    {"HUD", "Button", HUD("\"Rect\": {}, \"Text\": { \"text\": \"Button\" }, \"Button\": {}")},
    {0},
};

static char *actor_text(const char *name, const char *keys)
{
    g_autoptr(GString) indented = g_string_new(keys);
    g_string_replace(indented, "\n", "\n  ", 0);
    g_autofree char *quoted = gbx_json_quote(name);
    return g_strdup_printf("{\n  \"name\": %s,\n  %s\n}", quoted, indented->str);
}

static bool holds_hud(const gbx_item *item)
{
    return item && item->origin == GBX_ORIGIN_FILE &&
           (gbx_built_in_component(item->node, "Canvas") ||
            gbx_built_in_component(item->node, "Rect"));
}

/* One that shows a text or a bar is seldom meant as a parent. */
static const gbx_item *find_hud_parent(const gbx_workspace *work)
{
    const gbx_item *active = gbx_workspace_active(work);
    if (holds_hud(active) && (gbx_built_in_component(active->node, "Text") ||
                              gbx_built_in_component(active->node, "ProgressBar")))
        active = active->parent;
    if (holds_hud(active)) return active;
    GBX_EACH_ITEM (item, &work->outline)
        if (holds_hud(item)) return item;
    return NULL;
}

bool gbx_create_preset(gbx_workspace *work, const char *name, const float place[3], GError **error)
{
    const gbx_actor_preset *preset = gbx_actor_presets;
    while (preset->name && !g_str_equal(preset->name, name)) preset++;
    if (!preset->name) return gbx_set_error(error, "There is no kind of actor \"%s\"", name);
    g_autofree char *text = actor_text(name, preset->json);
    if (!g_str_equal(preset->group, "HUD"))
        return gbx_create_actor(work, text, NULL, place, 0, error);
    if (g_str_equal(name, "Canvas")) return gbx_create_actor(work, text, NULL, NULL, 0, error);
    g_autofree char *canvas = actor_text("Canvas", CANVAS);
    const guint both = gbx_new_gesture();
    return (find_hud_parent(work) || gbx_create_actor(work, canvas, NULL, NULL, both, error)) &&
           gbx_create_actor(work, text, find_hud_parent(work), NULL, both, error);
}

/* A file with lights, a camera or custom properties was laid out as a level. */
static bool is_level(const char *file)
{
    g_autoptr(gbx_report) reported_later = gbx_report_new();
    g_autoptr(gbx_source_model) model = gbx_import(file, reported_later);
    return model && !model->joints->len &&
           (model->lights->len || model->cameras->len || model->properties->len);
}

static char *keys_for_asset(const char *file, const char *quoted)
{
    switch (gbx_file_kind_of(file)) {
    case GBX_FILE_MODEL:
        return is_level(file) ? g_strdup_printf("\"source\": %s", quoted)
                              : g_strdup_printf(COMPONENTS("\"Mesh\": { \"model\": %s }"), quoted);
    case GBX_FILE_IMAGE:
        return g_strdup_printf(COMPONENTS("\"Sprite\": { \"image\": %s, \"pivot\": [0.5, 0] }"),
                               quoted);
    case GBX_FILE_SOUND:
        return g_strdup_printf(COMPONENTS("\"AudioSource\": { \"clip\": %s }"), quoted);
    default:
        return gbx_has_extension(file, "json") && gbx_is_prefab_file(file)
                   ? g_strdup_printf("\"prefab\": %s", quoted)
                   : NULL;
    }
}

bool gbx_create_from_asset(gbx_workspace *work, const char *path, const gbx_item *parent,
                           const float place[3], GError **error)
{
    g_autofree char *file = g_canonicalize_filename(path, work->folder),
                    *quoted = gbx_json_quote(path), *stem = gbx_path_stem(path),
                    *name = g_filename_display_name(stem);
    g_autofree char *keys = keys_for_asset(file, quoted);
    if (!keys)
        return gbx_set_error(error, "Only a model, an image, a sound or a prefab makes an actor");
    *name = g_ascii_toupper(*name);
    g_autofree char *text = actor_text(name, keys);
    return gbx_create_actor(work, text, parent, place, 0, error);
}
