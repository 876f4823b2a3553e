/* Images, as the running scene holds them in VRAM. */
#pragma once

#include <greybox/types.h>

#include "formats/color.h"
#include "formats/image.h"
#include "runtime/core/scalar.h"
#include "runtime/render/textures.h"

/** NULL unless the running scene holds it. */
const gbx_image_header *gbx_image_of(gbx_image_id image);

/** The texture that holds a texel. Its `uv_offset` is that of the tile's first texel. */
GBX_INLINE const gbx_texture_binding *gbx_tile_at(const gbx_image_header *image, uint32_t x,
                                                  uint32_t y)
{
    return gbx_texture_binding_of(
        image->tiles[y / GBX_PAGE_TEXELS * image->columns + x / GBX_PAGE_TEXELS]);
}

/** `region`, or the whole image if that is empty, moved on by `frame` times its own width. Frames
 *  run on in the rows below, from the left edge. The result is cut to the image; false if that
 *  leaves nothing. */
bool gbx_select_frame(const gbx_image_header *image, gbx_region *region, int32_t frame);

/** The colour that multiplies texels by `color`, where the GPU takes 128 for one. */
GBX_INLINE uint32_t gbx_texel_tint(uint32_t color)
{
    return (color >> 1 & 0x7F7F7F) + (color & 0x010101);
}
