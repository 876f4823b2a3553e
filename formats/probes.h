/* Light probes: what the bake found at the points of a grid that covers a scene's static meshes. */
#pragma once

#include <stdint.h>

enum { GBX_MAX_PROBES = 8192, GBX_PROBE_LIGHT_ONE = 128 };

typedef struct {
    uint32_t visible; /* a bit for each of the scene's lights, in order: it is not in shadow */
    uint8_t light[3]; /* from the lights that are only baked, as if it came from all sides */
    uint8_t openness; /* how much of the ambient light arrives; 255 is all */
} gbx_light_probe;

typedef struct {
    int32_t first[3]; /* Q12 metres, like the spacing */
    int32_t spacing;
    uint32_t counts[3];       /* each at least two */
    gbx_light_probe probes[]; /* x runs fastest, then y */
} gbx_probe_grid;
_Static_assert(sizeof(gbx_probe_grid) == 28 && sizeof(gbx_light_probe) == 8,
               "a new layout needs a new GBX_BANK_VERSION");
