/* Times each system in each frame, and samples the program counter, for `greybox profile`. */
#include <greybox/budget.h>
#include <greybox/time.h>

#include "formats/profile.h"
#include "runtime/core/meter.h"
#include "runtime/core/probe.h"
#include "runtime/psx/alarm.h"
#include "runtime/psx/system.h"
#include "runtime/world/world.h"

enum { SHORTEST_GAP = 2048, GAP_SPREAD_BITS = 12 };

static volatile gbx_profile_rings rings;
static volatile uint32_t account;
static uint32_t cycles[GBX_PROFILE_ACCOUNTS];

static void switch_account(uint32_t next)
{
    static uint32_t since, interrupts_then;
    bool were_on = gbx_interrupts_off();
    uint32_t now = gbx_cycles(), in_interrupts = gbx_interrupt_cycles - interrupts_then;
    cycles[account] += now - since - in_interrupts;
    cycles[GBX_ACCOUNT_INTERRUPTS] += in_interrupts;
    since = now;
    interrupts_then = gbx_interrupt_cycles;
    account = next;
    gbx_interrupts_restore(were_on);
}

/* Reading the time holds interrupts off, and samples would gather where it ends. */
static void note_account(uint32_t next)
{
    account = next;
}

static void take_sample(void);
static gbx_alarm sampler = {.ring = take_sample};

/* Even gaps would fall into step with a loop. */
static void take_sample(void)
{
    static uint32_t noise;
    if (account != GBX_ACCOUNT_WAITING) {
        rings.samples[rings.samples_written % GBX_PROFILE_SAMPLES] = gbx_interrupted_address();
        rings.samples_written++;
    }
    noise = noise * 1664525 + 1013904223;
    gbx_alarm_set_in(&sampler, SHORTEST_GAP + (noise >> (32 - GAP_SPREAD_BITS)));
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena, (void)settings;
    const gbx_world_parts *game = gbx_world_game();
    GBX_ASSERT(GBX_FIRST_SYSTEM_ACCOUNT + game->system_count <= GBX_PROFILE_ACCOUNTS,
               "there are more systems than GBX_PROFILE_ACCOUNTS");
    rings.account_names[GBX_ACCOUNT_INTERRUPTS] = gbx_address_of("interrupts");
    rings.account_names[GBX_ACCOUNT_FRAME] = gbx_address_of("frame");
    for (uint32_t i = 0; i < game->system_count; i++)
        rings.account_names[GBX_FIRST_SYSTEM_ACCOUNT + i] = gbx_address_of(
            game->systems[i] == &gbx_world_hooks ? "components" : game->systems[i]->name);
    gbx_the_probe.profile = gbx_address_of(&rings);
    if (gbx_the_probe.options & GBX_PROBE_SAMPLE) take_sample();
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena, (void)scene;
    if (gbx_meter) return;
    /* What start-up took belongs to no frame. */
    gbx_meter = gbx_the_probe.options & GBX_PROBE_SAMPLE ? note_account : switch_account;
    switch_account(GBX_ACCOUNT_WAITING);
    cycles[GBX_ACCOUNT_INTERRUPTS] = 0;
}

static void end_frame(void)
{
    const gbx_frame_times times = gbx_last_frame();
    volatile gbx_profile_frame *frame = &rings.frames[rings.frames_written % GBX_PROFILE_FRAMES];
    frame->video_frame = gbx_the_probe.video_frames;
    frame->tick = gbx_ticks();
    frame->vblanks = times.vblanks;
    frame->cpu_cycles = times.cpu_cycles;
    frame->gpu_cycles = times.gpu_cycles;
    frame->changed_scene = times.changed_scene;
    switch_account(GBX_ACCOUNT_WAITING);
    for (int i = 0; i < GBX_PROFILE_ACCOUNTS; i++) {
        frame->cycles[i] = cycles[i];
        cycles[i] = 0;
    }
    rings.video_cycles = times.video_cycles;
    rings.frames_written++;
}

const gbx_system gbx_profiler_system = {
    .name = "profiler", .start = start, .enter_scene = enter_scene, .end_frame = end_frame};
