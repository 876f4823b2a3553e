#include "crate.h"

#include <assets.h>

static void break_up(gbx_actor self, gbx_vec3 point)
{
    gbx_shatter(self, point, (gbx_shatter_style){.velocity = gbx_body_velocity(self)});
    gbx_destroy(self);
    gbx_actor next = gbx_spawn_prefab(PREFAB_CRATE, GBX_NO_ACTOR);
    gbx_set_position(next, (gbx_vec3){gbx_random_between(GBX_FX(-2), GBX_FX(1)), GBX_FX(6), 0});
    gbx_set_rotation(next, gbx_vec3_scale(gbx_random_direction(), GBX_FX(40)));
}

void crate_take_shot(Crate *crate, const gbx_hit *hit, gbx_vec3 way)
{
    gbx_dent(hit->actor, hit->point, gbx_vec3_scale(way, GBX_FX(0.25)), GBX_FX(0.65));
    gbx_body_push_at(hit->actor, gbx_vec3_scale(way, GBX_FX(28)), hit->point);
    if (--crate->health == 0) break_up(hit->actor, hit->point);
}

GBX_DEFINE(Crate, .needs = "Body");
