#include <greybox/light.h>

#include "runtime/core/system.h"
#include "runtime/render/lighting.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_light, .roots = GBX_ON_3D);

static gbx_color ambient;

gbx_color gbx_ambient(void)
{
    return ambient;
}

void gbx_set_ambient(gbx_color color)
{
    ambient = color;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena;
    ambient = GBX_RGB((uint8_t)scene->ambient, (uint8_t)(scene->ambient >> 8),
                      (uint8_t)(scene->ambient >> 16));
}

const gbx_system gbx_light_system = {.name = "light", .enter_scene = enter_scene};

static gbx_vec3 to_factors(gbx_color color, gbx_fixed intensity)
{
    return (gbx_vec3){color.r * intensity / 255, color.g * intensity / 255,
                      color.b * intensity / 255};
}

static const gbx_light *main_light(void)
{
    const gbx_light *best = NULL;
    GBX_EACH (gbx_light, light) {
        bool shines = light->enabled && light->type == GBX_LIGHT_DIRECTIONAL &&
                      light->mode != GBX_LIGHT_BAKED && gbx_component_is_active(light);
        if (shines && (!best || light->priority > best->priority)) best = light;
    }
    return best;
}

void gbx_lighting_begin(gbx_lighting *lighting)
{
    *lighting = (gbx_lighting){.ambient = to_factors(ambient, GBX_ONE)};
    const gbx_light *light = main_light();
    if (!light) return;
    gbx_basis rotation;
    gbx_transform_rotation(&rotation, gbx_actor_world(gbx_component_owner(light)));
    lighting->towards_light = gbx_vec3_subtract((gbx_vec3){0}, gbx_basis_axis(&rotation, 2));
    lighting->color = to_factors(light->color, gbx_clamp(light->intensity, 0, GBX_FX(2)));
}
