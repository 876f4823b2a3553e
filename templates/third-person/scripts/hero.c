/* The D-pad or the left stick runs, cross jumps, and L1 and R1 turn the camera. */
#include "hero.h"

static const gbx_fixed LOWEST = GBX_FX(-10);

static void turn_camera(const Hero *hero)
{
    gbx_follow_camera *camera = gbx_get(hero->camera, gbx_follow_camera);
    const gbx_fixed turn = gbx_mul(hero->orbit_speed, gbx_dt());
    if (camera && gbx_held(GBX_PAD_1, GBX_L1)) camera->heading += turn;
    if (camera && gbx_held(GBX_PAD_1, GBX_R1)) camera->heading -= turn;
}

static void hero_tick(Hero *hero, gbx_actor self)
{
    const gbx_stick stick = gbx_direction(GBX_PAD_1);
    gbx_get(self, gbx_character)->walk =
        gbx_follow_camera_way(hero->camera, stick.x, stick.y, hero->speed);
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) gbx_character_jump(self);
    gbx_animator_crossfade(gbx_get(self, gbx_animator), stick.x || stick.y ? "Run" : "Idle",
                           GBX_FX(0.15));
    turn_camera(hero);
    gbx_text_set(hero->score, "Gems %d", hero->gems);
    if (gbx_position(self).y < LOWEST) gbx_fade_to_scene(gbx_current_scene(), GBX_FX(0.3));
}

GBX_DEFINE(Hero, .tick = hero_tick, .needs = "Character,Animator");
