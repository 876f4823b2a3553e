#include <greybox/blend.h>

#include "runtime/render/fog.h"

gbx_fog_state gbx_frame_fog;

uint32_t gbx_fogged_color(uint32_t color, gbx_fixed amount, uint32_t blend)
{
    const uint32_t red_and_blue = 0xFF00FF, green = 0xFF00;
    uint32_t fog = blend <= GBX_BLEND_AVERAGE ? gbx_frame_fog.color : 0;
    uint32_t far = (uint32_t)amount >> (GBX_FIXED_BITS - 8), near = 256 - far;
    return (((color & red_and_blue) * near + (fog & red_and_blue) * far) >> 8 & red_and_blue) |
           (((color & green) * near + (fog & green) * far) >> 8 & green);
}
