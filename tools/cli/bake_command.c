/* greybox bake. */
#include <stdio.h>

#include "tools/base/json_writer.h"
#include "tools/build/bake.h"
#include "tools/cli/commands.h"
#include "tools/cli/interruption.h"

enum { BAR_WIDTH = 32, NO_BAR = -1 };

/* `context` is the percentage on show. */
static bool show_progress(void *context, double fraction)
{
    int *shown = context, percent = (int)(fraction * 100);
    if (percent != *shown && gbx_has_terminal()) {
        g_autofree char *done = g_strnfill((gsize)percent * BAR_WIDTH / 100, '#');
        fprintf(stderr, "\rBaking [%-*s] %3d%%", BAR_WIDTH, done, percent);
        *shown = percent;
    }
    return !gbx_interrupted();
}

static void tell(const gbx_baked_scene *baked)
{
    const gbx_bake_counts *counts = &baked->counts;
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "Saved %s: meshes %u (%u baked anew), triangles %u", baked->file,
                    counts->meshes, counts->meshes_baked, counts->triangles);
    if (counts->triangles_added)
        g_string_append_printf(line, " (%u added for the light)", counts->triangles_added);
    g_string_append_printf(line, ", lights %u", counts->lights);
    if (counts->probes) g_string_append_printf(line, ", probes %u", counts->probes);
    gbx_say("%s", line->str);
}

static void print_json(const GArray *scenes)
{
    g_autoptr(GString) out = g_string_new(NULL);
    gbx_json_open_object(out, NULL);
    gbx_json_open_array(out, "scenes");
    for (guint i = 0; i < scenes->len; i++) {
        const gbx_baked_scene *baked = &g_array_index(scenes, gbx_baked_scene, i);
        gbx_json_open_object(out, NULL);
        gbx_json_put_string(out, "scene", baked->scene);
        gbx_json_put_string(out, "file", baked->file);
        gbx_json_put_integer(out, "meshes", baked->counts.meshes);
        gbx_json_put_integer(out, "meshes_baked", baked->counts.meshes_baked);
        gbx_json_put_integer(out, "triangles", baked->counts.triangles);
        gbx_json_put_integer(out, "triangles_added", baked->counts.triangles_added);
        gbx_json_put_integer(out, "lights", baked->counts.lights);
        gbx_json_put_integer(out, "probes", baked->counts.probes);
        gbx_json_put_boolean(out, "probes_baked", baked->counts.probes_baked);
        gbx_json_close_object(out);
    }
    gbx_json_close_array(out);
    gbx_json_close_object(out);
    puts(out->str);
}

gbx_exit gbx_command_bake(const gbx_command *command, GStrv *arguments)
{
    gboolean force = FALSE, as_json = FALSE;
    const GOptionEntry options[] = {
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Bake what is up to date too", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print what was baked, as JSON", NULL},
        {0}};
    const char *folder;
    if (!gbx_parse_call(command, arguments, options, &folder)) return GBX_EXIT_WRONG_CALL;
    gbx_defer_interruption();
    int shown = NO_BAR;
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(GArray) scenes =
        gbx_bake_project(folder, force, (gbx_progress){show_progress, .context = &shown}, report);
    if (shown != NO_BAR) fputs("\r\033[K", stderr);
    if (!scenes && report->problem_count == 0) gbx_say("The bake was cancelled; nothing is saved");
    if (gbx_conclude(report, scenes != NULL) != GBX_EXIT_SUCCESS) return GBX_EXIT_FAULT;
    for (guint i = 0; i < scenes->len; i++) tell(&g_array_index(scenes, gbx_baked_scene, i));
    if (scenes->len == 0) gbx_say("There is nothing to bake; give a Mesh \"lighting\": \"baked\"");
    if (as_json) print_json(scenes);
    return GBX_EXIT_SUCCESS;
}
