/* The Lighting window. */
#include <greybox/light.h>

#include "tools/editor/panels/panels.h"

typedef struct {
    gbx_form *form;
    GtkWidget *state, *note, *progress, *build, *cancel;
} panel;

static const gbx_setting environment[] = {
    GBX_SETTING(color, "lighting.ambient", "[32, 32, 40]", NULL, .tip = "Light from all sides"),
    GBX_SETTING(color, "background", "[0, 0, 0]", NULL, .tip = "Where nothing is drawn"),
    GBX_SETTING(bool, "lighting.point_lights", "true", NULL,
                .tip = "The realtime budget: one point light for each mesh, or none"),
    {{0}},
};

static const gbx_setting baking[] = {
    GBX_SETTING(bool, "lighting.ambient_occlusion", "false", "Occlusion",
                .tip = "Darkens the ambient light in corners"),
    GBX_SETTING(fixed, "lighting.occlusion_distance", "1.25", "    Distance", GBX_RANGE(0.01, 128),
                .tip = "How far it looks, in metres"),
    GBX_SETTING(fixed, "lighting.occlusion_strength", "1", "    Strength", GBX_RANGE(0, 2)),
    GBX_SETTING(int, "lighting.adaptive_triangles", "0", "Extra triangles", .max = 200000,
                .tip = "How many the bake may add where the light changes, for sharper shadows"),
    GBX_SETTING(fixed, "lighting.probe_spacing", "1", NULL, GBX_RANGE(0.05, 128), .tip = "Metres"),
    {{0}},
};

static bool set(gbx_editor *editor, const char *const *path, const char *value, guint gesture,
                GError **error)
{
    return gbx_set_document_value(editor->work, editor->work->shown, path, value, gesture, error);
}

static void show_counts(gbx_form *form, const gbx_light_survey *survey)
{
    const gbx_editor *editor = form->editor;
    const gbx_bake_counts counts = survey ? survey->counts : (gbx_bake_counts){0};
    guint lights = 0, points = 0;
    GBX_EACH_ITEM (item, &editor->work->outline) {
        const gbx_light *light = gbx_scene_node_built_in(item->node, "Light");
        lights += light != NULL;
        points += light && light->type == GBX_LIGHT_POINT && light->mode != GBX_LIGHT_BAKED;
    }
    gbx_form_heading(form, "Counts", NULL);
    gbx_form_fact(form, "Lights", "%u of %d, %u realtime point", lights, GBX_MAX_LIGHTS, points);
    gbx_form_fact(form, "Baked meshes", "%u of %u up to date", counts.meshes - counts.meshes_baked,
                  counts.meshes);
    gbx_form_fact(form, "Triangles", "%u", editor->stage->triangle_count);
    gbx_form_fact(form, "Baked triangles", "%u, of which %u extra", counts.triangles,
                  counts.triangles_added);
    gbx_form_fact(form, "Color storage", "%.1f KiB", survey ? survey->color_bytes / 1024.0 : 0);
    gbx_form_fact(form, "Probes", "%u", counts.probes);
}

static const char *describe_state(const gbx_editor *editor)
{
    const gbx_light_survey *survey = gbx_lighting_survey(editor);
    if (!editor->work->scene) return "The scene cannot be read; see the Console";
    if (editor->work->scene->is_prefab) return "Only a scene has lighting";
    if (editor->lighting.baking) return "Building lighting…";
    if (!survey) return "Checking…";
    if (!survey->records) return "The scene has problems; see the Console";
    if (gbx_light_survey_is_stale(survey)) return "Lighting needs rebuilding";
    return survey->counts.meshes ? "Lighting is up to date" : "No mesh has baked lighting";
}

static void show(gpointer data)
{
    const panel *self = data;
    const gbx_editor *editor = self->form->editor;
    const gbx_scene *scene = editor->work->scene;
    gbx_light_survey *bake = editor->lighting.baking;
    gbx_set_label(self->state, describe_state(editor));
    gbx_set_class(self->state, "warning", !bake && gbx_lighting_is_stale(editor));
    gbx_set_label(self->note, editor->lighting.note ? editor->lighting.note : "");
    gtk_widget_set_visible(self->note, editor->lighting.note != NULL);
    gtk_widget_set_visible(self->build, !bake);
    gtk_widget_set_sensitive(self->build, scene && !scene->is_prefab);
    gtk_widget_set_visible(self->cancel, bake != NULL);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress),
                                  bake ? g_atomic_int_get(&bake->permille) / 1000.0 : 0);
    gtk_widget_set_opacity(self->progress, bake != NULL);
    if (scene && !scene->is_prefab) {
        gbx_form_heading(self->form, "Environment", NULL);
        gbx_form_settings(self->form, (const char *[]){NULL}, environment, scene->json);
        gbx_form_heading(self->form, "Baking", NULL);
        gbx_form_settings(self->form, (const char *[]){NULL}, baking, scene->json);
        show_counts(self->form, gbx_lighting_survey(editor));
    }
    gbx_form_end(self->form);
}

GtkWidget *gbx_lighting_panel_new(gbx_editor *editor)
{
    panel *self = g_new(panel, 1);
    *self = (panel){gbx_form_new(editor, set),
                    gbx_named(gbx_label("", "heading"), "Bake state"),
                    gbx_paragraph("", "dim"),
                    gtk_progress_bar_new(),
                    gbx_button("Build Lighting", G_CALLBACK(gbx_lighting_build), editor),
                    gbx_button("Cancel", G_CALLBACK(gbx_lighting_cancel), editor)};
    gtk_widget_add_css_class(self->build, "suggested-action");
    gbx_editor_watch(editor, show, self);
    return gbx_scrolled(GBX_COLUMN(
        NULL,
        GBX_COLUMN("bake", self->state, self->note, self->build, self->cancel, self->progress),
        self->form->box));
}
