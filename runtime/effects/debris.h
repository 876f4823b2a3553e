/* Pieces of shattered meshes, and sparks. */
#pragma once

#include <greybox/random.h>

#include "runtime/effects/damage.h"

typedef enum { GBX_PIECE_SPARK, GBX_PIECE_OUTLINE, GBX_PIECE_UNLIT, GBX_PIECE_LIT } gbx_piece_kind;

typedef struct {
    gbx_vec3 position, velocity;
    gbx_vec3 degrees, spin;
    gbx_fixed seconds_left, floor;
    gbx_vec3 corners[3]; /* from `position`, before it turns */
    gbx_vec3 normal;
    uint32_t color;
    uint16_t texture; /* entry number, or zero */
    uint16_t texels[3];
    uint8_t kind, blend;
} gbx_piece;

extern gbx_piece *gbx_pieces, *gbx_pieces_end;

/** Not the game's stream, so that debris disturbs nothing. */
extern gbx_rng gbx_debris_dice;

/** How many of `wanted` more pieces fit. The rest are counted as refused. */
int32_t gbx_debris_room(int32_t wanted);

/** Each part is within ±`most`. */
gbx_vec3 gbx_debris_scatter(gbx_fixed most);

/** debris_drawing.c */
void gbx_draw_debris(void);
