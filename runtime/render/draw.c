#include "runtime/render/draw.h"

#include <greybox/camera.h>

#include "runtime/render/blit.h"
#include "runtime/render/fog.h"
#include "runtime/render/polygon.h"

_Static_assert(GBX_SLOT_FARTHEST + 1 == GBX_DEPTH_SLOTS &&
                   GBX_SLOT_SKY == GBX_DEPTH_SLOTS + GBX_SPRITE_LAYERS &&
                   GBX_SLOT_FRONT == -GBX_SPRITE_LAYERS - 1,
               "the public slots are the frame's");

#define DRAW_COUNTERS(COUNTER) \
    COUNTER(calls)             \
    COUNTER(dropped) /* because the triangle budget had run out */

static struct {
    DRAW_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

const gbx_system gbx_draw_system = {
    .name = "draw", .counters = &counters, .counter_names = DRAW_COUNTERS(GBX_COUNTER_NAME)};

bool gbx_count_drawing(bool drawn)
{
    counters.calls++;
    counters.dropped += !drawn;
    return drawn;
}

static uint32_t *slot_numbered(int32_t slot)
{
    GBX_ASSERT_DRAWING();
    return &gbx_frame.slots[gbx_clamp(slot, GBX_SLOT_FRONT, GBX_SLOT_SKY)];
}

gbx_draw_view gbx_draw_current_view(void)
{
    GBX_ASSERT_DRAWING();
    return (gbx_draw_view){(int32_t)gbx_frame.view, gbx_frame.viewport.width,
                           gbx_frame.viewport.height,
                           gbx_frame.camera ? gbx_owner(gbx_frame.camera) : gbx_active_camera()};
}

static gbx_fixed pixels_a_metre(const gbx_view_axis *axis, gbx_fixed depth)
{
    return gbx_div(axis->focal_length >> (GBX_STRETCH_BITS - GBX_FIXED_BITS), depth);
}

static int32_t nearest_whole(gbx_fixed value)
{
    return gbx_round_shift(value >> 1, GBX_FIXED_BITS - 1);
}

bool gbx_draw_project(gbx_vec3 world, gbx_screen_point *point)
{
    enum { LAST_ADDRESS = 1023 };
    GBX_ASSERT_DRAWING();
    const gbx_view *view = gbx_current_view();
    if (!view) return false;
    gbx_vec3 seen = gbx_to_view(view, world);
    if (seen.z < view->near || seen.z > view->far) return false;
    gbx_corner corner;
    gbx_place_corners(&corner, view, &seen, 1);
    int32_t x = gbx_frame.viewport.width / 2 + nearest_whole(gbx_div(corner.x, corner.z)),
            y = gbx_frame.viewport.height / 2 + nearest_whole(gbx_div(corner.y, corner.z));
    if (corner.z == 0 || gbx_max(gbx_abs(x), gbx_abs(y)) > LAST_ADDRESS) return false;
    *point = (gbx_screen_point){
        x, y, gbx_slot_at(view, seen.z), seen.z,
        (gbx_vec2){pixels_a_metre(&view->x, seen.z), pixels_a_metre(&view->y, seen.z)}};
    return true;
}

bool gbx_draw_words(int32_t slot, const uint32_t *words, uint32_t count)
{
    GBX_ASSERT(count <= GBX_GPU_MAX_WORDS, "the GPU takes %d words at once, not %u; split them",
               GBX_GPU_MAX_WORDS, (unsigned)count);
    uint32_t *copy = gbx_frame_packet(slot_numbered(slot), count);
    for (uint32_t i = 0; copy && i < count; i++) copy[i] = words[i];
    return gbx_count_drawing(copy != NULL);
}

uint32_t gbx_gpu_mode(uint32_t page, uint8_t blend)
{
    return gbx_frame.draw_mode | page | gp0_blend(blend);
}

static const gbx_texture_binding *tile_of(const gbx_draw_corner corners[4], gbx_image_id id)
{
    const gbx_image_header *image = gbx_image_of(id);
    GBX_ASSERT(image, "this scene does not hold the image; name it in a property or by its symbol");
    for (int i = 0; i < 4; i++)
        GBX_ASSERT(corners[i].u < image->width && corners[i].v < image->height &&
                       ((corners[i].u ^ corners[0].u) | (corners[i].v ^ corners[0].v)) <
                           GBX_PAGE_TEXELS,
                   "texel (%d, %d) is outside the image, or in another 256 x 256 part of it",
                   corners[i].u, corners[i].v);
    return gbx_tile_at(image, corners[0].u, corners[0].v);
}

bool gbx_draw_quad(const gbx_draw_corner given[4], gbx_draw_style style)
{
    GBX_ASSERT_DRAWING();
    const gbx_view *view = gbx_current_view();
    if (!view) return true;
    gbx_paint paint = {.texture = style.image.id ? tile_of(given, style.image) : NULL,
                       .blend = style.blend};
    gbx_vec3 points[4];
    gbx_corner corners[4];
    gbx_fixed middle = 0, nearest = INT32_MAX;
    for (int i = 0; i < 4; i++) {
        points[i] = gbx_to_view(view, given[i].position);
        middle += points[i].z / 4;
        nearest = gbx_min(nearest, points[i].z);
        uint32_t color = gbx_color_word(given[i].color);
        gbx_fixed fog = style.sky ? 0 : gbx_fog_amount(points[i].z);
        if (fog) color = gbx_fogged_color(color, fog, style.blend);
        corners[i].color = paint.texture ? gbx_texel_tint(color) : color;
        if (paint.texture)
            corners[i].uv = gbx_gpu_texel(given[i].u + paint.texture->uv_offset,
                                          given[i].v + (paint.texture->uv_offset >> 8), 0);
        else
            corners[i].uv = 0;
        paint.gouraud = paint.gouraud || corners[i].color != corners[0].color;
    }
    if (nearest > view->far && !style.sky) return gbx_count_drawing(true);
    paint.near = gbx_place_corners(corners, view, points, 4);
    paint.slot =
        slot_numbered(style.sky ? GBX_SLOT_SKY : gbx_slot_at(view, middle - style.sort_bias));
    const gbx_corner *const round[] = {&corners[0], &corners[1], &corners[2], &corners[3]};
    return gbx_count_drawing(gbx_draw_face(&paint, round) != GBX_NO_ROOM);
}

static gbx_pixel_box box_of(gbx_region area)
{
    return (gbx_pixel_box){area.x, area.y, area.x + area.width, area.y + area.height};
}

static gbx_blit_style style_of(gbx_color color, uint8_t blend)
{
    return (gbx_blit_style){.clip = gbx_view_box(),
                            .clip_is_view = true,
                            .blend = blend,
                            .color = gbx_color_word(color)};
}

bool gbx_draw_rectangle(int32_t slot, gbx_region area, gbx_color color, uint8_t blend)
{
    uint32_t *head = slot_numbered(slot);
    gbx_stream stream = gbx_frame_stream();
    const gbx_blit_style style = style_of(color, blend);
    gbx_fill(&stream, box_of(area), &style);
    return gbx_count_drawing(gbx_frame_stream_end(&stream, head));
}

bool gbx_draw_image(int32_t slot, gbx_region area, gbx_image_id image, gbx_region region,
                    gbx_color tint, uint8_t blend)
{
    uint32_t *head = slot_numbered(slot);
    const gbx_image_header *header = gbx_image_of(image);
    if (!header || !gbx_select_frame(header, &region, 0)) return true;
    if (area.width == 0) area = (gbx_region){area.x, area.y, region.width, region.height};
    gbx_stream stream = gbx_frame_stream();
    const gbx_blit_style style = style_of(tint, blend);
    gbx_blit(&stream, box_of(area), header, region, &style);
    return gbx_count_drawing(gbx_frame_stream_end(&stream, head));
}
