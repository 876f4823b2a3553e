/* assimp drops lists from custom properties, and ties lights and cameras to nodes by names, which
 * need not be unique. So these come from the file's JSON. */
#include <math.h>

#include "tools/base/json.h"
#include "tools/import/child/tracks.h"

#define LUMENS_PER_WATT 683.0

typedef struct {
    gbx_source_model *model;
    const char *text;
    const gbx_json *gltf;
    gint32 *numbers; /* of each of the file's nodes in the model, or -1 */
    guint32 next_number;
} walk;

static const float ahead[3] = {0, 0, -1}, up[3] = {0, 1, 0};

static double number_or(const gbx_json *json, double otherwise)
{
    return json && json->type == GBX_JSON_NUMBER ? json->number : otherwise;
}

static const char *string_or(const gbx_json *json, const char *otherwise)
{
    return json && json->string ? json->string : otherwise;
}

static const gbx_json *item(const gbx_json *list, const gbx_json *index)
{
    double number = number_or(index, -1);
    return number >= 0 && number < gbx_json_length(list) ? gbx_json_at(list, (guint)number) : NULL;
}

static const gbx_json *in_lights_extension(const gbx_json *owner, const char *key)
{
    return gbx_json_member(
        gbx_json_member(gbx_json_member(owner, "extensions"), "KHR_lights_punctual"), key);
}

static void read_extras(const walk *file, const gbx_json *owner, guint32 node)
{
    const gbx_json *extras = gbx_json_member(owner, "extras");
    for (guint i = 0; i < gbx_json_length(extras); i++) {
        const gbx_json *value = gbx_json_at(extras, i);
        g_autofree char *json = g_strndup(file->text + value->start, value->end - value->start);
        if (value->key) gbx_add_property(file->model, node, value->key, json);
    }
}

/* glTF asks for lux and candela. Many exporters leave out the lumens, and a sun as dim as dusk
 * gives them away. */
static double units_per_watt(const gbx_json *lights)
{
    const double dusk_lux = 10;
    double brightest_sun = 0;
    for (guint i = 0; i < gbx_json_length(lights); i++) {
        const gbx_json *light = gbx_json_at(lights, i);
        if (g_str_equal(string_or(gbx_json_member(light, "type"), ""), "directional"))
            brightest_sun = MAX(brightest_sun, number_or(gbx_json_member(light, "intensity"), 1));
    }
    return brightest_sun > 0 && brightest_sun <= dusk_lux ? 1 : LUMENS_PER_WATT;
}

static void read_light(const walk *file, const gbx_json *json, guint32 node)
{
    const char *type = string_or(gbx_json_member(json, "type"), "");
    double power = number_or(gbx_json_member(json, "intensity"), 1) /
                   units_per_watt(in_lights_extension(file->gltf, "lights"));
    gbx_model_light light = {.node = node,
                             .kind = g_str_equal(type, "directional") ? GBX_LAMP_SUN
                                     : g_str_equal(type, "spot")      ? GBX_LAMP_SPOT
                                                                      : GBX_LAMP_POINT,
                             .range = (float)number_or(gbx_json_member(json, "range"), 0)};
    light.power = (float)(light.kind == GBX_LAMP_SUN ? power : 4 * G_PI * power);
    for (guint i = 0; i < 3; i++)
        light.color[i] = (float)number_or(gbx_json_at(gbx_json_member(json, "color"), i), 1);
    gbx_add_light(file->model, light, ahead, up);
}

static void read_camera(const walk *file, const gbx_json *json, guint32 node)
{
    const gbx_json *lens = gbx_json_member(json, "perspective");
    gbx_model_camera camera = {node,
                               (float)(number_or(gbx_json_member(lens, "yfov"), 0) * 180 / G_PI),
                               (float)number_or(gbx_json_member(lens, "znear"), 0),
                               (float)number_or(gbx_json_member(lens, "zfar"), INFINITY)};
    gbx_add_camera(file->model, camera, ahead, up);
}

/* In the order in which assimp's tree was read. */
static void read_nodes(walk *file, const gbx_json *indices)
{
    const gbx_json *gltf = file->gltf;
    for (guint i = 0; i < gbx_json_length(indices); i++) {
        const gbx_json *json = item(gbx_json_member(gltf, "nodes"), gbx_json_at(indices, i));
        if (!json || file->next_number == file->model->nodes->len) continue;
        guint32 node = file->next_number++;
        file->numbers[(guint)gbx_json_at(indices, i)->number] = (gint32)node;
        const gbx_json *light =
            item(in_lights_extension(gltf, "lights"), in_lights_extension(json, "light"));
        const gbx_json *camera =
            item(gbx_json_member(gltf, "cameras"), gbx_json_member(json, "camera"));
        if (light) read_light(file, light, node);
        if (camera) read_camera(file, camera, node);
        /* Blender has a Custom Properties panel for an object's data too. The object's win. */
        read_extras(file, item(gbx_json_member(gltf, "meshes"), gbx_json_member(json, "mesh")),
                    node);
        read_extras(file, light, node);
        read_extras(file, camera, node);
        read_extras(file, json, node);
        read_nodes(file, gbx_json_member(json, "children"));
    }
}

static void mark_animated(const walk *file, const gbx_json *channels)
{
    for (guint i = 0; i < gbx_json_length(channels); i++) {
        const gbx_json *index =
            gbx_json_member(gbx_json_member(gbx_json_at(channels, i), "target"), "node");
        if (!item(gbx_json_member(file->gltf, "nodes"), index)) continue;
        gint32 node = file->numbers[(guint)index->number];
        if (node >= 0) g_array_index(file->model->nodes, gbx_model_node, node).animated = true;
    }
}

void gbx_read_gltf_nodes(gbx_reading *reading)
{
    gbx_source_model *model = reading->model;
    const gbx_json *gltf = reading->gltf;
    const gbx_json *nodes = gbx_json_member(gltf, "nodes"),
                   *scenes = gbx_json_member(gltf, "scenes");
    const gbx_json *scene = item(scenes, gbx_json_member(gltf, "scene"));
    const gbx_json *roots = gbx_json_member(scene ? scene : gbx_json_at(scenes, 0), "nodes");
    g_autofree gint32 *numbers = g_new(gint32, gbx_json_length(nodes));
    for (guint i = 0; i < gbx_json_length(nodes); i++) numbers[i] = -1;

    bool made_up_root = gbx_json_length(roots) != 1;
    g_array_index(model->nodes, gbx_model_node, 0).made_up = made_up_root;
    walk file = {model, reading->gltf_text, gltf, numbers, made_up_root};
    read_nodes(&file, roots);
    const gbx_json *animations = gbx_json_member(gltf, "animations");
    for (guint i = 0; i < gbx_json_length(animations); i++)
        mark_animated(&file, gbx_json_member(gbx_json_at(animations, i), "channels"));
    gbx_read_gltf_tracks(reading, numbers);

    for (guint i = 0; i < gbx_json_length(nodes); i++) {
        if (numbers[i] >= 0) continue;
        g_autofree char *unnamed = g_strdup_printf("nodes[%u]", i);
        guint32 name = gbx_model_add_string(
            model, string_or(gbx_json_member(gbx_json_at(nodes, i), "name"), unnamed));
        g_array_append_val(model->absent_nodes, name);
    }
}
