#include "runtime/world/world.h"

#include <greybox/random.h>
#include <greybox/scene.h>

#include "runtime/core/bank.h"
#include "runtime/core/code_layout.h"
#include "runtime/core/meter.h"
#include "runtime/world/hooks.h"
#include "runtime/world/interpolation.h"
#include "runtime/world/lifetime.h"
#include "runtime/world/spawn.h"
#include "runtime/world/state_hash.h"
#include "runtime/world/timing.h"

GBX_PREFER_SMALL_CODE

typedef struct {
    gbx_phase phase;
    uint32_t account;
    void (*run)(void);
} step;

void (*gbx_fetch_scene)(gbx_arena *arena, uint32_t id);
void (*gbx_finish_fetching)(void);

const gbx_interpolator *gbx_interpolation;
gbx_fixed gbx_drawn_lag;

static gbx_world_parts game;

/* The systems' tick hooks in order, up to an empty one: for each kind of tick. */
static step *schedules[GBX_TICK_KIND_COUNT];

static gbx_arena all_scene_memory, scene_memory;
static const gbx_scene_header *scene;
static gbx_scene_id current, requested;

#define EACH_SYSTEM(system)                                     \
    for (const gbx_system *const *each = game.systems, *system; \
         each != game.systems + game.system_count && (system = *each); each++)

/* Within EACH_SYSTEM. */
#define ITS_ACCOUNT (GBX_FIRST_SYSTEM_ACCOUNT + (uint32_t)(each - game.systems))

static void call_tick_hooks(void)
{
    gbx_hooks_call(GBX_HOOK_TICK);
}

static void call_paused_tick_hooks(void)
{
    gbx_hooks_call(GBX_HOOK_PAUSED_TICK);
}

static void call_draw_hooks(void)
{
    gbx_world_counters.actors = gbx_actors.count;
    gbx_hooks_call(GBX_HOOK_DRAW);
}

const gbx_system gbx_world_hooks = {
    .name = "world",
    .tick = {[GBX_PHASE_SCRIPTS] = call_tick_hooks, [GBX_PHASE_PAUSED] = call_paused_tick_hooks},
    .draw = call_draw_hooks,
    .in_each_view = true,
    .counters = &gbx_world_counters,
    .counter_names = GBX_WORLD_COUNTERS(GBX_COUNTER_NAME),
};

static bool runs(gbx_phase phase, gbx_tick_kind kind)
{
    if (phase == GBX_PHASE_LATCH || phase > GBX_PHASE_PAUSED) return true;
    return kind == (phase == GBX_PHASE_PAUSED ? GBX_TICK_PAUSED : GBX_TICK_PLAYING);
}

static step *make_schedule(gbx_arena *arena, gbx_tick_kind kind)
{
    step *steps = GBX_ARENA_ARRAY(arena, step, game.system_count * GBX_PHASE_COUNT + 1);
    step *next = steps;
    for (gbx_phase phase = 0; phase < GBX_PHASE_COUNT; phase++)
        EACH_SYSTEM (system)
            if (system->tick[phase] && runs(phase, kind))
                *next++ = (step){phase, ITS_ACCOUNT, system->tick[phase]};
    next->phase = GBX_PHASE_COUNT;
    return steps;
}

void gbx_world_start(gbx_arena arena, const gbx_world_parts *parts)
{
    game = *parts;
    scene = NULL;
    for (gbx_tick_kind kind = 0; kind < GBX_TICK_KIND_COUNT; kind++)
        schedules[kind] = make_schedule(&arena, kind);
    gbx_time_start(GBX_COUNTS_A_SECOND / game.settings->tick_period);
    gbx_random_seed(game.settings->seed);
    gbx_persistent_start(&arena);
    EACH_SYSTEM (system)
        if (system->start) system->start(&arena, game.settings);
    all_scene_memory = arena;
}

static void leave_scene(void)
{
    gbx_end_all();
    /* All are asked each time round, so that they wind down side by side. */
    for (bool done = false; !done;) {
        done = true;
        EACH_SYSTEM (system)
            if (system->leave_scene && !system->leave_scene()) done = false;
    }
    gbx_world_counters.scene_switches++;
}

void gbx_world_enter(uint32_t scene_index)
{
    if (scene) leave_scene();
    current = gbx_scene_at(scene_index);
    requested = (gbx_scene_id){0};
    scene_memory = all_scene_memory;
    if (gbx_fetch_scene) gbx_fetch_scene(&scene_memory, current.id);
    scene = gbx_entry(current.id, GBX_ENTRY_SCENE);
    gbx_time_restart_scene();
    gbx_world_load(&scene_memory, scene, game.types, game.type_count);
    EACH_SYSTEM (system)
        if (system->enter_scene) system->enter_scene(&scene_memory, scene);
    gbx_settle();
    if (gbx_finish_fetching) gbx_finish_fetching();
}

static const step *run_until(const step *next, gbx_phase end)
{
    for (; next->phase < end; next++) {
        gbx_charge(next->account);
        next->run();
        gbx_settle();
    }
    gbx_charge(GBX_ACCOUNT_FRAME);
    return next;
}

bool gbx_world_tick(void)
{
    if (gbx_interpolation) gbx_interpolation->begin_tick();
    const step *next = run_until(schedules[gbx_time_begin_tick()], GBX_PHASE_RECORD);
    gbx_time_end_tick();
    bool switches = requested.id != 0;
    if (switches) gbx_world_enter(requested.id - (uint32_t)GBX_ID_FIRST_SCENE);
    run_until(next, GBX_PHASE_COUNT);
    return switches;
}

void gbx_world_place(gbx_fixed phase)
{
    if (gbx_interpolation)
        gbx_interpolation->blend(phase);
    else
        gbx_actors_compose();
}

static void draw_view(bool is_first)
{
    EACH_SYSTEM (system) {
        if (!system->draw || !(is_first || system->in_each_view)) continue;
        gbx_charge(ITS_ACCOUNT);
        system->draw();
    }
    gbx_charge(GBX_ACCOUNT_FRAME);
}

void gbx_world_draw(void)
{
    gbx_drawing = true;
    gbx_actors.movable = 0;
    for (bool first = true; first || (gbx_next_view && gbx_next_view()); first = false)
        draw_view(first);
    gbx_next_view = NULL;
    gbx_actors.movable = gbx_actors.capacity;
    gbx_drawing = false;
    if (gbx_interpolation) gbx_interpolation->restore();
}

uint32_t gbx_world_hash(void)
{
    uint32_t hash = gbx_hash_own_state();
    EACH_SYSTEM (system)
        if (system->hash) hash = system->hash(hash);
    return hash;
}

const gbx_world_parts *gbx_world_game(void)
{
    return &game;
}

const gbx_scene_header *gbx_world_scene(void)
{
    return scene;
}

gbx_arena *gbx_world_arena(void)
{
    return &scene_memory;
}

uint32_t gbx_free_ram(void)
{
    return (uint32_t)gbx_arena_free_bytes(&scene_memory);
}

uint32_t gbx_scene_count(void)
{
    return game.settings->scene_count;
}

gbx_scene_id gbx_current_scene(void)
{
    return current;
}

bool gbx_request_scene(gbx_scene_id wanted)
{
    GBX_ASSERT_SIMULATING();
    if (!gbx_entry(wanted.id, GBX_ENTRY_SCENE)) return false;
    requested = wanted;
    return true;
}
