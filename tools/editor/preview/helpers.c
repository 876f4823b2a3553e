#include "tools/editor/preview/helpers.h"

#include <greybox/camera.h>
#include <greybox/collider.h>
#include <greybox/light.h>

#include "tools/base/fixed.h"

typedef struct {
    GArray *lines;
    mat4 matrix;
    guint32 color; /* 0xRRGGBBAA */
} pen;

enum { CIRCLE_SIDES = 32 };

gbx_icon gbx_icon_of(const gbx_scene_node *node)
{
    static const struct {
        const char *component;
        gbx_icon icon;
    } icons[] = {{"Camera", GBX_ICON_CAMERA},    {"Mesh", GBX_ICON_MESH},
                 {"Sprite", GBX_ICON_MESH},      {"Canvas", GBX_ICON_HUD},
                 {"Rect", GBX_ICON_HUD},         {"ParticleEmitter", GBX_ICON_PARTICLES},
                 {"AudioSource", GBX_ICON_SOUND}};
    const gbx_light *light = gbx_scene_node_built_in(node, "Light");
    if (light) return light->type == GBX_LIGHT_POINT ? GBX_ICON_LAMP : GBX_ICON_SUN;
    for (gsize i = 0; i < G_N_ELEMENTS(icons); i++)
        if (gbx_built_in_component(node, icons[i].component)) return icons[i].icon;
    return node->is_scene ? GBX_ICON_SCRIPT : GBX_ICON_EMPTY;
}

bool gbx_icon_place(const gbx_item *item, const gbx_prop *prop, const gbx_eye *eye, vec2 pixel)
{
    const gbx_icon icon = gbx_icon_of(item->node);
    /* Groups and settings have a place, but it says nothing. */
    const bool is_idle =
        icon == GBX_ICON_EMPTY && !item->selected && item->node->root == GBX_ROOT_3D &&
        (item->node->components->len || gbx_json_member(item->holder, "children") ||
         (!item->override && gbx_json_member(item->holder, "source")));
    return prop->is_on_stage && prop->is_active && icon != GBX_ICON_MESH && icon != GBX_ICON_HUD &&
           !is_idle && gbx_eye_project(eye, prop->matrix[3], pixel);
}

static gbx_line_end end_at(const pen *with, const vec3 at)
{
    gbx_line_end end;
    glm_mat4_mulv3((vec4 *)with->matrix, (float *)at, 1, end.at);
    for (int i = 0; i < 4; i++) end.color[i] = (guint8)(with->color >> (24 - 8 * i));
    return end;
}

static void line(const pen *with, const vec3 from, const vec3 to)
{
    const gbx_helper_line added = {{end_at(with, from), end_at(with, to)}};
    g_array_append_val(with->lines, added);
}

/* With `straight`, its upper and lower halves move that far apart, as a capsule's do. */
static void circle(const pen *with, int axis, float radius, float straight)
{
    vec3 last;
    for (int i = 0; i <= CIRCLE_SIDES; i++) {
        const float angle = 2 * GLM_PIf * ((float)i + 0.5F) / CIRCLE_SIDES;
        vec3 at = {0};
        at[(axis + 1) % 3] = radius * cosf(angle);
        at[(axis + 2) % 3] = radius * sinf(angle);
        at[1] += glm_signf(at[1]) * straight / 2;
        if (i) line(with, last, at);
        glm_vec3_copy(at, last);
    }
}

static void box(const pen *with, vec3 half)
{
    for (int axis = 0; axis < 3; axis++) {
        for (int corner = 0; corner < 4; corner++) {
            vec3 from = {half[0], half[1], half[2]};
            from[(axis + 1) % 3] *= corner & 1 ? 1 : -1;
            from[(axis + 2) % 3] *= corner & 2 ? 1 : -1;
            vec3 to = {from[0], from[1], from[2]};
            to[axis] *= -1;
            line(with, from, to);
        }
    }
}

static void add_triangle_lines(const pen *with, const GArray *triangles)
{
    for (guint i = 0; i < 3 * triangles->len; i++) {
        const gbx_model_vertex *corners = g_array_index(triangles, gbx_triangle, i / 3).corners;
        line(with, corners[i % 3].position, corners[(i + 1) % 3].position);
    }
}

static void add_collider(pen with, const gbx_collider *collider, const gbx_prop *prop,
                         bool selected)
{
    const gbx_look *look = prop->sprite ? NULL : prop->look;
    /* A solid one that hugs its mesh would only draw over that. */
    if (look && !selected && !collider->trigger) return;
    with.color = (collider->trigger ? 0x58B8FF00 : 0x70E08800) | (selected ? 0xFFU : 0xA0U);
    if (look && (collider->shape == GBX_SHAPE_MESH || collider->shape == GBX_SHAPE_HULL)) {
        add_triangle_lines(&with, look->triangles);
        return;
    }
    const gint32 size[] = {collider->size.x, collider->size.y, collider->size.z},
                 shift[] = {collider->center.x, collider->center.y, collider->center.z};
    vec3 half, center, scale;
    for (int axis = 0; axis < 3; axis++) {
        const float low = look ? look->box[0][axis] : -0.5F,
                    high = look ? look->box[1][axis] : 0.5F;
        half[axis] = (size[axis] ? (float)gbx_from_fixed(size[axis]) : high - low) / 2;
        center[axis] = (low + high) / 2 + (float)gbx_from_fixed(shift[axis]);
    }
    glm_translate(with.matrix, center);
    const bool is_capsule = collider->shape == GBX_SHAPE_CAPSULE;
    if (!is_capsule && collider->shape != GBX_SHAPE_SPHERE) {
        box(&with, half);
        return;
    }
    glm_decompose_scalev(with.matrix, scale);
    glm_translate_make(with.matrix,
                       (vec3){with.matrix[3][0], with.matrix[3][1], with.matrix[3][2]});
    const float height =
        (collider->height ? (float)gbx_from_fixed(collider->height) : 2 * half[1]) * scale[1];
    if (is_capsule) half[1] = scale[1] = 0;
    const float radius =
        (collider->radius ? (float)gbx_from_fixed(collider->radius) : glm_vec3_max(half)) *
        glm_vec3_max(scale);
    for (int axis = 0; axis < 3; axis++)
        circle(&with, axis, radius, is_capsule ? MAX(height - 2 * radius, 0) : 0);
}

static void add_light(pen with, const gbx_light *light, bool selected)
{
    with.color = selected ? 0xFFD870E0 : 0xFFD87070;
    for (int axis = 0; axis < 3 && selected && light->type == GBX_LIGHT_POINT; axis++)
        circle(&with, axis, (float)gbx_from_fixed(light->range), 0);
    if (light->type == GBX_LIGHT_POINT) return;
    line(&with, GLM_VEC3_ZERO, (vec3){0, 0, selected ? 3 : 1});
    if (selected) circle(&with, 2, 0.3F, 0);
}

static void add_camera(pen with, const gbx_camera *camera, bool selected)
{
    const float depth = selected ? 3 : 0.5F,
                up = depth * tanf(glm_rad((float)gbx_from_fixed(camera->fov) / 2)),
                side = up * 4 / 3;
    const vec3 corners[] = {
        {side, up, depth}, {-side, up, depth}, {-side, -up, depth}, {side, -up, depth}};
    with.color = selected ? 0xFFFFFFE0 : 0xFFFFFF70;
    for (int i = 0; i < 4; i++) {
        line(&with, GLM_VEC3_ZERO, corners[i]);
        line(&with, corners[i], corners[(i + 1) % 4]);
    }
}

void gbx_add_helper_lines(GArray *lines, const gbx_item *item, const gbx_prop *prop)
{
    if (item->node->root != GBX_ROOT_3D || !prop->is_active) return;
    const gbx_collider *collider = gbx_scene_node_built_in(item->node, "Collider");
    const gbx_light *light = gbx_scene_node_built_in(item->node, "Light");
    const gbx_camera *camera = gbx_scene_node_built_in(item->node, "Camera");
    pen with = {lines};
    glm_mat4_copy((vec4 *)prop->matrix, with.matrix);
    if (collider) add_collider(with, collider, prop, item->selected);
    for (int axis = 0; axis < 3; axis++) glm_vec3_normalize(with.matrix[axis]);
    if (light) add_light(with, light, item->selected);
    if (camera) add_camera(with, camera, item->selected);
}

void gbx_add_grid_lines(GArray *lines, const gbx_eye *eye)
{
    enum { REACH = 30, FAINT = 36, STRONG = 130 };
    static const guint32 axis_colors[] = {0x4C8CF000, 0, 0xE8505800};
    const float step = powf(10, floorf(log10f(MAX(eye->distance / 5, 1))));
    pen with = {lines, GLM_MAT4_IDENTITY_INIT};
    for (int across = 0; across < 3; across += 2) {
        for (int i = -REACH; i <= REACH; i++) {
            vec3 middle = {eye->pivot[0], 0, eye->pivot[2]};
            middle[across] = (roundf(middle[across] / step) + (float)i) * step;
            const bool is_axis = middle[across] == 0;
            with.color = (is_axis ? axis_colors[across] : 0xFFFFFF00) |
                         (guint32)((is_axis ? STRONG : FAINT) * (REACH - abs(i)) / REACH);
            for (int way = -1; way <= 1; way += 2) {
                vec3 end = {middle[0], 0, middle[2]};
                end[2 - across] += (float)(way * REACH) * step;
                line(&with, middle, end);
                g_array_index(lines, gbx_helper_line, lines->len - 1).ends[1].color[3] = 0;
            }
        }
    }
}

static float distance_to_lines(const GArray *lines, const gbx_eye *eye, const vec2 pixel)
{
    float least = FLT_MAX;
    for (guint i = 0; i < lines->len; i++) {
        const gbx_line_end *ends = g_array_index(lines, gbx_helper_line, i).ends;
        vec2 a, b;
        if (gbx_eye_project(eye, ends[0].at, a) && gbx_eye_project(eye, ends[1].at, b))
            least = MIN(least, gbx_distance_to_segment(pixel, a, b));
    }
    return least;
}

gbx_item *gbx_pick_helper(const gbx_outline *outline, const gbx_stage *stage, const gbx_eye *eye,
                          const vec2 pixel)
{
    const float icon_reach = 13, line_reach = 4;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(gbx_helper_line));
    gbx_item *found = NULL;
    float least = 1;
    GBX_EACH_ITEM (item, outline) {
        const gbx_prop *prop = &stage->props[item->index];
        vec2 icon;
        gbx_item unselected = *item;
        unselected.selected = false;
        gbx_add_helper_lines(g_array_set_size(lines, 0), &unselected, prop);
        float distance = distance_to_lines(lines, eye, pixel) / line_reach;
        if (gbx_icon_place(item, prop, eye, icon))
            distance = MIN(distance, glm_vec2_distance(icon, (float *)pixel) / icon_reach);
        if (distance >= least) continue;
        least = distance;
        found = item;
    }
    return found;
}
