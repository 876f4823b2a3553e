/* Walks and turns a Character, and shoots what is ahead of it. */
#include <greybox/greybox.h>

#define Gunner_FIELDS(PROP, STATE)                               \
    PROP(fixed, speed, GBX_FX(4), .tip = "Metres a second")      \
    PROP(fixed, turning, GBX_FX(120), .tip = "Degrees a second") \
    PROP(fixed, kick, GBX_FX(75), .tip = "Newton seconds")       \
    STATE(int32_t flash_ticks)                                   \
    STATE(gbx_vec3 shot_end)
GBX_COMPONENT(Gunner);

static gbx_vec3 muzzle_of(gbx_actor self)
{
    return gbx_to_world(self, GBX_VEC3(-0.35, 0.8, 0.6));
}

static void explode(gbx_actor barrel)
{
    gbx_vec3 below = gbx_vec3_subtract(gbx_position(barrel), GBX_VEC3(0, 1, 0));
    gbx_shatter(barrel, below,
                (gbx_shatter_style){.pieces = 14, .speed = GBX_FX(5), .seconds = GBX_ONE});
    gbx_destroy(barrel);
    gbx_blast(below, GBX_FX(6), GBX_FX(90), GBX_ALL_LAYERS);
    gbx_hit_stop(5);
    gbx_shake(GBX_FX(0.15), GBX_FX(0.6));
}

static void scar(const gbx_hit *hit, gbx_vec3 aim)
{
    bool is_crate = gbx_get(hit->actor, gbx_body) != NULL;
    if (is_crate) gbx_dent(hit->actor, hit->point, gbx_vec3_scale(aim, GBX_FX(0.18)), GBX_FX(0.45));
    gbx_mark(hit->actor, hit->point, hit->normal,
             (gbx_mark_style){is_crate ? GBX_MARK_CRACK : GBX_MARK_RING, GBX_FX(0.16),
                              GBX_RGB(32, 20, 12)});
    gbx_sparks(hit->point, hit->normal, 8, GBX_RGB(255, 240, 150));
}

static void shoot(Gunner *gunner, gbx_actor self)
{
    gbx_vec3 aim = gbx_vec3_add(gbx_forward(self), GBX_VEC3(0, -0.03, 0));
    gbx_vec3 from = muzzle_of(self);
    gbx_hit hit;
    gunner->flash_ticks = 4;
    gunner->shot_end = gbx_vec3_add(from, gbx_vec3_scale(aim, GBX_FX(30)));
    gbx_shake(GBX_FX(0.02), GBX_FX(0.1));
    if (!gbx_raycast(from, gunner->shot_end, GBX_ALL_LAYERS, &hit)) return;
    gunner->shot_end = hit.point;
    scar(&hit, aim);
    if (gbx_has_tag(hit.actor, "explosive"))
        explode(hit.actor);
    else
        gbx_body_push_at(hit.actor, gbx_vec3_scale(aim, gunner->kick), hit.point);
}

static void gunner_tick(Gunner *gunner, gbx_actor self)
{
    gbx_stick stick = gbx_direction(GBX_PAD_1);
    gbx_rotate(self, (gbx_vec3){0, -gbx_mul(stick.x, gbx_mul(gunner->turning, gbx_dt())), 0});
    gbx_get(self, gbx_character)->walk =
        gbx_vec3_scale(gbx_forward(self), gbx_mul(stick.y, gunner->speed));
    gbx_get(gbx_active_camera(), gbx_follow_camera)->heading = gbx_rotation(self).y;
    if (gunner->flash_ticks) gunner->flash_ticks--;
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) gbx_character_jump(self);
    if (gbx_pressed(GBX_PAD_1, GBX_SQUARE)) shoot(gunner, self);
    if (gbx_pressed(GBX_PAD_1, GBX_START)) gbx_request_scene(gbx_current_scene());
}

static void gunner_draw(Gunner *gunner, gbx_actor self)
{
    if (gunner->flash_ticks)
        gbx_draw_line(muzzle_of(self), gunner->shot_end, GBX_RGB(255, 240, 150));
}

GBX_DEFINE(Gunner, .needs = "Character", .tick = gunner_tick, .draw = gunner_draw);
