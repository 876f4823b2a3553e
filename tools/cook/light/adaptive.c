/* Every face is split on trial, far more finely than the budget allows, to see how wrong its light
 * would be without each split. The splits that put right the most are then kept. */
#include "tools/base/containers.h"
#include "tools/cook/light/static_mesh.h"
#include "tools/cook/surface/splits.h"

/* Less than this is lost in the console's five bits. */
#define LEAST_ERROR 0.04F

typedef struct {
    guint32 first_piece;
    guint16 piece_count;
    bool is_split;
    float gain; /* error times area: its own, or the most of its pieces' */
} node;

typedef struct {
    gbx_face face;
    guint32 node, receiver;
} trial;

typedef struct {
    const GPtrArray *receivers;
    const gbx_illumination *world;
    GPtrArray *surfaces; /* copies, which gather the trials' points */
    GArray *nodes;       /* each receiver's faces, and then pieces after their wholes */
    GArray *trials;      /* the faces to split next, lit */
    float coarsest;      /* in metres: a larger face may hide a shadow between its points */
} exploration;

static gbx_static_mesh *receiver_at(const exploration *job, guint index)
{
    return job->receivers->pdata[index];
}

static node *node_at(const exploration *job, guint index)
{
    return &g_array_index(job->nodes, node, index);
}

static float area_of(gbx_patch *patch)
{
    vec3 diagonals[2], normal;
    glm_vec3_sub(patch->corners[2], patch->corners[0], diagonals[0]);
    glm_vec3_sub(patch->corners[patch->count - 1], patch->corners[1], diagonals[1]);
    glm_vec3_cross(diagonals[0], diagonals[1], normal);
    return glm_vec3_norm(normal) / 2;
}

static float longest_side(gbx_patch *patch)
{
    float longest = 0;
    for (guint i = 0; i < patch->count; i++)
        longest = MAX(longest,
                      glm_vec3_distance(patch->corners[i], patch->corners[(i + 1) % patch->count]));
    return longest;
}

static void add_trial(exploration *job, GArray *trials, const gbx_face *face, guint receiver)
{
    g_array_append_vals(trials, &(trial){*face, job->nodes->len, receiver}, 1);
    g_array_append_vals(job->nodes, &(node){0}, 1);
}

/* NULL if it was cancelled. */
static GArray *light_trials(const exploration *job, const GArray *trials, gbx_progress progress)
{
    g_autoptr(GArray) patches = g_array_sized_new(FALSE, FALSE, sizeof(gbx_patch), trials->len);
    for (guint i = 0; i < trials->len; i++) {
        const trial *each = &g_array_index(trials, trial, i);
        gbx_patch patch = gbx_patch_of(receiver_at(job, each->receiver),
                                       job->surfaces->pdata[each->receiver], &each->face);
        g_array_append_val(patches, patch);
    }
    return gbx_light_patches(job->world, patches, progress) ? g_steal_pointer(&patches) : NULL;
}

/* Returns how far the face's light was from what was measured. Brighter than this is white. */
static float take_light(gbx_face *face, gbx_patch *patch)
{
    const float brightest = 1.5F;
    float error = 0;
    for (guint i = 0; i < 3 * face->count; i++) {
        float *light = &face->corners[i / 3].light[i % 3];
        float measured = MIN(patch->light[i / 3][i % 3], brightest);
        error = MAX(error, fabsf(measured - *light));
        *light = measured;
    }
    return error;
}

static bool start(exploration *job, guint budget, gbx_progress progress)
{
    for (guint i = 0; i < job->receivers->len; i++) {
        gbx_surface *surface = gbx_surface_copy(receiver_at(job, i)->shape->surface);
        g_ptr_array_add(job->surfaces, surface);
        for (guint j = 0; j < surface->faces->len; j++)
            add_trial(job, job->trials, &g_array_index(surface->faces, gbx_face, j), i);
    }
    g_autoptr(GArray) patches = light_trials(job, job->trials, progress);
    double area = 0;
    for (guint i = 0; patches && i < patches->len; i++) {
        gbx_patch *patch = &g_array_index(patches, gbx_patch, i);
        take_light(&g_array_index(job->trials, trial, i).face, patch);
        area += area_of(patch);
    }
    /* That makes a few trials for each triangle of the budget, whatever the scene's size. */
    job->coarsest = (float)sqrt(area / budget);
    return patches != NULL;
}

static GArray *split_trials(exploration *job)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(trial));
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(gbx_face));
    for (guint i = 0; i < job->trials->len; i++) {
        const trial *whole = &g_array_index(job->trials, trial, i);
        g_array_set_size(faces, 0);
        gbx_split_face(job->surfaces->pdata[whole->receiver], &whole->face,
                       receiver_at(job, whole->receiver)->use->stretch, NULL, faces);
        if (faces->len < 2) continue;
        node_at(job, whole->node)->first_piece = job->nodes->len;
        node_at(job, whole->node)->piece_count = (guint16)faces->len;
        for (guint j = 0; j < faces->len; j++)
            add_trial(job, pieces, &g_array_index(faces, gbx_face, j), whole->receiver);
    }
    return pieces;
}

static bool go_deeper(exploration *job, gbx_progress progress)
{
    const guint32 first_node = job->nodes->len;
    g_autoptr(GArray) pieces = split_trials(job), patches = light_trials(job, pieces, progress),
                      wholes = job->trials;
    job->trials = g_array_new(FALSE, FALSE, sizeof(trial));
    for (guint i = 0; patches && i < wholes->len; i++) {
        node *whole = node_at(job, g_array_index(wholes, trial, i).node);
        for (guint j = 0; j < whole->piece_count; j++) {
            trial *piece = &g_array_index(pieces, trial, whole->first_piece - first_node + j);
            gbx_patch *patch = &g_array_index(patches, gbx_patch, piece->node - first_node);
            float error = take_light(&piece->face, patch), size = longest_side(patch);
            if (error > LEAST_ERROR) whole->gain += error * area_of(patch);
            if (size > job->coarsest / (error > LEAST_ERROR ? 4 : 1) && size > 16 * patch->lift)
                g_array_append_vals(job->trials, piece, 1);
        }
    }
    return patches != NULL;
}

static int most_gain_first(gconstpointer a, gconstpointer b, gpointer job)
{
    return GBX_COMPARE(node_at(job, *(const guint32 *)b)->gain,
                       node_at(job, *(const guint32 *)a)->gain);
}

/* A whole comes before its pieces, as its gain is no less and the sort is stable. */
static GArray *rank_splits(exploration *job)
{
    GArray *ranked = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = job->nodes->len; i-- > 0;) {
        node *whole = node_at(job, i);
        for (guint j = 0; j < whole->piece_count; j++)
            whole->gain = MAX(whole->gain, node_at(job, whole->first_piece + j)->gain);
    }
    for (guint32 i = 0; i < job->nodes->len; i++)
        if (node_at(job, i)->gain > 0) g_array_append_val(ranked, i);
    g_array_sort_with_data(ranked, most_gain_first, job);
    return ranked;
}

static void write_bits(const exploration *job, guint32 index, GByteArray *bytes, guint *bit_count)
{
    const node *whole = node_at(job, index);
    guint bit = (*bit_count)++;
    if (!whole->is_split) return;
    while (bytes->len <= bit / 8) g_byte_array_append(bytes, (const guint8 *)"", 1);
    bytes->data[bit / 8] |= (guint8)(1 << bit % 8);
    for (guint i = 0; i < whole->piece_count; i++)
        write_bits(job, whole->first_piece + i, bytes, bit_count);
}

/* Gives the receivers the best `count` splits, and returns how many triangles those add. */
static guint try_splits(const exploration *job, const GArray *ranked, guint count)
{
    for (guint i = 0; i < ranked->len; i++)
        node_at(job, g_array_index(ranked, guint32, i))->is_split = i < count;
    guint added = 0;
    for (guint i = 0, next_node = 0; i < job->receivers->len; i++) {
        gbx_static_mesh *receiver = receiver_at(job, i);
        const gbx_surface *unsplit = receiver->shape->surface;
        GByteArray *bytes = g_byte_array_new();
        for (guint j = 0, bits = 0; j < unsplit->faces->len; j++)
            write_bits(job, next_node++, bytes, &bits);
        g_bytes_unref(receiver->record.splits);
        receiver->record.splits = g_byte_array_free_to_bytes(bytes);

        gbx_surface *scratch = job->surfaces->pdata[i];
        g_array_set_size(scratch->faces, 0);
        g_array_append_vals(scratch->faces, unsplit->faces->data, unsplit->faces->len);
        gbx_surface_apply_splits(scratch, receiver->record.splits, receiver->use->stretch);
        added += MAX(gbx_surface_triangles(scratch), gbx_surface_triangles(unsplit)) -
                 gbx_surface_triangles(unsplit);
    }
    return added;
}

/* What a split adds depends on its neighbours, so the count is found by trying. */
static void fill_budget(exploration *job, guint budget)
{
    enum { TRIES = 8, USUAL_TRIANGLES_A_SPLIT = 7 };
    g_autoptr(GArray) ranked = rank_splits(job);
    guint fits = 0, too_many = ranked->len + 1;
    double per_split = USUAL_TRIANGLES_A_SPLIT;
    for (int i = 0; i < TRIES && too_many - fits > 1 + fits / 100; i++) {
        guint count = (guint)CLAMP(0.995 * budget / per_split, fits + 1, too_many - 1);
        guint added = try_splits(job, ranked, count);
        *(added <= budget ? &fits : &too_many) = count;
        if (added <= budget && added > budget - budget / 50) return;
        per_split = MAX(1, (double)added / count);
    }
    try_splits(job, ranked, fits);
}

bool gbx_choose_splits(const GPtrArray *receivers, const gbx_illumination *world, guint budget,
                       gbx_progress progress)
{
    g_autoptr(GPtrArray) surfaces =
        g_ptr_array_new_with_free_func((GDestroyNotify)gbx_surface_free);
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(node));
    exploration job = {receivers, world, surfaces, nodes, g_array_new(FALSE, FALSE, sizeof(trial)),
                       0};
    const guint most_nodes = 1U << 21;
    double done = 0.1;
    bool going = start(&job, budget, gbx_progress_part(progress, 0, done));
    for (int depth = 0;
         going && job.trials->len && depth < GBX_DEEPEST_SPLIT && nodes->len < most_nodes;
         depth++) {
        double next = done + (1 - done) / 4;
        going = go_deeper(&job, gbx_progress_part(progress, done, next));
        done = next;
    }
    g_array_unref(job.trials);
    if (going) fill_budget(&job, budget);
    return going;
}
