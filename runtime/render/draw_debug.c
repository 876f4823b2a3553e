/* Lines and text for debugging. The text is in the crash screen's font, which has its own VRAM. */
#include "formats/font.h"
#include "runtime/psx/crash.h"
#include "runtime/render/blit.h"
#include "runtime/render/draw.h"
#include "runtime/render/polygon.h"

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena, (void)settings;
    gbx_upload_crash_font();
}

const gbx_system gbx_debug_text_system = {.name = "debug_text", .start = start};

bool gbx_draw_line(gbx_vec3 from, gbx_vec3 to, gbx_color color)
{
    GBX_ASSERT_DRAWING();
    const gbx_view *view = gbx_current_view();
    if (!view) return true;
    const gbx_vec3 points[] = {gbx_to_view(view, from), gbx_to_view(view, to)};
    gbx_corner ends[2] = {{.color = gbx_color_word(color)}};
    const gbx_paint paint = {.near = gbx_place_corners(ends, view, points, 2),
                             .slot = &gbx_frame.slots[GBX_SLOT_FRONT]};
    return gbx_count_drawing(gbx_draw_segment(&paint, ends[0], ends[1]) != GBX_NO_ROOM);
}

static gbx_vec3 corner_of(gbx_vec3 least, gbx_vec3 most, int sides)
{
    return (gbx_vec3){sides & 1 ? most.x : least.x, sides & 2 ? most.y : least.y,
                      sides & 4 ? most.z : least.z};
}

bool gbx_draw_box(gbx_vec3 least, gbx_vec3 most, gbx_color color)
{
    bool whole = true;
    for (int sides = 0; sides < 8; sides++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(sides & axis))
                whole &= gbx_draw_line(corner_of(least, most, sides),
                                       corner_of(least, most, sides | axis), color);
    return whole;
}

static void add_glyph(gbx_stream *stream, int32_t x, int32_t y, uint32_t character, uint32_t tint)
{
    gbx_pixel_box box = {x, y, x + GBX_GLYPH_WIDTH, y + GBX_GLYPH_HEIGHT};
    if (character <= ' ' || gbx_pixel_box_is_empty(gbx_pixel_box_overlap(box, gbx_view_box())))
        return;
    uint32_t page = gp0_texture_page(GBX_FONT_VRAM_X, GBX_FONT_VRAM_Y, 4);
    uint32_t *words = gbx_stream_take(stream, gbx_flat_mode(page, GBX_BLEND_OPAQUE), 4);
    if (!words) return;
    words[0] = GP0(GP0_RECTANGLE | GP0_TEXTURED) | tint;
    words[1] = gbx_gpu_point(x, y);
    words[2] = gbx_crash_font_texel(character);
    words[3] = gbx_gpu_point(GBX_GLYPH_WIDTH, GBX_GLYPH_HEIGHT);
}

bool gbx_draw_text(int32_t x, int32_t y, gbx_color color, const char *format, ...)
{
    GBX_ASSERT_DRAWING();
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    gbx_format_list(text, sizeof text, format, arguments);
    va_end(arguments);

    gbx_stream stream = gbx_frame_stream();
    const int32_t left = x;
    for (const char *at = text; *at; at++) {
        add_glyph(&stream, x, y, (uint8_t)*at, gbx_texel_tint(gbx_color_word(color)));
        x = *at == '\n' ? left : x + GBX_GLYPH_WIDTH;
        y += *at == '\n' ? GBX_GLYPH_HEIGHT : 0;
    }
    return gbx_count_drawing(gbx_frame_stream_end(&stream, &gbx_frame.slots[GBX_SLOT_FRONT]));
}
