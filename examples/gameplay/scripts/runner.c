/* Steering. The hero and the ghost differ only in which pad they read. */
#include "game.h"

enum { DRIVER_PLAYER, DRIVER_GHOST };

#define Runner_FIELDS(PROP, STATE)                                    \
    PROP(enum, driver, DRIVER_PLAYER, .choices = "player,ghost")      \
    PROP(fixed, speed, GBX_FX(5), .min = 0, .tip = "Metres a second") \
    PROP(fixed, range, GBX_FX(5.4), .min = 0, .tip = "Metres from the middle")
GBX_COMPONENT(Runner);

static void runner_tick(Runner *runner, gbx_actor self)
{
    gbx_pad pad = runner->driver == DRIVER_GHOST ? GBX_PAD_GHOST : GBX_PAD_1;
    if (pad == GBX_PAD_GHOST && gbx_pad_kind_of(pad) == GBX_NO_PAD) gbx_destroy(self);

    gbx_stick steer = gbx_direction(pad);
    if (steer.x == 0 && steer.y == 0) return;
    gbx_vec3 heading = {steer.x, 0, -steer.y}; /* the camera looks along -Z */
    gbx_vec3 step = gbx_vec3_scale(heading, gbx_mul(runner->speed, gbx_dt()));
    gbx_vec3 place = gbx_vec3_add(gbx_position(self), step);
    place.x = gbx_clamp(place.x, -runner->range, runner->range);
    place.z = gbx_clamp(place.z, -runner->range, runner->range);
    gbx_set_position(self, place);
    gbx_look_at(self, gbx_vec3_add(place, heading));
}

GBX_DEFINE(Runner, .tick = runner_tick, .roots = GBX_ON_3D);
