/* Reads back the frame's packets, as the GPU will, to count what they ask of it. */
#include <greybox/draw.h>

#include "formats/profile.h"
#include "runtime/core/system.h"
#include "runtime/psx/display.h"
#include "runtime/psx/system.h"
#include "runtime/render/frame.h"

enum { KIND_MASK = 0xE0, POLYLINE = 1 << 3, RECTANGLE_SIZE_SHIFT = 3, COPY = 0x80 };

static struct {
    GBX_DETAIL_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

static uint32_t last_texture;

typedef struct {
    int32_t x, y;
} point;

static point on_screen(uint32_t word)
{
    return (point){gbx_clamp((int16_t)word, 0, gbx_frame.video.width),
                   gbx_clamp((int32_t)word >> 16, 0, gbx_frame.video.height)};
}

static void count_pixels(uint32_t command, int32_t signed_area)
{
    counters.pixels += (uint32_t)gbx_abs(signed_area);
    if (command & GP0_BLENDED) counters.blended_pixels += (uint32_t)gbx_abs(signed_area);
}

/* Each of these returns the words that its command takes. */

static uint32_t read_polygon(uint32_t command, const uint32_t *words)
{
    const bool textured = command & GP0_TEXTURED, gouraud = command & GP0_GOURAUD;
    const uint32_t stride = 1U + textured + gouraud, corners = command & GP0_QUAD ? 4 : 3;
    uint32_t *const kinds[2][2] = {
        {&counters.flat_triangles, &counters.gouraud_triangles},
        {&counters.textured_triangles, &counters.textured_gouraud_triangles}};
    *kinds[textured][gouraud] += corners - 2;
    for (const uint32_t *at = words + 1; at != words + 1 + (corners - 2) * stride; at += stride) {
        const point a = on_screen(at[0]), b = on_screen(at[stride]), c = on_screen(at[2 * stride]);
        count_pixels(command, ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2);
    }
    if (textured) {
        const uint32_t palette_and_page = words[2] >> 16 | (words[2 + stride] & 0xFFFF0000);
        counters.texture_switches += palette_and_page != last_texture;
        last_texture = palette_and_page;
    }
    return corners * stride + !gouraud;
}

static uint32_t read_rectangle(uint32_t command, const uint32_t *words)
{
    static const uint8_t sides[] = {0, 1, 8, 16};
    const uint32_t side = sides[command >> RECTANGLE_SIZE_SHIFT & 3];
    const uint32_t length = command & GP0_TEXTURED ? 3 : 2;
    const uint32_t size = side ? gp0_point(side, side) : words[length];
    const point least = on_screen(words[1]),
                most = on_screen(gbx_gpu_point((int16_t)(words[1] + size),
                                               ((int32_t)words[1] >> 16) + (int32_t)(size >> 16)));
    counters.rectangles++;
    count_pixels(command, (most.x - least.x) * (most.y - least.y));
    return length + !side;
}

static uint32_t read_line(uint32_t command, uint32_t words_left)
{
    const uint32_t stride = command & GP0_GOURAUD ? 2 : 1;
    /* A polyline fills its packet, and ends in one more word. */
    const uint32_t segments = command & POLYLINE ? (words_left - 3) / stride : 1;
    counters.lines += segments;
    return command & POLYLINE ? words_left : 2 + stride;
}

static uint32_t read_command(const uint32_t *words, uint32_t words_left)
{
    const uint32_t command = words[0] >> 24;
    switch (command & KIND_MASK) {
    case GP0_POLYGON: return read_polygon(command, words);
    case GBX_GPU_LINE: return read_line(command, words_left);
    case GP0_RECTANGLE: return read_rectangle(command, words);
    case COPY: return 4;
    case GP0_UPLOAD: return 3 + ((words[2] & 0xFFFF) * (words[2] >> 16) + 1) / 2;
    default: return command == GP0_FILL ? 3 : 1;
    }
}

static void end_frame(void)
{
    last_texture = 0;
    /* An upload's pixels run on into later packets. */
    uint32_t next = 0;
    for (const uint32_t *packet = gbx_frame.uploads;;) {
        const uint32_t length = *packet >> GP0_LENGTH_SHIFT, link = *packet & GP0_END_OF_LIST;
        counters.packet_words += length;
        while (next < length) next += read_command(packet + 1 + next, length - next);
        next -= length;
        if (link == GP0_END_OF_LIST) break;
        packet = (const uint32_t *)(uintptr_t)link;
    }
    counters.stack_bytes = gbx_stack_depth();
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena, (void)settings;
    gbx_stack_depth();
}

const gbx_system gbx_detail_system = {.name = "detail",
                                      .start = start,
                                      .end_frame = end_frame,
                                      .counters = &counters,
                                      .counter_names = GBX_DETAIL_COUNTERS(GBX_COUNTER_NAME)};
