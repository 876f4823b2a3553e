#include "runtime/render/sprites/sprite.h"

#include "runtime/core/system.h"
#include "runtime/psx/system.h"

GBX_DEFINE(gbx_sprite, .roots = GBX_ON_3D | GBX_ON_2D);

gbx_sprite_stats gbx_sprite_counters;
static gbx_sprite_stats last_frame;

GBX_HOT("6_sprites.1") gbx_fixed gbx_in_proportion(gbx_fixed length, int32_t part, int32_t whole)
{
    return length >> 21 ? length / whole * part : length * part / whole;
}

static void draw(void)
{
    uint32_t started = gbx_cycles();
    const gbx_view *view = gbx_current_view();
    if (view) gbx_draw_sprites_3d(view);
    gbx_draw_sprites_2d();
    gbx_sprite_counters.cycles += gbx_cycles() - started;
    last_frame = gbx_sprite_counters;
}

gbx_sprite_stats gbx_sprite_last_frame(void)
{
    return last_frame;
}

const gbx_system gbx_sprite_system = {
    .name = "sprite",
    .draw = draw,
    .in_each_view = true,
    .counters = &gbx_sprite_counters,
    .counter_names = GBX_SPRITE_COUNTERS(GBX_COUNTER_NAME),
};
