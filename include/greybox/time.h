/** Game time. It passes in ticks: 60 a second unless greybox.json says otherwise, on NTSC and PAL
 *  alike, however long frames take. */
#pragma once

#include <greybox/types.h>

/** The length of the running tick in seconds. At 60 a second it is 68 or 69 steps, so that a
 *  second's ticks add up to exactly GBX_ONE. */
gbx_fixed gbx_dt(void);

/** Ticks a second. */
uint32_t gbx_tick_rate(void);

/** How many ticks have finished since the game started, paused ones too. */
uint32_t gbx_ticks(void);

/** How many ticks this scene has played, without the paused ones, and the same in seconds. */
uint32_t gbx_scene_ticks(void);
gbx_fixed gbx_scene_seconds(void);

/** From the next tick on, a paused game runs `paused_tick` hooks instead of `tick` hooks. It is
 *  still drawn. A new scene starts unpaused. */
void gbx_set_paused(bool paused);
bool gbx_paused(void);

/** Freezes the game for exactly the next `ticks` ticks: no component's hook runs, nothing moves,
 * and the scene's time stands still. Shake, fades and sound go on, and a button that is pressed and
 *  released within it is missed. The longer of two hit-stops wins, and a new scene ends it. */
void gbx_hit_stop(uint32_t ticks);
