#include <greybox/greybox.h>

#define Grid_FIELDS(PROP, STATE)                            \
    PROP(int, cells, 6, .min = 1, .tip = "Along each side") \
    PROP(fixed, spacing, GBX_FX(2.5))                       \
    PROP(color, color, GBX_RGB(24, 136, 64))
GBX_COMPONENT(Grid);

/* One long line costs far less than a row of a mesh's edges. */
static void draw(Grid *grid, gbx_actor self)
{
    const gbx_vec3 middle = gbx_world_position(self);
    const gbx_fixed half = grid->cells * grid->spacing / 2;
    for (gbx_fixed offset = -half; offset <= half; offset += grid->spacing) {
        gbx_fixed x = middle.x + offset, z = middle.z + offset;
        gbx_draw_world_line((gbx_vec3){x, 0, middle.z - half}, (gbx_vec3){x, 0, middle.z + half},
                            grid->color);
        gbx_draw_world_line((gbx_vec3){middle.x - half, 0, z}, (gbx_vec3){middle.x + half, 0, z},
                            grid->color);
    }
}

GBX_DEFINE(Grid, .draw = draw);
