/* Faces are sorted by their farthest corners, which goes wrong where one lies close over another: a
 * sign on a wall, a wall on a floor, a helmet over a head. The upper face may reach farther than
 * the lower, and so be drawn first. The lower one is therefore sorted deeper, by the upper's size;
 * or where it is too thin for that, the upper is sorted by its nearest corner. */
#include <cglm/cglm.h>

#include "tools/base/containers.h"
#include "tools/cook/surface/surface.h"

/* In sizes of the upper face. */
#define FARTHEST_COVER 0.35F
#define DEPTH_SPANNED 0.8F

enum { MOST_LAYERS = 3 };

typedef struct {
    vec3 corners[4], center, normal;
    float size; /* across its farthest corners */
    float key;  /* where it starts along the sweep */
    float thickness, bias, settled;
    bool is_decal;
    gint64 bone; /* that moves all of it, or -1 */
    gbx_face *face;
} plate;

typedef struct {
    plate *upper, *lower;
    float gap;
    bool is_parallel;
} cover;

static plate plate_of(const gbx_surface *surface, gbx_face *face, vec3 proportions)
{
    plate flat = {
        .face = face, .thickness = G_MAXFLOAT, .bone = gbx_corner_bone(surface, face->corners)};
    for (guint i = 1; i < face->count; i++)
        if (gbx_corner_bone(surface, &face->corners[i]) != flat.bone) flat.bone = -1;
    for (guint i = 0; i < 4; i++) {
        const gint32 *at = gbx_corner_at(surface, &face->corners[MIN(i, face->count - 1)]);
        glm_vec3_mul((vec3){(float)at[0], (float)at[1], (float)at[2]}, proportions,
                     flat.corners[i]);
        if (i < face->count) glm_vec3_muladds(flat.corners[i], 1 / (float)face->count, flat.center);
        for (guint j = 0; j < i; j++)
            flat.size = MAX(flat.size, glm_vec3_distance(flat.corners[i], flat.corners[j]));
    }
    vec3 diagonals[2];
    glm_vec3_sub(flat.corners[2], flat.corners[0], diagonals[0]);
    glm_vec3_sub(flat.corners[3], flat.corners[1], diagonals[1]);
    glm_vec3_crossn(diagonals[0], diagonals[1], flat.normal);
    flat.key = glm_vec3_dot(flat.center, GBX_SWEEP_DIRECTION) - flat.size;
    return flat;
}

typedef struct {
    float low, high;
} range;

/* Of a plate's corners, from a point along a direction. */
static range heights(plate *flat, vec3 point, vec3 direction)
{
    range found = {G_MAXFLOAT, -G_MAXFLOAT};
    for (int i = 0; i < 4; i++) {
        float height = glm_vec3_dot(flat->corners[i], direction) - glm_vec3_dot(point, direction);
        found = (range){MIN(found.low, height), MAX(found.high, height)};
    }
    return found;
}

/* Whether no edge of `edged` has all of `other` more than `margin` outside it, seen along `up`. */
static bool within_edges(plate *edged, plate *other, vec3 up, float margin)
{
    float facing = glm_vec3_dot(edged->normal, up) < 0 ? -1 : 1;
    for (guint i = 0; i < edged->face->count; i++) {
        vec3 edge, outwards;
        glm_vec3_sub(edged->corners[(i + 1) % edged->face->count], edged->corners[i], edge);
        glm_vec3_crossn(edge, up, outwards);
        glm_vec3_scale(outwards, facing, outwards);
        if (heights(other, edged->corners[i], outwards).low > margin) return false;
    }
    return true;
}

static bool share_a_point(const gbx_face *a, const gbx_face *b)
{
    for (guint i = 0; i < a->count * b->count; i++)
        if (a->corners[i / b->count].point == b->corners[i % b->count].point) return true;
    return false;
}

static void compare(GArray *covers, plate *upper, plate *lower)
{
    const float smaller = MIN(upper->size, lower->size), flush = 2 + smaller / 2000,
                overlap = -smaller / 20;
    /* Backs are mostly the insides of things. They may cover, but no more. */
    if (lower->face->is_back) return;
    float alignment = glm_vec3_dot(upper->normal, lower->normal);
    range above = heights(upper, lower->center, lower->normal);
    if (alignment < -0.5F) {
        bool is_other_side = !upper->face->is_back && above.high < -flush &&
                             within_edges(lower, upper, lower->normal, overlap);
        if (is_other_side) lower->thickness = MIN(lower->thickness, -above.high);
        return;
    }
    /* Small details are often sunk into what they decorate. */
    const bool sunk = above.low < -above.high / 2;
    const bool mostly_above = above.high > flush && (!sunk || lower->size > 2 * upper->size) &&
                              above.low < FARTHEST_COVER * upper->size;
    /* Faces that move apart do not stay one over the other. */
    if (upper->bone != lower->bone || upper->bone < 0) return;
    if (!mostly_above || 2 * lower->size < upper->size ||
        heights(lower, upper->center, upper->normal).low > -flush ||
        share_a_point(upper->face, lower->face))
        return;
    /* An upright face also hides what lies just behind its foot. */
    bool lies_over = alignment < 0.5F ? within_edges(lower, upper, lower->normal, upper->size / 10)
                                      : within_edges(lower, upper, lower->normal, overlap) &&
                                            within_edges(upper, lower, lower->normal, overlap);
    if (lies_over)
        g_array_append_vals(covers, &(cover){upper, lower, MAX(0, above.low), alignment > 0.9F}, 1);
}

static int by_key(gconstpointer a, gconstpointer b)
{
    return GBX_COMPARE(((const plate *)a)->key, ((const plate *)b)->key);
}

static GArray *find_covers(GArray *plates)
{
    GArray *covers = g_array_new(FALSE, FALSE, sizeof(cover));
    plate *end = &g_array_index(plates, plate, plates->len);
    for (plate *a = &g_array_index(plates, plate, 0); a != end; a++) {
        for (plate *b = a + 1; b != end && b->key <= a->key + 2 * a->size; b++) {
            float reach = a->size + b->size;
            if (glm_vec3_distance2(a->center, b->center) > reach * reach) continue;
            compare(covers, a, b);
            compare(covers, b, a);
        }
    }
    return covers;
}

/* Level ground with nothing of the model below it is there for other actors to stand on. */
static void lower_the_ground(GArray *plates)
{
    const float level = 0.999F, flush = 2;
    float lowest = G_MAXFLOAT;
    for (guint i = 0; i < plates->len; i++)
        lowest = MIN(lowest, heights(&g_array_index(plates, plate, i), GLM_VEC3_ZERO, GLM_YUP).low);
    for (guint i = 0; i < plates->len; i++) {
        plate *flat = &g_array_index(plates, plate, i);
        if (flat->normal[1] > level && flat->center[1] < lowest + flush && !flat->face->is_back)
            flat->bias = DEPTH_SPANNED * flat->size;
    }
}

/* Each pass settles one more layer. */
static void settle(GArray *plates, const GArray *covers)
{
    for (int pass = 0; pass < MOST_LAYERS; pass++) {
        for (guint i = 0; i < plates->len; i++)
            g_array_index(plates, plate, i).settled = g_array_index(plates, plate, i).bias;
        for (guint i = 0; i < covers->len; i++) {
            const cover *pair = &g_array_index(covers, cover, i);
            float wanted = DEPTH_SPANNED * pair->upper->size - pair->gap,
                  room = pair->lower->thickness;
            /* Any deeper, and what stands behind a thin wall would show through it. */
            if (pair->is_parallel && wanted > 2 * room)
                pair->upper->is_decal = true;
            else
                pair->lower->bias =
                    MAX(pair->lower->bias, MIN(pair->upper->settled + wanted, room));
        }
    }
}

void gbx_surface_layer(gbx_surface *surface, const double scale[3])
{
    /* The renderer multiplies a bias by the actor's largest scale. */
    vec3 proportions = {(float)scale[0], (float)scale[1], (float)scale[2]};
    glm_vec3_divs(proportions, MAX(glm_vec3_max(proportions), FLT_MIN), proportions);
    gbx_face *faces = &g_array_index(surface->faces, gbx_face, 0);
    g_autoptr(GArray) plates = g_array_new(FALSE, FALSE, sizeof(plate));
    for (guint i = 0; i < surface->faces->len; i++) {
        plate flat = plate_of(surface, &faces[i], proportions);
        g_array_append_val(plates, flat);
    }
    g_array_sort(plates, by_key);
    g_autoptr(GArray) covers = find_covers(plates);
    lower_the_ground(plates);
    settle(plates, covers);

    for (guint i = 0; i < plates->len; i++) {
        const plate *flat = &g_array_index(plates, plate, i);
        /* Powers of two make for few batches. */
        float bias = flat->bias < 1 ? 0 : exp2f(roundf(log2f(flat->bias)));
        flat->face->layering = (gbx_layering){bias, flat->is_decal && bias == 0};
    }
}
