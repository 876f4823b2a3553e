/* Simulated annealing: faces move between chunks until these share few vertices, shades and
 * batches. Its seed is fixed, so a mesh always cooks alike. */
#include <math.h>

#include "tools/cook/mesh/face_parts.h"

/* A part has a tally of its users in each chunk. */
typedef struct {
    gbx_face_parts parts;
    guint chunk;
} trader;

typedef struct {
    guint faces, held[GBX_PART_KINDS];
} tally;

static void enter(tally *tallies, trader *face, guint chunk)
{
    face->chunk = chunk;
    tallies[chunk].faces++;
    for (guint i = 0; i < face->parts.count; i++)
        tallies[chunk].held[face->parts.each[i]->kind] +=
            face->parts.each[i]->tallies[chunk]++ == 0;
}

static void leave(tally *tallies, const trader *face)
{
    const guint chunk = face->chunk;
    tallies[chunk].faces--;
    for (guint i = 0; i < face->parts.count; i++)
        tallies[chunk].held[face->parts.each[i]->kind] -=
            --face->parts.each[i]->tallies[chunk] == 0;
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
    static const float cycles[GBX_PART_KINDS] = {GBX_VERTEX_CYCLES, GBX_SHADE_CYCLES,
                                                 GBX_BATCH_CYCLES};
    tally after = tallies[to];
    float cost = 0;
    for (guint i = 0; i < face->parts.count; i++) {
        const gbx_part *own = face->parts.each[i];
        after.held[own->kind] += own->tallies[to] == 0;
        cost +=
            cycles[own->kind] * (share(own->tallies[to]) - share(own->tallies[face->chunk] - 1U));
    }
    const bool fits = after.faces < GBX_CHUNK_MAX_FACES && gbx_parts_fit(after.held);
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
            const GArray *users = face->parts.each[below(&noise, face->parts.count)]->users;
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
    g_autoptr(GHashTable) parts = gbx_new_parts();
    g_autofree trader *all = g_new0(trader, count);
    g_autofree tally *tallies = g_new0(tally, chunks);
    for (guint i = 0, chunk = 0; i < count; i++) {
        all[i].parts = gbx_parts_of_face(parts, faces, i, chunks);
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
