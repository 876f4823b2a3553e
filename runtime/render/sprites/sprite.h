/* What 2D and 3D sprites share. */
#pragma once

#include <greybox/sprite.h>

#include "runtime/render/images.h"
#include "runtime/render/polygon.h"
#include "runtime/world/components.h"

/** What a sprite shows in this frame. */
typedef struct {
    const gbx_sprite *sprite;
    const gbx_actor_slot *actor;
    const gbx_image_header *image; /* or NULL */
    gbx_region region;
} gbx_sprite_look;

/** In view space: where its pivot is, and the whole length of each side. */
typedef struct {
    gbx_vec3 origin, right, up;
} gbx_sprite_plane;

/** `color` is its tint as it is to be seen. */
gbx_outcome gbx_draw_sprite_plane(const gbx_view *view, const gbx_sprite_look *look,
                                  const gbx_sprite_plane *plane, uint32_t color, uint32_t *slot);

void gbx_draw_sprites_3d(const gbx_view *view);
void gbx_draw_sprites_2d(void);

extern gbx_sprite_stats gbx_sprite_counters;

GBX_INLINE void gbx_count_sprite(gbx_outcome outcome)
{
    if (outcome == GBX_OUT_OF_SIGHT) return;
    if (outcome == GBX_DRAWN_CLIPPED) gbx_sprite_counters.clipped++;
    ++*(outcome == GBX_NO_ROOM ? &gbx_sprite_counters.dropped : &gbx_sprite_counters.drawn);
}

gbx_fixed gbx_in_proportion(gbx_fixed length, int32_t part, int32_t whole);

/** Neighbours mostly share an image, so the last one is kept at hand. Zero is empty. */
typedef struct {
    uint32_t id;
    const gbx_image_header *header;
    gbx_texture_binding first_tile;
} gbx_last_image;

/** False if it shows nothing. */
GBX_INLINE bool gbx_find_sprite_look(gbx_sprite_look *look, gbx_last_image *last,
                                     gbx_component_slot *slot)
{
    const gbx_sprite *sprite = look->sprite = gbx_component_fields(slot);
    look->actor = slot->owner;
    if (sprite->image.id != last->id) {
        last->id = sprite->image.id;
        last->header = gbx_image_of(sprite->image);
        if (last->header) last->first_tile = *gbx_tile_at(last->header, 0, 0);
    }
    look->image = last->header;
    look->region = last->id ? sprite->region : (gbx_region){0, 0, 1, 1};
    return last->header ? gbx_select_frame(last->header, &look->region, sprite->frame) : !last->id;
}

/** NULL if there is no image, or the region lies in several tiles. */
GBX_INLINE const gbx_texture_binding *gbx_only_tile(const gbx_sprite_look *look,
                                                    const gbx_last_image *last)
{
    const gbx_region region = look->region;
    const int32_t right = region.x + region.width - 1, bottom = region.y + region.height - 1;
    if (!look->image || ((region.x ^ right) | (region.y ^ bottom)) >= GBX_PAGE_TEXELS) return NULL;
    return (right | bottom) < GBX_PAGE_TEXELS
               ? &last->first_tile
               : gbx_tile_at(look->image, (uint32_t)right, (uint32_t)bottom);
}

/** Its `size`, with zeros filled in from the region's shape and, if both are, from `height`. */
GBX_INLINE gbx_vec2 gbx_sprite_size(const gbx_sprite_look *look, gbx_fixed height)
{
    gbx_vec2 size = look->sprite->size;
    if (size.x > 0 && size.y > 0) return size;
    const int32_t across = look->region.width, down = look->region.height;
    if (size.x > 0) return (gbx_vec2){size.x, gbx_in_proportion(size.x, down, across)};
    if (size.y > 0) height = size.y;
    return (gbx_vec2){across == down ? height : gbx_in_proportion(height, across, down), height};
}

/** The sprites to draw, from the last: what is added to a slot later is drawn first. */
#define GBX_EACH_SPRITE(of_root, slot)                                                 \
    for (gbx_component_slot *slot = gbx_sprite_type.pool->last; slot;                  \
         slot = slot->previous_of_type)                                                \
        if (slot->owner->root == (of_root) && slot->owner->flags & GBX_ACTOR_ACTIVE && \
            ((const gbx_sprite *)gbx_component_fields(slot))->enabled)
