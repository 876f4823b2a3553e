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

static void build_lever(gbx_lever *lever, gbx_response *response, const gbx_block_plan *plan,
                        const gbx_rigid *rigid, const gbx_vec3 *to_point, int32_t share)
{
    int16_t x = (int16_t)to_point->x, y = (int16_t)to_point->y, z = (int16_t)to_point->z;
    int16_t arm = (int16_t)gbx_in_radii(rigid, gbx_min(plan->arm, rigid->radius));
    gbx_vec3 rows[3];
    int row = 0;
    gbx_matrix_load(
        &(gbx_matrix){.m = {{0, (int16_t)-z, y}, {z, 0, (int16_t)-x}, {(int16_t)-y, x, 0}}});
    for (; row < plan->sliding; row++)
        rows[row] = gbx_shifted_down(gbx_matrix_times(plan->units[row]), GBX_UNIT_BITS);
    gbx_matrix_load(&(gbx_matrix){.words = {(uint16_t)arm, 0, (uint16_t)arm, 0, (uint16_t)arm}});
    for (; row < 3; row++)
        rows[row] = gbx_shifted_down(gbx_matrix_times(plan->units[row]), GBX_UNIT_BITS);

    gbx_matrix_load(&rigid->ease);
    for (row = 0; row < 3; row++) {
        gbx_set_row(&lever->read, row, rows[row]);
        gbx_vec3 spin = gbx_within(gbx_matrix_times_q12(rows[row]), INT16_MAX);
        rows[row] = gbx_shifted_down((gbx_vec3){spin.x * share, spin.y * share, spin.z * share},
                                     GBX_UNIT_BITS);
        gbx_set_column(&lever->push, row, rows[row]);
    }
    gbx_matrix_load(&lever->read);
    for (row = 0; row < 3; row++)
        response->to[row] = gbx_plus(response->to[row], gbx_matrix_times_q12(rows[row]));
}

void gbx_block_build(gbx_block *block, gbx_response *response, const gbx_block_plan *plan)
{
    for (int row = 0; row < 3; row++) {
        bool slides = row < plan->sliding;
        gbx_vec3 along = slides ? gbx_unit_to_fixed(plan->units[row]) : (gbx_vec3){0};
        gbx_set_row(&block->along, row, along);
        gbx_set_column(&block->along_transposed, row, along);
        response->to[row] = (gbx_vec3){0};
        (&response->to[row].x)[row] = slides << GBX_INERTIA_BITS;
    }
    build_lever(&block->a, response, plan, plan->a, &plan->on_a, plan->share);
    if (plan->b)
        build_lever(&block->b, response, plan, plan->b, &plan->on_b, GBX_UNIT - plan->share);
}

GBX_INLINE gbx_vec3 product(const gbx_matrix *matrix, gbx_vec3 vector)
{
    gbx_matrix_load(matrix);
    return gbx_matrix_times_wide(vector);
}

GBX_HOT_IN_SOLVER void gbx_block_read(gbx_vec3 *speeds, const gbx_block *block,
                                      const gbx_ends *ends)
{
    const gbx_motion *a = ends->a, *b = ends->b;
    gbx_vec3 sum = product(&block->a.read, a->spin), velocity = a->velocity;
    if (b) {
        sum = gbx_minus(sum, product(&block->b.read, b->spin));
        velocity = gbx_minus(velocity, b->velocity);
    }
    *speeds = gbx_plus(sum, product(&block->along, velocity));
}

GBX_HOT_IN_SOLVER void gbx_block_push(const gbx_block *block, const gbx_ends *ends,
                                      const gbx_vec3 *impulses)
{
    const int missing_bits = GBX_FIXED_BITS - GBX_INERTIA_BITS;
    gbx_vec3 given = *impulses, finer = gbx_shifted_up(given, missing_bits);
    gbx_motion *a = ends->a, *b = ends->b;
    if (gbx_is_zero(given)) return;
    gbx_vec3 apart = product(&block->along_transposed, given);
    a->spin = gbx_plus(a->spin, product(&block->a.push, finer));
    if (b) {
        int32_t share = ends->share;
        gbx_vec3 of_a =
            share == GBX_UNIT / 2 ? gbx_shifted_down(apart, 1) : gbx_times(apart, share);
        b->velocity = gbx_plus(b->velocity, gbx_minus(of_a, apart));
        b->spin = gbx_minus(b->spin, product(&block->b.push, finer));
        apart = of_a;
    }
    a->velocity = gbx_plus(a->velocity, apart);
}
