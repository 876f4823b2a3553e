#include "tools/cook/surface/enclosure.h"

#include "tools/bake/tracer.h"

#define ROOM_FOR_A_CAMERA_METRES 1.0F

/* A face that shows takes only a few rays. The limit bounds the time that the others take. */
enum { RAYS_A_TRIANGLE = 512, MOST_RAYS = 1 << 24 };

struct gbx_enclosure {
    const gbx_surface *surface;
    gbx_tracer *tracer;
    guint rays_cast;
};

/* Returns how many. */
static guint triangles_of(const gbx_surface *surface, const gbx_face *face,
                          gbx_caster_triangle triangles[2])
{
    gbx_face halves[2];
    const guint count = gbx_face_triangles(face, halves);
    for (guint i = 0; i < count; i++) {
        triangles[i] = (gbx_caster_triangle){0};
        for (int j = 0; j < 3; j++)
            for (int axis = 0; axis < 3; axis++)
                triangles[i].corners[j][axis] =
                    (float)gbx_corner_at(surface, &halves[i].corners[j])[axis];
    }
    return count;
}

gbx_enclosure *gbx_enclosure_new(const gbx_surface *surface, const bool *walls)
{
    const gbx_grid_point *points = (const gbx_grid_point *)surface->points->data;
    for (guint i = 0; i < surface->points->len; i++)
        if (points[i].bone != points[0].bone) return NULL;
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(gbx_caster_triangle));
    for (guint i = 0; i < surface->faces->len; i++) {
        if (!walls[i]) continue;
        gbx_caster_triangle own[2];
        const guint count = triangles_of(surface, &g_array_index(surface->faces, gbx_face, i), own);
        g_array_append_vals(triangles, own, count);
    }
    /* With no tracer every back is kept, which is only slower. */
    g_autoptr(GError) error = NULL;
    gbx_tracer *tracer = triangles->len ? gbx_tracer_new(triangles, &error) : NULL;
    return tracer ? g_memdup2(&(gbx_enclosure){surface, tracer}, sizeof(gbx_enclosure)) : NULL;
}

void gbx_enclosure_free(gbx_enclosure *enclosure)
{
    gbx_tracer_free(enclosure->tracer);
    g_free(enclosure);
}

/* Multiples of these fill four dimensions evenly. */
static float spread(guint number, int dimension)
{
    static const double steps[] = {0.8566748839, 0.7338918566, 0.6287067210, 0.5385972572};
    const double sum = 0.5 + number * steps[dimension];
    return (float)(sum - floor(sum));
}

static bool hides_triangle(gbx_enclosure *enclosure, vec3 corners[3])
{
    const float lift = 1, reach = ldexpf(ROOM_FOR_A_CAMERA_METRES, enclosure->surface->grid_bits);
    vec3 sides[2];
    mat3 frame;
    glm_vec3_sub(corners[1], corners[0], sides[0]);
    glm_vec3_sub(corners[2], corners[0], sides[1]);
    glm_vec3_crossn(sides[0], sides[1], frame[2]);
    if (glm_vec3_norm2(frame[2]) == 0) return false;
    glm_vec3_normalize_to(sides[0], frame[0]);
    glm_vec3_cross(frame[2], frame[0], frame[1]);
    for (guint i = 0; i < RAYS_A_TRIANGLE; i++, enclosure->rays_cast++) {
        const float out = sqrtf(spread(i, 0)), across = spread(i, 1), lean = spread(i, 2),
                    turn = 2 * GLM_PIf * spread(i, 3);
        vec3 from, way = {sqrtf(lean) * cosf(turn), sqrtf(lean) * sinf(turn), sqrtf(1 - lean)};
        glm_vec3_copy(corners[0], from);
        glm_vec3_muladds(sides[0], out * (1 - across), from);
        glm_vec3_muladds(sides[1], out * across, from);
        glm_vec3_muladds(frame[2], lift, from);
        glm_mat3_mulv(frame, way, way);
        if (!gbx_ray_is_blocked(enclosure->tracer, from, way, reach)) return false;
    }
    return true;
}

bool gbx_enclosure_hides(gbx_enclosure *enclosure, const gbx_face *face)
{
    if (enclosure->rays_cast > MOST_RAYS) return false;
    gbx_caster_triangle triangles[2];
    for (guint i = triangles_of(enclosure->surface, face, triangles); i-- > 0;)
        if (!hides_triangle(enclosure, triangles[i].corners)) return false;
    return true;
}
