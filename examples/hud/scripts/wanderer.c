/* Walks a sprite about, raises dust at its steps, and gives it a shadow. */
#include <assets.h>
#include <greybox/greybox.h>

#define Wanderer_FIELDS(PROP, STATE)                                  \
    PROP(fixed, speed, GBX_FX(3), .min = 0, .tip = "Metres a second") \
    PROP(fixed, range, GBX_FX(6), .min = 0, .tip = "Metres from the fire")
GBX_COMPONENT(Wanderer);

static void wanderer_tick(Wanderer *wanderer, gbx_actor self)
{
    gbx_stick steer = gbx_direction(GBX_PAD_1);
    gbx_vec3 heading = {-steer.x, 0, steer.y}; /* the camera looks along +Z */
    gbx_vec3 place = gbx_vec3_add(gbx_position(self),
                                  gbx_vec3_scale(heading, gbx_mul(wanderer->speed, gbx_dt())));
    if (gbx_vec3_length(place) < wanderer->range) gbx_set_position(self, place);

    gbx_sprite_play(self, steer.x || steer.y ? "walk" : "stand");
    if (steer.x) gbx_get(self, gbx_sprite)->flip_x = steer.x < 0;
    for (gbx_sprite_event event; gbx_sprite_next_event(self, &event);)
        if (event.kind == GBX_SPRITE_MARKER) gbx_particles_burst(self, 2);
}

static void wanderer_draw(Wanderer *wanderer, gbx_actor self)
{
    (void)wanderer;
    const gbx_color shade = GBX_RGB(70, 64, 40);
    const gbx_draw_corner corners[] = {{gbx_to_world(self, GBX_VEC3(-0.6, 0, -0.5)), shade, 0, 0},
                                       {gbx_to_world(self, GBX_VEC3(0.6, 0, -0.5)), shade, 15, 0},
                                       {gbx_to_world(self, GBX_VEC3(0.6, 0, 0.5)), shade, 15, 15},
                                       {gbx_to_world(self, GBX_VEC3(-0.6, 0, 0.5)), shade, 0, 15}};
    gbx_draw_quad(corners, (gbx_draw_style){.image = IMAGE_GLOWS,
                                            .blend = GBX_BLEND_SUBTRACT,
                                            .sort_bias = GBX_FX(0.4)});
}

GBX_DEFINE(Wanderer, .tick = wanderer_tick, .draw = wanderer_draw, .needs = "SpriteAnimator");
