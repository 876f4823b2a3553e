/* Display modes, and the parts of VRAM that the cooker must leave to the runtime. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GBX_VRAM_WIDTH = 1024, GBX_VRAM_HEIGHT = 512 };

/* Texture pages start on this grid, and a polygon addresses 256 x 256 texels from there. */
enum { GBX_PAGE_STEP_X = 64, GBX_PAGE_TEXELS = 256 };

typedef struct {
    uint16_t width, height;
    _Alignas(4) bool pal;
    bool undithered;
    uint16_t unused;
} gbx_video_mode;

/** In 16-bit VRAM cells. */
typedef struct {
    uint16_t x, y, width, height;
} gbx_vram_rect;

static inline bool gbx_video_interlaced(gbx_video_mode mode)
{
    return mode.height == 480;
}

/** Two wide interlaced framebuffers would leave no room for textures. */
static inline int gbx_framebuffer_count(gbx_video_mode mode)
{
    return gbx_video_interlaced(mode) && mode.width >= 512 ? 1 : 2;
}

static inline gbx_vram_rect gbx_framebuffer(gbx_video_mode mode, int index)
{
    gbx_vram_rect rect = {0, 0, mode.width, mode.height};
    if (index == 0 || gbx_framebuffer_count(mode) == 1) return rect;
    if (gbx_video_interlaced(mode))
        rect.x = mode.width;
    else
        rect.y = mode.height;
    return rect;
}
