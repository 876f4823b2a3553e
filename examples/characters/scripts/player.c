#include <assets.h>
#include <greybox/greybox.h>

#define Player_FIELDS(PROP, STATE)                           \
    PROP(fixed, walk, GBX_FX(1.2), .tip = "Metres a second") \
    PROP(fixed, run, GBX_FX(2.8))                            \
    PROP(fixed, fade, GBX_FX(0.2), .tip = "Seconds between clips")
GBX_COMPONENT(Player);

static void raise_dust(gbx_animator *animator, const char *marker, const char *foot)
{
    gbx_vec3 position;
    if (gbx_animator_passed(animator, marker) && gbx_bone_position(animator, foot, &position))
        gbx_set_position(gbx_spawn_prefab(PREFAB_DUST, GBX_NO_ACTOR), position);
}

static void steer(gbx_actor self, gbx_stick stick, gbx_fixed speed)
{
    gbx_fixed turn = gbx_wrap_degrees(gbx_atan2(stick.x, -stick.y) - gbx_rotation(self).y);
    gbx_rotate(self, (gbx_vec3){0, turn / 5, 0});
    gbx_vec3 at = gbx_vec3_add(gbx_position(self),
                               gbx_vec3_scale(gbx_forward(self), gbx_mul(speed, gbx_dt())));
    gbx_set_position(self, (gbx_vec3){gbx_clamp(at.x, GBX_FX(-4), GBX_FX(4)), 0,
                                      gbx_clamp(at.z, GBX_FX(-4), GBX_FX(2))});
}

static void tick(Player *player, gbx_actor self)
{
    gbx_animator *animator = gbx_get(self, gbx_animator);
    raise_dust(animator, "left", "foot.L");
    raise_dust(animator, "right", "foot.R");
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) {
        gbx_animator_crossfade(animator, "Wave", player->fade);
        animator->loop = false;
    }
    if (!animator->loop && !gbx_animator_finished(animator)) return;

    gbx_stick stick = gbx_direction(GBX_PAD_1);
    bool moves = stick.x || stick.y, runs = gbx_held(GBX_PAD_1, GBX_SQUARE);
    gbx_animator_crossfade(animator, !moves ? "Idle" : runs ? "Run" : "Walk", player->fade);
    animator->loop = true;
    if (moves) steer(self, stick, runs ? player->run : player->walk);
}

GBX_DEFINE(Player, .needs = "Animator", .tick = tick);
