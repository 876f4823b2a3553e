/* Moves a character's capsule. It goes in strides of less than its radius and is pushed out of
 * whatever it then overlaps; a stride that would leave it in the level is taken back. So its middle
 * never reaches a surface, and it cannot pass through one. */
#pragma once

#include "runtime/collision/proxy.h"

enum { GBX_REMEMBERED_TRIANGLES = 64 };

/** Its bounds are coarse, and within the region. One load tells that most are out of reach. */
typedef struct {
    uint32_t x_and_z; /* each axis has a byte for its least cell, and one for its greatest */
    uint16_t y, number;
} gbx_remembered_triangle;

/** The static triangles of a region, which saves searching the index at every stride. */
typedef struct {
    gbx_box region;
    uint32_t count;     /* or more than fit */
    uint32_t evictions; /* of pages, when it was filled */
    gbx_remembered_triangle items[GBX_REMEMBERED_TRIANGLES];
} gbx_triangle_memory;

typedef struct {
    gbx_triangle_memory *memory;

    /* What it is. */
    const gbx_proxy *self;
    int32_t radius, height, step_height;
    int32_t level_enough; /* the least y of the normal of ground that it can stand on */

    /* Where it is. */
    gbx_vec3 feet;
    gbx_proxy *ground;      /* NULL in the air */
    gbx_vec3 ground_normal; /* a unit */
    int32_t ground_height;  /* of the point that it stands on */

    /* What it met in this move. */
    gbx_vec3 wall_normal; /* level, or zero for no wall */
    gbx_proxy *body;      /* that it pushed against, or NULL */
    gbx_vec3 body_normal;
    bool hit_ceiling;
    bool wedged; /* between slopes that are too steep to stand on, and so can fall no farther */
} gbx_walker;

/** While it has ground it follows that, and the way's y counts only as a first guess. */
void gbx_walk(gbx_walker *walker, gbx_vec3 way);
