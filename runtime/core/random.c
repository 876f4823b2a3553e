#include <greybox/math.h>
#include <greybox/random.h>

#include "runtime/core/system.h"

static gbx_rng game;

/* A counter through an integer hash: one word of state, and no bad seeds. */
uint32_t gbx_rng_bits(gbx_rng *rng)
{
    uint32_t bits = rng->state += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x21F0AAADU;
    bits = (bits ^ bits >> 15) * 0x735A2D97U;
    return bits ^ bits >> 15;
}

static int32_t fit(uint32_t bits, int32_t low, int32_t high)
{
    uint32_t span = (uint32_t)gbx_max(low, high) - (uint32_t)gbx_min(low, high);
    uint32_t step = (uint32_t)(((uint64_t)bits * span + bits) >> 32);
    return (int32_t)((uint32_t)gbx_min(low, high) + step);
}

int32_t gbx_rng_between(gbx_rng *rng, int32_t low, int32_t high)
{
    return fit(gbx_rng_bits(rng), low, high);
}

void gbx_random_seed(uint32_t seed)
{
    game.state = seed;
}

uint32_t gbx_random_state(void)
{
    return game.state;
}

uint32_t gbx_random_bits(void)
{
    GBX_ASSERT_SIMULATING();
    return gbx_rng_bits(&game);
}

int32_t gbx_random_between(int32_t low, int32_t high)
{
    return fit(gbx_random_bits(), low, high);
}

bool gbx_random_chance(gbx_fixed probability)
{
    return gbx_random_between(0, GBX_ONE - 1) < probability;
}

/* Slices of a sphere that are equally thick have equal areas. */
gbx_vec3 gbx_random_direction(void)
{
    gbx_fixed y = gbx_random_between(-GBX_ONE, GBX_ONE);
    gbx_fixed turn = gbx_random_between(0, GBX_FX(360) - 1);
    gbx_fixed radius = gbx_sqrt(GBX_ONE - gbx_mul(y, y));
    return (gbx_vec3){gbx_mul(radius, gbx_cos(turn)), y, gbx_mul(radius, gbx_sin(turn))};
}
