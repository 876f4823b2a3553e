#include "runtime/physics/block.h"

int32_t gbx_share_of(const gbx_rigid *a, const gbx_rigid *b)
{
    if (!b) return GBX_UNIT;
    if (a->mass == b->mass) return GBX_UNIT / 2;
    return gbx_round_shift(gbx_fraction(b->mass, (int64_t)a->mass + b->mass),
                           GBX_FRACTION_BITS - GBX_UNIT_BITS);
}

void gbx_complete_frame(gbx_vec3 units[3])
{
    gbx_vec3 first = units[0];
    if (gbx_abs(first.y) > GBX_UNIT * 5 / 8)
        gbx_unit_of(&units[1], first.y, -first.x, 0);
    else
        gbx_unit_of(&units[1], first.z, 0, -first.x);
    units[2] = gbx_across(first, units[1]);
}

GBX_INLINE uint32_t pair_of(int32_t low, int32_t high)
{
    return (uint16_t)low | (uint32_t)high << 16;
}

GBX_INLINE gbx_matrix from_rows(gbx_vec3 a, gbx_vec3 b, gbx_vec3 c)
{
    return (gbx_matrix){.words = {pair_of(a.x, a.y), pair_of(a.z, b.x), pair_of(b.y, b.z),
                                  pair_of(c.x, c.y), (uint32_t)c.z}};
}

GBX_INLINE gbx_matrix from_columns(gbx_vec3 a, gbx_vec3 b, gbx_vec3 c)
{
    return from_rows((gbx_vec3){a.x, b.x, c.x}, (gbx_vec3){a.y, b.y, c.y},
                     (gbx_vec3){a.z, b.z, c.z});
}

GBX_INLINE void load(gbx_matrix matrix)
{
    gbx_matrix_load(&matrix);
}

GBX_INLINE gbx_vec3 turned(const gbx_vec3 *unit)
{
    return gbx_shifted_down(gbx_matrix_times(*unit), GBX_UNIT_BITS);
}

static void build_lever(gbx_lever *lever, gbx_response *response, const gbx_block_plan *plan,
                        const gbx_rigid *rigid, const gbx_vec3 *to_point, int32_t share)
{
    int32_t x = to_point->x, y = to_point->y, z = to_point->z;
    int32_t arm = gbx_in_radii(rigid, gbx_min(plan->arm, rigid->radius));
    int sliding = plan->sliding;
    gbx_vec3 rows[3];
    load(from_rows((gbx_vec3){0, -z, y}, (gbx_vec3){z, 0, -x}, (gbx_vec3){-y, x, 0}));
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        if (row == sliding)
            load((gbx_matrix){.words = {(uint32_t)arm, 0, (uint32_t)arm, 0, (uint32_t)arm}});
        rows[row] = turned(&plan->units[row]);
    }
    lever->read = from_rows(rows[0], rows[1], rows[2]);

    /* No lever is longer than the root of 3, so no part of these overflows 16 bits. */
    gbx_matrix_load(&rigid->ease);
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) rows[row] = gbx_matrix_times_q12(rows[row]);
    if (share != GBX_UNIT) {
        load((gbx_matrix){.words = {(uint32_t)share, 0, (uint32_t)share, 0, (uint32_t)share}});
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++) rows[row] = turned(&rows[row]);
    }
    lever->push = from_columns(rows[0], rows[1], rows[2]);

    gbx_matrix_load(&lever->read);
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++)
        response->to[row] = gbx_plus(response->to[row], gbx_matrix_times_q12(rows[row]));
}

void gbx_block_build(gbx_block *block, gbx_response *response, const gbx_block_plan *plan)
{
    const int32_t one = 1 << GBX_INERTIA_BITS;
    int sliding = plan->sliding;
    gbx_vec3 along[3];
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++)
        along[row] = row < sliding ? gbx_unit_to_fixed(plan->units[row]) : (gbx_vec3){0};
    block->along = from_rows(along[0], along[1], along[2]);
    block->along_transposed = from_columns(along[0], along[1], along[2]);
    response->to[0] = (gbx_vec3){sliding > 0 ? one : 0, 0, 0};
    response->to[1] = (gbx_vec3){0, sliding > 1 ? one : 0, 0};
    response->to[2] = (gbx_vec3){0, 0, sliding > 2 ? one : 0};
    build_lever(&block->a, response, plan, plan->a, &plan->on_a, plan->share);
    if (plan->b)
        build_lever(&block->b, response, plan, plan->b, &plan->on_b, GBX_UNIT - plan->share);
}

GBX_HOT_IN_SOLVER void gbx_block_read(gbx_vec3 *speeds, const gbx_block *block,
                                      const gbx_ends *ends)
{
    const gbx_motion *a = ends->a, *b = ends->b;
    gbx_vec3 sum = gbx_product(&block->a.read, a->spin), velocity = a->velocity;
    if (b) {
        sum = gbx_minus(sum, gbx_product(&block->b.read, b->spin));
        velocity = gbx_minus(velocity, b->velocity);
    }
    *speeds = gbx_plus(sum, gbx_product(&block->along, velocity));
}

GBX_HOT_IN_SOLVER void gbx_block_push(const gbx_block *block, const gbx_ends *ends,
                                      const gbx_vec3 *impulses)
{
    const int missing_bits = GBX_FIXED_BITS - GBX_INERTIA_BITS;
    gbx_vec3 given = *impulses, finer = gbx_shifted_up(given, missing_bits);
    gbx_motion *a = ends->a, *b = ends->b;
    if (gbx_is_zero(given)) return;
    gbx_vec3 apart = gbx_product(&block->along_transposed, given);
    a->spin = gbx_plus(a->spin, gbx_product(&block->a.push, finer));
    if (b) {
        int32_t share = ends->share;
        gbx_vec3 of_a =
            share == GBX_UNIT / 2 ? gbx_shifted_down(apart, 1) : gbx_times(apart, share);
        b->velocity = gbx_plus(b->velocity, gbx_minus(of_a, apart));
        b->spin = gbx_minus(b->spin, gbx_product(&block->b.push, finer));
        apart = of_a;
    }
    a->velocity = gbx_plus(a->velocity, apart);
}
