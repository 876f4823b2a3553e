#include "formats/hash.h"
#include "runtime/core/system.h"
#include "runtime/effects/particle_pool.h"
#include "runtime/psx/stopwatch.h"
#include "runtime/psx/system.h"
#include "runtime/render/frame.h"

gbx_particle_stats gbx_particle_counters;
static gbx_particle_stats last_frame;
static bool moved_in_last_tick;

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    gbx_particle_pool_start(arena, settings->particle_budget);
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena, (void)scene;
    gbx_particle_pool_empty();
    gbx_particle_emission_start(gbx_random_state());
}

static void advance(void)
{
    uint32_t started = gbx_stopwatch_start();
    moved_in_last_tick = true;
    gbx_particle_pool_age();
    gbx_particle_counters.cycles += gbx_stopwatch_read(started);
}

static void emit(void)
{
    uint32_t started = gbx_cycles();
    gbx_particle_emitters_tick();
    gbx_particle_counters.cycles += gbx_cycles() - started;
}

static void stand_still(void)
{
    moved_in_last_tick = false;
}

static void draw(void)
{
    uint32_t started = gbx_cycles();
    if (gbx_particles.alive) gbx_draw_particles(moved_in_last_tick ? GBX_ONE - gbx_frame.phase : 0);
    gbx_particle_counters.alive = gbx_particles.alive;
    gbx_particle_counters.cycles += gbx_cycles() - started;
    last_frame = gbx_particle_counters;
}

static uint32_t add_to_hash(uint32_t hash)
{
    return gbx_hash_word(hash, gbx_particles.alive);
}

gbx_particle_stats gbx_particles_last_frame(void)
{
    return last_frame;
}

const gbx_system gbx_particle_system = {
    .name = "particle",
    .stage = GBX_STAGE_LATE,
    .start = start,
    .enter_scene = enter_scene,
    .tick =
        {[GBX_PHASE_EARLY] = advance, [GBX_PHASE_LATE] = emit, [GBX_PHASE_PAUSED] = stand_still},
    .draw = draw,
    .in_each_view = true,
    .hash = add_to_hash,
    .counters = &gbx_particle_counters,
    .counter_names = GBX_PARTICLE_COUNTERS(GBX_COUNTER_NAME),
};
