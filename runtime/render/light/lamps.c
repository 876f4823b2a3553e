/* All lighting beyond one sun: point lights, rival suns and probes. The build links it only if a
 * scene has those, or a script may make them. */
#include <greybox/time.h>

#include "runtime/core/system.h"
#include "runtime/render/light/probes.h"
#include "runtime/render/light/shading.h"
#include "runtime/world/components.h"

static gbx_light_memory sun_memory;

/* Point lights fill it from the start, and directional ones from the end. */
static gbx_lamp lamps[GBX_MAX_LIGHTS];

/* By their places in the pool, which are their bits in the probes. */
static gbx_actor authored[GBX_MAX_LIGHTS];

/* The pool is in the order that lights were added, which need not be that of their actors. */
static __attribute__((noinline)) bool is_among_oldest(const gbx_light *light)
{
    uint32_t older = 0;
    GBX_EACH (gbx_light, other)
        older += gbx_component_owner(other)->order < gbx_component_owner(light)->order &&
                 gbx_light_shines(other);
    return older < GBX_MAX_LIGHTS;
}

static void describe(gbx_lamp *lamp, const gbx_light *light)
{
    const gbx_component_slot *slot = gbx_component_slot_of(light);
    bool is_baked_too = light->mode == GBX_LIGHT_MIXED && slot->index < GBX_MAX_LIGHTS &&
                        gbx_same_actor(authored[slot->index], slot->owner->handle);
    lamp->range = gbx_clamp(light->range, 0, GBX_MAX_LIGHT_RANGE);
    lamp->priority = light->priority;
    lamp->actor = slot->owner->handle;
    lamp->probe_bit = is_baked_too ? 1U << slot->index : 0;
    gbx_describe_lamp(lamp, light);
}

/* A sun that takes over from another swings round from it. */
static __attribute__((noinline)) void choose_sun(gbx_lighting *lighting, gbx_lamp *first,
                                                 gbx_lamp *end)
{
    /* They were stored backwards, and the first in the scene must break a tie. */
    for (gbx_lamp *low = first, *high = end - 1; low < high; low++, high--) {
        gbx_lamp swapped = *low;
        *low = *high;
        *high = swapped;
    }
    gbx_arriving_light pair[2];
    gbx_choose_lamps(pair, &sun_memory, first, end, NULL);
    lighting->sun = pair[0].lamp ? *pair[0].lamp : (gbx_lamp){0};
    if (!pair[0].lamp || pair[0].share == GBX_ONE) return;
    const gbx_lamp *leaving = pair[1].lamp;
    lighting->sun.color =
        gbx_vec3_lerp(leaving ? leaving->color : (gbx_vec3){0}, lighting->sun.color, pair[0].share);
    if (leaving)
        lighting->sun.place = gbx_vec3_lerp(leaving->place, lighting->sun.place, pair[0].share);
}

static void gather(gbx_lighting *lighting)
{
    gbx_lamp *next_point = lamps, *suns = lamps + GBX_MAX_LIGHTS;
    bool crowded = gbx_light_type.pool->count > GBX_MAX_LIGHTS;
    GBX_EACH (gbx_light, light) {
        if (!gbx_light_shines(light)) continue;
        if (crowded && !is_among_oldest(light)) {
            gbx_light_counters.lights_ignored++;
            continue;
        }
        gbx_light_counters.lights_active++;
        describe(light->type == GBX_LIGHT_POINT ? next_point++ : --suns, light);
    }
    lighting->points = lamps;
    lighting->points_end = next_point;
    bool same_lone_sun = suns + 1 == lamps + GBX_MAX_LIGHTS && !sun_memory.leaving.generation &&
                         gbx_same_actor(suns->actor, sun_memory.chosen);
    if (same_lone_sun) {
        lighting->sun = *suns;
        sun_memory.seen = gbx_ticks();
    } else {
        choose_sun(lighting, suns, lamps + GBX_MAX_LIGHTS);
    }
}

static gbx_vec3 way_between(gbx_vec3 from, gbx_vec3 to)
{
    gbx_vec3 way = gbx_vec3_subtract(to, from);
    while ((gbx_abs(way.x) | gbx_abs(way.y) | gbx_abs(way.z)) >> 15)
        way = (gbx_vec3){way.x >> 1, way.y >> 1, way.z >> 1};
    int32_t length = (int32_t)gbx_sqrt32((uint32_t)(way.x * way.x) + (uint32_t)(way.y * way.y) +
                                         (uint32_t)(way.z * way.z));
    if (length == 0) return way;
    int32_t scale = (1 << 30) / length;
    enum { EXCESS = 30 - GBX_BASIS_BITS };
    return (gbx_vec3){way.x * scale >> EXCESS, way.y * scale >> EXCESS, way.z * scale >> EXCESS};
}

static void see(gbx_object *object, const gbx_lighting *lighting)
{
    const gbx_transform *transform = &object->actor->world;
    const int32_t *local = object->mesh->center;
    gbx_object_light *seen = &object->light;
    const gbx_light_method method = object->light_method =
        gbx_light_method_of(object->mesh, transform->flags);
    gbx_vec3 center = transform->position, ambient = lighting->ambient;
    if (local[0] | local[1] | local[2])
        center = gbx_transform_point(transform, (gbx_vec3){local[0], local[1], local[2]});
    gbx_arriving_light lights[3] = {{&lighting->sun, GBX_ONE}};
    gbx_choose_lamps(lights + 1, object->light_memory, lighting->points, lighting->points_end,
                     &center);
    if (object->probed && gbx_scene_probes) ambient = gbx_probe_light(center, ambient, lights);

    gbx_basis directions = {.words = {0}}, colors = {.words = {0}};
    for (int i = 0; i < 3; i++) {
        const gbx_lamp *lamp = lights[i].lamp;
        if (!lamp) continue;
        gbx_load_aim(gbx_to_aim(i == 0 ? lamp->place : way_between(center, lamp->place)));
        const gbx_vec3 way = gbx_to_direction(transform, method);
        gbx_vec3 color =
            gbx_seen_color(gbx_vec3_scale(lamp->color, lights[i].share), object->tint, method);
        directions.m[i][0] = (int16_t)way.x, colors.m[0][i] = (int16_t)color.x;
        directions.m[i][1] = (int16_t)way.y, colors.m[1][i] = (int16_t)color.y;
        directions.m[i][2] = (int16_t)way.z, colors.m[2][i] = (int16_t)color.z;
    }
    for (int i = 0; i < 5; i++) {
        seen->directions[i] = directions.words[i];
        seen->colors[i] = colors.words[i];
    }
    seen->ambient = gbx_seen_color(ambient, object->tint, method);
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena;
    static const struct gbx_lamp_steps steps = {gather, see};
    gbx_lamps = &steps;
    sun_memory = (gbx_light_memory){0};
    gbx_scene_probes = scene->probes_at ? gbx_at(scene, scene->probes_at) : NULL;
    __builtin_memset(authored, 0, sizeof authored);
    GBX_EACH (gbx_light, light)
        authored[gbx_component_slot_of(light)->index % GBX_MAX_LIGHTS] = gbx_owner(light);
}

const gbx_system gbx_lamps_system = {
    .name = "lamps", .stage = GBX_STAGE_LATE, .enter_scene = enter_scene};
