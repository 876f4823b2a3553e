#include <greybox/random.h>
#include <greybox/replay.h>
#include <greybox/time.h>

#include "runtime/core/system.h"
#include "runtime/world/input.h"

typedef struct {
    const gbx_recording *recording;
    uint32_t run, ticks_into_run;
} cursor;

static struct {
    gbx_replay_state mode;
    bool starting, done;
    uint32_t frames, seed;
    gbx_recording *target;
    cursor played;
} replay;

static cursor ghost;

static struct {
    uint32_t frames_lost;
} counters;

/* The run that the next tick is in, or NULL at the end. */
static const gbx_replay_run *advance(cursor *at)
{
    if (!at->recording) return NULL;
    for (; at->run < at->recording->run_count; at->run++, at->ticks_into_run = 0) {
        const gbx_replay_run *run = &at->recording->runs[at->run];
        if (at->ticks_into_run++ < run->input.ticks) return run;
    }
    at->recording = NULL;
    return NULL;
}

static void record_tick(gbx_recording *recording)
{
    const gbx_pad_state pads[] = {gbx_latched(GBX_PAD_1)->now, gbx_latched(GBX_PAD_2)->now};
    for (int port = 0; port < GBX_PORT_COUNT && recording->frames == 0; port++)
        recording->held_before[port] = gbx_latched(GBX_PAD_1 + port)->held_before;

    gbx_replay_run *last = recording->run_count ? &recording->runs[recording->run_count - 1] : NULL;
    bool extended = last && !recording->frames_lost && last->paused == gbx_paused() &&
                    gbx_input_run_extend(&last->input, pads);
    if (!extended && recording->run_count == recording->capacity) {
        recording->frames_lost++;
        counters.frames_lost++;
        return;
    }
    if (!extended)
        recording->runs[recording->run_count++] =
            (gbx_replay_run){{1, {pads[0], pads[1]}}, gbx_paused()};
    replay.frames = ++recording->frames;
}

static void play_tick(void)
{
    const gbx_replay_run *run = advance(&replay.played);
    if (!run) {
        replay.mode = GBX_REPLAY_OFF;
        replay.done = true;
        return;
    }
    for (int port = 0; port < GBX_PORT_COUNT; port++) {
        gbx_latched_pad *pad = gbx_latched(GBX_PAD_1 + port);
        if (replay.frames == 0) pad->held_before = replay.played.recording->held_before[port];
        pad->now = run->input.pads[port];
        pad->driven = true;
    }
    replay.frames++;
}

/* A ghost waits out the game's pauses, and skips those in its recording. */
static void drive_ghost(void)
{
    gbx_latched_pad *pad = gbx_latched(GBX_PAD_GHOST);
    pad->held_before = pad->now.buttons;
    if (gbx_paused()) return;
    if (ghost.recording && ghost.run == 0 && ghost.ticks_into_run == 0)
        pad->held_before = ghost.recording->held_before[0];
    const gbx_replay_run *run = advance(&ghost);
    for (; run && run->paused; run = advance(&ghost)) {
        pad->held_before = run->input.pads[0].buttons;
        ghost.ticks_into_run = run->input.ticks;
    }
    pad->now = run ? run->input.pads[0] : (gbx_pad_state){0};
}

static void seed_if_starting(void)
{
    if (replay.starting) gbx_random_seed(replay.seed);
    replay.starting = false;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena;
    (void)scene;
    seed_if_starting();
}

static void latch(void)
{
    seed_if_starting();
    if (replay.mode == GBX_REPLAY_RECORDING) record_tick(replay.target);
    if (replay.mode == GBX_REPLAY_PLAYING) play_tick();
    drive_ghost();
}

/* Its stage comes after the input system's. */
const gbx_system gbx_replay_system = {
    .name = "replay",
    .enter_scene = enter_scene,
    .tick = {[GBX_PHASE_LATCH] = latch},
    .counters = &counters,
    .counter_names = GBX_COUNTER_NAME(frames_lost),
};

static void start(gbx_replay_state mode, uint32_t seed)
{
    GBX_ASSERT_SIMULATING();
    replay = (__typeof__(replay)){.mode = mode, .starting = true, .seed = seed};
}

void gbx_replay_record(gbx_recording *recording, uint32_t seed)
{
    GBX_ASSERT(recording && recording->runs, "a recording needs a buffer; see GBX_RECORDING");
    start(GBX_REPLAY_RECORDING, seed);
    *recording =
        (gbx_recording){.runs = recording->runs, .capacity = recording->capacity, .seed = seed};
    replay.target = recording;
}

void gbx_replay_play(const gbx_recording *recording)
{
    GBX_ASSERT(recording, "there is no recording to play; to stop, call gbx_replay_stop");
    start(GBX_REPLAY_PLAYING, recording->seed);
    replay.played.recording = recording;
}

void gbx_replay_stop(void)
{
    GBX_ASSERT_SIMULATING();
    replay.mode = GBX_REPLAY_OFF;
    replay.starting = false;
}

gbx_replay_state gbx_replay_mode(void)
{
    return replay.mode;
}

uint32_t gbx_replay_frames(void)
{
    return replay.frames;
}

uint32_t gbx_replay_seed(void)
{
    return replay.seed;
}

bool gbx_replay_done(void)
{
    return replay.done;
}

void gbx_replay_play_ghost(const gbx_recording *recording)
{
    GBX_ASSERT_SIMULATING();
    ghost = (cursor){.recording = recording};
}
