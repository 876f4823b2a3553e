/** `PaletteAnimator`: cycles a range of a texture's colours, as for water or lava. Entries that are
 *  holes stay where they are. Everything that shows the texture changes with it.
 *
 *  An indexed PNG keeps the order of its palette. Any other image's is sorted by value. */
#pragma once

#include <greybox/component.h>

#define gbx_palette_animator_FIELDS(PROP, STATE)                                                 \
    PROP(image, image, GBX_NONE,                                                                 \
         .tip = "Every texture with this image's palette; if none, those of the actor's Mesh")   \
    PROP(int, first, 0, .min = 0, .max = 255, .tip = "The first colour that cycles")             \
    PROP(int, last, 255, .min = 0, .max = 255, .tip = "Inclusive; the palette's end limits it")  \
    PROP(fixed, speed, GBX_FX(8), .min = GBX_FX(-240), .max = GBX_FX(240),                       \
         .tip = "Steps a second. Each moves every colour to the next entry; negative goes back") \
    PROP(bool, enabled, true, .tip = "Without it, the colours stay as they are")                 \
    STATE(int32_t steps)                                                                         \
    STATE(int32_t part_of_step)
GBX_COMPONENT(gbx_palette_animator);
