/* Left and right run, and cross jumps: higher while it is held. Lengths are pixels, with y up. */
#include "ground.h"

#define Coin_FIELDS(PROP, STATE)
GBX_COMPONENT(Coin);
GBX_DEFINE(Coin, .roots = GBX_ON_2D);

#define Hero_FIELDS(PROP, STATE)                                        \
    PROP(fixed, speed, GBX_FX(100), .tip = "Pixels a second")           \
    PROP(fixed, jump_speed, GBX_FX(290), .tip = "Pixels a second")      \
    PROP(fixed, gravity, GBX_FX(750), .tip = "Pixels a second squared") \
    PROP(actor, camera, GBX_NONE, .needs = "Camera2D")                  \
    PROP(actor, score, GBX_NONE, .needs = "Text")                       \
    STATE(gbx_fixed rise)                                               \
    STATE(bool grounded)                                                \
    STATE(int32_t coins)
GBX_COMPONENT(Hero);

static const gbx_fixed REACH = GBX_FX(12), HALF_HEIGHT = GBX_FX(8), LOWEST = GBX_FX(-160);

static void take_coins(Hero *hero, gbx_vec3 feet)
{
    GBX_EACH (Coin, coin) {
        const gbx_vec3 place = gbx_world_position(gbx_owner(coin));
        if (gbx_abs(place.x - feet.x) > REACH || gbx_abs(place.y - feet.y - HALF_HEIGHT) > REACH)
            continue;
        hero->coins++;
        gbx_destroy(gbx_owner(coin));
    }
    gbx_text_set(hero->score, "Coins %d", hero->coins);
}

static gbx_vec3 move(Hero *hero, gbx_vec3 from, gbx_fixed steer)
{
    if (hero->grounded && gbx_pressed(GBX_PAD_1, GBX_CROSS)) hero->rise = hero->jump_speed;
    const bool is_cut_short = hero->rise > 0 && !gbx_held(GBX_PAD_1, GBX_CROSS);
    hero->rise -= gbx_mul(hero->gravity, gbx_dt()) * (is_cut_short ? 3 : 1);
    gbx_vec3 to = {from.x + gbx_mul(gbx_mul(steer, hero->speed), gbx_dt()),
                   from.y + gbx_mul(hero->rise, gbx_dt())};
    hero->grounded = land_on_ground(from, &to);
    if (hero->grounded) hero->rise = 0;
    return to;
}

static void hero_tick(Hero *hero, gbx_actor self)
{
    const gbx_fixed steer = gbx_direction(GBX_PAD_1).x;
    const gbx_vec3 feet = move(hero, gbx_position(self), steer);
    gbx_set_position(self, feet);
    gbx_set_position(hero->camera, (gbx_vec3){.x = gbx_clamp(feet.x, 0, GBX_FX(208))});
    if (steer) gbx_get(self, gbx_sprite)->flip_x = steer < 0;
    gbx_sprite_play(self, !hero->grounded ? "jump" : steer ? "run" : "stand");
    take_coins(hero, feet);
    if (feet.y < LOWEST) gbx_fade_to_scene(gbx_current_scene(), GBX_FX(0.3));
}

GBX_DEFINE(Hero, .tick = hero_tick, .roots = GBX_ON_2D, .needs = "SpriteAnimator");
