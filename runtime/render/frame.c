#include "runtime/render/frame.h"

#include "runtime/psx/display.h"
#include "runtime/psx/gpu.h"
#include "runtime/render/textures.h"

/* The display ends the list in a slot of its own, before the frame's. Uploads have the last. */
enum { FIRST_VIEW_AT = 1 + GBX_SCREEN_VIEWS, TABLE_SLOTS = FIRST_VIEW_AT + GBX_VIEW_SLOTS + 1 };
_Static_assert(+TABLE_SLOTS == +GBX_FRAME_SLOTS, "the build's RAM check must know");

gbx_frame_state gbx_frame;
gbx_texture_binding *gbx_texture_bindings;

static const gbx_settings *limits;
static struct {
    uint32_t *table, *packets;
} sides[2];

uint32_t *gbx_take_packet_memory(gbx_arena *arena, uint32_t bytes)
{
    return gbx_packet_address(gbx_arena_take(arena, bytes));
}

void gbx_frame_start(gbx_arena *arena, const gbx_settings *settings)
{
    limits = settings;
    gbx_frame.video = settings->video;
    gbx_frame.draw_mode = gp0_draw_mode(settings->video);
    gbx_frame.view_capacity = 1;
    for (int side = 0; side < 2; side++) {
        sides[side].table = gbx_take_packet_memory(arena, TABLE_SLOTS * sizeof(uint32_t));
        sides[side].packets =
            gbx_take_packet_memory(arena, settings->triangle_budget * GBX_TRIANGLE_PACKET_BYTES);
    }
}

void gbx_frame_begin(gbx_fixed phase)
{
    gbx_frame.side ^= 1;
    uint32_t *table = sides[gbx_frame.side].table;
    gbx_gpu_clear_table(table, TABLE_SLOTS);
    gbx_frame.screen_slots = table + 1;
    gbx_frame.slots = table + FIRST_VIEW_AT + GBX_SLOTS_BEFORE_WORLD;
    gbx_frame.uploads = table + TABLE_SLOTS - 1;
    gbx_frame.phase = limits->interpolate ? phase : GBX_ONE;
    gbx_frame.view = 0;
    gbx_frame.viewport = (gbx_vram_rect){0, 0, limits->video.width, limits->video.height};
    gbx_frame.camera = NULL;
    gbx_frame.view_is_known = false;
    gbx_frame.next_packet = sides[gbx_frame.side].packets;
    gbx_frame.triangles_left = (int32_t)limits->triangle_budget;
    gbx_frame.clip_reserve_left = (int32_t)limits->clip_reserve;
}

void gbx_frame_submit(uint32_t background)
{
    gbx_display_submit(sides[gbx_frame.side].table, TABLE_SLOTS, background);
}
