/* VRAM that scripts reserve and fill. */
#include "formats/font.h"
#include "formats/texture.h"
#include "runtime/core/bank.h"
#include "runtime/psx/display.h"
#include "runtime/psx/gpu.h"
#include "runtime/render/draw.h"
#include "runtime/render/stream.h"

enum { MOST_RESERVED = 32, FIXED_AREAS = 3, PALETTE_ALIGNMENT = 16 };

static const gbx_scene_header *running_scene;
static gbx_vram_rect taken[FIXED_AREAS + MOST_RESERVED];
static uint32_t taken_count;

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena;
    running_scene = scene;
    taken[0] = gbx_framebuffer(gbx_frame.video, 0);
    taken[1] = gbx_framebuffer(gbx_frame.video, 1);
    taken[2] = (gbx_vram_rect){GBX_FONT_VRAM_X, GBX_FONT_VRAM_Y, GBX_FONT_VRAM_WIDTH,
                               GBX_FONT_VRAM_HEIGHT};
    taken_count = FIXED_AREAS;
}

const gbx_system gbx_vram_system = {
    .name = "vram", .stage = GBX_STAGE_RESOURCES, .enter_scene = enter_scene};

/* The areas in use are numbered: those above, then each texture and its palette. */
static gbx_vram_rect area_in_use(uint32_t number)
{
    if (number < taken_count) return taken[number];
    number -= taken_count;
    const gbx_scene_texture *place = gbx_at(running_scene, running_scene->textures_at);
    place += number / 2;
    const gbx_texture_header *texture = gbx_entry(place->texture, GBX_ENTRY_TEXTURE);
    if (number % 2)
        return (gbx_vram_rect){place->palette_x, place->palette_y, texture->palette_size, 1};
    return (gbx_vram_rect){place->x, place->y, (uint16_t)gbx_texture_cells(texture),
                           texture->height};
}

/* The lowest y from which `area` is clear of what it overlaps now; its own if that is nothing. */
static int32_t clear_below(gbx_vram_rect area)
{
    int32_t y = area.y;
    for (uint32_t i = 0; i < taken_count + 2 * running_scene->texture_count; i++) {
        gbx_vram_rect other = area_in_use(i);
        if (area.x < other.x + other.width && other.x < area.x + area.width &&
            area.y < other.y + other.height && other.y < area.y + area.height)
            y = gbx_max(y, other.y + other.height);
    }
    return y;
}

static bool find_room_in_column(gbx_vram_rect *area)
{
    for (int32_t y = 0; y + area->height <= GBX_VRAM_HEIGHT;) {
        if (y % GBX_PAGE_TEXELS + area->height > GBX_PAGE_TEXELS) {
            y += GBX_PAGE_TEXELS - y % GBX_PAGE_TEXELS;
            continue;
        }
        area->y = (uint16_t)y;
        y = clear_below(*area);
        if (y == area->y) return true;
    }
    return false;
}

bool gbx_vram_reserve(int32_t width, int32_t height, gbx_vram_rect *area)
{
    if (width <= 0 || height <= 0 || width > GBX_PAGE_TEXELS || height > GBX_PAGE_TEXELS ||
        taken_count == FIXED_AREAS + MOST_RESERVED)
        return false;
    /* The cooker fills VRAM from the left, so room is soonest found on the right. */
    for (int32_t x = GBX_VRAM_WIDTH - PALETTE_ALIGNMENT; x >= 0; x -= PALETTE_ALIGNMENT) {
        /* At any depth, all of it is then in reach of one page. */
        bool in_page = x % GBX_PAGE_STEP_X == 0 || x % GBX_PAGE_STEP_X + width <= GBX_PAGE_STEP_X;
        gbx_vram_rect found = {(uint16_t)x, 0, (uint16_t)width, (uint16_t)height};
        if (!in_page || x + width > GBX_VRAM_WIDTH || !find_room_in_column(&found)) continue;
        *area = taken[taken_count++] = found;
        return true;
    }
    return false;
}

gbx_texel_place gbx_vram_texel(gbx_vram_rect area, int32_t bits, gbx_vram_rect palette)
{
    GBX_ASSERT(bits == 4 || bits == 8 || bits == 15, "a texture has 4, 8 or 15 bits, not %d",
               (int)bits);
    return (gbx_texel_place){(uint16_t)gp0_texture_page(area.x, area.y, (uint32_t)bits),
                             (uint16_t)gp0_palette(palette.x, palette.y),
                             (uint8_t)(area.x % GBX_PAGE_STEP_X * gbx_texels_per_cell(bits)),
                             (uint8_t)area.y};
}

/* DMA moves whole blocks of aligned words, which the caller's cells need not be. */
static void upload_now(gbx_vram_rect area, const uint16_t *cells)
{
    _Alignas(4) uint16_t rows[GBX_VRAM_WIDTH + GBX_UPLOAD_BLOCK_BYTES / 2];
    gbx_display_hold();
    while (area.height) {
        gbx_vram_rect part = area;
        part.height = (uint16_t)gbx_min(area.height, GBX_VRAM_WIDTH / area.width);
        uint32_t count = (uint32_t)part.width * part.height;
        __builtin_memcpy(rows, cells, count * sizeof *cells);
        __builtin_memset(rows + count, 0, GBX_UPLOAD_BLOCK_BYTES);
        gbx_gpu_upload(part, rows);
        cells += count;
        area.y += part.height;
        area.height -= part.height;
    }
}

/* Each packet is as long as a triangle's can be, and the transfer runs on from one to the next. */
static bool upload_with_frame(gbx_vram_rect area, const uint16_t *cells)
{
    enum { PACKET_WORDS = GBX_TRIANGLE_PACKET_BYTES / 4 - 1, PACKET_CELLS = 2 * PACKET_WORDS };
    int32_t count = area.width * area.height;
    int32_t packets = 2 + (count + PACKET_CELLS - 1) / PACKET_CELLS;
    if (gbx_frame.triangles_left < packets) return false;
    gbx_frame.triangles_left -= packets;

    gbx_stream stream = gbx_stream_at(gbx_frame.next_packet, packets);
    uint32_t *words = gbx_stream_take(&stream, 0, 3);
    words[0] = GP0(GP0_UPLOAD);
    words[1] = gp0_point(area.x, area.y);
    words[2] = gp0_point(area.width, area.height);
    for (; count > 0; count -= PACKET_CELLS, cells += PACKET_CELLS) {
        uint32_t part = (uint32_t)gbx_min(count, PACKET_CELLS);
        __builtin_memcpy(gbx_stream_take(&stream, 0, (part + 1) / 2), cells, part * sizeof *cells);
    }
    *gbx_stream_take(&stream, 0, 1) = GP0(GP0_CLEAR_TEXTURE_CACHE);
    gbx_frame.next_packet = stream.next;
    gbx_link_chain(gbx_frame.uploads, stream.first, stream.last);
    return true;
}

bool gbx_vram_upload(gbx_vram_rect area, const uint16_t *cells)
{
    GBX_ASSERT(area.x + area.width <= GBX_VRAM_WIDTH && area.y + area.height <= GBX_VRAM_HEIGHT,
               "the area reaches outside VRAM; get one from gbx_vram_reserve");
    if (area.width == 0 || area.height == 0) return true;
    if (gbx_drawing) return gbx_count_drawing(upload_with_frame(area, cells));
    upload_now(area, cells);
    return true;
}
