#include "tools/import/blockout.h"

#include <cglm/cglm.h>

#include "tools/base/fixed.h"
#include "tools/import/builtin.h"

/* Faces are given in a box from 0 to 1, and welded where their corners meet. */
typedef struct {
    gbx_polymesh *mesh;
    const gbx_blockout *shape;
} builder;

static guint32 weld(const builder *build, const float unit[3])
{
    const float same = 1e-5F, precision = 10000;
    vec3 at;
    for (int axis = 0; axis < 3; axis++)
        at[axis] = roundf((unit[axis] - (axis == 1 ? 0 : 0.5F)) * (float)build->shape->size[axis] /
                          GBX_ONE * precision) /
                   precision;
    for (guint32 i = build->mesh->vertices->len; i-- > 0;)
        if (glm_vec3_distance(at, gbx_polymesh_position(build->mesh, i)) < same) return i;
    return gbx_polymesh_add_vertex(build->mesh, at);
}

static void add_face(const builder *build, bool smooth, vec3 *points, guint count)
{
    guint32 corners[GBX_MOST_SIDES];
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        guint32 vertex = weld(build, points[i]);
        if (!kept || (vertex != corners[kept - 1] && vertex != corners[0]))
            corners[kept++] = vertex;
    }
    if (kept >= 3)
        gbx_polymesh_add_face(build->mesh, (gbx_polymesh_face){.smooth = smooth}, corners, kept);
}

#define FLAT_FACE(build, ...) \
    add_face(build, false, (vec3[]){__VA_ARGS__}, sizeof((vec3[]){__VA_ARGS__}) / sizeof(vec3))

/* From side to side, between two points of the outline as [y, z]. */
static void add_strip(const builder *build, float y0, float z0, float y1, float z1)
{
    FLAT_FACE(build, {0, y0, z0}, {0, y1, z1}, {1, y1, z1}, {1, y0, z0});
}

/* A slice from `near` to `far` along Z, whose top runs from `low` to `high`. What stands before it
 * covers it up to `covered`. */
static void add_slice(const builder *build, float near, float far, float covered, float low,
                      float high)
{
    add_strip(build, covered, near, low, near);
    add_strip(build, low, near, high, far);
    add_strip(build, 0, far, 0, near);
    FLAT_FACE(build, {0, 0, near}, {0, 0, far}, {0, high, far}, {0, low, near}, {0, covered, near});
    FLAT_FACE(build, {1, 0, far}, {1, 0, near}, {1, covered, near}, {1, low, near}, {1, high, far});
}

static void add_stairs(const builder *build, int steps)
{
    for (int i = 0; i < steps; i++) {
        float from = (float)i / (float)steps, to = (float)(i + 1) / (float)steps;
        add_slice(build, from, to, from, to, to);
    }
    add_strip(build, 1, 1, 0, 1);
}

static void ring_point(const builder *build, int side, int ring, int rings, vec3 point)
{
    const bool round = build->shape->kind == GBX_BLOCKOUT_SPHERE;
    const float around =
                    2 * GLM_PIf * (float)(side % build->shape->sides) / (float)build->shape->sides,
                up = (float)ring / (float)rings, radius = round ? sinf(GLM_PIf * up) / 2 : 0.5F;
    glm_vec3_copy((vec3){0.5F + radius * sinf(around), round ? (1 - cosf(GLM_PIf * up)) / 2 : up,
                         0.5F + radius * cosf(around)},
                  point);
}

static void add_rings(const builder *build, int rings)
{
    for (int ring = 0; ring < rings; ring++) {
        for (int side = 0; side < build->shape->sides; side++) {
            vec3 quad[4];
            for (int i = 0; i < 4; i++)
                ring_point(build, side + (i == 1 || i == 2), ring + i / 2, rings, quad[i]);
            add_face(build, true, quad, 4);
        }
    }
}

static void add_caps(const builder *build)
{
    const int sides = build->shape->sides;
    for (int top = 0; top < 2; top++) {
        vec3 cap[GBX_MOST_SIDES] = {0};
        for (int i = 0; i < sides; i++) ring_point(build, top ? i : sides - i, top, 1, cap[i]);
        add_face(build, false, cap, (guint)sides);
    }
}

gbx_polymesh *gbx_blockout_mesh(const gbx_blockout *shape)
{
    const builder build = {gbx_polymesh_new(), shape};
    build.mesh->tile = (float)shape->tile / GBX_ONE;
    switch (shape->kind) {
    case GBX_BLOCKOUT_PLANE: add_strip(&build, 0, 0, 0, 1); break;
    case GBX_BLOCKOUT_RAMP:
        add_slice(&build, 0, 1, 0, 0, 1);
        add_strip(&build, 1, 1, 0, 1);
        break;
    case GBX_BLOCKOUT_STAIRS: add_stairs(&build, shape->steps); break;
    case GBX_BLOCKOUT_CYLINDER:
        add_rings(&build, 1);
        add_caps(&build);
        break;
    case GBX_BLOCKOUT_SPHERE: add_rings(&build, (shape->sides + 3) / 4 * 2); break;
    default: add_stairs(&build, 1); break;
    }
    return build.mesh;
}

char *gbx_blockout_name(const gbx_blockout *shape)
{
    g_auto(GStrv) kinds = g_strsplit(GBX_BLOCKOUT_CHOICES, ",", -1);
    GString *name = g_string_new(GBX_BUILTIN_PREFIX);
    g_string_append(name, kinds[shape->kind]);
    const double numbers[] = {gbx_from_fixed(shape->size[0]), gbx_from_fixed(shape->size[1]),
                              gbx_from_fixed(shape->size[2]), gbx_from_fixed(shape->tile),
                              shape->kind == GBX_BLOCKOUT_STAIRS ? shape->steps : shape->sides};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(name, " %s",
                               g_ascii_formatd(digits, sizeof digits, "%.8g", numbers[i]));
    }
    return g_string_free(name, FALSE);
}

bool gbx_blockout_from_name(const char *name, gbx_blockout *shape)
{
    if (!g_str_has_prefix(name, GBX_BUILTIN_PREFIX)) return false;
    g_auto(GStrv) kinds = g_strsplit(GBX_BLOCKOUT_CHOICES, ",", -1),
                  words = g_strsplit(name + strlen(GBX_BUILTIN_PREFIX), " ", -1);
    if (g_strv_length(words) != 6) return false;
    shape->kind = 0;
    while (kinds[shape->kind] && !g_str_equal(kinds[shape->kind], words[0])) shape->kind++;
    for (int i = 0; i < 4; i++)
        *(i < 3 ? &shape->size[i] : &shape->tile) =
            gbx_to_fixed(g_ascii_strtod(words[i + 1], NULL));
    shape->steps = shape->sides = (gint32)CLAMP(g_ascii_strtod(words[5], NULL), 1, GBX_MOST_SIDES);
    return kinds[shape->kind] != NULL;
}

char *gbx_model_label(const char *asset)
{
    gbx_blockout shape;
    if (!gbx_blockout_from_name(asset, &shape)) return g_strdup(asset);
    g_auto(GStrv) kinds = g_strsplit(GBX_BLOCKOUT_CHOICES, ",", -1);
    return g_strdup_printf("%s of %.4g x %.4g x %.4g m", kinds[shape.kind],
                           gbx_from_fixed(shape.size[0]), gbx_from_fixed(shape.size[1]),
                           gbx_from_fixed(shape.size[2]));
}
