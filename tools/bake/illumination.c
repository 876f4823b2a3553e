#include "tools/bake/illumination.h"

enum { OCCLUSION_RAYS = 24, PENUMBRA_RAYS = 12 };

static void to_factors(gbx_color color, float intensity, vec3 factors)
{
    glm_vec3_scale((vec3){color.r, color.g, color.b}, intensity / 255, factors);
}

gbx_bake_light gbx_light_of(const gbx_scene *scene, const gbx_scene_node *actor,
                            const gbx_light *given)
{
    float matrix[4][4];
    gbx_scene_node_matrix(scene, actor, matrix);
    gbx_bake_light light = {.softness = (float)given->softness / GBX_ONE};
    to_factors(given->color, (float)given->intensity / GBX_ONE, light.color);
    if (given->type == GBX_LIGHT_POINT) {
        glm_vec3_copy(matrix[3], light.place);
        light.range = (float)given->range / GBX_ONE;
    } else {
        glm_vec3_scale_as(matrix[2], -1, light.place);
    }
    return light;
}

gbx_illumination gbx_illumination_of(const gbx_scene *scene)
{
    const gbx_scene_lighting *settings = &scene->lighting;
    gbx_illumination world = {.lights = g_array_new(FALSE, FALSE, sizeof(gbx_scene_light))};
    to_factors(settings->ambient, 1, world.ambience.ambient);
    if (settings->ambient_occlusion) {
        world.ambience.occlusion_distance = (float)settings->occlusion_distance;
        world.ambience.occlusion_strength = (float)settings->occlusion_strength;
    }
    for (guint i = 0, number = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        const gbx_light *given = gbx_scene_node_built_in(actor, "Light");
        if (!given) continue;
        gbx_scene_light found = {gbx_light_of(scene, actor, given), given->mode == GBX_LIGHT_MIXED,
                                 number++};
        if (given->enabled && given->mode != GBX_LIGHT_REALTIME && given->intensity > 0 &&
            (given->type != GBX_LIGHT_POINT || given->range > 0) &&
            gbx_scene_node_is_active(scene, actor))
            g_array_append_val(world.lights, found);
    }
    return world;
}

void gbx_illumination_clear(gbx_illumination *world)
{
    g_clear_pointer(&world->lights, g_array_unref);
    g_clear_pointer(&world->tracer, gbx_tracer_free);
}

void gbx_spiral(guint index, float radius, vec2 point)
{
    const float golden_angle = 2.39996323F;
    point[0] = radius * cosf((float)index * golden_angle);
    point[1] = radius * sinf((float)index * golden_angle);
}

/* Two axes square to a direction. They change smoothly but for one seam that no modeller's plane
 * faces, so that neighbouring vertices cast alike rays. */
static void axes_around(vec3 direction, mat3 axes)
{
    glm_vec3_crossn(direction, (vec3){0.62F, 0.41F, 0.66F}, axes[0]);
    if (glm_vec3_norm2(axes[0]) == 0) glm_vec3_crossn(direction, GLM_XUP, axes[0]);
    glm_vec3_cross(direction, axes[0], axes[1]);
    glm_vec3_copy(direction, axes[2]);
}

/* A smooth surface is made of flat faces, and a low ray that its normal allows may run into one. */
static bool is_own_face(const gbx_spot *spot, const gbx_ray_hit *hit)
{
    const float alike = 0.8F, lifts_away = 200;
    return hit->is_front && hit->distance < lifts_away * spot->lift &&
           glm_vec3_dot((float *)hit->normal, (float *)spot->normal) > alike;
}

static bool is_in_shadow(const gbx_tracer *tracer, gbx_spot *spot, vec3 way, float distance)
{
    const float low = 0.6F;
    if (!gbx_ray_is_blocked(tracer, spot->at, way, distance)) return false;
    float height = glm_vec3_dot(way, spot->normal);
    gbx_ray_hit hit;
    if (height <= 0 || height > low || !gbx_ray_nearest(tracer, spot->at, way, distance, &hit) ||
        !is_own_face(spot, &hit))
        return true;
    vec3 from;
    glm_vec3_copy(spot->at, from);
    for (int face = 0; face < 2; face++) {
        glm_vec3_muladds(way, hit.distance + spot->lift, from);
        distance -= hit.distance + spot->lift;
        if (!gbx_ray_nearest(tracer, from, way, distance, &hit)) return false;
        /* The face where the ray comes out again. */
        if (hit.is_front) return true;
    }
    return true;
}

float gbx_light_reach(const gbx_bake_light *light, vec3 at, vec3 way, float *distance)
{
    *distance = FLT_MAX;
    glm_vec3_copy((float *)light->place, way);
    if (light->range == 0) return 1;
    glm_vec3_sub(way, at, way);
    *distance = glm_vec3_norm(way);
    if (*distance >= light->range) return 0;
    glm_vec3_normalize(way);
    return glm_pow2(1 - *distance / light->range);
}

static float unshadowed_share(const gbx_tracer *tracer, const gbx_bake_light *light, gbx_spot *spot,
                              vec3 way, float distance)
{
    float spread = light->softness *
                   (light->range == 0 ? GBX_SOFTEST_SUN_SLOPE : GBX_SOFTEST_LAMP_RADIUS / distance);
    distance -= spot->lift;
    if (light->softness == 0) return !is_in_shadow(tracer, spot, way, distance);
    mat3 axes;
    axes_around(way, axes);
    guint cast = 0, clear = 0;
    for (guint i = 0; i < PENUMBRA_RAYS; i++) {
        vec3 ray = {0, 0, 1};
        gbx_spiral(i, spread * sqrtf(((float)i + 0.5F) / PENUMBRA_RAYS), ray);
        glm_mat3_mulv(axes, ray, ray);
        glm_vec3_normalize(ray);
        /* N·L has allowed for the surface's own horizon. */
        if (glm_vec3_dot(ray, spot->normal) <= 0) continue;
        cast++;
        clear += !is_in_shadow(tracer, spot, ray, distance);
    }
    return cast ? (float)clear / (float)cast : 0;
}

/* Rays are denser towards the normal, as light from there counts for more. What they hit counts for
 * less the farther away it is. */
float gbx_spot_openness(const gbx_illumination *world, gbx_spot *spot)
{
    const float reach = world->ambience.occlusion_distance;
    if (reach == 0) return 1;
    mat3 axes;
    axes_around(spot->normal, axes);
    float closed = 0;
    for (guint i = 0; i < OCCLUSION_RAYS; i++) {
        float sideways = ((float)i + 0.5F) / OCCLUSION_RAYS;
        vec3 ray = {0, 0, sqrtf(1 - sideways)};
        gbx_spiral(i, sqrtf(sideways), ray);
        glm_mat3_mulv(axes, ray, ray);
        gbx_ray_hit hit;
        if (gbx_ray_nearest(world->tracer, spot->at, ray, reach, &hit) && !is_own_face(spot, &hit))
            closed += 1 - glm_pow2(hit.distance / reach);
    }
    return MAX(0, 1 - world->ambience.occlusion_strength * closed / OCCLUSION_RAYS);
}

void gbx_light_spot(const gbx_illumination *world, gbx_spot *spot, vec3 light)
{
    glm_vec3_scale((float *)world->ambience.ambient, gbx_spot_openness(world, spot), light);
    for (guint i = 0; i < world->lights->len; i++) {
        gbx_bake_light *source = &g_array_index(world->lights, gbx_scene_light, i).light;
        vec3 way;
        float distance;
        float share = gbx_light_reach(source, spot->at, way, &distance);
        share *= glm_vec3_dot(way, spot->normal);
        if (share <= 0) continue;
        glm_vec3_muladds(source->color,
                         share * unshadowed_share(world->tracer, source, spot, way, distance),
                         light);
    }
}
