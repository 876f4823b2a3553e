/* Shows a rope Joint. */
#include <greybox/greybox.h>

#define Rope_FIELDS(PROP, STATE) PROP(color, color, GBX_RGB(96, 72, 44))
GBX_COMPONENT(Rope);

static void rope_draw(Rope *rope, gbx_actor self)
{
    gbx_vec3 low, high;
    if (!gbx_joint_ends(self, &low, &high)) return;
    gbx_vec3 width = gbx_vec3_scale(gbx_right(gbx_active_camera()), GBX_FX(0.05));
    const gbx_draw_corner corners[] = {{low, rope->color},
                                       {high, rope->color},
                                       {gbx_vec3_add(high, width), rope->color},
                                       {gbx_vec3_add(low, width), rope->color}};
    gbx_draw_quad(corners, (gbx_draw_style){0});
}

GBX_DEFINE(Rope, .needs = "Joint", .draw = rope_draw);
