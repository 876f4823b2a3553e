/** Drawing beneath the engine, from a component's `draw` hook. Any other caller asserts.
 *
 *  A frame is a table of slots, drawn from the highest to the lowest; within a slot, what was added
 *  last is drawn first. What you add counts against `triangle_budget`, and a call that finds no
 *  room counts it in `stats.draw.dropped` and returns false.
 *
 *  Screen positions are the GPU's: pixels from the view's top left, with y down. With split screen,
 *  a draw hook runs once for each view. */
#pragma once

#include <greybox/blend.h>
#include <greybox/log.h>
#include <greybox/types.h>

#include "formats/video.h"

enum {
    GBX_SLOT_SKY = 2064,      /* behind all but `Sky` itself */
    GBX_SLOT_FARTHEST = 2047, /* the world, from the camera's `far`... */
    GBX_SLOT_NEAREST = 0,     /* ...to the camera */
    GBX_SLOT_FRONT = -17,     /* over the world and 2D sprites, and under the HUD */
};

typedef struct {
    int32_t index; /* from 0, in the order that views are drawn */
    int32_t width, height;
    gbx_actor camera; /* or GBX_NO_ACTOR */
} gbx_draw_view;

gbx_draw_view gbx_draw_current_view(void);

typedef struct {
    int32_t x, y;
    int32_t slot;    /* that sorts with meshes at this depth */
    gbx_fixed depth; /* metres ahead of the camera */
    gbx_vec2 scale;  /* pixels in a metre there */
} gbx_screen_point;

/** False, leaving `point` alone, with no camera, outside its `near` and `far`, or so far beside the
 *  view that the GPU could not address it. */
bool gbx_draw_project(gbx_vec3 world, gbx_screen_point *point);

/* Shapes. */

typedef struct {
    gbx_vec3 position; /* in the world */
    gbx_color color;   /* multiplies the image, if there is one */
    uint16_t u, v;     /* the image's texel there */
} gbx_draw_corner;

/** Zero is opaque and plain. */
typedef struct {
    gbx_image_id image; /* the corners must lie in one 256 x 256 part of it */
    uint8_t blend;
    bool sky;            /* drawn in GBX_SLOT_SKY, at any distance */
    gbx_fixed sort_bias; /* metres nearer than its middle that it is sorted */
} gbx_draw_style;

/** A convex face, seen from both sides, clipped and fogged. The corners run round it; for a
 *  triangle, give the last one twice. True also if it is out of view. */
bool gbx_draw_quad(const gbx_draw_corner corners[4], gbx_draw_style style);

/** On the screen. */
bool gbx_draw_rectangle(int32_t slot, gbx_region area, gbx_color color, uint8_t blend);

/** Stretches `region` of the image, or all of it if that is empty, over `area`. An `area` with no
 *  width takes the region's size. */
bool gbx_draw_image(int32_t slot, gbx_region area, gbx_image_id image, gbx_region region,
                    gbx_color tint, uint8_t blend);

/* Debugging aids. They are drawn over the world. */

bool gbx_draw_line(gbx_vec3 from, gbx_vec3 to, gbx_color color);
bool gbx_draw_box(gbx_vec3 least, gbx_vec3 most, gbx_color color);

/** Up to 255 bytes of ASCII in gbx_log's style, with newlines, at 8 x 16 pixels a letter. */
GBX_PRINTF(4) bool gbx_draw_text(int32_t x, int32_t y, gbx_color color, const char *format, ...);

/* Any GPU primitive, as the words that psx-spx describes:
 *
 *     GBX_DRAW(slot, gbx_gpu_mode(0, GBX_BLEND_ADD),
 *              gbx_gpu_command(GBX_GPU_POLYGON | GBX_GPU_BLENDED, GBX_RGB(255, 0, 0)),
 *              gbx_gpu_point(10, 10), gbx_gpu_point(90, 10), gbx_gpu_point(10, 90));
 *
 * Other primitives change the texture page and the blend mode, so a rectangle, a line, or an
 * untextured polygon that needs them must start with gbx_gpu_mode. Put back any other state. */

enum {
    GBX_GPU_POLYGON = 0x20,
    GBX_GPU_LINE = 0x40,
    GBX_GPU_RECTANGLE = 0x60,
    /* Added to those. */
    GBX_GPU_UNSHADED = 1 << 0, /* texels as they are; otherwise a colour of 128 leaves them so */
    GBX_GPU_BLENDED = 1 << 1,
    GBX_GPU_TEXTURED = 1 << 2,
    GBX_GPU_QUAD = 1 << 3,
    GBX_GPU_GOURAUD = 1 << 4,

    GBX_GPU_MAX_WORDS = 16, /* what its queue holds */
};

/** Copies up to GBX_GPU_MAX_WORDS into a slot. */
bool gbx_draw_words(int32_t slot, const uint32_t *words, uint32_t count);
#define GBX_DRAW(slot, ...)                               \
    gbx_draw_words(slot, (const uint32_t[]){__VA_ARGS__}, \
                   sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/** With a `command` of zero, this is the colour of a Gouraud primitive's later corners. */
static inline uint32_t gbx_gpu_command(uint32_t command, gbx_color color)
{
    return command << 24 | (uint32_t)color.b << 16 | (uint32_t)color.g << 8 | color.r;
}

/** A position, or a rectangle's size. */
static inline uint32_t gbx_gpu_point(int32_t x, int32_t y)
{
    return (uint32_t)y << 16 | ((uint32_t)x & 0xFFFF);
}

/** `extra` is the palette for a first corner, and the page for a polygon's second. */
static inline uint32_t gbx_gpu_texel(uint32_t u, uint32_t v, uint32_t extra)
{
    return extra << 16 | (v & 0xFF) << 8 | (u & 0xFF);
}

/** The command that chooses a texture page and a blend mode. Its low half is a polygon's page. */
uint32_t gbx_gpu_mode(uint32_t page, uint8_t blend);

/** How the GPU addresses a texel. */
typedef struct {
    uint16_t page, palette;
    uint8_t u, v;
} gbx_texel_place;

/** False if the running scene does not hold that texel. Any hook may call it. */
bool gbx_image_texel(gbx_image_id image, int32_t x, int32_t y, gbx_texel_place *place);

/** Zeros for no image. Any hook may call it. */
gbx_region gbx_image_region(gbx_image_id image);

/* VRAM of your own. Any hook may call these. A cell is 16 bits: a colour, or 2 or 4 texels. */

/** Finds free room within one texture page, which is yours until the scene ends, and whose x is a
 *  multiple of 16, as a palette needs. False if there is none, or after 32 reservations. */
bool gbx_vram_reserve(int32_t width, int32_t height, gbx_vram_rect *area);

/** For a texture of 4, 8 or 15 bits that starts at `area`. `palette` is unused at 15 bits. */
gbx_texel_place gbx_vram_texel(gbx_vram_rect area, int32_t bits, gbx_vram_rect palette);

/** Copies cells, row by row. In a draw hook they travel with the frame, ahead of all its drawing,
 *  and every 22 count as a triangle. Elsewhere it waits for the GPU, and cannot fail. */
bool gbx_vram_upload(gbx_vram_rect area, const uint16_t *cells);

/** A cell of that colour, which blends if its primitive does. A cell of zero is a hole. */
static inline uint16_t gbx_vram_color(gbx_color color)
{
    return (uint16_t)(0x8000 | color.b >> 3 << 10 | color.g >> 3 << 5 | color.r >> 3);
}
