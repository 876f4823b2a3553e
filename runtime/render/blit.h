/* Upright rectangles of image or colour on the screen. */
#pragma once

#include "runtime/render/images.h"
#include "runtime/render/stream.h"

/** Pixels, with y down. The right and bottom edges are outside it. */
typedef struct {
    int32_t left, top, right, bottom;
} gbx_pixel_box;

GBX_INLINE gbx_pixel_box gbx_pixel_box_overlap(gbx_pixel_box a, gbx_pixel_box b)
{
    return (gbx_pixel_box){gbx_max(a.left, b.left), gbx_max(a.top, b.top),
                           gbx_min(a.right, b.right), gbx_min(a.bottom, b.bottom)};
}

GBX_INLINE bool gbx_pixel_box_is_empty(gbx_pixel_box box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

GBX_INLINE gbx_pixel_box gbx_view_box(void)
{
    return (gbx_pixel_box){0, 0, gbx_frame.viewport.width, gbx_frame.viewport.height};
}

typedef struct {
    gbx_pixel_box clip;
    bool clip_is_view; /* the GPU cuts there too, so a magnified texel may reach across */
    bool flip_x, flip_y;
    uint8_t blend;
    uint32_t color; /* 0x00BBGGRR, where white leaves an image as it is */
} gbx_blit_style;

void gbx_fill(gbx_stream *stream, gbx_pixel_box box, const gbx_blit_style *style);

/** `region` lies within the image. Every texel is whole at sizes of 1 to 4 times its own, or 8. */
void gbx_blit(gbx_stream *stream, gbx_pixel_box box, const gbx_image_header *image,
              gbx_region region, const gbx_blit_style *style);
