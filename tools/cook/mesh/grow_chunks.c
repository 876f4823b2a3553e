/* Fills one chunk at a time, always with the face that adds least to it. */
#include <cglm/cglm.h>

#include "tools/cook/mesh/chunks.h"

enum { MOST_PARTS = 4 + 4 + 1 };

/* A vertex, a shade or a batch: what a chunk pays for once, however many of its faces have it. */
typedef struct {
    enum { VERTEX, SHADE, BATCH, KIND_COUNT } kind;
    GArray *users;    /* the numbers of the faces that have it */
    guint users_left; /* that are in no chunk yet */
    guint chunk;      /* the last that took it */
} part;

typedef struct {
    gbx_packed_face face;
    part *parts[MOST_PARTS];
    guint part_count;
    vec3 middle;
    float price; /* of adding it to the growing chunk */
    bool is_taken;
} candidate;

typedef struct {
    candidate *all;
    guint count, chunk;
    guint held[KIND_COUNT];
    float size; /* of the faces' box */
} growth;

static void free_part(gpointer data)
{
    g_array_unref(((part *)data)->users);
    g_free(data);
}

static void add_part(GHashTable *parts, candidate *user, guint number, unsigned kind, gint64 name)
{
    const gint64 key = name * KIND_COUNT + kind;
    part *own = g_hash_table_lookup(parts, &key);
    if (!own) {
        own = g_memdup2(&(part){kind, g_array_new(FALSE, FALSE, sizeof(guint))}, sizeof *own);
        g_hash_table_insert(parts, g_memdup2(&key, sizeof key), own);
    }
    for (guint i = 0; i < user->part_count; i++)
        if (user->parts[i] == own) return;
    user->parts[user->part_count++] = own;
    g_array_append_val(own->users, number);
    own->users_left++;
}

/* A part that few faces still want is nearly paid for, since some chunk must have it anyway. */
static void set_price(const growth *job, candidate *own)
{
    static const float prices[KIND_COUNT] = {[VERTEX] = 1.3F, [SHADE] = 1, [BATCH] = 1.5F};
    own->price = 0;
    for (guint i = 0; i < own->part_count; i++) {
        const part *needed = own->parts[i];
        const float last_use = 1 / (float)needed->users_left;
        own->price += prices[needed->kind] * ((needed->chunk != job->chunk) - last_use);
    }
}

static bool fits(const growth *job, const candidate *own)
{
    guint held[KIND_COUNT] = {job->held[VERTEX], job->held[SHADE]};
    for (guint i = 0; i < own->part_count; i++)
        held[own->parts[i]->kind] += own->parts[i]->chunk != job->chunk;
    return gbx_chunk_words(held[VERTEX], held[SHADE]) <= GBX_SCRATCHPAD_WORDS;
}

static void take(growth *job, candidate *own)
{
    own->is_taken = true;
    for (guint i = 0; i < own->part_count; i++) {
        part *needed = own->parts[i];
        const bool is_new = needed->chunk != job->chunk;
        job->held[needed->kind] += is_new;
        needed->chunk = job->chunk;
        needed->users_left--;
        if (!is_new && needed->users_left > 8) continue;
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
    g_autoptr(GHashTable) parts =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_part);
    g_autofree candidate *all = g_new0(candidate, count);
    growth job = {all, count, .size = 1};
    const gbx_grid_box whole = gbx_box_of_faces(surface, faces, count);
    for (int axis = 0; axis < 3; axis++)
        job.size = MAX(job.size, (float)(whole.high[axis] - whole.low[axis]));
    for (guint i = 0; i < count; i++) {
        const gbx_grid_box box = gbx_box_of_faces(surface, &faces[i], 1);
        all[i].face = faces[i];
        for (int axis = 0; axis < 3; axis++)
            all[i].middle[axis] = (float)(box.low[axis] + box.high[axis]) / 2;
        for (guint j = 0; j < faces[i].count; j++) {
            add_part(parts, &all[i], i, VERTEX, faces[i].points[j]);
            add_part(parts, &all[i], i, SHADE, faces[i].shades[j]);
        }
        add_part(parts, &all[i], i, BATCH, gbx_batch_key(&faces[i]));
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
