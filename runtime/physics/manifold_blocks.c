/* From a manifold's points to the matrices that the solver uses. */
#include "runtime/physics/manifold.h"

static void mix_surfaces(gbx_manifold *manifold)
{
    const gbx_body *own = manifold->a->body, *other = gbx_body_of(manifold->other);
    gbx_fixed friction = gbx_clamp(own->friction, 0, GBX_FX(4)), bounce = own->bounce;
    if (other && other->friction != friction)
        friction = gbx_quick_root((uint32_t)(friction * gbx_clamp(other->friction, 0, GBX_FX(4))));
    if (other) bounce = gbx_max(bounce, other->bounce);
    manifold->friction = (int16_t)friction;
    manifold->bounce = (int16_t)gbx_clamp(bounce, 0, GBX_ONE);
}

/* Returns the arm that the points' x and y are fractions of. */
static int32_t lay_out_points(gbx_manifold *manifold, const gbx_vec3 frame[3])
{
    int32_t x[GBX_PATCH_POINTS] = {0}, y[GBX_PATCH_POINTS] = {0}, arm = 0;
    for (uint32_t i = 0; manifold->count > 1 && i < manifold->count; i++) {
        gbx_vec3 way = gbx_minus(manifold->points[i].at, manifold->middle);
        x[i] = gbx_along(frame[1], way);
        y[i] = gbx_along(frame[2], way);
        arm = gbx_max(arm, gbx_max(gbx_abs(x[i]), gbx_abs(y[i])));
    }
    int32_t per_arm = (1 << 30) / gbx_max(arm, 1);
    for (uint32_t i = 0; i < manifold->count; i++) {
        manifold->points[i].x = (int16_t)(x[i] * per_arm >> (30 - GBX_FIXED_BITS));
        manifold->points[i].y = (int16_t)(y[i] * per_arm >> (30 - GBX_FIXED_BITS));
    }
    return arm;
}

GBX_INLINE int16_t mass_of(int32_t response)
{
    return (int16_t)((1 << (GBX_UNIT_BITS + GBX_INERTIA_BITS)) /
                     gbx_max(response, (1 << GBX_INERTIA_BITS) * 3 / 5));
}

static void build_pressing(gbx_manifold *manifold, gbx_block_plan *plan, const gbx_vec3 frame[3])
{
    gbx_response response;
    gbx_matrix matrix;
    plan->units[0] = frame[0];
    plan->units[1] = gbx_negated(frame[2]);
    plan->units[2] = frame[1];
    plan->sliding = 1;
    gbx_block_build(&manifold->pressing, &response, plan);
    for (int row = 0; row < 3; row++)
        gbx_set_row(&matrix, row, gbx_within(response.to[row], INT16_MAX));
    gbx_matrix_load(&matrix);
    for (gbx_manifold_point *point = manifold->points; point != manifold->points + manifold->count;
         point++) {
        gbx_vec3 own =
            gbx_within(gbx_matrix_times_q12((gbx_vec3){GBX_ONE, point->x, point->y}), INT16_MAX);
        point->response[0] = (int16_t)own.x;
        point->response[1] = (int16_t)own.y;
        point->response[2] = (int16_t)own.z;
        point->mass = mass_of(own.x + ((own.y * point->x + own.z * point->y) >> GBX_FIXED_BITS));
    }
}

static void build_gripping(gbx_manifold *manifold, gbx_block_plan *plan, const gbx_vec3 frame[3])
{
    gbx_response response;
    plan->units[0] = frame[1];
    plan->units[1] = frame[2];
    plan->units[2] = frame[0];
    plan->sliding = 2;
    gbx_block_build(&manifold->gripping, &response, plan);
    /* One mass for both ways, so that friction acts straight against the sliding. */
    manifold->slide_mass =
        mass_of(gbx_max(response.to[0].x, response.to[1].y) + gbx_abs(response.to[0].y));
    manifold->twist_mass = mass_of(response.to[2].z);
    manifold->twist_response[0] = (int16_t)response.to[2].x;
    manifold->twist_response[1] = (int16_t)response.to[2].y;
    if (plan->arm == 0) manifold->grip.z = manifold->twist_mass = 0;
}

static int8_t which_is_upper(const gbx_manifold *manifold)
{
    int32_t lift = -gbx_along(manifold->normal, gbx_physics.fall);
    const gbx_rigid *upper = lift > 0 ? manifold->a : manifold->b;
    if (!upper || manifold->count < 3 || gbx_abs(lift) <= gbx_physics.fall_speed * 3 / 4 ||
        manifold->arm < upper->radius / 6)
        return 0;
    return lift > 0 ? 1 : -1;
}

static void note_carrying(gbx_manifold *manifold, const gbx_vec3 frame[3], gbx_vec3 middle)
{
    gbx_vec3 way = manifold->b ? (gbx_vec3){0} : gbx_surface_way(manifold->other, middle);
    manifold->carries = !gbx_is_zero(way);
    if (manifold->carries) {
        way = gbx_shifted_up(gbx_within(way, GBX_FX(2)), GBX_FINER_BY);
        way = (gbx_vec3){gbx_along(frame[0], way), gbx_along(frame[1], way),
                         gbx_along(frame[2], way)};
        /* The surface has made its move already, and the gaps are to be those before it. */
        GBX_EACH_POINT (manifold, point) point->gap += way.x;
    }
    manifold->carried = way;
}

void gbx_manifold_build(gbx_manifold *manifold)
{
    const gbx_rigid *a = manifold->a, *b = manifold->b;
    gbx_vec3 frame[3] = {manifold->normal};
    gbx_complete_frame(frame);
    mix_surfaces(manifold);
    note_carrying(manifold, frame, manifold->middle);

    gbx_block_plan plan;
    plan.a = a;
    plan.b = b;
    plan.on_a = gbx_lever_to(a, manifold->middle);
    if (b) plan.on_b = gbx_lever_to(b, manifold->middle_on_b);
    plan.share = manifold->ends.share = gbx_share_of(a, b);
    plan.arm = manifold->arm = lay_out_points(manifold, frame);
    manifold->upper = which_is_upper(manifold);
    build_pressing(manifold, &plan, frame);
    build_gripping(manifold, &plan, frame);
}
