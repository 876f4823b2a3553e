/* A subsystem, as the frame loop sees it. Name one `gbx_NAME_system`: the build lists it for any
 * game whose scenes or scripts reach the file that defines it, and no other game pays for it. */
#pragma once

#include <greybox/log.h>

#include "formats/scene.h"
#include "formats/settings.h"
#include "runtime/core/arena.h"

/** Systems run each hook in this order, and by name within a stage. */
typedef enum {
    GBX_STAGE_VIEWS = -2,
    GBX_STAGE_RESOURCES,
    GBX_STAGE_DEFAULT,
    GBX_STAGE_LATE,
} gbx_stage;

/** The parts of a tick, in order. What a phase spawns or destroys is settled when it ends. A
 * hit-stop runs only those marked "every tick". */
typedef enum {
    GBX_PHASE_LATCH,   /* every tick: take in input, and whatever else is asynchronous */
    GBX_PHASE_EARLY,   /* unless paused: before components tick */
    GBX_PHASE_SCRIPTS, /* unless paused: components' `tick` hooks */
    GBX_PHASE_MOTION,  /* unless paused: act on what scripts asked for */
    GBX_PHASE_LATE,    /* unless paused: follow what has moved */
    GBX_PHASE_PAUSED,  /* instead of those four: components' `paused_tick` hooks */
    GBX_PHASE_FINISH,  /* every tick: the last chance to request a scene */
    GBX_PHASE_RECORD,  /* every tick, after any scene switch: the state is final and counted */
    GBX_PHASE_COUNT,
} gbx_phase;

/** Every member but `name` is optional. */
typedef struct {
    const char *name;
    gbx_stage stage;

    /** Once. What it takes from the arena lasts as long as the program. */
    void (*start)(gbx_arena *arena, const gbx_settings *settings);

    /** When the scene's actors exist, before any `begin`. The arena lasts as long as the scene. */
    void (*enter_scene)(gbx_arena *arena, const gbx_scene_header *scene);

    /** After every `end`, and again until it returns true: then nothing of the system's may be
     *  using the scene's memory. */
    bool (*leave_scene)(void);

    void (*tick[GBX_PHASE_COUNT])(void);

    /** Once a frame, after its ticks. It may change only what is drawn. */
    void (*draw)(void);

    /** With split screen, `draw` is called again for each view after the first. It must then link
     *  no packet twice, and add to its counters. Whatever draws in the world sets this. */
    bool in_each_view;

    /** For instruments: once the frame is submitted and timed, before counters are recorded. */
    void (*end_frame)(void);

    /** Adds the simulation state that it keeps outside components, with gbx_hash_word. */
    uint32_t (*hash)(uint32_t hash);

    /** A struct of uint32_t that the frame loop records and zeroes after each frame, and its
     *  members' names, each followed by a comma. */
    void *counters;
    const char *counter_names;
} gbx_system;

#define GBX_COUNTER_NAME(name) #name ","

/** How far every view is shifted from its camera, to shake it. */
extern gbx_vec3 gbx_view_offset;

/** Set by what waits for the disc, until the frame loop has seen it. That time is not owed. */
enum { GBX_DELAY_STALL = 1 << 0, GBX_DELAY_LOAD = 1 << 1 };
extern uint32_t gbx_disc_delay;

/** True while `draw` hooks run. */
extern bool gbx_drawing;

/** A `draw` hook sets this for a frame with several views. It moves on to the next, if any. */
extern bool (*gbx_next_view)(void);

/** For whatever changes the simulation, which must not depend on the frame rate. */
#define GBX_ASSERT_SIMULATING() \
    GBX_ASSERT(!gbx_drawing, "a draw hook may change only what is drawn; do this in a tick hook")
