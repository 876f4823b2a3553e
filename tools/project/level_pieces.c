#include "tools/project/level_pieces.h"

#include <cglm/cglm.h>
#include <greybox/mesh.h>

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
    bool is_hem;
} face;

typedef struct {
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

/* Numbers the pieces. */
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
    for (guint i = 0; i < count; i++) faces[i].piece = job->piece_count;
    job->piece_count++;
}

typedef struct {
    vec3 position;
    guint32 face, piece;
} corner;

static int by_position(gconstpointer a, gconstpointer b)
{
    const float *first = ((const corner *)a)->position, *second = ((const corner *)b)->position;
    for (int axis = 0; axis < 3; axis++)
        if (first[axis] != second[axis]) return first[axis] < second[axis] ? -1 : 1;
    return 0;
}

/* The sort is stable, so those at one position are in the order of their pieces. */
static GArray *sorted_corners(const GArray *faces)
{
    GArray *corners = g_array_sized_new(FALSE, FALSE, sizeof(corner), 3 * faces->len);
    for (guint i = 0; i < 3 * faces->len; i++) {
        face *owner = &g_array_index(faces, face, i / 3);
        corner added = {.face = i / 3, .piece = owner->piece};
        glm_vec3_copy(owner->corners[i % 3].position, added.position);
        g_array_append_val(corners, added);
    }
    g_array_sort(corners, by_position);
    return corners;
}

/* Copies each opaque face to the later pieces that it touches. */
static void add_hems(GArray *faces, const gbx_source_model *model)
{
    g_autoptr(GArray) list = sorted_corners(faces);
    g_autoptr(GHashTable) copied = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    const corner *first = &g_array_index(list, corner, 0), *end = first + list->len;
    for (const corner *own = first; own != end; own++) {
        face copy = g_array_index(faces, face, own->face);
        if (g_array_index(model->materials, gbx_model_material, copy.material).blend !=
            GBX_BLEND_OPAQUE)
            continue;
        copy.is_hem = true;
        for (const corner *other = own + 1; other != end && by_position(own, other) == 0; other++) {
            if (other->piece == own->piece) continue;
            const guint64 pair = (guint64)other->piece << 32 | own->face;
            copy.piece = other->piece;
            if (g_hash_table_add(copied, g_memdup2(&pair, sizeof pair)))
                g_array_append_val(faces, copy);
        }
    }
}

static int by_part(gconstpointer first, gconstpointer second)
{
    const face *a = first, *b = second;
    if (a->piece != b->piece) return a->piece < b->piece ? -1 : 1;
    return a->is_hem != b->is_hem ? a->is_hem - b->is_hem : (int)a->material - (int)b->material;
}

static void add_pieces(GPtrArray *pieces, gbx_source_model *model, GArray *faces)
{
    GArray *parts = NULL;
    g_array_sort(faces, by_part);
    for (guint i = 0; i < faces->len; i++) {
        const face *own = &g_array_index(faces, face, i);
        if (!parts || own->piece == pieces->len)
            g_ptr_array_add(pieces, parts = g_array_new(FALSE, FALSE, sizeof(gbx_model_part)));
        if (parts->len == 0 || by_part(own - 1, own) != 0)
            g_array_append_vals(
                parts, &(gbx_model_part){own->material, model->indices->len, 0, own->is_hem}, 1);
        for (int j = 0; j < 3; j++) {
            g_array_append_vals(model->indices, &(guint32){model->vertices->len}, 1);
            g_array_append_vals(model->vertices, &own->corners[j], 1);
        }
        g_array_index(parts, gbx_model_part, parts->len - 1).index_count += 3;
    }
}

GPtrArray *gbx_level_divide(gbx_level *level, guint32 node, GArray *parts, const double stretch[3],
                            bool is_opaque)
{
    gbx_placement *placement = &g_array_index(level->placements, gbx_placement, node);
    g_autoptr(GArray) faces = read_faces(level->model, parts);
    division job = {0};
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
        if (is_opaque) add_hems(faces, level->model);
        add_pieces(pieces, level->model, faces);
    }
    return pieces;
}
