/* The static triangles that shadows fall on: all that are drawn and face up, with a collider or
 * without. The cooker lists them for scenes that have shadows. It is safe in draw hooks, and links
 * nothing else of collision. */
#pragma once

#include <greybox/math.h>

#include "formats/collision.h"

typedef struct {
    gbx_fixed height;
    gbx_vec3 normal; /* one metre long */
} gbx_floor;

/** The highest floor that is straight below the point, by at most `distance`. Returns false,
 *  leaving `floor` alone, if there is none. */
bool gbx_floor_below(gbx_vec3 point, gbx_fixed distance, gbx_floor *floor);

enum { GBX_FLOOR_PATCH_TRIANGLES = 24 };

/** The floors within a box, for several probes at the cost of one search. */
typedef struct {
    uint32_t count; /* beyond GBX_FLOOR_PATCH_TRIANGLES, each probe searches afresh */
    uint32_t last_found;
    struct {
        const gbx_static_triangle *triangle;
        const gbx_vec3 *vertices;
    } items[GBX_FLOOR_PATCH_TRIANGLES];
} gbx_floor_patch;

void gbx_floor_patch_gather(gbx_floor_patch *patch, gbx_vec3 min, gbx_vec3 max);

/** Whether there is any floor that far below a point of the patch's box. It is quickest for a point
 *  near the last. */
bool gbx_floor_patch_covers(gbx_floor_patch *patch, const gbx_vec3 *point, gbx_fixed distance);
