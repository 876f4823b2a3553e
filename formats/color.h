/* A colour as the GPU takes it, and as cooked data therefore holds it. */
#pragma once

#include "formats/schema.h"

static inline uint32_t gbx_color_word(gbx_color color)
{
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16;
}
