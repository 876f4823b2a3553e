#include <greybox/fog.h>

#include "runtime/core/system.h"
#include "runtime/render/mesh/fogging.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_fog, .roots = GBX_ON_3D | GBX_ON_NONE);

/* A colour that has none of these bits is black on screen. */
#define VISIBLE_BITS 0xF8F8F8U

static void draw(void)
{
    static const gbx_fog_steps steps = {gbx_measure_chunk_fog, gbx_adapt_to_fog,
                                        gbx_draw_fogged_faces};
    static uint32_t veil_color; /* that gbx_veil_colors holds */
    gbx_frame_fog.steps = NULL;
    GBX_EACH (gbx_fog, fog) {
        if (!fog->enabled || !gbx_component_is_active(fog)) continue;
        const gbx_fixed start = gbx_clamp(fog->start, 0, GBX_FX(8000));
        const uint32_t color = gbx_color_word(fog->color), look = !(color & VISIBLE_BITS)
                                                                      ? GBX_FOG_BLACK
                                                                  : fog->veil ? GBX_FOG_VEILED
                                                                              : GBX_FOG_TINTING;
        gbx_frame_fog = (gbx_fog_state){color, start, gbx_clamp(fog->end, start + 1, GBX_FX(8001)),
                                        look, &steps};
        if (look == GBX_FOG_VEILED && color != veil_color) gbx_mix_veil_colors(veil_color = color);
        return;
    }
}

const gbx_system gbx_fog_system = {.name = "fog", .stage = GBX_STAGE_RESOURCES, .draw = draw};
