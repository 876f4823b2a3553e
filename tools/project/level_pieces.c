#include "tools/project/level_pieces.h"

#include <cglm/cglm.h>

#include "tools/base/containers.h"

/* Each piece costs an actor, so only what is both wide and detailed is divided. */
typedef struct {
    float metres;
    guint triangles;
} size;

static const size largest_whole = {32, 512}, largest_piece = {24, 256};

typedef struct {
    gbx_model_vertex corners[3];
    vec3 middle; /* of its bounds, which the two halves of a grid's cell share */
    guint32 material, piece;
} face;

typedef struct {
    GArray *faces;
    float metres_a_unit;
    guint piece_count;
} division;

static GArray *read_faces(const gbx_source_model *model, const GArray *parts)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(face));
    for (guint i = 0; i < parts->len; i++) {
        const gbx_model_part *part = &g_array_index(parts, gbx_model_part, i);
        const guint32 *indices = &g_array_index(model->indices, guint32, part->first_index);
        for (guint at = 0; at < part->index_count; at += 3) {
            face own = {.material = part->material};
            vec3 box[2];
            glm_aabb_invalidate(box);
            for (guint j = 0; j < 3; j++) {
                own.corners[j] = g_array_index(model->vertices, gbx_model_vertex, indices[at + j]);
                glm_vec3_minv(box[0], own.corners[j].position, box[0]);
                glm_vec3_maxv(box[1], own.corners[j].position, box[1]);
            }
            glm_aabb_center(box, own.middle);
            g_array_append_val(faces, own);
        }
    }
    return faces;
}

static int by_middle(gconstpointer a, gconstpointer b, gpointer axis)
{
    const float first = ((const face *)a)->middle[GPOINTER_TO_INT(axis)],
                second = ((const face *)b)->middle[GPOINTER_TO_INT(axis)];
    return GBX_COMPARE(first, second);
}

static int by_material(gconstpointer a, gconstpointer b, gpointer unused)
{
    (void)unused;
    return (int)((const face *)a)->material - (int)((const face *)b)->material;
}

/* Numbers the pieces, and leaves each one's faces together. */
static void divide(division *job, face *faces, guint count, size largest)
{
    vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY}, lengths;
    for (guint i = 0; i < count; i++) {
        glm_vec3_minv(low, faces[i].middle, low);
        glm_vec3_maxv(high, faces[i].middle, high);
    }
    glm_vec3_sub(high, low, lengths);
    int axis = 0;
    for (int i = 1; i < 3; i++)
        if (lengths[i] > lengths[axis]) axis = i;
    if (count > largest.triangles && isfinite(lengths[axis]) &&
        lengths[axis] * job->metres_a_unit > largest.metres) {
        g_qsort_with_data(faces, (gint)count, sizeof *faces, by_middle, GINT_TO_POINTER(axis));
        guint half = 1;
        while (half < count - 1 && faces[half].middle[axis] < low[axis] + lengths[axis] / 2) half++;
        divide(job, faces, half, largest_piece);
        divide(job, faces + half, count - half, largest_piece);
        return;
    }
    g_qsort_with_data(faces, (gint)count, sizeof *faces, by_material, NULL);
    for (guint i = 0; i < count; i++) faces[i].piece = job->piece_count;
    job->piece_count++;
}

typedef struct {
    face *owner;
    guint number;
    vec3 shift;
} corner;

/* Of the corner itself, or of one that follows it round its face. */
static float *position_of(const corner *at, guint steps)
{
    return at->owner->corners[(at->number + steps) % 3].position;
}

static int by_position(gconstpointer a, gconstpointer b)
{
    const float *first = position_of(a, 0), *second = position_of(b, 0);
    for (int axis = 0; axis < 3; axis++)
        if (first[axis] != second[axis]) return first[axis] < second[axis] ? -1 : 1;
    return 0;
}

static bool has_edge_to(const corner *around, guint count, guint piece, float *end)
{
    for (const corner *each = around; each != around + count; each++)
        if (each->owner->piece == piece &&
            (glm_vec3_eqv(position_of(each, 1), end) || glm_vec3_eqv(position_of(each, 2), end)))
            return true;
    return false;
}

/* It moves into the faces beyond its piece's edges, so that no lip stands out of a crease. */
static void find_shift(const division *job, corner *own, const corner *around, guint count)
{
    const float overlap_metres = 0.04F, most_of_a_face = 0.2F;
    float reach = overlap_metres / job->metres_a_unit;
    for (guint i = 0; i < 2 * count; i++) {
        const corner *other = &around[i / 2];
        float *end = position_of(other, 1 + i % 2);
        if (other->owner->piece == own->owner->piece ||
            !has_edge_to(around, count, own->owner->piece, end))
            continue;
        vec3 edge, across;
        glm_vec3_sub(end, position_of(own, 0), edge);
        glm_vec3_normalize(edge);
        glm_vec3_sub(position_of(other, 2 - i % 2), end, across);
        glm_vec3_muladds(edge, -glm_vec3_dot(edge, across), across);
        reach = MIN(reach, most_of_a_face * glm_vec3_norm(across));
        glm_vec3_normalize(across);
        glm_vec3_add(own->shift, across, own->shift);
    }
    glm_vec3_scale_as(own->shift, reach, own->shift);
}

/* Meshes that only touch are rounded apart on screen, and would show cracks. */
static void overlap_pieces(const division *job)
{
    const guint count = 3 * job->faces->len;
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(corner));
    for (guint i = 0; i < count; i++)
        g_array_append_vals(list, &(corner){&g_array_index(job->faces, face, i / 3), i % 3}, 1);
    g_array_sort(list, by_position);
    corner *corners = &g_array_index(list, corner, 0);
    for (guint first = 0, end = 0; first < count; first = end) {
        for (end++; end < count && by_position(corners + first, corners + end) == 0;) end++;
        /* The sort is stable, so the pieces are still in order. */
        if (corners[first].owner->piece == corners[end - 1].owner->piece) continue;
        for (guint i = first; i < end; i++)
            find_shift(job, corners + i, corners + first, end - first);
    }
    for (corner *each = corners; each != corners + count; each++)
        glm_vec3_add(position_of(each, 0), each->shift, position_of(each, 0));
}

static void add_pieces(GPtrArray *pieces, gbx_source_model *model, const GArray *faces)
{
    GArray *parts = NULL;
    for (guint i = 0; i < faces->len; i++) {
        const face *own = &g_array_index(faces, face, i);
        if (!parts || own->piece == pieces->len)
            g_ptr_array_add(pieces, parts = g_array_new(FALSE, FALSE, sizeof(gbx_model_part)));
        if (parts->len == 0 || own->material != own[-1].material)
            g_array_append_vals(parts, &(gbx_model_part){own->material, model->indices->len}, 1);
        for (int j = 0; j < 3; j++) {
            g_array_append_vals(model->indices, &(guint32){model->vertices->len}, 1);
            g_array_append_vals(model->vertices, &own->corners[j], 1);
        }
        g_array_index(parts, gbx_model_part, parts->len - 1).index_count += 3;
    }
}

GPtrArray *gbx_level_divide(gbx_level *level, guint32 node, GArray *parts, const double stretch[3])
{
    gbx_placement *placement = &g_array_index(level->placements, gbx_placement, node);
    g_autoptr(GArray) faces = read_faces(level->model, parts);
    division job = {faces};
    for (int axis = 0; axis < 3; axis++) {
        vec3 unit = {(float)stretch[0], (float)stretch[1], (float)stretch[2]};
        glm_vec3_mul(unit, placement->mesh_to_actor[axis], unit);
        job.metres_a_unit = MAX(job.metres_a_unit, glm_vec3_norm(unit));
    }
    divide(&job, &g_array_index(faces, face, 0), faces->len, largest_whole);
    GPtrArray *pieces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    if (job.piece_count == 1) {
        g_ptr_array_add(pieces, g_array_ref(parts));
    } else {
        overlap_pieces(&job);
        add_pieces(pieces, level->model, faces);
    }
    return pieces;
}
