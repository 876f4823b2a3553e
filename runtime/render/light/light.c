#include <greybox/light.h>

#include "runtime/core/probe.h"
#include "runtime/core/system.h"
#include "runtime/psx/stopwatch.h"
#include "runtime/render/light/lighting.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_light, .roots = GBX_ON_3D);

gbx_light_stats gbx_light_counters;
static gbx_light_stats last_frame;

static gbx_color ambient;
static bool point_lights;

static gbx_lighting lighting;
static uint32_t gathered_in_frame;

const struct gbx_lamp_steps *gbx_lamps;

static __attribute__((noinline)) gbx_vec3 to_factors(gbx_color color, gbx_fixed intensity)
{
    return (gbx_vec3){color.r * intensity / 255, color.g * intensity / 255,
                      color.b * intensity / 255};
}

gbx_color gbx_ambient(void)
{
    return ambient;
}

void gbx_set_ambient(gbx_color color)
{
    ambient = color;
    lighting.ambient = to_factors(color, GBX_ONE);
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

bool gbx_light_shines(const gbx_light *light)
{
    return light->enabled && light->mode != GBX_LIGHT_BAKED && gbx_component_is_active(light) &&
           (point_lights || light->type != GBX_LIGHT_POINT);
}

void gbx_describe_lamp(gbx_lamp *lamp, const gbx_light *light)
{
    const gbx_transform *transform = gbx_actor_world(gbx_component_owner(light));
    lamp->color = to_factors(light->color, gbx_clamp(light->intensity, 0, GBX_MAX_LIGHT_INTENSITY));
    if (light->type == GBX_LIGHT_POINT) {
        lamp->place = transform->position;
        return;
    }
    gbx_basis straight;
    const gbx_basis *rotation = &transform->basis;
    if (transform->flags & GBX_TRANSFORM_STRETCHED)
        gbx_transform_rotation(&straight, transform), rotation = &straight;
    lamp->place = gbx_vec3_subtract((gbx_vec3){0}, gbx_basis_axis(rotation, 2));
}

static void gather_lone_sun(void)
{
    lighting.sun.color = (gbx_vec3){0};
    GBX_EACH (gbx_light, light) {
        if (!gbx_light_shines(light)) continue;
        gbx_light_counters.lights_active++;
        gbx_describe_lamp(&lighting.sun, light);
    }
}

const gbx_lighting *gbx_frame_lighting(void)
{
    if (gathered_in_frame == gbx_the_probe.drawn_frames + 1) return &lighting;
    uint32_t started = gbx_stopwatch_start();
    gathered_in_frame = gbx_the_probe.drawn_frames + 1;
    if (gbx_lamps)
        gbx_lamps->gather(&lighting);
    else
        gather_lone_sun();
    gbx_light_counters.cycles += gbx_stopwatch_read(started);
    return &lighting;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena;
    gbx_set_ambient(GBX_RGB((uint8_t)scene->ambient, (uint8_t)(scene->ambient >> 8),
                            (uint8_t)(scene->ambient >> 16)));
    point_lights = scene->point_lights;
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
