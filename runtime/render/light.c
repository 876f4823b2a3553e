#include <greybox/light.h>
#include <greybox/time.h>

#include "runtime/core/probe.h"
#include "runtime/core/system.h"
#include "runtime/psx/stopwatch.h"
#include "runtime/render/lighting.h"
#include "runtime/render/probes.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_light, .roots = GBX_ON_3D);

gbx_light_stats gbx_light_counters;
static gbx_light_stats last_frame;

static gbx_color ambient;
static bool point_lights;

static gbx_lighting lighting;
static uint32_t gathered_in_frame;
static gbx_light_memory sun_memory;

/* Point lights fill it from the start, and directional ones from the end. */
static gbx_lamp lamps[GBX_MAX_LIGHTS];

/* By their places in the pool, which are their bits in the probes. */
static gbx_actor authored[GBX_MAX_LIGHTS];

gbx_color gbx_ambient(void)
{
    return ambient;
}

void gbx_set_ambient(gbx_color color)
{
    ambient = color;
}

bool gbx_point_lights(void)
{
    return point_lights;
}

void gbx_set_point_lights(bool shining)
{
    point_lights = shining;
}

gbx_light_stats gbx_light_last_frame(void)
{
    return last_frame;
}

static gbx_vec3 to_factors(gbx_color color, gbx_fixed intensity)
{
    return (gbx_vec3){color.r * intensity / 255, color.g * intensity / 255,
                      color.b * intensity / 255};
}

static bool shines(const gbx_light *light)
{
    return light->enabled && light->mode != GBX_LIGHT_BAKED && gbx_component_is_active(light) &&
           (point_lights || light->type != GBX_LIGHT_POINT);
}

/* The pool is in the order that lights were added, which need not be that of their actors. */
static __attribute__((noinline)) bool is_among_oldest(const gbx_light *light)
{
    uint32_t older = 0;
    GBX_EACH (gbx_light, other)
        older +=
            gbx_component_owner(other)->order < gbx_component_owner(light)->order && shines(other);
    return older < GBX_MAX_LIGHTS;
}

static void describe(gbx_lamp *lamp, const gbx_light *light)
{
    const gbx_component_slot *slot = gbx_component_slot_of(light);
    const gbx_transform *transform = gbx_actor_world(slot->owner);
    bool is_baked_too = light->mode == GBX_LIGHT_MIXED && slot->index < GBX_MAX_LIGHTS &&
                        gbx_same_actor(authored[slot->index], slot->owner->handle);
    lamp->place = transform->position;
    lamp->range = gbx_clamp(light->range, 0, GBX_MAX_LIGHT_RANGE);
    lamp->color = to_factors(light->color, gbx_clamp(light->intensity, 0, GBX_MAX_LIGHT_INTENSITY));
    lamp->priority = light->priority;
    lamp->actor = slot->owner->handle;
    lamp->probe_bit = is_baked_too ? 1U << slot->index : 0;
    if (light->type == GBX_LIGHT_POINT) return;
    gbx_basis rotation;
    gbx_transform_rotation(&rotation, transform);
    lamp->place = gbx_vec3_subtract((gbx_vec3){0}, gbx_basis_axis(&rotation, 2));
}

/* A sun that takes over from another swings round from it. */
static __attribute__((noinline)) void choose_sun(gbx_lamp *first, gbx_lamp *end)
{
    /* They were stored backwards, and the first in the scene must break a tie. */
    for (gbx_lamp *low = first, *high = end - 1; low < high; low++, high--) {
        gbx_lamp swapped = *low;
        *low = *high;
        *high = swapped;
    }
    gbx_arriving_light pair[2];
    gbx_choose_lamps(pair, &sun_memory, first, end, NULL);
    lighting.sun = pair[0].lamp ? *pair[0].lamp : (gbx_lamp){0};
    if (!pair[0].lamp || pair[0].share == GBX_ONE) return;
    const gbx_lamp *leaving = pair[1].lamp;
    lighting.sun.color =
        gbx_vec3_lerp(leaving ? leaving->color : (gbx_vec3){0}, lighting.sun.color, pair[0].share);
    if (leaving)
        lighting.sun.place = gbx_vec3_lerp(leaving->place, lighting.sun.place, pair[0].share);
}

static void gather(void)
{
    gbx_lamp *next_point = lamps, *suns = lamps + GBX_MAX_LIGHTS;
    bool crowded = gbx_light_type.pool->count > GBX_MAX_LIGHTS;
    GBX_EACH (gbx_light, light) {
        if (!shines(light)) continue;
        if (crowded && !is_among_oldest(light)) {
            gbx_light_counters.lights_ignored++;
            continue;
        }
        gbx_light_counters.lights_active++;
        describe(light->type == GBX_LIGHT_POINT ? next_point++ : --suns, light);
    }
    lighting.ambient = to_factors(ambient, GBX_ONE);
    lighting.points = lamps;
    lighting.points_end = next_point;
    bool same_lone_sun = suns + 1 == lamps + GBX_MAX_LIGHTS && !sun_memory.leaving.generation &&
                         gbx_same_actor(suns->actor, sun_memory.chosen);
    if (same_lone_sun) {
        lighting.sun = *suns;
        sun_memory.seen = gbx_ticks();
    } else {
        choose_sun(suns, lamps + GBX_MAX_LIGHTS);
    }
}

const gbx_lighting *gbx_frame_lighting(void)
{
    if (gathered_in_frame == gbx_the_probe.drawn_frames + 1) return &lighting;
    uint32_t started = gbx_stopwatch_start();
    gathered_in_frame = gbx_the_probe.drawn_frames + 1;
    gather();
    gbx_light_counters.cycles += gbx_stopwatch_read(started);
    return &lighting;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena;
    ambient = GBX_RGB((uint8_t)scene->ambient, (uint8_t)(scene->ambient >> 8),
                      (uint8_t)(scene->ambient >> 16));
    point_lights = scene->point_lights;
    sun_memory = (gbx_light_memory){0};
    gbx_scene_probes = scene->probes_at ? gbx_at(scene, scene->probes_at) : NULL;
    __builtin_memset(authored, 0, sizeof authored);
    GBX_EACH (gbx_light, light)
        authored[gbx_component_slot_of(light)->index % GBX_MAX_LIGHTS] = gbx_owner(light);
}

static void draw(void)
{
    gbx_frame_lighting();
    last_frame = gbx_light_counters;
}

const gbx_system gbx_light_system = {
    .name = "light",
    .stage = GBX_STAGE_LATE,
    .enter_scene = enter_scene,
    .draw = draw,
    .in_each_view = true,
    .counters = &gbx_light_counters,
    .counter_names = GBX_LIGHT_COUNTERS(GBX_COUNTER_NAME),
};
