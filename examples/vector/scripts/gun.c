#include "crate.h"

#define Gun_FIELDS(PROP, STATE)                                                   \
    PROP(fixed, speed, GBX_FX(0.6), .tip = "How fast the sight crosses the view") \
    STATE(gbx_stick sight)                                                        \
    STATE(uint32_t shots)
GBX_COMPONENT(Gun);

static gbx_vec3 aimed_at(const Gun *gun, gbx_actor self, gbx_fixed distance)
{
    return gbx_to_world(self,
                        gbx_vec3_scale((gbx_vec3){-gun->sight.x, gun->sight.y, GBX_ONE}, distance));
}

static void shoot(Gun *gun, gbx_actor self)
{
    gbx_vec3 from = gbx_world_position(self), to = aimed_at(gun, self, GBX_FX(40));
    gbx_hit hit;
    if (!gbx_raycast(from, to, GBX_ALL_LAYERS, &hit)) return;
    gbx_sparks(hit.point, hit.normal, 10, GBX_RGB(255, 255, 160));
    gbx_mark(hit.actor, hit.point, hit.normal,
             (gbx_mark_style){gun->shots++ % 2 ? GBX_MARK_CRACK : GBX_MARK_RING, GBX_FX(0.14),
                              GBX_WHITE});
    Crate *crate = gbx_get(hit.actor, Crate);
    if (crate) crate_take_shot(crate, &hit, gbx_vec3_normalize(gbx_vec3_subtract(to, from)));
}

static void tick(Gun *gun, gbx_actor self)
{
    gbx_stick stick = gbx_direction(GBX_PAD_1);
    gbx_fixed step = gbx_mul(gun->speed, gbx_dt());
    gun->sight.x = gbx_clamp(gun->sight.x + gbx_mul(stick.x, step), GBX_FX(-0.6), GBX_FX(0.6));
    gun->sight.y = gbx_clamp(gun->sight.y + gbx_mul(stick.y, step), GBX_FX(-0.45), GBX_FX(0.45));
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) shoot(gun, self);
}

static void draw(Gun *gun, gbx_actor self)
{
    static const gbx_region bars[] = {{-7, 0, 4, 1}, {4, 0, 4, 1}, {0, -7, 1, 4}, {0, 4, 1, 4}};
    gbx_screen_point sight;
    if (!gbx_draw_project(aimed_at(gun, self, GBX_ONE), &sight)) return;
    for (int i = 0; i < 4; i++) {
        gbx_region bar = bars[i];
        bar.x = (int16_t)(bar.x + sight.x);
        bar.y = (int16_t)(bar.y + sight.y);
        gbx_draw_rectangle(GBX_SLOT_FRONT, bar, GBX_RGB(255, 64, 64), GBX_BLEND_OPAQUE);
    }
}

GBX_DEFINE(Gun, .tick = tick, .draw = draw);
