/* Gives a Character random input. Now and then it checks that the character can get away from where
 * it is, by trying each direction in turn. */
#include <greybox/greybox.h>

#define Drifter_FIELDS(PROP, STATE) \
    STATE(int32_t ticks_trying)     \
    STATE(gbx_vec3 tried_from)
GBX_COMPONENT(Drifter);

enum { TICKS_EACH_WAY = 8, WAYS = 8, TICKS_BETWEEN_TRIALS = 90 };

static void try_to_leave(Drifter *drifter, gbx_character *character, gbx_vec3 at)
{
    if (gbx_vec3_distance(at, drifter->tried_from) > GBX_FX(0.25)) {
        drifter->ticks_trying = 0;
        return;
    }
    int32_t way = drifter->ticks_trying++ / TICKS_EACH_WAY;
    GBX_ASSERT(way < WAYS, "stuck at %s, %s, %s", GBX_SHOW(at.x), GBX_SHOW(at.y), GBX_SHOW(at.z));
    gbx_fixed heading = way * GBX_FX(360) / WAYS;
    character->walk = (gbx_vec3){3 * gbx_sin(heading), 0, 3 * gbx_cos(heading)};
}

static void drifter_tick(Drifter *drifter, gbx_actor self)
{
    gbx_character *character = gbx_get(self, gbx_character);
    gbx_vec3 at = gbx_position(self);
    if (!drifter->ticks_trying && gbx_ticks() % TICKS_BETWEEN_TRIALS == 0) {
        drifter->ticks_trying = 1;
        drifter->tried_from = at;
    }
    if (drifter->ticks_trying) {
        try_to_leave(drifter, character, at);
        return;
    }
    if (gbx_random_chance(GBX_FX(0.02))) gbx_character_jump(self);
    if (!gbx_random_chance(GBX_FX(0.04))) return;
    gbx_vec3 way = gbx_random_direction();
    gbx_fixed top_speed = gbx_random_chance(GBX_FX(0.1)) ? GBX_FX(30) : GBX_FX(7);
    character->walk = gbx_vec3_scale(way, gbx_random_between(0, top_speed));
}

GBX_DEFINE(Drifter, .needs = "Character", .tick = drifter_tick);
