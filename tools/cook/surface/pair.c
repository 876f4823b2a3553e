#include <cglm/cglm.h>

#include "tools/base/containers.h"
#include "tools/cook/surface/edge_table.h"
#include "tools/cook/surface/surface.h"

/* The half of a quad that faces away is drawn too, so a quad may fold only so far. */
#define LEAST_FLATNESS 0.8F

typedef struct {
    gbx_face quad;
    guint first, second;
    float score;
    bool is_small; /* beside the whole surface */
} candidate;

static bool close_to(const float *a, const float *b, int count, float tolerance)
{
    for (int i = 0; i < count; i++)
        if (fabsf(a[i] - b[i]) > tolerance) return false;
    return true;
}

static bool same_attributes(const gbx_corner *a, const gbx_corner *b)
{
    return close_to(a->normal, b->normal, 3, 0.02F) && close_to(a->uv, b->uv, 2, 0.0005F) &&
           close_to(a->color, b->color, 3, 0.004F) && close_to(a->light, b->light, 3, 0.004F);
}

/* Flat and square is best; zero is no quad at all. */
static float score_of(const gbx_surface *surface, const gbx_face *quad)
{
    const gbx_corner *c = quad->corners;
    vec3 turns[4];
    float squareness = 0;
    for (int i = 0; i < 4; i++) {
        const gbx_corner *next = &c[(i + 1) % 4], *previous = &c[(i + 3) % 4];
        gbx_area_vector(surface, &c[i], next, previous, turns[i]);
        squareness += glm_vec3_norm(turns[i]) / gbx_edge_length(surface, &c[i], next) /
                      gbx_edge_length(surface, &c[i], previous) / 4;
        glm_vec3_normalize(turns[i]);
    }
    float flatness = glm_vec3_dot(turns[0], turns[2]);
    bool convex = glm_vec3_dot(turns[0], turns[1]) > 0 && glm_vec3_dot(turns[0], turns[3]) > 0;
    return flatness >= LEAST_FLATNESS && convex ? flatness * squareness : 0;
}

static bool join(const gbx_face *first, guint side, const gbx_face *second, gbx_face *quad)
{
    const gbx_corner *from = &first->corners[side], *to = &first->corners[(side + 1) % 3],
                     *apex = &first->corners[(side + 2) % 3];
    if (second->count != 3 || second->material != first->material) return false;
    guint at = 0;
    while (second->corners[at].point != to->point) at++;
    const gbx_corner *far = &second->corners[(at + 2) % 3];
    *quad =
        (gbx_face){{*apex, *from, *far, *to}, 4, first->material, first->is_back, first->layering};
    if (second->layering.bias > first->layering.bias) quad->layering = second->layering;
    return far->point != apex->point && same_attributes(to, &second->corners[at]) &&
           same_attributes(from, &second->corners[(at + 1) % 3]);
}

static int best_first(gconstpointer a, gconstpointer b)
{
    return GBX_COMPARE(((const candidate *)b)->score, ((const candidate *)a)->score);
}

static GArray *find_candidates(const gbx_surface *surface)
{
    /* Exporters write a quad's halves one after the other. */
    const float neighbour_bonus = 0.25F, small = (float)gbx_surface_reach(surface) / 4;
    g_autoptr(GHashTable) edges = gbx_surface_edges(surface);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(candidate));
    for (guint i = 0; i < surface->faces->len; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        for (guint side = 0; side < 3 && face->count == 3; side++) {
            guint beyond =
                gbx_edge_table_get(edges, &face->corners[(side + 1) % 3], &face->corners[side]);
            candidate pair = {.first = i, .second = beyond - 1};
            if (beyond <= i + 1 ||
                !join(face, side, &g_array_index(surface->faces, gbx_face, pair.second),
                      &pair.quad))
                continue;
            pair.score = score_of(surface, &pair.quad);
            if (pair.score <= 0) continue;
            if (pair.second == i + 1) pair.score *= 1 + neighbour_bonus;
            const gbx_corner *c = pair.quad.corners;
            pair.is_small = MAX(gbx_edge_length(surface, &c[0], &c[2]),
                                gbx_edge_length(surface, &c[1], &c[3])) < small;
            g_array_append_val(candidates, pair);
        }
    }
    g_array_sort(candidates, best_first);
    return candidates;
}

/* A triangle's candidates, best first, and the one that it has taken. */
typedef struct {
    const candidate *choices[3], *taken;
    guint choice_count;
    bool is_moving;
} suitor;

static guint partner_of(const candidate *pair, guint face)
{
    return pair->first + pair->second - face;
}

/* Pairs a triangle, if it can by making at most `moves` others change their partners.
 * The quads that this makes are less square, so large ones would have to be split more often. */
static bool find_partner(suitor *all, guint face, int moves)
{
    suitor *own = &all[face];
    bool found = false;
    own->is_moving = true;
    for (guint i = 0; i < own->choice_count && !found; i++) {
        const guint wanted = partner_of(own->choices[i], face);
        suitor *other = &all[wanted];
        if (other->is_moving || !own->choices[i]->is_small) continue;
        other->is_moving = true;
        found = !other->taken ||
                (moves > 0 && find_partner(all, partner_of(other->taken, wanted), moves - 1));
        other->is_moving = false;
        if (found) own->taken = other->taken = own->choices[i];
    }
    own->is_moving = false;
    return found;
}

void gbx_surface_pair(gbx_surface *surface)
{
    enum { MOST_MOVES = 6 };
    g_autoptr(GArray) candidates = find_candidates(surface);
    g_autoptr(GArray) faces = gbx_surface_take_faces(surface);
    g_autofree suitor *all = g_new0(suitor, faces->len);
    for (guint i = 0; i < candidates->len; i++) {
        const candidate *pair = &g_array_index(candidates, candidate, i);
        suitor *both[] = {&all[pair->first], &all[pair->second]};
        /* More than two faces may meet at an edge. */
        if (both[0]->choice_count == 3 || both[1]->choice_count == 3) continue;
        for (int j = 0; j < 2; j++) both[j]->choices[both[j]->choice_count++] = pair;
        if (!both[0]->taken && !both[1]->taken) both[0]->taken = both[1]->taken = pair;
    }
    for (guint i = 0; i < faces->len; i++)
        if (!all[i].taken) find_partner(all, i, MOST_MOVES);
    for (guint i = 0; i < faces->len; i++) {
        if (!all[i].taken)
            g_array_append_val(surface->faces, g_array_index(faces, gbx_face, i));
        else if (all[i].taken->first == i)
            g_array_append_vals(surface->faces, &all[i].taken->quad, 1);
    }
}
