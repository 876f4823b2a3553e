/* Keeps stacks still: see gbx_manifold_steady. */
#include "runtime/physics/manifold.h"

/* The speeds that the pressing block would settle at if it were alone. */
static gbx_vec3 settled(const gbx_manifold *manifold, gbx_vec3 speeds)
{
    enum { SWEEPS = 2 };
    int32_t impulses[GBX_PATCH_POINTS];
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        int32_t *has = impulses;
        GBX_EACH_POINT (manifold, point) {
            if (sweep == 0) *has = point->impulse;
            int32_t impulse = gbx_impulse_wanted(point, speeds, *has);
            *has++ += impulse;
            speeds = gbx_speeds_after(speeds, point, impulse);
        }
    }
    return speeds;
}

void gbx_manifold_steady(const gbx_manifold *manifold)
{
    const gbx_block *pressing = &manifold->pressing, *gripping = &manifold->gripping;
    if (manifold->impulse <= 0) return;
    gbx_vec3 press, grip = {0};
    gbx_block_read(&press, pressing, &manifold->ends);
    press = gbx_minus(settled(manifold, press), press);
    if (!manifold->slipping) {
        gbx_block_read(&grip, gripping, &manifold->ends);
        grip = gbx_minus((gbx_vec3){manifold->carried.y, manifold->carried.z}, grip);
    }
    bool is_a = manifold->upper > 0;
    gbx_rigid *upper = is_a ? manifold->a : manifold->b, *lower = is_a ? manifold->b : manifold->a;
    /* A large error comes from a blow, whose momentum must be kept unless the ground takes it. */
    if (!lower || lower->founded)
        upper->founded = true;
    else if (gbx_max(gbx_largest_part(press), gbx_largest_part(grip)) > 8 * gbx_physics.fall_speed)
        return;

    gbx_vec3 spin = {0};
    if (!gbx_is_zero(upper->own_ease)) {
        gbx_vec3 turn =
            gbx_plus(gbx_product(&gripping->along_transposed, (gbx_vec3){press.z, -press.y}),
                     gbx_product(&pressing->along_transposed, (gbx_vec3){grip.z}));
        spin = gbx_times(turn, gbx_over(upper->radius, manifold->arm));
        press.x -= gbx_product(is_a ? &pressing->a.read : &pressing->b.read, spin).x;
        grip = gbx_minus(grip, gbx_product(is_a ? &gripping->a.read : &gripping->b.read, spin));
    }
    gbx_vec3 velocity = gbx_plus(gbx_product(&pressing->along_transposed, press),
                                 gbx_product(&gripping->along_transposed, grip));
    gbx_motion *motion = upper->motion;
    motion->spin = is_a ? gbx_plus(motion->spin, spin) : gbx_minus(motion->spin, spin);
    motion->velocity =
        is_a ? gbx_plus(motion->velocity, velocity) : gbx_minus(motion->velocity, velocity);
}
