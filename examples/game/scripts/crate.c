/* A blow dents a crate and sends it tumbling. The last one breaks it, and frees an ember. */
#include "effects.h"
#include "hero.h"

#define Crate_FIELDS(PROP, STATE)                                         \
    PROP(int, blows, 2, .min = 1, .tip = "How many it takes")             \
    STATE(gbx_vec3 push, struck_at) /* kept until the hit-stop is over */ \
    STATE(gbx_fixed immune)         /* seconds, so that a spin is one blow */
GBX_COMPONENT(Crate);

static void take_blow(Crate *crate, gbx_actor self, gbx_vec3 center)
{
    const gbx_vec3 away = gbx_flee(center, hero_center(), GBX_ONE);
    const gbx_vec3 point = gbx_vec3_subtract(center, gbx_vec3_scale(away, GBX_FX(0.45)));
    crate->immune = GBX_FX(0.45);
    thump(point);
    if (--crate->blows > 0) {
        gbx_dent(self, point, gbx_vec3_scale(away, GBX_FX(0.25)), GBX_FX(0.7));
        crate->push = above(gbx_vec3_scale(away, GBX_FX(20)), GBX_FX(42));
        crate->struck_at = above(point, GBX_FX(0.1));
        return;
    }
    splinter(center);
    gbx_set_position(gbx_spawn_prefab(PREFAB_EMBER, GBX_NO_ACTOR), center);
    gbx_destroy(self);
}

static void tick(Crate *crate, gbx_actor self)
{
    const gbx_vec3 center = gbx_position(self);
    if (crate->push.y) gbx_body_push_at(self, crate->push, crate->struck_at);
    crate->push = (gbx_vec3){0};
    if (center.y < WATER_LEVEL) {
        splash(center);
        gbx_destroy(self);
    } else if (!count_down(&crate->immune) && hero_strikes(center)) {
        take_blow(crate, self, center);
    }
}

GBX_DEFINE(Crate, .needs = "Body", .tick = tick);
