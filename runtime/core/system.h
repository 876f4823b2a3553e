/* A subsystem, as the frame loop sees it. Name one `gbx_NAME_system`: the build lists it for any
 * game whose scenes or scripts reach the file that defines it, and no other game pays for it. */
#pragma once

#include "formats/scene.h"
#include "formats/settings.h"
#include "runtime/core/arena.h"

/** Systems run each hook in this order, and by name within a stage. */
typedef enum {
    GBX_STAGE_RESOURCES = -1,
    GBX_STAGE_DEFAULT,
} gbx_stage;

/** Every member but `name` is optional. */
typedef struct {
    const char *name;
    gbx_stage stage;

    /** Once. What it takes from the arena lasts as long as the program. */
    void (*start)(gbx_arena *arena, const gbx_settings *settings);

    /** When the scene's actors exist, before any `begin`. The arena lasts as long as the scene. */
    void (*enter_scene)(gbx_arena *arena, const gbx_scene_header *scene);

    /** Once a frame, after its ticks. It may change only what is drawn. */
    void (*draw)(void);

    /** A struct of uint32_t that the frame loop records and zeroes after each frame, and its
     *  members' names, each followed by a comma. */
    void *counters;
    const char *counter_names;
} gbx_system;

#define GBX_COUNTER_NAME(name) #name ","
