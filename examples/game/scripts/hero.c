#include "hero.h"

#include "effects.h"

static const gbx_fixed SPIN_SECONDS = GBX_FX(0.4), TAIL_REACH = GBX_FX(1.7), GRACE = GBX_FX(0.13),
                       CROSSFADE = GBX_FX(0.12);

gbx_vec3 hero_center(void)
{
    return above(gbx_position(gbx_owner(the_hero())), GBX_FX(0.6));
}

bool hero_strikes(gbx_vec3 point)
{
    return the_hero()->spinning > 0 && gbx_vec3_within(hero_center(), point, TAIL_REACH);
}

static void lose_heart(Hero *hero)
{
    hero->hearts--;
    hero->reeling = GBX_FX(0.35);
    hero->shielded = GBX_FX(1.8);
    gbx_play_sound(SOUND_SOUNDS_HURT, NULL);
}

void hero_hurt(gbx_vec3 from)
{
    Hero *hero = the_hero();
    if (hero->shielded > 0 || hero->has_won) return;
    lose_heart(hero);
    thump(hero_center());
    gbx_character *body = gbx_get(gbx_owner(hero), gbx_character);
    body->walk = gbx_flee(hero_center(), from, GBX_FX(2.5));
    body->velocity = (gbx_vec3){body->walk.x, GBX_FX(4), body->walk.z};
    if (hero->hearts == 0) gbx_sequence_start(&hero->rescue);
}

static void sink(Hero *hero)
{
    lose_heart(hero);
    splash(hero_center());
    gbx_sequence_start(&hero->rescue);
}

/* Back to the last checkpoint, behind a fade. */
static void be_rescued(Hero *hero, gbx_actor self, gbx_character *body)
{
    gbx_sequence *steps = &hero->rescue;
    if (gbx_sequence_once(steps)) {
        body->enabled = false;
        gbx_fade(GBX_ONE, GBX_FX(0.5));
    }
    gbx_sequence_wait(steps, GBX_FX(0.6));
    if (!gbx_sequence_end(steps)) return;

    if (hero->hearts == 0) {
        hero->hearts = MOST_HEARTS;
        hero->embers /= 2;
    }
    gbx_teleport(self, hero->checkpoint);
    body->enabled = true;
    body->velocity = body->walk = (gbx_vec3){0};
    gbx_get(gbx_active_camera(), gbx_follow_camera)->following = false;
    gbx_fade(0, GBX_FX(0.4));
}

static void jump(Hero *hero, gbx_actor self, gbx_character *body)
{
    if (body->grounded) hero->footing = GRACE;
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) hero->jump_wish = GRACE;
    if (gbx_released(GBX_PAD_1, GBX_CROSS) && body->velocity.y > 0) body->velocity.y /= 2;
    if (hero->jump_wish == 0 || hero->footing == 0) return;

    hero->jump_wish = hero->footing = 0;
    body->velocity.y = GBX_FX(9);
    gbx_play_sound(SOUND_SOUNDS_JUMP, NULL);
    puff(gbx_position(self), 4, GBX_RGB(110, 100, 90));
}

static void obey_pad(Hero *hero, gbx_actor self, gbx_character *body)
{
    const gbx_stick stick = gbx_direction(GBX_PAD_1);
    body->walk = gbx_follow_camera_way(gbx_active_camera(), stick.x, stick.y, hero->speed);
    jump(hero, self, body);
    if (gbx_pressed(GBX_PAD_1, GBX_SQUARE) && hero->spinning == 0) {
        hero->spinning = SPIN_SECONDS;
        gbx_play_sound(SOUND_SOUNDS_SPIN, NULL);
    }
}

static const char *clip_for(const Hero *hero, const gbx_character *body)
{
    if (hero->has_won) return "Cheer";
    if (hero->reeling > 0) return "Hurt";
    if (hero->spinning > 0) return "Spin";
    if (!body->grounded && hero->footing == 0) return body->velocity.y > 0 ? "Jump" : "Fall";
    return body->walk.x || body->walk.z ? "Run" : "Idle";
}

static void show(const Hero *hero, gbx_actor self, const gbx_character *body)
{
    gbx_animator *animator = gbx_get(self, gbx_animator);
    gbx_animator_crossfade(animator, clip_for(hero, body), hero->spinning ? 0 : CROSSFADE);
    if (gbx_animator_passed(animator, "step")) {
        gbx_play_sound(SOUND_SOUNDS_STEP, NULL);
        puff(gbx_position(self), 1, GBX_RGB(80, 72, 64));
    }
    gbx_set_active(gbx_find_below(self, "Whirl"), hero->spinning > 0);
    gbx_get(self, gbx_mesh)->enabled = hero->shielded == 0 || gbx_scene_ticks() % 4 != 0;
}

static void begin(Hero *hero, gbx_actor self)
{
    hero->hearts = MOST_HEARTS;
    hero->checkpoint = gbx_position(self);
}

static void tick(Hero *hero, gbx_actor self)
{
    gbx_character *body = gbx_get(self, gbx_character);
    count_down(&hero->spinning);
    count_down(&hero->shielded);
    count_down(&hero->footing);
    count_down(&hero->jump_wish);

    if (gbx_sequence_tick(&hero->rescue))
        be_rescued(hero, self, body);
    else if (gbx_position(self).y < WATER_LEVEL - GBX_FX(0.2))
        sink(hero);
    else if (hero->has_won)
        body->walk = (gbx_vec3){0};
    else if (!count_down(&hero->reeling))
        obey_pad(hero, self, body);
    show(hero, self, body);
}

GBX_DEFINE(Hero, .needs = "Character,Animator", .begin = begin, .tick = tick);
