/* FollowCamera does the following. This lets the player turn it, and circles a winning hero. */
#include "hero.h"

#define Orbit_FIELDS(PROP, STATE) PROP(fixed, speed, GBX_FX(130), .tip = "Degrees a second")
GBX_COMPONENT(Orbit);

static const gbx_fixed LOWEST_PITCH = GBX_FX(6);

static gbx_fixed wanted_turn(void)
{
    const gbx_fixed turn = gbx_held(GBX_PAD_1, GBX_L1)   ? GBX_ONE
                           : gbx_held(GBX_PAD_1, GBX_R1) ? -GBX_ONE
                                                         : -gbx_right_stick(GBX_PAD_1).x;
    return chosen.inverts_camera ? -turn : turn;
}

static void tick(Orbit *orbit, gbx_actor self)
{
    gbx_follow_camera *camera = gbx_get(self, gbx_follow_camera);
    /* It stays above, and watches, when the hero falls in. */
    camera->enabled = gbx_position(camera->target).y > WATER_LEVEL + GBX_FX(0.1);

    gbx_fixed turn = wanted_turn();
    if (the_hero()->has_won) {
        camera->pitch = gbx_approach(camera->pitch, LOWEST_PITCH, 4 * gbx_dt());
        turn = (camera->pitch - LOWEST_PITCH) / 24;
    }
    camera->heading =
        gbx_wrap_degrees(camera->heading + gbx_mul(turn, gbx_mul(orbit->speed, gbx_dt())));
}

GBX_DEFINE(Orbit, .needs = "FollowCamera", .tick = tick);
