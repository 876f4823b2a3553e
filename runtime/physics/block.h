/* Three constraints between two bodies, which the GTE reads and pushes together. Contacts and
 * joints are made of these.
 *
 * An impulse is counted as the speed that it would give the two bodies away from each other if
 * neither could turn, so the masses come in only as A's share of it. */
#pragma once

#include "runtime/physics/rigid.h"

typedef struct {
    gbx_matrix read; /* from a spin to the constraints' speeds */
    gbx_matrix push; /* from their impulses to a spin, with GBX_INERTIA_BITS */
} gbx_lever;

typedef struct {
    gbx_matrix along, along_transposed; /* the directions of those that resist sliding */
    gbx_lever a, b;
} gbx_block;

typedef struct {
    gbx_motion *a, *b; /* B is NULL if it cannot move */
    int32_t share;     /* A's, with GBX_UNIT_BITS */
} gbx_ends;

typedef struct {
    const gbx_rigid *a, *b;
    gbx_vec3 on_a, on_b; /* levers, from gbx_lever_to */
    int32_t share;
    /* The first `sliding` of the units resist sliding along them. The rest resist turning about
     * them, measured as the speed at the end of this arm. */
    gbx_vec3 units[3];
    int sliding;
    int32_t arm;
} gbx_block_plan;

/** How the constraints' speeds answer a unit impulse on each, with GBX_INERTIA_BITS. */
typedef struct {
    gbx_vec3 to[3];
} gbx_response;

/** B may be NULL. */
int32_t gbx_share_of(const gbx_rigid *a, const gbx_rigid *b);

void gbx_block_build(gbx_block *block, gbx_response *response, const gbx_block_plan *plan);

/** How fast A moves from B. */
void gbx_block_read(gbx_vec3 *speeds, const gbx_block *block, const gbx_ends *ends);
void gbx_block_push(const gbx_block *block, const gbx_ends *ends, const gbx_vec3 *impulses);

/** Two more units that make a right-handed frame with `units[0]`. */
void gbx_complete_frame(gbx_vec3 units[3]);

enum { GBX_MOST_IMPULSE = 2 * GBX_TOP_SPEED };

GBX_INLINE void gbx_set_row(gbx_matrix *matrix, int row, gbx_vec3 value)
{
    matrix->m[row][0] = (int16_t)value.x;
    matrix->m[row][1] = (int16_t)value.y;
    matrix->m[row][2] = (int16_t)value.z;
}

/** Of a Q12 matrix and a vector of up to 28 bits. */
GBX_INLINE gbx_vec3 gbx_product(const gbx_matrix *matrix, gbx_vec3 vector)
{
    gbx_matrix_load(matrix);
    return gbx_matrix_times_wide(vector);
}

/* The solver's loop fits the instruction cache only if it lies together. */
#define GBX_HOT_IN_SOLVER GBX_HOT("a_solver")
