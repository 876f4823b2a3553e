/* An object's lights become the GTE's registers: a light is a row of one matrix, and a column of
 * the other. */
#include "runtime/render/light/shading.h"
#include "runtime/psx/stopwatch.h"
#include "runtime/psx/system.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/world/actors.h"

void (*gbx_light_stretched)(const gbx_object *object, const gbx_mesh_chunk *chunk);

/* 255 must leave a value as it is. */
GBX_INLINE int32_t tinted_part(int32_t value, uint32_t tint, int shift)
{
    int32_t factor = (int32_t)(tint >> shift & 0xFF);
    return gbx_round_shift(value * (factor * 257), 16);
}

__attribute__((noinline)) void gbx_tint_light(gbx_vec3 *color, uint32_t tint)
{
    *color = (gbx_vec3){tinted_part(color->x, tint, 0), tinted_part(color->y, tint, 8),
                        tinted_part(color->z, tint, 16)};
}

/* What every object sees alike, where loads are quick. */
typedef struct {
    gbx_vec3 aim, color, ambient;
    uint32_t last_look; /* the last object's tint and method, or zero */
    uint32_t sharing;   /* a mask for that; zero if hooks may skip an object or use the GTE */
} sunlight;

#define SUN ((sunlight *)GBX_SCRATCHPAD)

GBX_INLINE void see_sun(gbx_object *object)
{
    gbx_object_light *seen = &object->light;
    const gbx_transform *transform = &object->actor->world;
    const uint32_t tint = object->tint;
    const gbx_light_method method = object->light_method =
        gbx_light_method_of(object->mesh, transform->flags);
    const gbx_vec3 way = gbx_to_direction(transform, method);
    seen->directions[0] = gbx_pack_xy(way.x, way.y);
    seen->directions[1] = gbx_pack_xy(way.z, 0);
    const uint32_t look = tint | (uint32_t)(method + 2) << 24;
    object->needs.light = look == SUN->last_look ? GBX_LIGHT_TURNED : GBX_LIGHT_NEW;
    if (look == SUN->last_look) return;
    SUN->last_look = look & SUN->sharing;
    const gbx_vec3 color = gbx_seen_color(SUN->color, tint, method);
    seen->colors[0] = (uint32_t)color.x;
    seen->colors[1] = (uint32_t)color.y << 16;
    seen->colors[3] = (uint32_t)color.z;
    /* The other rows of directions may hold anything, as their colours are black. */
    seen->colors[2] = seen->colors[4] = 0;
    seen->ambient = gbx_seen_color(SUN->ambient, tint, method);
}

void gbx_light_objects(gbx_object *object, const gbx_object *end)
{
    const gbx_lighting *lighting = gbx_frame_lighting();
    const bool has_points = lighting->points != lighting->points_end;
    const struct gbx_lamp_steps *lamps = gbx_lamps;
    uint32_t count = 0, started = gbx_stopwatch_start(), cycles = 0;
    *SUN = (sunlight){gbx_to_aim(lighting->sun.place), lighting->sun.color, lighting->ambient, 0,
                      gbx_run_object_hooks ? 0 : UINT32_MAX};
    gbx_load_aim(SUN->aim);
    for (; object != end; object++) {
        if (!object->lit) continue;
        if (lamps && (has_points || object->probed)) {
            lamps->see(object, lighting);
            object->needs.light = GBX_LIGHT_NEW;
            SUN->last_look = 0;
            gbx_load_aim(SUN->aim);
            cycles += gbx_stopwatch_read(started); /* before it can wrap */
            started = gbx_stopwatch_start();
        } else {
            see_sun(object);
        }
        count++;
    }
    gbx_light_counters.objects_lit += count;
    gbx_light_counters.cycles += cycles + gbx_stopwatch_read(started);
}

static int32_t ratio_of_part(uint32_t tint, uint32_t before, int shift)
{
    return (int32_t)(((tint >> shift & 0xFF) << GBX_FIXED_BITS) / (before >> shift & 0xFF));
}

void gbx_tint_colors(uint32_t *tinted_colors, const uint32_t *colors, uint32_t count, uint32_t tint,
                     uint32_t before)
{
    /* The GTE rounds down, so each ratio is rounded up. */
    const int32_t red = gbx_min(ratio_of_part(tint, before, 0) + 1, INT16_MAX),
                  green = gbx_min(ratio_of_part(tint, before, 8) + 1, INT16_MAX),
                  blue = gbx_min(ratio_of_part(tint, before, 16) + 1, INT16_MAX);
    GTE_SET(GTE_IR0, 0);
    for (uint32_t i = 0; i < count; i++) {
        GTE_SET(GTE_COLOR, colors[i]);
        GTE_SET(GTE_IR1, red);
        GTE_SET(GTE_IR2, green);
        GTE_SET(GTE_IR3, blue);
        GTE_RUN(GTE_MODULATE);
        GTE_STORE(GTE_RGB2, tinted_colors[i]);
    }
}
