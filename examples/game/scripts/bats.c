/* A flock that wheels round its roost, and swoops on a hero who comes near. */
#include "effects.h"
#include "hero.h"

enum { MOST_BATS = 6 };

#define Roost_FIELDS(PROP, STATE)                             \
    PROP(int, count, 5, .min = 0, .max = MOST_BATS)           \
    PROP(fixed, speed, GBX_FX(3.6), .tip = "Metres a second") \
    STATE(gbx_actor bats[MOST_BATS])                          \
    STATE(gbx_vec3 places[MOST_BATS], velocities[MOST_BATS])  \
    STATE(gbx_fixed wary) /* seconds until they swoop again */
GBX_COMPONENT(Roost);

static const gbx_flock_rules RULES = {.sight = GBX_FX(4),
                                      .spacing = GBX_FX(1.4),
                                      .separation = GBX_FX(9),
                                      .cohesion = GBX_FX(0.4),
                                      .alignment = GBX_FX(0.3)};
static const gbx_fixed WAKING_RANGE = GBX_FX(26), HUNTING_RANGE = GBX_FX(7);

static void begin(Roost *roost, gbx_actor self)
{
    for (int32_t i = 0; i < roost->count; i++) {
        roost->places[i] = gbx_vec3_add(gbx_position(self), gbx_random_direction());
        roost->bats[i] = gbx_spawn_prefab(PREFAB_BAT, GBX_NO_ACTOR);
        gbx_set_position(roost->bats[i], roost->places[i]);
        gbx_get(roost->bats[i], gbx_animator)->speed += i * GBX_FX(0.07);
    }
}

static gbx_vec3 goal_of(const Roost *roost, gbx_vec3 home, gbx_vec3 hero)
{
    if (roost->wary == 0 && gbx_vec3_within(home, hero, HUNTING_RANGE)) return hero;
    const gbx_fixed degrees = gbx_scene_seconds() % GBX_FX(6) * 60;
    return gbx_vec3_add(home, (gbx_vec3){3 * gbx_sin(degrees), 0, 3 * gbx_cos(degrees)});
}

static void fly(Roost *roost, int32_t i, gbx_vec3 goal)
{
    gbx_vec3 *place = &roost->places[i], *velocity = &roost->velocities[i];
    const gbx_vec3 wanted =
        gbx_vec3_add(gbx_seek(*place, goal, roost->speed),
                     gbx_flock(i, roost->places, roost->velocities, roost->count, &RULES));
    *velocity = gbx_steer(*velocity, wanted, 9 * gbx_dt());
    *place = gbx_vec3_add(*place, gbx_vec3_scale(*velocity, gbx_dt()));
    gbx_set_position(roost->bats[i], *place);
    gbx_set_rotation(roost->bats[i], (gbx_vec3){.y = gbx_vec3_heading(*velocity)});
}

static void fall(Roost *roost, int32_t i)
{
    thump(roost->places[i]);
    puff(roost->places[i], 6, GLOOM_PURPLE);
    gbx_destroy(roost->bats[i]);
    const int32_t last = --roost->count;
    roost->bats[i] = roost->bats[last];
    roost->places[i] = roost->places[last];
    roost->velocities[i] = roost->velocities[last];
}

static void tick(Roost *roost, gbx_actor self)
{
    const gbx_vec3 home = gbx_position(self), hero = hero_center();
    if (!gbx_vec3_within(home, hero, WAKING_RANGE)) return;
    count_down(&roost->wary);
    const gbx_vec3 goal = goal_of(roost, home, hero);
    for (int32_t i = roost->count - 1; i >= 0; i--) {
        fly(roost, i, goal);
        const bool is_struck = hero_strikes(roost->places[i]);
        if (!is_struck && !gbx_vec3_within(roost->places[i], hero, GBX_FX(0.6))) continue;
        roost->wary = GBX_FX(3);
        sound_at(SOUND_SOUNDS_SQUEAK, roost->places[i]);
        if (is_struck)
            fall(roost, i);
        else
            hero_hurt(roost->places[i]);
    }
}

GBX_DEFINE(Roost, .begin = begin, .tick = tick);
