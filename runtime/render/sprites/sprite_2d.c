#include <greybox/actor.h>
#include <greybox/draw.h>

#include "runtime/psx/system.h"
#include "runtime/render/blit.h"
#include "runtime/render/sprites/sprite.h"

GBX_DEFINE(gbx_camera_2d, .roots = GBX_ON_2D);

/* Keeps a sprite's pixels times its texels within 32 bits. */
enum { LARGEST_SIDE = 1 << 15 };

/* What all of a view's 2D sprites share. */
typedef struct {
    gbx_vec2 middle;
    int32_t zoom;
    int32_t width, height;
    gbx_last_image image;
    gbx_sprite_look look;
} flat_view;

static bool counts_in_this_view(const gbx_camera_2d *camera)
{
    return camera->enabled && gbx_component_is_active(camera) &&
           (!camera->view.generation ||
            (gbx_frame.camera && gbx_same_actor(camera->view, gbx_owner(gbx_frame.camera))));
}

static __attribute__((noinline)) void look_through_camera(flat_view *view)
{
    const gbx_camera_2d *best = NULL;
    GBX_EACH (gbx_camera_2d, camera)
        if (counts_in_this_view(camera) && (!best || camera->priority > best->priority))
            best = camera;
    *view = (flat_view){
        .zoom = 1, .width = gbx_frame.viewport.width, .height = gbx_frame.viewport.height};
    if (!best) return;
    const gbx_vec3 position = gbx_component_owner(best)->world.position;
    view->middle = (gbx_vec2){position.x, position.y};
    view->zoom = gbx_clamp(best->zoom, 1, 8);
}

GBX_INLINE int32_t whole(gbx_fixed value)
{
    return gbx_round_shift(value, GBX_FIXED_BITS);
}

GBX_INLINE uint32_t *slot_of_layer(int32_t layer)
{
    layer = gbx_clamp(layer, -GBX_SPRITE_LAYERS, GBX_SPRITE_LAYERS - 1);
    return &gbx_frame.slots[layer >= 0 ? -1 - layer : GBX_DEPTH_SLOTS - 1 - layer];
}

/* The sprite's width or height as a vector in pixels, with y down. */
static gbx_vec3 side_of(const gbx_transform *transform, int axis, gbx_fixed length)
{
    gbx_vec3 direction = gbx_basis_axis(&transform->basis, axis);
    length = gbx_mul(length, transform->size);
    return (gbx_vec3){gbx_multiply_shift(direction.x, length, GBX_BASIS_BITS),
                      -gbx_multiply_shift(direction.y, length, GBX_BASIS_BITS), 0};
}

/* A plane one metre ahead of a view whose metres are pixels. */
static gbx_outcome draw_turned(const gbx_sprite_look *look, gbx_sprite_plane plane, int32_t zoom,
                               uint32_t *slot)
{
    gbx_view flat;
    flat.near = 1;
    flat.x.focal_length = flat.y.focal_length = zoom << GBX_STRETCH_BITS;
    flat.last_pixel = gp0_point(gbx_frame.viewport.width, gbx_frame.viewport.height);
    return gbx_draw_sprite_plane(&flat, look, &plane, gbx_color_word(look->sprite->color), slot);
}

/* `x` and `y` are where its pivot is, from the view's middle and before zooming. */
GBX_INLINE gbx_pixel_box box_of(const flat_view *view, int32_t x, int32_t y, int32_t width,
                                int32_t height, bool flip_x, bool flip_y)
{
    const gbx_vec2 pivot = view->look.sprite->pivot;
    int32_t before = gbx_to_int(pivot.x * width), below = gbx_to_int(pivot.y * height);
    x -= flip_x ? width - before : before;
    y -= flip_y ? below : height - below;
    if (view->zoom != 1)
        x *= view->zoom, y *= view->zoom, width *= view->zoom, height *= view->zoom;
    x += view->width >> 1;
    y += view->height >> 1;
    return (gbx_pixel_box){x, y, x + width, y + height};
}

GBX_INLINE bool is_in_view(const flat_view *view, gbx_pixel_box box)
{
    return box.right > 0 && box.bottom > 0 && box.left < view->width && box.top < view->height;
}

static __attribute__((noinline)) gbx_outcome draw_any(const flat_view *view, int32_t x, int32_t y)
{
    const gbx_sprite_look *look = &view->look;
    const gbx_sprite *sprite = look->sprite;
    const gbx_vec2 size = gbx_sprite_size(look, gbx_from_int(look->region.height));
    const gbx_vec3 right = side_of(&look->actor->world, 0, size.x),
                   up = side_of(&look->actor->world, 1, size.y);
    uint32_t *slot = slot_of_layer(sprite->layer);
    if (whole(right.y) || whole(up.x))
        return draw_turned(
            look, (gbx_sprite_plane){{gbx_from_int(x), gbx_from_int(y), GBX_ONE}, right, up},
            view->zoom, slot);

    const gbx_blit_style style = {.clip = gbx_view_box(),
                                  .clip_is_view = true,
                                  .flip_x = sprite->flip_x != (right.x < 0),
                                  .flip_y = sprite->flip_y != (up.y > 0),
                                  .blend = sprite->blend,
                                  .color = gbx_color_word(sprite->color)};
    const gbx_pixel_box box =
        box_of(view, x, y, gbx_min(whole(gbx_abs(right.x)), LARGEST_SIDE),
               gbx_min(whole(gbx_abs(up.y)), LARGEST_SIDE), style.flip_x, style.flip_y);
    if (!is_in_view(view, box)) return GBX_OUT_OF_SIGHT;
    gbx_stream stream = gbx_frame_stream();
    if (look->image)
        gbx_blit(&stream, box, look->image, look->region, &style);
    else
        gbx_fill(&stream, box, &style);
    return gbx_frame_stream_end(&stream, slot) ? GBX_DRAWN : GBX_NO_ROOM;
}

GBX_INLINE bool is_its_own_size(const gbx_sprite *sprite, const gbx_transform *transform)
{
    return transform->size == GBX_ONE && transform->basis.words[0] == GBX_BASIS_ONE &&
           transform->basis.words[2] == GBX_BASIS_ONE && !(sprite->size.x | sprite->size.y);
}

/* Most sprites are one rectangle, with a texel for each pixel. */
GBX_INLINE gbx_outcome draw_rectangle(const gbx_sprite_look *look, const gbx_texture_binding *tile,
                                      gbx_pixel_box box)
{
    enum { WORDS = 6 };
    if (gbx_frame.triangles_left < 2) return GBX_NO_ROOM;
    const gbx_sprite *sprite = look->sprite;
    const gbx_region region = look->region;
    const uint32_t blend = sprite->blend;
    uint32_t *packet = gbx_frame.next_packet;
    packet[1] = gbx_frame.draw_mode | tile->page >> 16 | gp0_blend(blend);
    packet[2] = GP0(GP0_RECTANGLE | GP0_TEXTURED | (blend ? GP0_BLENDED : 0)) |
                gbx_texel_tint(gbx_color_word(sprite->color));
    packet[3] = gbx_gpu_point(box.left, box.top);
    packet[4] = tile->palette | gbx_gpu_texel(tile->uv_offset + (uint32_t)region.x,
                                              (tile->uv_offset >> 8) + (uint32_t)region.y, 0);
    packet[5] = gbx_gpu_point(region.width, region.height);
    gbx_frame.triangles_left -= 2;
    gbx_frame.next_packet = packet + WORDS;
    gbx_link_packet(slot_of_layer(sprite->layer), packet, (WORDS - 1) << GP0_LENGTH_SHIFT);
    return GBX_DRAWN;
}

GBX_INLINE gbx_outcome draw_sprite(const flat_view *view)
{
    const gbx_sprite_look *look = &view->look;
    const gbx_sprite *sprite = look->sprite;
    const gbx_transform *transform = &look->actor->world;
    gbx_vec2 middle = view->middle;
    if (sprite->parallax != GBX_ONE)
        middle =
            (gbx_vec2){gbx_mul(middle.x, sprite->parallax), gbx_mul(middle.y, sprite->parallax)};
    /* Sprite and camera are rounded apart, so that what stands still never shifts on its own. */
    const int32_t x = whole(transform->position.x) - whole(middle.x),
                  y = whole(middle.y) - whole(transform->position.y);
    if (!is_its_own_size(sprite, transform)) return draw_any(view, x, y);

    const bool flip_x = sprite->flip_x, flip_y = sprite->flip_y;
    const gbx_pixel_box box =
        box_of(view, x, y, look->region.width, look->region.height, flip_x, flip_y);
    if (!is_in_view(view, box)) return GBX_OUT_OF_SIGHT;
    const gbx_texture_binding *tile = gbx_only_tile(look, &view->image);
    return tile && view->zoom == 1 && !flip_x && !flip_y ? draw_rectangle(look, tile, box)
                                                         : draw_any(view, x, y);
}

GBX_HOT("6_sprites.2") void gbx_draw_sprites_2d(void)
{
    /* Nothing that is called from here uses the scratchpad. */
    flat_view *const view = (void *)GBX_SCRATCHPAD;
    look_through_camera(view);
    GBX_EACH_SPRITE (GBX_ROOT_2D, slot) {
        gbx_sprite_counters.tested++;
        if (gbx_find_sprite_look(&view->look, &view->image, slot))
            gbx_count_sprite(draw_sprite(view));
    }
}
