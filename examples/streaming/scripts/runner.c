/* Runs the road from south to north, until the pad takes over. Nothing here knows of streaming. */
#include <greybox/greybox.h>

#define Runner_FIELDS(PROP, STATE)                          \
    PROP(fixed, speed, GBX_FX(6), .tip = "Metres a second") \
    PROP(actor, camera, GBX_NONE, .needs = "FollowCamera")  \
    STATE(bool is_steered)
GBX_COMPONENT(Runner);

static const gbx_fixed ROAD_END = GBX_FX(207), LOOK_AHEAD = GBX_FX(3);

/* make_world.py lays the road along the same line. */
static gbx_vec3 way_along_road(gbx_vec3 from, gbx_fixed speed)
{
    if (from.z > ROAD_END) return (gbx_vec3){0};
    const gbx_fixed x = 44 * gbx_sin((from.z + LOOK_AHEAD) * 3 / 2);
    return gbx_vec3_scale(gbx_vec3_normalize((gbx_vec3){x - from.x, 0, LOOK_AHEAD}), speed);
}

static void tick(Runner *runner, gbx_actor self)
{
    const gbx_stick stick = gbx_direction(GBX_PAD_1);
    runner->is_steered |= stick.x || stick.y;
    const gbx_vec3 walk =
        runner->is_steered ? gbx_follow_camera_way(runner->camera, stick.x, stick.y, runner->speed)
                           : way_along_road(gbx_position(self), runner->speed);
    gbx_get(self, gbx_character)->walk = walk;
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) gbx_character_jump(self);
    gbx_animator_crossfade(gbx_get(self, gbx_animator), walk.x || walk.z ? "Run" : "Idle",
                           GBX_FX(0.2));
}

GBX_DEFINE(Runner, .needs = "Character", .tick = tick);
