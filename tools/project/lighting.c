#include "tools/project/lighting.h"

#include <greybox/light.h>
#include <greybox/mesh.h>

#include "tools/project/scene.h"

void gbx_read_lighting(const gbx_reader *reader, const gbx_json *json, gbx_scene_lighting *lighting)
{
    enum { MOST_ADAPTIVE_TRIANGLES = 200000 };
    if (!gbx_read_object(reader, json,
                         GBX_NAMES("ambient", "point_lights", "ambient_occlusion",
                                   "occlusion_distance", "occlusion_strength", "adaptive_triangles",
                                   "probe_spacing")))
        return;
    gbx_read_color(reader, gbx_json_member(json, "ambient"), &lighting->ambient);
    gbx_read_boolean(reader, gbx_json_member(json, "point_lights"), &lighting->point_lights);
    gbx_read_boolean(reader, gbx_json_member(json, "ambient_occlusion"),
                     &lighting->ambient_occlusion);
    gbx_read_number(reader, gbx_json_member(json, "occlusion_distance"), 0.01, 128,
                    &lighting->occlusion_distance);
    gbx_read_number(reader, gbx_json_member(json, "occlusion_strength"), 0, 2,
                    &lighting->occlusion_strength);
    gbx_read_integer(reader, gbx_json_member(json, "adaptive_triangles"), 0,
                     MOST_ADAPTIVE_TRIANGLES, &lighting->adaptive_triangles);
    gbx_read_number(reader, gbx_json_member(json, "probe_spacing"), 0.05, 128,
                    &lighting->probe_spacing);
}

static void check_stays_put(const gbx_scene *scene, const gbx_scene_node *baked, gbx_report *report)
{
    for (const gbx_scene_node *actor = baked; actor; actor = gbx_scene_node_anchor(scene, actor)) {
        const char *mover = gbx_scene_node_mover(actor);
        if (!mover && !actor->is_animated && (actor == baked || !actor->said_to_move)) continue;
        g_autofree char *who =
            actor == baked ? g_strdup("it") : g_strdup_printf("its parent \"%s\"", actor->path);
        gbx_report_add(
            report, GBX_PROBLEM,
            "%s: actor \"%s\": its Mesh is baked, so it must stay put, but %s %s%s; set "
            "its \"lighting\" to \"realtime\"%s",
            scene->path, baked->path, who,
            mover                ? "has a "
            : actor->is_animated ? "is animated"
                                 : "is not static",
            mover ? mover : "",
            actor->is_static || actor->is_animated ? "" : ", or give that parent \"static\": true");
        return;
    }
}

void gbx_check_lighting(const gbx_scene *scene, gbx_report *report)
{
    guint lights = 0;
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        const gbx_mesh *mesh = gbx_scene_node_built_in(actor, "Mesh");
        if (mesh && mesh->lighting == GBX_LIGHTING_BAKED) check_stays_put(scene, actor, report);
        lights += gbx_scene_node_built_in(actor, "Light") != NULL;
    }
    if (lights > GBX_MAX_LIGHTS)
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: it has %u lights, and a scene can have %d; remove some, or split it",
                       scene->path, lights, GBX_MAX_LIGHTS);
}
