/* The simulation: scenes, and the ticks that run in them. It reads no hardware, and knows
 * subsystems only as the list that it is given. */
#pragma once

#include <greybox/component.h>

#include "runtime/core/system.h"

typedef struct {
    const gbx_settings *settings;
    gbx_component_type *const *types;
    uint32_t type_count;
    const gbx_system *const *systems; /* in order, with gbx_world_hooks among them */
    uint32_t system_count;
} gbx_world_parts;

/** Calls components' recurring hooks, and holds the world's counters. */
extern const gbx_system gbx_world_hooks;

/** Starts every system. What they leave of the arena is each scene's in turn. */
void gbx_world_start(gbx_arena arena, const gbx_world_parts *parts);

/** Leaves the running scene, if there is one, and begins another at once. Not from a hook. */
void gbx_world_enter(uint32_t scene_index);

/** Set in a game that loads from its disc. The first mounts a scene's entry before it is entered,
 *  and may take from its arena; the second follows every `begin`. */
extern void (*gbx_fetch_scene)(gbx_arena *arena, uint32_t id);
extern void (*gbx_finish_fetching)(void);

/** One tick, with all its phases. Returns whether it ended in a scene switch. */
bool gbx_world_tick(void);

/** Brings world matrices up to date for a frame; gbx_world_draw must follow. `phase` runs from 0,
 *  the last tick but one, to GBX_ONE, the last, and matters only with interpolation. */
void gbx_world_place(gbx_fixed phase);

/** Calls every system's `draw`. */
void gbx_world_draw(void);

/** Covers actors, component fields, random numbers, pausing, persistent data and every system's
 *  `hash`. */
uint32_t gbx_world_hash(void);

const gbx_world_parts *gbx_world_game(void);
const gbx_scene_header *gbx_world_scene(void);

/** What the running scene has left. */
gbx_arena *gbx_world_arena(void);
