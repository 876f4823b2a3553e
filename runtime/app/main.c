/* Start-up and the frame loop. */
#include <greybox/budget.h>
#include <greybox/clock.h>
#include <greybox/log.h>
#include <greybox/time.h>

#include "runtime/app/game.h"
#include "runtime/app/report.h"
#include "runtime/core/bank.h"
#include "runtime/core/code_layout.h"
#include "runtime/core/meter.h"
#include "runtime/core/probe.h"
#include "runtime/psx/display.h"
#include "runtime/psx/system.h"
#include "runtime/render/frame.h"
#include "runtime/world/replay_tape.h"
#include "runtime/world/world.h"

GBX_PREFER_SMALL_CODE

#define FRAME_COUNTERS(COUNTER)                                        \
    COUNTER(ticks)                                                     \
    COUNTER(ticks_dropped)                                             \
    COUNTER(tick_cycles)                                               \
    COUNTER(placing_cycles) /* world matrices, and interpolation */    \
    COUNTER(cpu_cycles)     /* ticks and drawing, without the waits */ \
    GBX_DISPLAY_COUNTERS(COUNTER)

static struct {
    FRAME_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

/* The GPU may still be reading the scene's packets and textures. */
static bool leave_scene(void)
{
    gbx_display_hold();
    return true;
}

static const gbx_system frame_system = {.name = "frame",
                                        .leave_scene = leave_scene,
                                        .counters = &counters,
                                        .counter_names = FRAME_COUNTERS(GBX_COUNTER_NAME)};

static const gbx_settings *settings;
static const gbx_system **systems;
static uint32_t system_count;
static bool loaded; /* in this frame's last tick */
static gbx_frame_times last_frame;

static void list_systems(gbx_arena *memory)
{
    systems = GBX_ARENA_ARRAY(memory, const gbx_system *, gbx_the_game.system_count + 2);
    systems[system_count++] = &frame_system;
    systems[system_count++] = &gbx_world_hooks;
    for (uint32_t i = 0; i < gbx_the_game.system_count; i++) {
        const gbx_system *system = gbx_the_game.systems[i];
        uint32_t place = system_count++;
        for (; place > 0 && systems[place - 1]->stage > system->stage; place--)
            systems[place] = systems[place - 1];
        systems[place] = system;
    }
}

static void start(void)
{
    gbx_arena memory = gbx_psx_start();
    gbx_tape_start();
    gbx_the_probe.state = GBX_GAME_STARTING;
    const char *problem = gbx_bank_problem(gbx_the_game.bank, gbx_the_game.schema_hash);
    GBX_ASSERT(!problem, "the game's data cannot be used: %s", problem);
    gbx_entries_start(&memory, gbx_the_game.bank);
    gbx_bank_mount(gbx_the_game.bank);
    settings = gbx_entry(GBX_ID_SETTINGS, GBX_ENTRY_SETTINGS);
    gbx_the_probe.pal = settings->video.pal;

    gbx_display_start(settings->video, settings->frame_vblanks);
    /* The video timing settles, and the player has a whole frame to write its requests. */
    for (int i = 0; i < 3; i++) gbx_display_next_vblank(gbx_display_vblanks());

    gbx_frame_start(&memory, settings);
    list_systems(&memory);
    gbx_counters_start(&memory, systems, system_count);
    gbx_world_start(memory, &(gbx_world_parts){settings, gbx_the_game.types,
                                               gbx_the_game.type_count, systems, system_count});
    gbx_tape_seed();
}

/* The clock counts 60 a second: one for each NTSC video frame, and six for five PAL ones. */
static uint32_t clock_time(uint32_t video_frames)
{
    return video_frames + (settings->video.pal ? video_frames / 5 : 0);
}

/* On PAL a video frame also falls between counts. */
static gbx_fixed drawn_phase(const gbx_clock *clock, uint32_t video_frames)
{
    gbx_fixed between = settings->video.pal ? (gbx_fixed)(video_frames % 5) * GBX_ONE / 5 : 0;
    return gbx_min(GBX_ONE, gbx_clock_phase(clock, clock_time(video_frames)) +
                                between / settings->tick_period);
}

static void run_ticks(gbx_clock *clock, uint32_t now)
{
    /* The time that a load took is not owed. */
    if (loaded || gbx_disc_delay) gbx_clock_realign(clock, now);
    loaded = false;
    gbx_disc_delay = 0;

    gbx_charge(GBX_ACCOUNT_FRAME);
    uint32_t started = gbx_cycles(), dropped = clock->stats.dropped_ticks;
    for (; !loaded && !gbx_tape_has_ended() && gbx_clock_due(clock, now); counters.ticks++) {
        gbx_tape_begin_tick();
        loaded = gbx_world_tick();
        gbx_tape_end_tick();
    }
    gbx_clock_end_frame(clock);
    counters.ticks_dropped = clock->stats.dropped_ticks - dropped;
    counters.tick_cycles = gbx_cycles() - started;
}

static void draw_frame(gbx_fixed phase)
{
    bool isolated = gbx_the_probe.options & GBX_PROBE_ISOLATE_TIMING;
    if (isolated) gbx_display_wait_until_idle();
    uint32_t started = gbx_cycles();
    gbx_world_place(phase);
    counters.placing_cycles = gbx_cycles() - started;
    gbx_frame_begin(phase);
    bool restore_interrupts = isolated && gbx_interrupts_off();
    gbx_world_draw();
    gbx_interrupts_restore(restore_interrupts);
    gbx_frame_submit(gbx_world_scene()->background);
    counters.cpu_cycles = counters.tick_cycles + gbx_cycles() - started;
    gbx_charge(GBX_ACCOUNT_WAITING);
}

static uint32_t video_cycles(void)
{
    return settings->video.pal ? GBX_PAL_FRAME_CYCLES : GBX_NTSC_FRAME_CYCLES;
}

/* Each side's first frame builds its packets, which is slow, so a load ends by drawing both. */
static void draw_after_load(void)
{
    draw_frame(GBX_ONE);
    gbx_display_wait_until_taken();
    gbx_counters_end_frame();
}

/* After a late frame the next begins at once, so the VBlanks that passed can be one too few. */
static uint32_t vblanks_needed(uint32_t vblanks_passed)
{
    uint32_t for_cpu = counters.cpu_cycles / video_cycles() + 1;
    return for_cpu > vblanks_passed ? for_cpu : vblanks_passed;
}

static void record_frame(uint32_t video_frames, uint32_t vblanks_taken)
{
    gbx_display_stats display = gbx_display_take_stats();
    counters.gpu_cycles = display.gpu_cycles;
    counters.fields_overrun = display.fields_overrun;
    last_frame = (gbx_frame_times){vblanks_taken, counters.cpu_cycles, counters.gpu_cycles,
                                   video_cycles(), loaded};
    gbx_the_probe.video_frames = video_frames;
    for (uint32_t i = 0; i < system_count; i++)
        if (systems[i]->end_frame) systems[i]->end_frame();
    gbx_counters_end_frame();
    gbx_check_stack();
    gbx_the_probe.drawn_frames++;
    gbx_the_probe.ticks = gbx_ticks();
    if (!(gbx_disc_delay & GBX_DELAY_LOAD) && vblanks_taken > gbx_the_probe.worst_frame_vblanks)
        gbx_the_probe.worst_frame_vblanks = vblanks_taken;
}

gbx_frame_times gbx_last_frame(void)
{
    return last_frame;
}

/* Plays until the player's limit or a replay's end. The last frame shows the state after exactly
 * that much time. */
static void play(void)
{
    gbx_clock clock = gbx_clock_make(
        (gbx_clock_config){settings->tick_period, settings->catch_up, settings->max_ticks}, 1);
    uint32_t vblank = gbx_display_next_vblank(gbx_display_vblanks());
    const uint32_t before_first = vblank - 1;
    gbx_the_probe.state = GBX_GAME_RUNNING;

    for (bool last = false; !last;) {
        uint32_t video_frames = vblank - before_first, limit = gbx_the_probe.stop_after;
        last = limit && video_frames >= limit;
        if (last) video_frames = limit;
        run_ticks(&clock, clock_time(video_frames));
        last = last || gbx_tape_has_ended();
        if (gbx_disc_delay & GBX_DELAY_LOAD) draw_after_load();
        draw_frame(drawn_phase(&clock, video_frames));

        uint32_t began = vblank;
        gbx_display_wait_until_taken();
        /* A load drew two frames, and the first one of play is not to queue behind them. */
        if (gbx_disc_delay & GBX_DELAY_LOAD) gbx_display_wait_until_idle();
        do vblank = gbx_display_next_vblank(vblank);
        while (vblank - began < settings->frame_vblanks);
        record_frame(video_frames, vblanks_needed(vblank - began));
    }
}

/** Called by start.S. */
_Noreturn void gbx_main(void);
void gbx_main(void)
{
    start();
    gbx_world_enter(0);
    for (int side = 0; side < 2 && gbx_disc_delay; side++) draw_after_load();
    gbx_disc_delay = 0;
    play();
    gbx_report_world(gbx_world_arena());
    gbx_display_wait_until_shown();
    gbx_the_probe.state = GBX_GAME_STOPPED;
    for (;;) {
    }
}
