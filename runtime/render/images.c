#include "runtime/render/images.h"

#include <greybox/draw.h>

#include "runtime/core/bank.h"

const gbx_image_header *gbx_image_of(gbx_image_id image)
{
    const gbx_image_header *header = gbx_entry(image.id, GBX_ENTRY_IMAGE);
    return header && gbx_texture_binding_of(header->tiles[0])->window ? header : NULL;
}

GBX_HOT("6_sprites.1")
bool gbx_select_frame(const gbx_image_header *image, gbx_region *region, int32_t frame)
{
    int32_t x = region->x, y = region->y, width = region->width, height = region->height;
    if (width <= 0) width = image->width - x;
    if (height <= 0) height = image->height - y;
    if ((x | y | frame) < 0 || x >= image->width || frame > UINT16_MAX) return false;
    if (frame > 0 && x + (frame + 1) * width <= image->width) {
        x += frame * width;
    } else if (frame > 0 && width <= image->width) {
        int32_t first_left = x % width, across = (image->width - first_left) / width;
        if (across == 0) return false;
        frame += x / width;
        x = first_left + frame % across * width;
        y += frame / across * height;
    }
    if (y >= image->height || height <= 0) return false;
    *region = (gbx_region){(int16_t)x, (int16_t)y, (int16_t)gbx_min(width, image->width - x),
                           (int16_t)gbx_min(height, image->height - y)};
    return true;
}

gbx_region gbx_image_region(gbx_image_id image)
{
    const gbx_image_header *header = gbx_entry(image.id, GBX_ENTRY_IMAGE);
    return header ? (gbx_region){0, 0, (int16_t)header->width, (int16_t)header->height}
                  : (gbx_region){0};
}

bool gbx_image_texel(gbx_image_id image, int32_t x, int32_t y, gbx_texel_place *place)
{
    const gbx_image_header *header = gbx_image_of(image);
    if (!header || (uint32_t)x >= header->width || (uint32_t)y >= header->height) return false;
    const gbx_texture_binding *tile = gbx_tile_at(header, (uint32_t)x, (uint32_t)y);
    *place = (gbx_texel_place){(uint16_t)(tile->page >> 16), (uint16_t)(tile->palette >> 16),
                               (uint8_t)(tile->uv_offset + (uint32_t)x),
                               (uint8_t)((tile->uv_offset >> 8) + (uint32_t)y)};
    return true;
}
