/* How two convex solids lie to each other. Overlaps, sweeps and contacts all start from this. */
#pragma once

#include "runtime/collision/shape.h"

typedef enum {
    GBX_MEET_AT_POINT,
    GBX_MEET_AT_FACE_OF_A,
    GBX_MEET_AT_FACE_OF_B,
    GBX_MEET_AT_EDGES,
} gbx_meeting;

typedef struct {
    /** Along the normal; negative if they overlap. They are at least this far apart. */
    int32_t distance;
    gbx_vec3 normal; /* a unit, which takes A away from B */
    gbx_meeting meeting;
    uint32_t face;
    uint8_t edge_of_a[2], edge_of_b[2]; /* vertices */
    gbx_vec3 point;                     /* in the world, if they meet at one */
} gbx_separation;

typedef struct {
    int32_t enough;    /* any distance of this much will do, though it may not be the best */
    int32_t face_bias; /* how much better than a face any other way must be; 0 is exact */
} gbx_separation_rules;

/** Only B may be a triangle. */
void gbx_find_separation(gbx_separation *result, gbx_solid *a, gbx_solid *b,
                         gbx_separation_rules rules);

static inline bool gbx_solids_overlap(gbx_solid *a, gbx_solid *b)
{
    gbx_separation separation;
    gbx_find_separation(&separation, a, b, (gbx_separation_rules){0});
    return separation.distance < 0;
}

/* The cases of gbx_find_separation. */

void gbx_separate_boxes(gbx_separation *result, const gbx_shape *a, const gbx_shape *b,
                        gbx_separation_rules rules);
void gbx_separate_round(gbx_separation *result, const gbx_shape *round, gbx_solid *other);
