#include "raft.h"

#include "hero.h"

static void begin(Raft *raft, gbx_actor self)
{
    raft->start = gbx_position(self);
    raft->shade = gbx_spawn_prefab(PREFAB_SHADE, self);
}

/* The hero's own blob shadow falls only on what stands still. */
static void catch_shadow(const Raft *raft, gbx_actor self)
{
    const gbx_fixed half_width = GBX_FX(1.3);
    const gbx_vec3 over = gbx_vec3_subtract(hero_center(), gbx_position(self));
    const bool is_over = gbx_abs(over.x) < half_width && gbx_abs(over.z) < half_width;
    gbx_get(raft->shade, gbx_sprite)->enabled = is_over;
    if (is_over) gbx_set_position(raft->shade, (gbx_vec3){over.x, GBX_FX(0.03), over.z});
}

static void tick(Raft *raft, gbx_actor self)
{
    const gbx_fixed leg = raft->rest + raft->seconds, time = gbx_scene_seconds() % (2 * leg);
    const gbx_fixed gone =
        gbx_ease(GBX_EASE_IN_OUT_SINE, gbx_div(time % leg - raft->rest, raft->seconds));
    const gbx_fixed share = time < leg ? gone : GBX_ONE - gone;
    gbx_set_position(self, gbx_vec3_add(raft->start, gbx_vec3_scale(raft->travel, share)));
    catch_shadow(raft, self);
}

GBX_DEFINE(Raft, .needs = "Collider", .begin = begin, .tick = tick);
