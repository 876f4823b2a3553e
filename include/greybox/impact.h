/** Impacts: the contacts that would be heard. A body that strikes something at half a metre a
 * second or more makes one, unless both have the material `none`. Resting, rolling and sliding make
 * none. The components of both actors get it in their `impact` hook, each with itself as `actor`.
 */
#pragma once

#include <greybox/types.h>

enum { GBX_MATERIAL_NONE, GBX_MATERIAL_SOFT, GBX_MATERIAL_WOOD, GBX_MATERIAL_METAL };

typedef struct gbx_impact {
    gbx_actor actor, other;
    uint8_t material, other_material; /* none for a collider without a Body */
    gbx_vec3 point;
    gbx_vec3 normal;    /* one metre long, away from the other */
    gbx_fixed impulse;  /* newton seconds */
    gbx_fixed loudness; /* impulse / (impulse + 8), from 0 towards GBX_ONE */
} gbx_impact;

enum { GBX_MOST_IMPACTS = 8 };

/** The loudest impacts of the last tick, one for each pair, in no order. The list is good until
 *  bodies next move. */
const gbx_impact *gbx_impacts(uint32_t *count);
