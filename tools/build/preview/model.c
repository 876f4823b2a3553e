#include "tools/build/preview/model.h"

#include <cglm/cglm.h>

#include "tools/base/files.h"
#include "tools/base/json_writer.h"
#include "tools/build/preview/clips.h"
#include "tools/import/import.h"
#include "tools/project/project.h"
#include "tools/project/template.h"

/* About half of these face the camera, and that many the GPU draws at 60 frames a second. */
enum { PREVIEW_TRIANGLES = 4000, SMALLEST_TEXTURES = 8 };

#define FIELD_OF_VIEW 40.0
#define LOOK_DOWN_DEGREES 18.0

typedef struct {
    double center[3];
    double scale;    /* that brings its radius to a few metres, where Q12 is at its best */
    double radius;   /* once scaled, like the distance */
    double distance; /* from which it stays in view however it turns */
} framing;

static double to_radians(double degrees)
{
    return degrees * G_PI / 180;
}

static framing frame(const GArray *triangles)
{
    const double margin = 1.08, tangent = tan(to_radians(FIELD_OF_VIEW / 2)) / margin;
    const double sine = sin(to_radians(LOOK_DOWN_DEGREES)),
                 cosine = cos(to_radians(LOOK_DOWN_DEGREES));
    gbx_bounds bounds = gbx_triangle_bounds(triangles);
    framing view = {.radius = 1e-6};
    for (int axis = 0; axis < 3; axis++)
        view.center[axis] = (bounds.min[axis] + bounds.max[axis]) / 2;
    for (guint i = 0; i < 3 * triangles->len; i++) {
        const float *at = g_array_index(triangles, gbx_triangle, i / 3).corners[i % 3].position;
        double out = hypot(at[0] - view.center[0], at[2] - view.center[2]),
               up = at[1] - view.center[1];
        view.radius = MAX(view.radius, hypot(out, up));
        /* A vertex circles the axis. It is highest or lowest on screen in front or behind. */
        for (int side = -1; side <= 1; side += 2)
            view.distance = MAX(view.distance, fabs(up * cosine - side * out * sine) / tangent +
                                                   up * sine + side * out * cosine);
        view.distance = MAX(view.distance, out * hypot(1, 3 / (4 * tangent)) + up * sine);
    }
    view.scale = exp2(CLAMP(round(log2(2 / view.radius)), -12, 12));
    view.radius *= view.scale;
    view.distance = MAX(view.distance * view.scale, 1.1 * view.radius);
    return view;
}

static void open_actor(GString *json, const char *name, const double position[3],
                       const double rotation[3])
{
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "name", name);
    gbx_json_put_vector(json, "position", position, 5);
    gbx_json_put_vector(json, "rotation", rotation, 5);
}

static void open_component(GString *json, const char *name)
{
    gbx_json_open_object(json, "components");
    gbx_json_open_object(json, name);
}

static void put_camera(GString *json, double distance, double radius)
{
    const double pitch = to_radians(LOOK_DOWN_DEGREES);
    /* Models face +Z, so the camera looks at them from there. */
    open_actor(json, "Camera", (double[]){0, distance * sin(pitch), distance * cos(pitch)},
               (double[]){LOOK_DOWN_DEGREES, 180, 0});
    open_component(json, "Camera");
    gbx_json_put_number(json, "fov", FIELD_OF_VIEW, 5);
    gbx_json_put_number(json, "far", MAX(1, 1.1 * (distance + radius)), 5);
    g_string_append(json, "}}}");
}

static void put_sun(GString *json)
{
    open_actor(json, "Sun", (double[3]){0}, (double[]){40, 145, 0});
    open_component(json, "Light");
    g_string_append(json, "\"intensity\": 0.7}}}");
}

static bool is_level(const gbx_source_model *model)
{
    return model->lights->len > 0;
}

/* Leaves the model's actor open. A level may have colliders that cannot move, so there the camera
 * goes round instead. */
static void open_turntable(GString *json, const gbx_source_model *model, const GArray *clips)
{
    const double none[3] = {0};
    g_autoptr(GArray) triangles = gbx_preview_triangles(model, clips);
    framing view = frame(triangles);
    const int way = is_level(model) ? -1 : 1;
    if (!is_level(model)) put_camera(json, view.distance, view.radius);
    open_actor(json, "Turntable", none, (double[]){0, 20 * way, 0});
    open_component(json, "Spinner");
    g_string_append_printf(json, "\"speed\": %d}}, \"children\": [", 30 * way);
    if (is_level(model)) {
        put_camera(json, view.distance, view.radius);
        g_string_append(json, "]}, {\"name\": \"Stand\", \"static\": false, \"children\": [");
    }
    open_actor(json, "Model",
               (double[]){-view.center[0] * view.scale, -view.center[1] * view.scale,
                          -view.center[2] * view.scale},
               none);
    gbx_json_put_vector(json, "scale", (double[]){view.scale, view.scale, view.scale}, 12);
}

static bool faces_the_model(const gbx_source_model *model, const gbx_model_camera *camera)
{
    const gbx_model_node *node = &g_array_index(model->nodes, gbx_model_node, camera->node);
    mat4 to_actor, upright;
    memcpy(to_actor, node->world, sizeof to_actor);
    memcpy(upright, node->upright, sizeof upright);
    glm_mat4_mul(to_actor, upright, to_actor);
    glm_mat4_inv(to_actor, to_actor);
    g_autoptr(GArray) triangles = gbx_model_triangles(model);
    for (guint i = 0; i < 3 * triangles->len; i++) {
        vec3 seen;
        glm_mat4_mulv3(to_actor,
                       g_array_index(triangles, gbx_triangle, i / 3).corners[i % 3].position, 1,
                       seen);
        if (seen[2] > 0) return true;
    }
    return false;
}

/* The first gives the view. It may be a stray that was exported along with a model. */
static bool has_useful_camera(const gbx_source_model *model)
{
    for (guint i = 0; i < model->cameras->len; i++) {
        const gbx_model_camera *camera = &g_array_index(model->cameras, gbx_model_camera, i);
        if (camera->fov > 0) return faces_the_model(model, camera);
    }
    return false;
}

static bool has_sun(const gbx_source_model *model)
{
    for (guint i = 0; i < model->lights->len; i++)
        if (g_array_index(model->lights, gbx_model_light, i).kind == GBX_LAMP_SUN) return true;
    return false;
}

static void put_model(GString *json, const char *path, bool as_level, bool toured)
{
    if (as_level) gbx_json_put_string(json, "source", path);
    gbx_json_open_object(json, "components");
    if (!as_level) {
        gbx_json_open_object(json, "Mesh");
        gbx_json_put_string(json, "model", path);
        gbx_json_close_object(json);
    }
    if (toured) {
        gbx_json_open_object(json, "Animator");
        g_string_append(json, "\"autoplay\": false}, \"Tour\": {}");
    }
    gbx_json_close_object(json);
}

/* A level's clips play together by themselves, unless one is chosen. */
static GString *scene_json(const char *path, const gbx_source_model *model, const GArray *clips,
                           bool chosen)
{
    GString *json = g_string_new("{\"format\": 1, \"background\": [56, 64, 88], \"lighting\": ");
    /* A level's sun is brighter than ours. */
    g_string_append_printf(json,
                           "{\"ambient\": %s, \"ambient_occlusion\": true, "
                           "\"adaptive_triangles\": 1000}, \"actors\": [",
                           has_sun(model) ? "[64, 64, 76]" : "[112, 112, 120]");
    if (!has_sun(model)) put_sun(json);
    if (has_useful_camera(model)) {
        open_actor(json, "Level", (double[3]){0}, (double[3]){0});
        put_model(json, path, true, chosen);
        return g_string_append(json, "}]}");
    }
    open_turntable(json, model, clips);
    put_model(json, path, is_level(model), is_level(model) ? chosen : clips->len);
    return g_string_append(json, "}]}]}");
}

static bool write_settings(const char *folder, int max_size, int max_triangles, GError **error)
{
    g_autofree char *text = g_strdup_printf(
        "{\"format\": 1, \"name\": \"view\", \"scenes\": [\"scenes/main.json\"], "
        "\"triangle_budget\": 6000,"
        " \"display\": {\"width\": 320, \"height\": 240}, \"packet_cache_kib\": 640,"
        " \"assets\": {\"*\": {\"max_size\": %d, \"max_triangles\": %d}}}",
        max_size, max_triangles);
    return gbx_folder_put_text(folder, GBX_PROJECT_FILE, text, error);
}

bool gbx_build_preview(const char *model_path, const char *clip, const char *folder,
                       gbx_build_result *result, gbx_report *report)
{
    g_autoptr(gbx_report) attempt = gbx_report_new();
    g_autoptr(gbx_source_model) model = gbx_import(model_path, attempt);
    g_autoptr(GArray) clips = model ? gbx_preview_clips(model, clip, attempt) : NULL;
    gbx_report_merge(report, model_path, attempt);
    if (!clips) return false;
    g_autofree char *tour = gbx_preview_tour(model, clips);
    g_autofree char *absolute = g_canonicalize_filename(model_path, NULL);
    g_autoptr(GString) scene = scene_json(absolute, model, clips, clip != NULL);
    g_autoptr(GError) error = NULL;
    if (!gbx_project_create(folder, GBX_DEFAULT_TEMPLATE, &error) ||
        !gbx_folder_put_text(folder, "scenes/main.json", scene->str, &error) ||
        (clips->len && !gbx_folder_put_text(folder, "scripts/tour.c", tour, &error)))
        return gbx_report_error(report, NULL, error);

    bool built = false;
    for (int max_size = GBX_PAGE_TEXELS; max_size >= SMALLEST_TEXTURES; max_size /= 2) {
        if (!write_settings(folder, max_size, PREVIEW_TRIANGLES, &error))
            return gbx_report_error(report, NULL, error);
        gbx_report_clear(attempt);
        gbx_build_result_clear(result);
        built = gbx_build(folder, result, attempt);
        if (!result->too_large) break;
    }
    gbx_report_merge_as_typed(report, attempt, absolute, model_path);
    return built;
}
