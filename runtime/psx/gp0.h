/* The GPU's drawing commands, as words in a packet. */
#pragma once

#include <stdint.h>

#include "formats/video.h"

#define GP0(command) ((uint32_t)(command) << 24)

enum {
    GP0_CLEAR_TEXTURE_CACHE = 0x01,
    GP0_FILL = 0x02,
    GP0_INTERRUPT = 0x1F,
    GP0_POLYGON = 0x20,
    GP0_RECTANGLE = 0x60,
    GP0_UPLOAD = 0xA0,
    GP0_DRAW_MODE = 0xE1,
    GP0_TEXTURE_WINDOW = 0xE2,
    GP0_AREA_START = 0xE3,
    GP0_AREA_END = 0xE4,
    GP0_OFFSET = 0xE5,
};

/* Added to GP0_POLYGON or GP0_RECTANGLE. */
enum {
    GP0_RAW_TEXTURE = 1 << 0,
    GP0_BLENDED = 1 << 1,
    GP0_TEXTURED = 1 << 2,
    GP0_QUAD = 1 << 3,
    GP0_GOURAUD = 1 << 4,
};

/* Added to GP0(GP0_DRAW_MODE). */
enum { DRAW_MODE_DITHER = 1 << 9, DRAW_MODE_TO_DISPLAYED_LINES = 1 << 10 };

/** The draw mode that a frame starts in. Whatever sets another must keep these bits. */
static inline uint32_t gp0_draw_mode(gbx_video_mode video)
{
    return GP0(GP0_DRAW_MODE) | (video.undithered ? 0 : DRAW_MODE_DITHER) |
           (gbx_framebuffer_count(video) == 1 ? 0 : DRAW_MODE_TO_DISPLAYED_LINES);
}

/** What a GBX_BLEND_ mode adds to a draw mode or a texture page. */
static inline uint32_t gp0_blend(uint32_t blend)
{
    return blend ? (blend - 1) << 5 : 0;
}

/* A packet's first word holds its length and the address of the next. */
enum { GP0_END_OF_LIST = 0xFFFFFF, GP0_LENGTH_SHIFT = 24 };

/* The GPU skips a polygon that spans more. */
enum { GP0_MAX_SPAN_X = 1023, GP0_MAX_SPAN_Y = 511 };

static inline uint32_t gp0_point(uint32_t x, uint32_t y)
{
    return x | y << 16;
}

/** The page that holds VRAM cell (x, y). */
static inline uint32_t gp0_texture_page(uint32_t x, uint32_t y, uint32_t bits)
{
    uint32_t depth = bits == 4 ? 0 : bits == 8 ? 1 : 2;
    return x / GBX_PAGE_STEP_X | y / GBX_PAGE_TEXELS << 4 | depth << 7;
}

static inline uint32_t gp0_palette(uint32_t x, uint32_t y)
{
    return x / 16 | y << 6;
}

/** Makes UVs wrap within a power-of-two rectangle that is aligned to its size. */
static inline uint32_t gp0_texture_window(uint32_t u, uint32_t v, uint32_t width, uint32_t height)
{
    uint32_t mask_u = (GBX_PAGE_TEXELS - width) / 8, mask_v = (GBX_PAGE_TEXELS - height) / 8;
    return GP0(GP0_TEXTURE_WINDOW) | mask_u | mask_v << 5 | u / 8 << 10 | v / 8 << 15;
}

enum { GP0_TARGET_WORDS = 4 };

/** The commands that aim drawing at a framebuffer. */
static inline void gp0_target(uint32_t words[GP0_TARGET_WORDS], gbx_vram_rect area,
                              uint32_t draw_mode)
{
    uint32_t right = area.x + area.width - 1U, bottom = area.y + area.height - 1U;
    words[0] = GP0(GP0_DRAW_MODE) | draw_mode;
    words[1] = GP0(GP0_AREA_START) | area.x | (uint32_t)area.y << 10;
    words[2] = GP0(GP0_AREA_END) | right | bottom << 10;
    words[3] = GP0(GP0_OFFSET) | area.x | (uint32_t)area.y << 11;
}
