/* The project's settings: greybox.json. */
#include <greybox/types.h>

#include "formats/scene.h"
#include "tools/base/files.h"
#include "tools/editor/panels/panels.h"

static const gbx_setting identity[] = {
    GBX_SETTING(string, "name", "\"\"", NULL, .tip = "Names the outputs"),
    GBX_SETTING(string, "product_code", "\"\"", NULL, .tip = "Such as SLUS-91234"),
    {{0}},
};

static const gbx_setting display[] = {
    GBX_SETTING(enum, "display.width", "640", NULL, .choices = "256,320,368,512,640"),
    GBX_SETTING(enum, "display.height", "480", NULL, .choices = "240,480",
                .tip = "480 is interlaced"),
    GBX_SETTING(enum, "display.video", "\"ntsc\"", NULL, .choices = "ntsc,pal"),
    GBX_SETTING(bool, "display.dither", "true", NULL, .tip = "Hides the steps between colours"),
    {{0}},
};

static const gbx_setting rendering[] = {
    GBX_SETTING(int, "triangle_budget", "4096", NULL, .min = 1, .max = 16384,
                .tip = "Triangles that a frame has room for"),
    GBX_SETTING(int, "clip_reserve", "1024", NULL, .max = 16384,
                .tip = "Room for the polygons that clipping adds near the camera"),
    GBX_SETTING(int, "packet_cache_kib", "384", "Packet cache", .max = 1536,
                .tip = "KiB for drawing commands that are kept between frames"),
    GBX_SETTING(int, "particle_budget", "256", NULL, .max = GBX_MAX_PARTICLES,
                .tip = "Particles alive at once"),
    {{0}},
};

static const gbx_setting streaming[] = {
    GBX_SETTING(enum, "load", "\"auto\"", "Load scenes", .choices = "auto,linked,disc",
                .tip = "Whether scenes are part of the executable, or read from the disc"),
    GBX_SETTING(bool, "streaming.geometry", "false", "Stream meshes",
                .tip = "Reads a level's meshes from the disc as the camera comes to them"),
    GBX_SETTING(int, "streaming.pool_kib", "0", "Pool", .min = 24, .max = 1800,
                .tip = "KiB for streamed meshes; left alone, the build chooses"),
    GBX_SETTING(bool, "streaming.read_ahead", "false", NULL, .tip = "Reads before it is seen"),
    GBX_SETTING(fixed, "streaming.read_ahead_metres", "16", "    Metres", GBX_RANGE(1, 1000)),
    GBX_SETTING(bool, "streaming.visibility", "false", NULL,
                .tip = "Works out beforehand what can be seen from where"),
    GBX_SETTING(string, "loading_screen.text", "\"Loading\"", "Loading text", .size = 32),
    GBX_SETTING(color, "loading_screen.color", "[224, 224, 224]", "    Color",
                .tip = "Of that text"),
    GBX_SETTING(color, "loading_screen.background", "[0, 0, 0]", "    Background",
                .tip = "Behind it"),
    {{0}},
};

static const gbx_setting simulation[] = {
    GBX_SETTING(enum, "time.tick_rate", "60", NULL, .choices = "60,30,20,15,12,10",
                .tip = "Ticks a second"),
    GBX_SETTING(enum, "time.catch_up", "\"cap\"", NULL, .choices = "cap,interleave,unbounded",
                .tip = "What a slow frame does about the ticks that it owes"),
    GBX_SETTING(int, "spawn_allowance", "64", NULL, .max = GBX_SCENE_MAX_ACTORS,
                .tip = "Room for actors that code spawns"),
    GBX_SETTING(int, "seed", "1", NULL, .max = INT32_MAX, .tip = "Where random numbers start"),
    {{0}},
};

static bool set(gbx_editor *editor, const char *const *path, const char *value, guint gesture,
                GError **error)
{
    g_autoptr(gbx_json) parsed = value ? gbx_json_parse(value, NULL) : NULL;
    const char *text = parsed ? parsed->string : NULL;
    if (g_str_equal(path[0], "first_scene"))
        return !text || gbx_relist_scene(editor->work, text, true, error);
    if (g_str_equal(path[0], "scenes"))
        return gbx_relist_scene(editor->work, path[1], false, error);
    return gbx_set_document_value(editor->work, editor->work->settings, path,
                                  text && !*text ? NULL : value, gesture, error);
}

static void list_scene(gpointer data, const char *path)
{
    gbx_editor *editor = data;
    GBX_COMMAND(editor, gbx_list_scene, editor->work, path);
}

static void offer_unlisted(gbx_editor *editor, GtkWidget *button)
{
    const gbx_workspace *work = editor->work;
    gbx_picker *picker = gbx_picker_new(list_scene, editor, NULL);
    for (char **path = editor->files; *path; path++)
        if (g_str_has_prefix(*path, "scenes/") && gbx_has_extension(*path, "json") &&
            !g_ptr_array_find_with_equal_func(work->project->scene_paths, *path, g_str_equal, NULL))
            gbx_picker_add(picker, *path, NULL, *path);
    gbx_picker_show(picker, button, NULL);
}

static void new_scene(G_GNUC_UNUSED gbx_editor *editor, GtkWidget *button)
{
    gtk_widget_activate_action(button, "editor.new-scene", NULL);
}

static void show_scenes(gbx_form *form, const gbx_project *project)
{
    static const gbx_schema_property first = {GBX_KIND_scene, .name = "starts_in"};
    gbx_form_heading(form, "Scenes", NULL);
    gbx_form_field(form, GBX_NAMES("first_scene"), &first,
                   gbx_json_at(gbx_json_member(project->json, "scenes"), 0));
    for (guint i = 0; i < project->scene_paths->len; i++)
        gbx_form_item(form, project->scene_paths->pdata[i],
                      GBX_NAMES("scenes", project->scene_paths->pdata[i]));
    gbx_form_button(form, "New Scene…", new_scene);
    gbx_form_button(form, "Add a Scene File…", offer_unlisted);
}

static void show(gpointer data)
{
    static const struct {
        const char *title;
        const gbx_setting *settings;
    } sections[] = {{"Game", identity},
                    {"Display", display},
                    {"Rendering", rendering},
                    {"Streaming", streaming},
                    {"Simulation", simulation}};
    gbx_form *form = data;
    const gbx_project *project = form->editor->work->project;
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        gbx_form_heading(form, sections[i].title, NULL);
        gbx_form_settings(form, (const char *[]){NULL}, sections[i].settings, project->json);
    }
    show_scenes(form, project);
    gbx_form_end(form);
}

GtkWidget *gbx_settings_panel_new(gbx_editor *editor)
{
    gbx_form *form = gbx_form_new(editor, set);
    gbx_editor_watch(editor, show, form);
    return gbx_scrolled(form->box);
}
