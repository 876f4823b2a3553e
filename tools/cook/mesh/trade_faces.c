/* Simulated annealing: faces move between chunks until these share few vertices, shades and
 * batches. Its seed is fixed, so a mesh always cooks alike. */
#include <math.h>

#include "tools/cook/mesh/chunks.h"

enum { VERTEX, SHADE, BATCH, KIND_COUNT, MOST_PARTS = 4 + 4 + 1 };

/* What a chunk pays for once, however many of its faces have it. */
typedef struct {
    guint kind;
    GArray *users;  /* the numbers of the faces that have it */
    guint16 uses[]; /* in each chunk */
} part;

typedef struct {
    part *parts[MOST_PARTS];
    guint part_count, chunk;
} trader;

typedef struct {
    guint faces, held[KIND_COUNT];
} tally;

static void free_part(gpointer data)
{
    g_array_unref(((part *)data)->users);
    g_free(data);
}

static void add_part(GHashTable *parts, guint chunks, trader *user, guint number, guint kind,
                     gint64 name)
{
    const gint64 key = name * KIND_COUNT + kind;
    part *own = g_hash_table_lookup(parts, &key);
    if (!own) {
        own = g_malloc0(sizeof *own + chunks * sizeof *own->uses);
        own->kind = kind;
        own->users = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(parts, g_memdup2(&key, sizeof key), own);
    }
    for (guint i = 0; i < user->part_count; i++)
        if (user->parts[i] == own) return;
    user->parts[user->part_count++] = own;
    g_array_append_val(own->users, number);
}

static void enter(tally *tallies, trader *face, guint chunk)
{
    face->chunk = chunk;
    tallies[chunk].faces++;
    for (guint i = 0; i < face->part_count; i++)
        tallies[chunk].held[face->parts[i]->kind] += face->parts[i]->uses[chunk]++ == 0;
}

static void leave(tally *tallies, const trader *face)
{
    const guint chunk = face->chunk;
    tallies[chunk].faces--;
    for (guint i = 0; i < face->part_count; i++)
        tallies[chunk].held[face->parts[i]->kind] -= --face->parts[i]->uses[chunk] == 0;
}

/* The share of a part's cost that one more user adds. The first pays most but not all, so that
 * there is a slope towards leaving a part behind. */
static float share(guint other_users)
{
    const float spread = 0.6F;
    return other_users ? spread / (float)(other_users * (other_users + 1)) : 1 - spread;
}

/* In cycles; infinite if it does not fit. */
static float cost_of_move(const tally *tallies, const trader *face, guint to)
{
    static const float cycles[KIND_COUNT] = {GBX_VERTEX_CYCLES, GBX_SHADE_CYCLES, GBX_BATCH_CYCLES};
    tally after = tallies[to];
    float cost = 0;
    for (guint i = 0; i < face->part_count; i++) {
        const part *own = face->parts[i];
        after.held[own->kind] += own->uses[to] == 0;
        cost += cycles[own->kind] * (share(own->uses[to]) - share(own->uses[face->chunk] - 1U));
    }
    const bool fits =
        after.faces < GBX_CHUNK_MAX_FACES &&
        gbx_chunk_words(after.held[VERTEX], after.held[SHADE]) <= GBX_SCRATCHPAD_WORDS;
    return fits ? cost : INFINITY;
}

static guint below(guint64 *noise, guint limit)
{
    *noise = *noise * 6364136223846793005U + 1442695040888963407U;
    return (guint)((*noise >> 32) * limit >> 32);
}

static void anneal(tally *tallies, trader *all, guint count)
{
    enum { MOST_ROUNDS = 2000, MOST_TRIES = 2000000, FIRST_HEAT = 8 /* cycles */ };
    const guint rounds = MIN(MOST_ROUNDS, MOST_TRIES / MAX(count, 1));
    guint64 noise = 0;
    for (guint round = 0; round < rounds; round++) {
        const float heat = FIRST_HEAT * (1 - (float)round / (float)rounds);
        for (trader *face = all; face != all + count; face++) {
            const GArray *users = face->parts[below(&noise, face->part_count)]->users;
            const guint to = all[g_array_index(users, guint, below(&noise, users->len))].chunk;
            if (to == face->chunk) continue;
            const float luck = -logf((float)(below(&noise, 1 << 16) + 1) / (1 << 16));
            if (cost_of_move(tallies, face, to) > heat * luck) continue;
            leave(tallies, face);
            enter(tallies, face, to);
        }
    }
}

void gbx_trade_faces(gbx_packed_face *faces, guint count, GArray *sizes)
{
    const guint chunks = sizes->len;
    g_autoptr(GHashTable) parts =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_part);
    g_autofree trader *all = g_new0(trader, count);
    g_autofree tally *tallies = g_new0(tally, chunks);
    for (guint i = 0, chunk = 0; i < count; i++) {
        for (guint j = 0; j < faces[i].count; j++) {
            add_part(parts, chunks, &all[i], i, VERTEX, faces[i].points[j]);
            add_part(parts, chunks, &all[i], i, SHADE, faces[i].shades[j]);
        }
        add_part(parts, chunks, &all[i], i, BATCH, gbx_batch_key(&faces[i]));
        chunk += tallies[chunk].faces == g_array_index(sizes, guint, chunk);
        enter(tallies, &all[i], chunk);
    }
    anneal(tallies, all, count);

    g_autofree gbx_packed_face *before = g_memdup2(faces, count * sizeof *faces);
    g_array_set_size(sizes, 0);
    for (guint chunk = 0; chunk < chunks; chunk++) {
        for (guint i = 0; i < count; i++)
            if (all[i].chunk == chunk) *faces++ = before[i];
        if (tallies[chunk].faces) g_array_append_val(sizes, tallies[chunk].faces);
    }
}
