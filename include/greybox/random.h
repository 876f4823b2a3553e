/** Seeded random numbers. The game's stream starts from `seed` in greybox.json, and is part of the
 *  state that replays check: use it in ticks only. */
#pragma once

#include <greybox/types.h>

/** Starts the game's stream again. Any seed will do. */
void gbx_random_seed(uint32_t seed);

/** The seed that would make the stream go on as it is about to. */
uint32_t gbx_random_state(void);

uint32_t gbx_random_bits(void);

/** From `low` to `high`, both included, as whole numbers or as gbx_fixed. */
int32_t gbx_random_between(int32_t low, int32_t high);

/** True with that probability: never at 0, and always at GBX_ONE. */
bool gbx_random_chance(gbx_fixed probability);

/** A unit vector, with every direction as likely as any other. */
gbx_vec3 gbx_random_direction(void);

/** A stream of your own, for what must not disturb the game's: `gbx_rng rng = {seed};` */
typedef struct {
    uint32_t state;
} gbx_rng;

uint32_t gbx_rng_bits(gbx_rng *rng);
int32_t gbx_rng_between(gbx_rng *rng, int32_t low, int32_t high);
