/* A texture, ready to upload. Where it goes is the scene's business: see gbx_scene_texture. */
#pragma once

#include <stdint.h>

/* DMA moves whole blocks, so uploads are padded with zeros, which the GPU reads as no-ops. */
enum { GBX_UPLOAD_BLOCK_BYTES = 64 };

enum {
    GBX_TEXTURE_REPEAT_U = 1 << 0, /* drawn through a texture window: the size is a power of two */
    GBX_TEXTURE_REPEAT_V = 1 << 1,
    GBX_TEXTURE_INDEXED = 1 << 2, /* its palette is its file's, in that order */
};

typedef struct {
    uint16_t width, height; /* texels */
    uint8_t bits;           /* 4, 8 or 15 */
    uint8_t flags;
    uint16_t palette_size; /* 16, 256 or 0 */
    uint32_t pixels_at;    /* zero if they came from the disc, straight to VRAM */
    uint32_t palette_at;
} gbx_texture_header;
_Static_assert(sizeof(gbx_texture_header) == 16, "a new layout needs a new GBX_BANK_VERSION");

static inline int gbx_texels_per_cell(int bits)
{
    return 16 / bits;
}

/** A row's width in VRAM cells. */
static inline int gbx_texture_cells(const gbx_texture_header *texture)
{
    int per_cell = gbx_texels_per_cell(texture->bits);
    return (texture->width + per_cell - 1) / per_cell;
}
