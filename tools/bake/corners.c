/* A corner's light is spread over its whole face, so it must be measured where that face shows. A
 * corner that lies on, in or beyond a wall is measured just in front of the wall instead. That
 * place depends on the corner and the wall alone, so the faces on one side agree on it and show no
 * seam.
 *
 * A face that runs under a wall and shows on both sides can have the light of only one. It takes
 * the darker: a shade at the foot of a wall looks natural, and a glow does not. */
#include <string.h>

#include "tools/bake/illumination.h"

/* Faces that are near in the list share most of their spots. */
typedef struct {
    gbx_spot spot;
    vec3 light;
} known_spot;

enum { KNOWN_SPOTS = 4096, INSET = 3 /* lifts */ };

/* A face while it is being lit. */
typedef struct {
    const gbx_illumination *world;
    const gbx_tracer *tracer;
    known_spot *known;
    gbx_patch *patch;
    float lift;
    vec3 up;          /* square to it */
    vec3 edges[4][2]; /* from each corner to the next and to the one before; a unit long */
    vec3 insets[4];   /* just above it, and just inside each corner */
} surroundings;

static float way_to(vec3 from, vec3 to, vec3 way)
{
    glm_vec3_sub(to, from, way);
    float distance = glm_vec3_norm(way);
    glm_vec3_normalize(way);
    return distance;
}

/* How far in front of what a ray hit a point lies. */
static float gap_to(vec3 point, vec3 from, vec3 way, gbx_ray_hit *hit)
{
    vec3 offset;
    glm_vec3_sub(point, from, offset);
    glm_vec3_muladds(way, -hit->distance, offset);
    return glm_vec3_dot(offset, hit->normal);
}

/* Along the face. False if the obstacle lies too flat on it for that. */
static bool slide_clear(surroundings *face, vec3 at, gbx_ray_hit *hit, float gap)
{
    const float flattest = 0.05F;
    vec3 along;
    glm_vec3_copy(hit->normal, along);
    glm_vec3_muladds(face->up, -glm_vec3_dot(along, face->up), along);
    float steepness = glm_vec3_norm2(along);
    if (steepness < flattest) return false;
    if (gap < face->lift) glm_vec3_muladds(along, (face->lift - gap) / steepness, at);
    return true;
}

/* Brings `at` to where it can be seen from. */
static void come_round_walls(surroundings *face, vec3 from, vec3 at)
{
    enum { MOST_WALLS = 4 };
    for (int wall = 1; wall <= MOST_WALLS; wall++) {
        gbx_ray_hit hit;
        vec3 way;
        float distance = way_to(from, at, way);
        if (distance == 0 || !gbx_ray_nearest(face->tracer, from, way, distance, &hit)) return;
        if (wall < MOST_WALLS && slide_clear(face, at, &hit, gap_to(at, from, way, &hit))) continue;
        glm_vec3_copy(from, at);
        glm_vec3_muladds(way, MAX(0, hit.distance - face->lift), at);
        return;
    }
}

/* Feels along one of the corner's edges towards it, `aside` lifts in from that edge. */
static bool step_off_wall(surroundings *face, guint corner, int edge, float aside, vec3 at)
{
    gbx_ray_hit hit;
    vec3 from, way;
    glm_vec3_copy(at, from);
    glm_vec3_muladds(face->edges[corner][edge], INSET * face->lift, from);
    glm_vec3_muladds(face->edges[corner][!edge], aside * face->lift, from);
    glm_vec3_negate_to(face->edges[corner][edge], way);
    return gbx_ray_nearest(face->tracer, from, way, (INSET + 1) * face->lift, &hit) &&
           (aside > 0 || hit.is_front) && slide_clear(face, at, &hit, gap_to(at, from, way, &hit));
}

/* A ray aimed at the corner itself could slip between two walls that meet there. Those that run
 * along its edges are found from inside the face, and one that only touches it from outside. */
static void step_off_walls(surroundings *face, guint corner, vec3 at)
{
    const float outside = -1.5F;
    bool found = step_off_wall(face, corner, 0, INSET, at);
    if (step_off_wall(face, corner, 1, INSET, at) || found) return;
    if (!step_off_wall(face, corner, 0, outside, at)) step_off_wall(face, corner, 1, outside, at);
}

static guint hash_spot(const gbx_spot *spot)
{
    guint32 words[sizeof *spot / sizeof(guint32)], hash = 0;
    memcpy(words, spot, sizeof words);
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        hash = (hash ^ hash >> 15 ^ words[i]) * 2654435761U;
    return hash >> 16;
}

/* `seen_from` is NULL for a corner that shows. */
static void light_corner(surroundings *face, guint corner, float *seen_from, vec3 light)
{
    gbx_spot spot = {.lift = face->lift};
    glm_vec3_copy(face->patch->normals[corner], spot.normal);
    glm_vec3_copy(face->patch->corners[corner], spot.at);
    glm_vec3_muladds(spot.normal, spot.lift, spot.at);
    if (seen_from)
        come_round_walls(face, seen_from, spot.at);
    else
        step_off_walls(face, corner, spot.at);
    known_spot *entry = &face->known[hash_spot(&spot) % KNOWN_SPOTS];
    if (!glm_vec3_eqv(entry->spot.at, spot.at) || !glm_vec3_eqv(entry->spot.normal, spot.normal) ||
        entry->spot.lift != spot.lift) {
        entry->spot = spot;
        gbx_light_spot(face->world, &spot, entry->light);
    }
    glm_vec3_copy(entry->light, light);
}

/* Lights the face as it is on one side of any walls; `side` has a bit for each corner there.
 * Returns its brightness. */
static float light_side(surroundings *face, guint side, vec3 lights[4])
{
    const guint count = face->patch->count;
    float sum = 0;
    for (guint corner = 0; corner < count; corner++) {
        guint from = corner;
        const guint nearest_first[] = {1, count - 1, 2};
        for (int i = 0; !(side >> from & 1); i++) from = (corner + nearest_first[i]) % count;
        light_corner(face, corner, from == corner ? NULL : face->insets[from], lights[corner]);
        sum += glm_vec3_dot(lights[corner], GLM_VEC3_ONE);
    }
    return sum / (float)(3 * count);
}

static void survey(surroundings *face, gbx_patch *patch)
{
    vec3 *corners = patch->corners, diagonals[2];
    const guint count = patch->count;
    face->patch = patch;
    face->lift = patch->lift;
    way_to(corners[0], corners[2], diagonals[0]);
    way_to(corners[1], corners[count - 1], diagonals[1]);
    glm_vec3_crossn(diagonals[0], diagonals[1], face->up);
    if (glm_vec3_dot(face->up, patch->normals[0]) < 0) glm_vec3_negate(face->up);
    for (guint i = 0; i < count; i++) {
        way_to(corners[i], corners[(i + 1) % count], face->edges[i][0]);
        way_to(corners[i], corners[(i + count - 1) % count], face->edges[i][1]);
        glm_vec3_copy(corners[i], face->insets[i]);
        glm_vec3_muladds(face->up, face->lift, face->insets[i]);
        for (int j = 0; j < 2; j++)
            glm_vec3_muladds(face->edges[i][j], INSET * face->lift, face->insets[i]);
    }
}

/* Corners are on one side if a way along the face's edges joins them. Fills in a set of corners for
 * each side that shows, and returns how many there are. */
static guint find_sides(surroundings *face, guint sides[4])
{
    const guint count = face->patch->count;
    guint walls = 0, buried = 0, found = 0;
    for (guint i = 0; i < count; i++) {
        const guint ends[2] = {i, (i + 1) % count};
        vec3 way;
        float length = way_to(face->insets[ends[0]], face->insets[ends[1]], way);
        if (length == 0 || !gbx_ray_is_blocked(face->tracer, face->insets[i], way, length))
            continue;
        walls |= 1U << i;
        for (int end = 0; end < 2; end++, glm_vec3_negate(way)) {
            gbx_ray_hit hit;
            if (gbx_ray_nearest(face->tracer, face->insets[ends[end]], way, length, &hit) &&
                !hit.is_front)
                buried |= 1U << ends[end];
        }
    }
    for (guint wall = 0; wall < count; wall++) {
        if (!(walls >> wall & 1)) continue;
        guint side = 0, corner = wall;
        do {
            corner = (corner + 1) % count;
            side |= 1U << corner;
        } while (!(walls >> corner & 1));
        if (!(side & buried)) sides[found++] = side;
    }
    if (found == 0) sides[found++] = (1U << count) - 1;
    return found;
}

static void light_patch(surroundings *face, gbx_patch *patch)
{
    const float noticeable = 0.1F;
    guint sides[4];
    survey(face, patch);
    const guint count = find_sides(face, sides);
    vec3 lights[4][4];
    float brightness[4];
    guint darkest = 0;
    for (guint i = 0; i < count; i++) {
        brightness[i] = light_side(face, sides[i], lights[i]);
        if (brightness[i] < brightness[darkest]) darkest = i;
    }
    for (guint corner = 0; corner < patch->count; corner++) {
        guint own = darkest;
        for (guint i = 0; i < count; i++)
            if (sides[i] >> corner & 1 && brightness[i] < brightness[darkest] + noticeable) own = i;
        glm_vec3_copy(lights[own][corner], patch->light[corner]);
    }
}

typedef struct {
    const gbx_illumination *world;
    gbx_patch *patches;
} lighting;

static void light_run(void *context, guint first, guint end)
{
    const lighting *job = context;
    g_autofree known_spot *known = g_new0(known_spot, KNOWN_SPOTS);
    surroundings face = {job->world, job->world->tracer, .known = known};
    for (guint i = first; i < end; i++) light_patch(&face, &job->patches[i]);
}

bool gbx_light_patches(const gbx_illumination *world, GArray *patches, gbx_progress progress)
{
    lighting job = {world, (gbx_patch *)(void *)patches->data};
    return gbx_in_parallel(patches->len, light_run, &job, progress);
}
