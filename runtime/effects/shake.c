#include <greybox/math.h>
#include <greybox/random.h>
#include <greybox/shake.h>
#include <greybox/time.h>

#include "formats/hash.h"
#include "runtime/core/system.h"

static struct {
    gbx_rng rng;
    gbx_fixed strength;
    int32_t ticks, ticks_left;
} shake;

static uint32_t seed;

static gbx_fixed present_strength(void)
{
    return shake.ticks_left ? (gbx_fixed)((int64_t)shake.strength * shake.ticks_left / shake.ticks)
                            : 0;
}

void gbx_shake(gbx_fixed strength, gbx_fixed seconds)
{
    GBX_ASSERT_SIMULATING();
    if (strength < present_strength() || seconds <= 0) return;
    shake.strength = strength;
    shake.ticks = shake.ticks_left = gbx_max(gbx_mul(seconds, (int32_t)gbx_tick_rate()), 1);
}

gbx_vec3 gbx_shake_offset(void)
{
    return gbx_view_offset;
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    seed = settings->seed;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena;
    (void)scene;
    shake.rng = (gbx_rng){~seed};
    shake.ticks_left = 0;
    gbx_view_offset = (gbx_vec3){0};
}

static void tick(void)
{
    gbx_fixed strength = present_strength();
    gbx_view_offset = (gbx_vec3){0};
    if (shake.ticks_left == 0) return;
    shake.ticks_left--;
    gbx_view_offset.x = gbx_rng_between(&shake.rng, -strength, strength);
    gbx_view_offset.y = gbx_rng_between(&shake.rng, -strength, strength);
    gbx_view_offset.z = gbx_rng_between(&shake.rng, -strength, strength);
}

static uint32_t hash_shake(uint32_t hash)
{
    return gbx_hash_word(gbx_hash_word(hash, shake.rng.state), (uint32_t)present_strength());
}

const gbx_system gbx_shake_system = {
    .name = "shake",
    .start = start,
    .enter_scene = enter_scene,
    .tick = {[GBX_PHASE_FINISH] = tick},
    .hash = hash_shake,
};
