/* A colour as the GPU takes it, and as cooked data therefore holds it. */
#pragma once

#include "formats/schema.h"

static inline uint32_t gbx_color_word(gbx_color color)
{
    /* One load instead of three. */
    uint32_t word;
    __builtin_memcpy(&word, &color, sizeof word);
    return word & 0xFFFFFF;
}
