/* The active actor, field by field. Its components' fields come from the schema alone. */
#include <greybox/types.h>

#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/editor/panels/panels.h"
#include "tools/import/blockout.h"
#include "tools/project/json_tree.h"

static const gbx_setting actor_settings[] = {
    GBX_SETTING(bool, "active", "true", NULL, .tip = "An inactive actor neither ticks nor shows"),
    GBX_SETTING(bool, "static", "false", NULL, .tip = "It never moves, and casts baked shadows"),
    GBX_SETTING(enum, "root", "\"3d\"", NULL, .choices = "3d,2d,ui,none"),
    GBX_SETTING(string, "tags", "\"\"", NULL, .tip = "Words to find it by, with commas between"),
    {{0}},
};

static const gbx_setting pose_settings[] = {
    GBX_SETTING(vec3, "position", "0", NULL, .tip = "Metres, in its parent"),
    GBX_SETTING(vec3, "rotation", "0", NULL, .tip = "Degrees"),
    GBX_SETTING(vec3, "scale", "1", NULL, .tip = "A negative one mirrors, and none is zero"),
    {{0}},
};

static const gbx_setting shape_settings[] = {
    GBX_SETTING(vec3, "size", "1", "    Size", GBX_RANGE(0.01, 1000), .tip = "Metres"),
    GBX_SETTING(fixed, "tile", "1", "    Tile", GBX_RANGE(0.01, 1000),
                .tip = "Metres to one repeat of its texture"),
    {{0}},
};

static const gbx_setting stairs_settings[] = {
    GBX_SETTING(int, "steps", "4", "    Steps", .min = 1, .max = GBX_MOST_STEPS), {{0}}};
static const gbx_setting round_settings[] = {
    GBX_SETTING(int, "sides", "12", "    Sides", .min = 3, .max = GBX_MOST_SIDES), {{0}}};

const gbx_setting gbx_material_settings[] = {
    GBX_SETTING(image, "texture", "null", NULL, .tip = "In place of the model's own"),
    GBX_SETTING(color, "color", "[255, 255, 255]", NULL, .tip = "Multiplies the texture"),
    {{0}},
};

static const gbx_setting surface_settings[] = {
    GBX_SETTING(vec2, "tiling", "1", NULL, .tip = "Multiplies the model's UVs"),
    GBX_SETTING(vec2, "scroll", "0", NULL, GBX_RANGE(-7, 7), .tip = "Images a second"),
    GBX_SETTING(bool, "double_sided", "false", NULL, .tip = "Shows the backs of its faces too"),
    {{0}},
};

static const gbx_setting clip_settings[] = {
    GBX_SETTING(end, "frames", "[0]", "    Frames", .tip = "Such as [0, 1, 2, 1]"),
    GBX_SETTING(fixed, "fps", "10", "    Frames a second", GBX_RANGE(0.01, 240)),
    GBX_SETTING(bool, "loop", "true", "    Loop", .tip = "Goes back to its start"),
    {{0}},
};

static char *tags_of(const char *typed)
{
    g_auto(GStrv) words = g_strsplit(typed, ",", -1);
    GString *list = g_string_new("[");
    for (char **word = words; *word; word++)
        if (*g_strstrip(*word)) gbx_json_put_string(list, NULL, *word);
    return g_string_free(g_string_append_c(list, ']'), list->len == 1);
}

static bool set(gbx_editor *editor, const char *const *path, const char *value, guint gesture,
                GError **error)
{
    gbx_workspace *work = editor->work;
    if (editor->faces.document) return gbx_set_face_value(editor, path, value, gesture, error);
    g_autoptr(gbx_json) parsed = gbx_json_parse(value ? value : "null", error);
    if (!parsed || !gbx_check_editable(gbx_workspace_active(work), false, error)) return false;
    const bool is_component = g_str_equal(path[0], "components");
    if (is_component && !path[2]) return gbx_remove_component(work, path[1], error);
    if (g_str_equal(path[0], "name"))
        return gbx_rename_active(work, parsed->string ? parsed->string : "Actor", error);
    g_autofree char *tags = NULL;
    if (g_str_equal(path[0], "tags") && parsed->string) value = tags = tags_of(parsed->string);
    return gbx_set_actor_value(work, path, value, gesture, error);
}

static void add_chosen(gpointer data, const char *name)
{
    gbx_editor *editor = data;
    GBX_COMMAND(editor, gbx_add_component, editor->work, name);
}

static void offer_components(gbx_editor *editor, GtkWidget *button)
{
    const gbx_item *active = gbx_workspace_active(editor->work);
    const gbx_schema *schema = editor->work->catalog->schema;
    g_auto(GStrv) names = gbx_schema_names(schema);
    qsort(names, g_strv_length(names), sizeof *names, gbx_compare_texts);
    gbx_picker *picker = gbx_picker_new(add_chosen, editor, NULL);
    for (int built_in = 0; built_in < 2 && active; built_in++) {
        for (char **name = names; *name; name++) {
            const gbx_component_schema *type = gbx_schema_find(schema, *name);
            if (type->built_in == built_in && !gbx_scene_node_component(active->node, *name) &&
                (!type->roots || type->roots & 1U << active->node->root))
                gbx_picker_add(picker, *name, built_in ? NULL : type->file, *name);
        }
    }
    gbx_picker_show(picker, button, NULL);
}

static void edit_faces(gbx_editor *editor, G_GNUC_UNUSED GtkWidget *button)
{
    gbx_face_mode_toggle(editor);
}

static void open_prefab(gbx_editor *editor, G_GNUC_UNUSED GtkWidget *button)
{
    const gbx_item *item = gbx_workspace_active(editor->work);
    while (item && !gbx_json_member(gbx_item_written(item), "prefab")) item = item->parent;
    const char *typed = item ? gbx_json_member(gbx_item_written(item), "prefab")->string : NULL;
    g_autofree char *advice = NULL,
                    *path =
                        typed ? gbx_project_find_file(editor->work->project, typed, &advice) : NULL;
    if (path) GBX_COMMAND(editor, gbx_workspace_show, editor->work, path);
}

static void add_named_clip(gpointer data, const char *name)
{
    gbx_editor *editor = data;
    const char *const *path = GBX_NAMES("components", "SpriteAnimator", "clips", name);
    const gbx_item *active = gbx_workspace_active(editor->work);
    g_autoptr(gbx_json) actor = active ? gbx_describe_actor(active) : NULL;
    if (gbx_json_find(actor, path))
        gbx_editor_tell(editor, true, "There is a clip \"%s\" already", name);
    else
        GBX_COMMAND(editor, set, editor, path, "{ \"frames\": [0] }", 0);
}

static void add_clip(gbx_editor *editor, G_GNUC_UNUSED GtkWidget *button)
{
    gbx_ask_for_text(editor->window, "New Clip", "walk", add_named_clip, editor);
}

static void show_clips(gbx_form *form, const char *const *path, const gbx_json *clips)
{
    for (guint i = 0; i < gbx_json_length(clips) && gbx_json_at(clips, i)->key; i++) {
        const gbx_json *clip = gbx_json_at(clips, i);
        g_auto(GStrv) inner = gbx_path_with(path, clip->key);
        g_autofree char *title = g_strdup_printf("Clip \"%s\"", clip->key);
        gbx_form_item(form, title, (const char *const *)inner);
        gbx_form_settings(form, (const char *const *)inner, clip_settings, clip);
    }
    if (g_str_equal(path[1], "SpriteAnimator")) gbx_form_button(form, "Add Clip…", add_clip);
}

static void show_shape(gbx_form *form, const char *const *path, const gbx_json *shape)
{
    const gbx_json *kind = gbx_json_member(shape, "shape");
    const char *name = kind && kind->string ? kind->string : "";
    gbx_form_settings(form, path, shape_settings, shape);
    if (gbx_same_name(name, "stairs")) gbx_form_settings(form, path, stairs_settings, shape);
    if (gbx_same_name(name, "cylinder") || gbx_same_name(name, "sphere"))
        gbx_form_settings(form, path, round_settings, shape);
}

static void show_component(gbx_form *form, const gbx_component_schema *type, const gbx_json *values)
{
    gbx_form_heading(form, type->name, GBX_NAMES("components", type->name));
    for (guint i = 0; i < type->properties->len; i++) {
        const gbx_schema_property *property =
            &g_array_index(type->properties, gbx_schema_property, i);
        const char *const *path = GBX_NAMES("components", type->name, property->name);
        const gbx_json *value = gbx_json_member(values, property->name);
        if (property->kind == GBX_KIND_sprite_clips)
            show_clips(form, path, value);
        else
            gbx_form_field(form, path, property, value);
        if (property->kind == GBX_KIND_model && value->type == GBX_JSON_OBJECT)
            show_shape(form, path, value);
    }
}

static void show_origin(gbx_form *form, const gbx_item *item, const gbx_json *actor)
{
    const guint others = form->editor->work->selection->len - 1;
    g_autofree char *count = g_strdup_printf("Changes go to all %u selected actors.", others + 1);
    const gbx_json *source = gbx_json_member(actor, "source");
    if (others) gbx_form_note(form, count);
    if (item->origin == GBX_ORIGIN_SOURCE)
        gbx_form_note(form, "A node of a model file. Changes are saved as overrides.");
    if (item->origin == GBX_ORIGIN_PREFAB)
        gbx_form_note(form, "Part of a prefab. Open that to change it.");
    if (source && source->string) gbx_form_fact(form, "Source", "%s", source->string);
    if (item->origin == GBX_ORIGIN_PREFAB || gbx_json_member(actor, "prefab"))
        gbx_form_button(form, "Open Prefab", open_prefab);
}

static void join_tags(gbx_json *actor)
{
    const gbx_json *tags = gbx_json_member(actor, "tags");
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < gbx_json_length(tags) && gbx_json_at(tags, i)->string; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", gbx_json_at(tags, i)->string);
    gbx_json_set(actor, "tags", gbx_json_new_string(text->str));
}

static void show_material(gbx_form *form, const gbx_item *item, const gbx_json *actor)
{
    const char *const *path = GBX_NAMES("materials", "*");
    gbx_form_heading(form, "Material", NULL);
    gbx_form_settings(form, path, gbx_material_settings, gbx_json_find(actor, path));
    gbx_form_settings(form, path, surface_settings, gbx_json_find(actor, path));
    if (gbx_shows_blockout(item)) gbx_form_button(form, "Make Editable Mesh", edit_faces);
    if (gbx_editable_mesh_of(item)) gbx_form_button(form, "Edit Faces", edit_faces);
}

static void show_actor(gbx_form *form, const gbx_item *item)
{
    static const gbx_schema_property name = {GBX_KIND_string, .name = "name"};
    static const char *const top[] = {NULL};
    g_autoptr(gbx_json) actor = gbx_describe_actor(item);
    join_tags(actor);
    if (item->origin != GBX_ORIGIN_SCENE) {
        form->editor->name_entry =
            gbx_form_field(form, GBX_NAMES("name"), &name, gbx_json_member(actor, "name"));
        gbx_form_settings(form, top, actor_settings, actor);
    }
    if (item->node->root == GBX_ROOT_3D || item->node->root == GBX_ROOT_2D) {
        gbx_form_heading(form, "Transform", NULL);
        gbx_form_settings(form, top, pose_settings, actor);
    }
    show_origin(form, item, actor);
    for (guint i = 0; i < item->node->components->len; i++) {
        const gbx_component_schema *type =
            ((gbx_component *)item->node->components->pdata[i])->type;
        show_component(form, type, gbx_json_find(actor, GBX_NAMES("components", type->name)));
        if (gbx_is_built_in(type, "Mesh")) show_material(form, item, actor);
    }
    const gbx_json *unknown = gbx_json_member(actor, "unknown");
    for (guint i = 0; i < gbx_json_length(unknown); i++) {
        const char *missing = gbx_json_at(unknown, i)->key;
        gbx_form_heading(form, missing, GBX_NAMES("components", missing));
        gbx_form_note(form, "No script that compiles defines this. Its values are kept.");
    }
    if (item->origin == GBX_ORIGIN_PREFAB || item->origin == GBX_ORIGIN_SCENE) return;
    form->editor->add_component = gbx_form_button(form, "Add Component…", offer_components);
}

static void show(gpointer data)
{
    gbx_form *form = data;
    gbx_editor *editor = form->editor;
    const gbx_item *active = gbx_workspace_active(editor->work);
    editor->name_entry = editor->add_component = NULL;
    if (editor->faces.document)
        gbx_inspect_faces(form);
    else if (active)
        show_actor(form, active);
    else
        gbx_form_note(form, "Nothing is selected. Click an actor, or add one with Shift+A.");
    gbx_form_end(form);
}

GtkWidget *gbx_inspector_new(gbx_editor *editor)
{
    gbx_form *form = gbx_form_new(editor, set);
    gbx_editor_watch(editor, show, form);
    return gbx_scrolled(form->box);
}
