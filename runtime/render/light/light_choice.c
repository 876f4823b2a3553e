#include <greybox/actor.h>
#include <greybox/time.h>

#include "runtime/render/light/lighting.h"

/* A change of light takes a fifth of a second. What was out of sight for longer than that has no
 * past to blend from. */
enum { BLENDS_A_SECOND = 5 };

/* Lengths are scaled to 15 bits, so that the sum of their squares fits 32. */
static gbx_fixed falloff(const gbx_lamp *lamp, const gbx_vec3 *point)
{
    if (!point) return GBX_ONE;
    uint32_t range = (uint32_t)lamp->range, x, y, z;
    if ((x = (uint32_t)gbx_abs(point->x - lamp->place.x)) >= range ||
        (z = (uint32_t)gbx_abs(point->z - lamp->place.z)) >= range ||
        (y = (uint32_t)gbx_abs(point->y - lamp->place.y)) >= range)
        return 0;
    for (; range >> 15; range >>= 1) x >>= 1, y >>= 1, z >>= 1;
    uint32_t squared = x * x + y * y + z * z;
    if (squared >= range * range) return 0;
    gbx_fixed left = (gbx_fixed)((range - gbx_sqrt32(squared)) * GBX_ONE / range);
    return gbx_round_shift(left * left, GBX_FIXED_BITS);
}

static gbx_arriving_light find(gbx_actor actor, const gbx_lamp *lamp, const gbx_lamp *end,
                               const gbx_vec3 *point)
{
    for (; lamp != end; lamp++)
        if (gbx_same_actor(lamp->actor, actor))
            return (gbx_arriving_light){lamp, falloff(lamp, point)};
    return (gbx_arriving_light){0};
}

/* The one that is `held` keeps its place until another is a quarter stronger. */
static gbx_arriving_light strongest(gbx_actor held, const gbx_lamp *lamp, const gbx_lamp *end,
                                    const gbx_vec3 *point)
{
    gbx_arriving_light best = {0};
    int32_t best_strength = 0;
    for (; lamp != end; lamp++) {
        gbx_fixed share = falloff(lamp, point);
        if (share == 0) continue;
        int32_t strength = (lamp->color.x + lamp->color.y + lamp->color.z) * share;
        if (gbx_same_actor(lamp->actor, held)) strength += strength / 4;
        if (strength == 0 || (best.lamp && (lamp->priority == best.lamp->priority
                                                ? strength <= best_strength
                                                : lamp->priority < best.lamp->priority)))
            continue;
        best = (gbx_arriving_light){lamp, share};
        best_strength = strength;
    }
    return best;
}

void gbx_choose_lamps(gbx_arriving_light pair[2], gbx_light_memory *memory, const gbx_lamp *first,
                      const gbx_lamp *end, const gbx_vec3 *point)
{
    const uint32_t now = gbx_ticks(), blend_ticks = gbx_tick_rate() / BLENDS_A_SECOND;
    if (now - memory->seen > blend_ticks) *memory = (gbx_light_memory){0};
    memory->seen = now;
    if (now - memory->switched >= blend_ticks) memory->leaving = GBX_NO_ACTOR;
    pair[1] = (gbx_arriving_light){0};

    /* One blend ends before the next starts, as the GTE has room for no third light. */
    if (memory->leaving.generation) {
        pair[0] = find(memory->chosen, first, end, point);
    } else {
        pair[0] = strongest(memory->chosen, first, end, point);
        gbx_actor winner = pair[0].lamp ? pair[0].lamp->actor : GBX_NO_ACTOR;
        bool replaces = pair[0].lamp && memory->chosen.generation && blend_ticks &&
                        !gbx_same_actor(winner, memory->chosen);
        if (replaces) memory->leaving = memory->chosen;
        memory->chosen = winner;
        if (!replaces) return;
        memory->switched = now;
    }
    gbx_fixed progress = (gbx_fixed)((now - memory->switched) * GBX_ONE / blend_ticks);
    pair[1] = find(memory->leaving, first, end, point);
    pair[0].share = gbx_mul(pair[0].share, progress);
    pair[1].share = gbx_mul(pair[1].share, GBX_ONE - progress);
}

gbx_vec3 gbx_light_at(gbx_vec3 point)
{
    const gbx_lighting *lighting = gbx_frame_lighting();
    gbx_vec3 light = gbx_vec3_add(lighting->ambient, lighting->sun.color);
    /* With no direction to find, every light is as cheap as the strongest, and none can pop. */
    for (const gbx_lamp *lamp = lighting->points; lamp != lighting->points_end; lamp++) {
        gbx_fixed share = falloff(lamp, &point);
        if (share) light = gbx_vec3_add(light, gbx_vec3_scale(lamp->color, share));
    }
    return light;
}
