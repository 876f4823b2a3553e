/** Scenes, fades, and data that outlives a scene. Name a scene by its symbol in <assets.h>, such as
 *  SCENE_MAIN, by a property, or through the first two functions here. */
#pragma once

#include <greybox/types.h>

/** By its file's name without folder and extension, or by its place in greybox.json from 0. The
 *  result's `id` is zero if there is no such scene. */
gbx_scene_id gbx_scene_named(const char *name);
gbx_scene_id gbx_scene_at(uint32_t index);

uint32_t gbx_scene_count(void);

/** The scene that is running. */
gbx_scene_id gbx_current_scene(void);
uint32_t gbx_scene_index(void);
const char *gbx_scene_name(void);

/** The actor that holds the scene's script, or GBX_NO_ACTOR. */
gbx_actor gbx_scene_script(void);

/** Switches when this tick ends; the last request wins, and the running scene restarts. Every
 *  component gets `end`, and every handle goes stale. False for no scene. */
bool gbx_request_scene(gbx_scene_id scene);

/** Fades to black over `seconds`, switches, and fades in over as long. Until it has switched, more
 *  calls for the same scene change nothing. False for no scene. */
bool gbx_fade_to_scene(gbx_scene_id scene, gbx_fixed seconds);

/** Takes the picture from its present level to another: 0 is clear, GBX_ONE black and -GBX_ONE
 *  white. Fades go on while the game is paused, and across scenes. */
void gbx_fade(gbx_fixed level, gbx_fixed seconds);
gbx_fixed gbx_fade_level(void);
bool gbx_fading(void);

/** Marks a variable as game state that outlives scenes: `GBX_PERSISTENT int32_t lives = 3;`
 *  Replays check it, which they cannot do for a plain global. */
#define GBX_PERSISTENT __attribute__((section("gbx_persistent"), aligned(4)))

/** Gives every persistent variable its first value again, as for a new game. */
void gbx_reset_persistent(void);

/** Bytes of RAM that neither the program nor this scene uses. */
uint32_t gbx_free_ram(void);
