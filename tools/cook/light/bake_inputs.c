/* Sets are hashed as the sum of their members' hashes, which no order changes. */
#include "tools/cook/light/static_mesh.h"

/* Raise it when the same scene is to be baked differently. */
static const guint64 method = 1;

static float distance_to_box(vec3 point, vec3 box[2])
{
    vec3 nearest;
    glm_vec3_maxv(point, box[0], nearest);
    glm_vec3_minv(nearest, box[1], nearest);
    return glm_vec3_distance(point, nearest);
}

static bool within(vec3 a[2], vec3 b[2], float distance)
{
    for (int axis = 0; axis < 3; axis++)
        if (a[0][axis] - distance > b[1][axis] || b[0][axis] - distance > a[1][axis]) return false;
    return true;
}

/* Whether a ray from somewhere in one box, along `way` or within `spread` of it, can meet another.
 */
static bool lies_towards(vec3 from[2], vec3 to[2], const vec3 way, float spread, float margin)
{
    float enters = 0, leaves = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        /* At a distance t, the ray has gone at most t × (way + spread), and likewise backwards. */
        const float gaps[2] = {to[0][axis] - from[1][axis] - margin,
                               from[0][axis] - to[1][axis] - margin},
                    speeds[2] = {spread + way[axis], spread - way[axis]};
        for (int side = 0; side < 2; side++) {
            if (speeds[side] > 0) enters = MAX(enters, gaps[side] / speeds[side]);
            if (speeds[side] < 0) leaves = MIN(leaves, gaps[side] / speeds[side]);
            if (speeds[side] == 0 && gaps[side] > 0) return false;
        }
    }
    return enters <= leaves;
}

static bool may_shade(vec3 caster[2], vec3 receiver[2], const gbx_bake_light *light, float margin)
{
    if (light->range == 0)
        return lies_towards(receiver, caster, light->place, light->softness * GBX_SOFTEST_SUN_SLOPE,
                            margin);
    vec3 between[2];
    glm_vec3_minv(receiver[0], (float *)light->place, between[0]);
    glm_vec3_maxv(receiver[1], (float *)light->place, between[1]);
    margin += light->softness * GBX_SOFTEST_LAMP_RADIUS;
    return within(caster, between, margin) &&
           distance_to_box((float *)light->place, caster) <= light->range + margin;
}

guint64 gbx_receiver_inputs(const gbx_static_mesh *receiver, const GPtrArray *meshes,
                            const gbx_illumination *world)
{
    vec3 *box = (vec3 *)receiver->box;
    const float margin = 16 * receiver->lift;
    g_autoptr(GPtrArray) lights = g_ptr_array_new();
    guint64 sum = 0;
    for (guint i = 0; i < world->lights->len; i++) {
        gbx_bake_light *light = &g_array_index(world->lights, gbx_scene_light, i).light;
        if (light->range > 0 && distance_to_box(light->place, box) > light->range + margin)
            continue;
        g_ptr_array_add(lights, light);
        sum += GBX_BAKE_HASH(0, *light);
    }
    for (guint i = 0; i < meshes->len; i++) {
        gbx_static_mesh *caster = meshes->pdata[i];
        if (!caster->casts) continue;
        bool matters = within(caster->box, box, world->ambience.occlusion_distance + margin);
        for (guint j = 0; j < lights->len && !matters; j++)
            matters = may_shade(caster->box, box, lights->pdata[j], margin);
        if (matters) sum += caster->outline_hash;
    }
    guint64 hash = GBX_BAKE_HASH(GBX_BAKE_HASH(method, receiver->shape_hash), receiver->matrix);
    return GBX_BAKE_HASH(GBX_BAKE_HASH(hash, world->ambience), sum);
}

guint64 gbx_probe_inputs(const GPtrArray *meshes, const gbx_illumination *world, double spacing)
{
    guint64 sum = 0;
    for (guint i = 0; i < world->lights->len; i++) {
        const gbx_scene_light *light = &g_array_index(world->lights, gbx_scene_light, i);
        sum += GBX_BAKE_HASH(2 * light->number + light->is_mixed, light->light);
    }
    for (guint i = 0; i < meshes->len; i++) {
        const gbx_static_mesh *mesh = meshes->pdata[i];
        sum += GBX_BAKE_HASH(mesh->casts ? mesh->outline_hash : 0, mesh->box);
    }
    return GBX_BAKE_HASH(GBX_BAKE_HASH(GBX_BAKE_HASH(method, spacing), world->ambience), sum);
}
