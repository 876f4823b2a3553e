/* The fog of the frame being drawn. Only a game that has a Fog component links the code behind it.
 */
#pragma once

#include "runtime/core/scalar.h"

struct gbx_fog_steps;

/* Fog of any colour tints a texture. Black fog hides one too, and a veil does so in other colours.
 */
enum {
    GBX_FOG_TINTING = 1 << 24,
    GBX_FOG_BLACK = 2 << 24,
    GBX_FOG_VEILED = 3 << 24,
    GBX_FOG_LOOKS = 3 << 24
};

typedef struct {
    uint32_t color; /* 0x00BBGGRR; first, for the face loops */
    gbx_fixed start, end;
    uint32_t look; /* tells apart the packets that different fogs need; above a tint's 24 bits */
    const struct gbx_fog_steps *steps; /* for meshes; NULL when there is no fog */
} gbx_fog_state;

extern gbx_fog_state gbx_frame_fog;

/** From 0 to GBX_ONE, for something that many metres ahead of the camera. */
static inline gbx_fixed gbx_fog_amount(gbx_fixed depth)
{
    const gbx_fog_state *fog = &gbx_frame_fog;
    if (!fog->steps || depth <= fog->start) return 0;
    return depth >= fog->end ? GBX_ONE : gbx_div(depth - fog->start, fog->end - fog->start);
}

/** A vertex's colour in that much fog. `blend` is a GBX_BLEND_ mode. A texture is only tinted, and
 *  what adds or subtracts fades to nothing. */
uint32_t gbx_fogged_color(uint32_t color, gbx_fixed amount, uint32_t blend);
