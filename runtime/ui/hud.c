#include "runtime/ui/hud.h"

#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/psx/system.h"
#include "runtime/ui/focus.h"

gbx_hud_state gbx_hud;
gbx_hud_stats gbx_hud_counters;
static gbx_hud_stats last_frame;

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    gbx_hud.budget = settings->hud;
    gbx_hud_packets_start(arena);
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    gbx_hud.default_font = NULL;
    for (uint32_t id = 0; id < gbx_entry_count(); id++) {
        const gbx_typeface_header *font = gbx_entry(id, GBX_ENTRY_TYPEFACE);
        if (font && font->is_default) gbx_hud.default_font = font;
    }
    gbx_hud_tree_start(arena);
    gbx_focus_start();
}

static GBX_HOT("7_hud") void begin_tick(void)
{
    uint32_t started = gbx_cycles();
    gbx_hud_update_tree();
    gbx_focus_read_pad();
    gbx_hud_counters.cycles += gbx_cycles() - started;
}

static GBX_HOT("7_hud") void end_tick(void)
{
    uint32_t started = gbx_cycles();
    gbx_hud_update_tree();
    gbx_focus_settle();
    gbx_hud_counters.cycles += gbx_cycles() - started;
}

static GBX_HOT("7_hud") void draw(void)
{
    uint32_t started = gbx_cycles();
    gbx_hud_update_tree();
    gbx_hud_lay_out();
    gbx_hud_draw_packets();
    gbx_hud_stats counted = gbx_hud.held;
    counted.laid_out = gbx_hud_counters.laid_out;
    counted.painted = gbx_hud_counters.painted;
    counted.cycles = gbx_hud_counters.cycles + gbx_cycles() - started;
    last_frame = gbx_hud_counters = counted;
}

gbx_hud_stats gbx_hud_last_frame(void)
{
    return last_frame;
}

/* Its stage puts it before scripts in a paused tick too. */
const gbx_system gbx_hud_system = {
    .name = "hud",
    .stage = GBX_STAGE_RESOURCES,
    .start = start,
    .enter_scene = enter_scene,
    .tick = {[GBX_PHASE_EARLY] = begin_tick,
             [GBX_PHASE_PAUSED] = begin_tick,
             [GBX_PHASE_FINISH] = end_tick},
    .draw = draw,
    .hash = gbx_focus_hash,
    .counters = &gbx_hud_counters,
    .counter_names = GBX_HUD_COUNTERS(GBX_COUNTER_NAME),
};
