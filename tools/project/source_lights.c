/* A source file's lights and cameras, in the engine's terms. */
#include <math.h>

#include "tools/project/source_node.h"

#define DISPLAY_GAMMA 2.2

static void set_number(gbx_json *properties, const char *key, double value, double min, double max)
{
    gbx_json_set(properties, key, gbx_json_new_number(fmin(fmax(value, min), max)));
}

/* The engine adds up light as displayed, so power counts for less than it does in Blender. A
 * lamp's power gives its reach: at the square root of its watts, in metres, it is down to a twelfth
 * of the default sun. */
static void add_light(const gbx_source *source, const gbx_model_light *light)
{
    gbx_source_node *node = source->nodes->pdata[light->node];
    gbx_json *properties = gbx_source_built_in(source, node, "Light");
    if (!properties) return;
    bool is_sun = light->kind == GBX_LAMP_SUN;
    double color[3];
    for (int i = 0; i < 3; i++) color[i] = round(255 * light->color[i]);
    gbx_json_set(properties, "type", gbx_json_new_string(is_sun ? "directional" : "point"));
    gbx_json_set(properties, "color", gbx_json_new_triple(color));
    if (is_sun)
        set_number(properties, "intensity", pow(light->power, 1 / DISPLAY_GAMMA), 0, 2);
    else
        set_number(properties, "range", sqrt(light->power), 0,
                   light->range > 0 ? MIN(light->range, 128) : 128);
    if (light->kind == GBX_LAMP_SPOT || light->kind == GBX_LAMP_AREA)
        gbx_source_tell(source, node, GBX_NOTE, "this %s light becomes a point light",
                        light->kind == GBX_LAMP_SPOT ? "spot" : "area");
}

/* Blender's cameras see for a kilometre, and faces sort in steps of `far` / 2048. */
static double useful_far(const gbx_source_model *model, guint32 node)
{
    const double least = 100, margin = 1.5;
    const float *eye = g_array_index(model->nodes, gbx_model_node, node).world[3];
    g_autoptr(GArray) triangles = gbx_model_triangles(model);
    gbx_bounds bounds = gbx_triangle_bounds(triangles);
    double diagonal = 0;
    for (int axis = 0; axis < 3; axis++)
        diagonal =
            hypot(diagonal, MAX(bounds.max[axis], eye[axis]) - MIN(bounds.min[axis], eye[axis]));
    return CLAMP(ceil(margin * diagonal), least, 8000);
}

static void add_camera(const gbx_source *source, const gbx_model_camera *camera)
{
    gbx_source_node *node = source->nodes->pdata[camera->node];
    if (camera->fov <= 0) {
        gbx_source_tell(source, node, GBX_WARNING,
                        "its camera is skipped, because it is orthographic; make it perspective");
        return;
    }
    gbx_json *properties = gbx_source_built_in(source, node, "Camera");
    if (!properties) return;
    double far = useful_far(source->level->model, camera->node);
    set_number(properties, "fov", camera->fov, 5, 150);
    set_number(properties, "near", camera->near, 0.01, 1000);
    set_number(properties, "far", camera->far, 0.25, far);
    /* A camera in the scene file wins. */
    gbx_json_set(properties, "priority", gbx_json_new_number(-1));
}

void gbx_source_add_lights_and_cameras(const gbx_source *source)
{
    const gbx_source_model *model = source->level->model;
    for (guint i = 0; i < model->lights->len; i++)
        add_light(source, &g_array_index(model->lights, gbx_model_light, i));
    for (guint i = 0; i < model->cameras->len; i++)
        add_camera(source, &g_array_index(model->cameras, gbx_model_camera, i));
}
