/* Fills one chunk at a time, always with the face that adds least to it. */
#include <cglm/cglm.h>

#include "tools/cook/mesh/face_parts.h"

/* A part's tallies: its users that are in a chunk, and the last chunk that took it. */
enum { USERS_TAKEN, LAST_CHUNK, TALLY_COUNT };

typedef struct {
    gbx_packed_face face;
    gbx_face_parts parts;
    vec3 middle;
    float price; /* of adding it to the growing chunk */
    bool is_taken;
} candidate;

typedef struct {
    candidate *all;
    guint count, chunk;
    guint held[GBX_PART_KINDS];
    float size; /* of the faces' box */
} growth;

static guint users_left(const gbx_part *own)
{
    return own->users->len - own->tallies[USERS_TAKEN];
}

/* A part that few faces still want is nearly paid for, since some chunk must have it anyway. */
static void set_price(const growth *job, candidate *own)
{
    static const float prices[GBX_PART_KINDS] = {
        [GBX_PART_VERTEX] = 1.3F, [GBX_PART_SHADE] = 1, [GBX_PART_BATCH] = 1.5F};
    own->price = 0;
    for (guint i = 0; i < own->parts.count; i++) {
        const gbx_part *needed = own->parts.each[i];
        const float last_use = 1 / (float)users_left(needed);
        own->price +=
            prices[needed->kind] * ((needed->tallies[LAST_CHUNK] != job->chunk) - last_use);
    }
}

static bool fits(const growth *job, const candidate *own)
{
    guint held[GBX_PART_KINDS] = {job->held[GBX_PART_VERTEX], job->held[GBX_PART_SHADE]};
    for (guint i = 0; i < own->parts.count; i++)
        held[own->parts.each[i]->kind] += own->parts.each[i]->tallies[LAST_CHUNK] != job->chunk;
    return gbx_parts_fit(held);
}

static void take(growth *job, candidate *own)
{
    own->is_taken = true;
    for (guint i = 0; i < own->parts.count; i++) {
        gbx_part *needed = own->parts.each[i];
        const bool is_new = needed->tallies[LAST_CHUNK] != job->chunk;
        job->held[needed->kind] += is_new;
        needed->tallies[LAST_CHUNK] = job->chunk;
        needed->tallies[USERS_TAKEN]++;
        if (!is_new && users_left(needed) > 8) continue;
        for (guint j = 0; j < needed->users->len; j++) {
            candidate *user = &job->all[g_array_index(needed->users, guint, j)];
            if (!user->is_taken) set_price(job, user);
        }
    }
}

/* Nearness to the chunk's first face keeps its bounds small. NULL if none fits. */
static candidate *cheapest(const growth *job, candidate *seed)
{
    const float price_of_distance = 5 / job->size;
    candidate *best = NULL;
    float least = G_MAXFLOAT;
    for (candidate *own = job->all; own != job->all + job->count; own++) {
        if (own->is_taken || own->price >= least) continue;
        const float price =
            own->price + price_of_distance * glm_vec3_distance(own->middle, seed->middle);
        if (price >= least || !fits(job, own)) continue;
        least = price;
        best = own;
    }
    return best;
}

/* Working inwards from the edge leaves no scraps behind. */
static candidate *outermost(const growth *job)
{
    vec3 center = {0};
    float count = 0, farthest = -1;
    candidate *best = NULL;
    for (candidate *own = job->all; own != job->all + job->count; own++)
        if (!own->is_taken) glm_vec3_lerp(center, own->middle, 1 / ++count, center);
    for (candidate *own = job->all; own != job->all + job->count; own++) {
        if (own->is_taken || glm_vec3_distance2(own->middle, center) <= farthest) continue;
        farthest = glm_vec3_distance2(own->middle, center);
        best = own;
    }
    return best;
}

void gbx_grow_chunks(const gbx_surface *surface, gbx_packed_face *faces, guint count, GArray *sizes)
{
    g_autoptr(GHashTable) parts = gbx_new_parts();
    g_autofree candidate *all = g_new0(candidate, count);
    growth job = {all, count, .size = 1};
    const gbx_grid_box whole = gbx_box_of_faces(surface, faces, count);
    for (int axis = 0; axis < 3; axis++)
        job.size = MAX(job.size, (float)(whole.high[axis] - whole.low[axis]));
    for (guint i = 0; i < count; i++) {
        const gbx_grid_box box = gbx_box_of_faces(surface, &faces[i], 1);
        all[i].face = faces[i];
        all[i].parts = gbx_parts_of_face(parts, faces, i, TALLY_COUNT);
        for (int axis = 0; axis < 3; axis++)
            all[i].middle[axis] = (float)(box.low[axis] + box.high[axis]) / 2;
    }
    for (candidate *seed; (seed = outermost(&job));) {
        job.chunk++;
        memset(job.held, 0, sizeof job.held);
        for (guint i = 0; i < count; i++)
            if (!all[i].is_taken) set_price(&job, &all[i]);
        guint size = 0;
        for (candidate *next = seed; next && size < GBX_CHUNK_MAX_FACES;
             next = cheapest(&job, seed)) {
            take(&job, next);
            faces[size++] = next->face;
        }
        g_array_append_val(sizes, size);
        faces += size;
    }
}
