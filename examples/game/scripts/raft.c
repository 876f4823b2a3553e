#include "raft.h"

static void begin(Raft *raft, gbx_actor self)
{
    raft->start = gbx_position(self);
}

static void tick(Raft *raft, gbx_actor self)
{
    const gbx_fixed leg = raft->rest + raft->seconds, time = gbx_scene_seconds() % (2 * leg);
    const gbx_fixed gone =
        gbx_ease(GBX_EASE_IN_OUT_SINE, gbx_div(time % leg - raft->rest, raft->seconds));
    const gbx_fixed share = time < leg ? gone : GBX_ONE - gone;
    gbx_set_position(self, gbx_vec3_add(raft->start, gbx_vec3_scale(raft->travel, share)));
}

GBX_DEFINE(Raft, .needs = "Collider", .begin = begin, .tick = tick);
