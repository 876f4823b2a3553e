/* A corner's light is spread over its whole face, so it is measured where that face is. A corner
 * that lies on, in or beyond a wall would carry the other side's light through; it is measured just
 * in front of the wall instead. That place depends on the corner and the wall alone, so the faces
 * on one side agree on it and show no seam. */
#include <string.h>

#include "tools/bake/illumination.h"

typedef struct {
    const gbx_tracer *tracer;
    vec3 up;       /* square to the face */
    vec3 center;   /* lifted, like the next */
    vec3 sides[2]; /* the centre, moved half way to each of the corner's neighbours */
    vec3 edges[2]; /* from the corner to those; a unit long */
    float lift;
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

/* A post may stand between a corner and its face's centre, without parting them. */
static bool is_cut_off(surroundings *face, vec3 at)
{
    for (int i = 0; i < 2; i++) {
        vec3 way;
        float distance = way_to(face->sides[i], at, way);
        if (!gbx_ray_is_blocked(face->tracer, face->sides[i], way, distance)) return false;
    }
    return true;
}

static void come_round_walls(surroundings *face, vec3 at)
{
    enum { MOST_WALLS = 4 };
    vec3 from, way;
    glm_vec3_copy(face->center, from);
    for (int wall = 0; wall < MOST_WALLS; wall++) {
        gbx_ray_hit hit;
        float distance = way_to(from, at, way);
        if (distance == 0 || !gbx_ray_nearest(face->tracer, from, way, distance, &hit)) return;
        float gap = gap_to(at, from, way, &hit);
        if (gap > -face->lift) return;
        /* The centre is under something, and what shows of the face lies beyond. */
        if (!hit.is_front) {
            glm_vec3_muladds(way, hit.distance + face->lift / 2, from);
            continue;
        }
        if (wall == 0 && !is_cut_off(face, at)) return;
        if (wall + 1 < MOST_WALLS && slide_clear(face, at, &hit, gap)) continue;
        glm_vec3_copy(from, at);
        glm_vec3_muladds(way, MAX(0, hit.distance - face->lift), at);
        return;
    }
}

/* A ray aimed at the corner itself could slip between two walls that meet there. */
static void step_off_walls(surroundings *face, vec3 at)
{
    const float inset = 3 * face->lift;
    vec3 from, way;
    glm_vec3_copy(at, from);
    glm_vec3_muladds(face->edges[0], inset, from);
    glm_vec3_muladds(face->edges[1], inset, from);
    for (int i = 0; i < 2; i++) {
        gbx_ray_hit hit;
        glm_vec3_negate_to(face->edges[i], way);
        if (gbx_ray_nearest(face->tracer, from, way, inset + face->lift, &hit))
            slide_clear(face, at, &hit, gap_to(at, from, way, &hit));
    }
}

static gbx_spot find_spot(const gbx_tracer *tracer, gbx_patch *patch, guint corner)
{
    vec3 *corners = patch->corners, diagonals[2];
    surroundings face = {.tracer = tracer, .lift = patch->lift};
    glm_vec3_sub(corners[2], corners[0], diagonals[0]);
    glm_vec3_sub(corners[patch->count - 1], corners[1], diagonals[1]);
    glm_vec3_normalize(diagonals[0]);
    glm_vec3_normalize(diagonals[1]);
    glm_vec3_crossn(diagonals[0], diagonals[1], face.up);
    if (glm_vec3_dot(face.up, patch->normals[corner]) < 0) glm_vec3_negate(face.up);

    /* A quad may be folded, but holds the middle of the diagonal that is drawn. */
    glm_vec3_center(corners[1], corners[patch->count - 1], face.center);
    if (patch->count == 3) glm_vec3_lerp(face.center, corners[0], 1 / 3.0F, face.center);
    for (guint i = 0; i < 2; i++) {
        float *neighbour = corners[(corner + (i ? patch->count - 1 : 1)) % patch->count];
        way_to(corners[corner], neighbour, face.edges[i]);
        glm_vec3_center(face.center, neighbour, face.sides[i]);
        glm_vec3_muladds(face.up, face.lift, face.sides[i]);
    }
    glm_vec3_muladds(face.up, face.lift, face.center);

    gbx_spot spot = {.lift = patch->lift};
    glm_vec3_copy(patch->normals[corner], spot.normal);
    glm_vec3_copy(corners[corner], spot.at);
    glm_vec3_muladds(spot.normal, spot.lift, spot.at);
    come_round_walls(&face, spot.at);
    step_off_walls(&face, spot.at);
    return spot;
}

typedef struct {
    const gbx_illumination *world;
    gbx_patch *patches;
} lighting;

/* Faces that are near in the list share most of their spots. */
typedef struct {
    gbx_spot spot;
    vec3 light;
} known_spot;

enum { KNOWN_SPOTS = 4096 };

static guint hash_spot(const gbx_spot *spot)
{
    guint32 words[sizeof *spot / sizeof(guint32)], hash = 0;
    memcpy(words, spot, sizeof words);
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        hash = (hash ^ hash >> 15 ^ words[i]) * 2654435761U;
    return hash >> 16;
}

static void light_run(void *context, guint first, guint end)
{
    const lighting *job = context;
    g_autofree known_spot *known = g_new0(known_spot, KNOWN_SPOTS);
    for (gbx_patch *patch = job->patches + first; patch != job->patches + end; patch++) {
        for (guint corner = 0; corner < patch->count; corner++) {
            gbx_spot spot = find_spot(job->world->tracer, patch, corner);
            known_spot *entry = &known[hash_spot(&spot) % KNOWN_SPOTS];
            if (!glm_vec3_eqv(entry->spot.at, spot.at) ||
                !glm_vec3_eqv(entry->spot.normal, spot.normal) || entry->spot.lift != spot.lift) {
                entry->spot = spot;
                gbx_light_spot(job->world, &spot, entry->light);
            }
            glm_vec3_copy(entry->light, patch->light[corner]);
        }
    }
}

bool gbx_light_patches(const gbx_illumination *world, GArray *patches, gbx_progress progress)
{
    lighting job = {world, (gbx_patch *)(void *)patches->data};
    return gbx_in_parallel(patches->len, light_run, &job, progress);
}
