/* Time passing in a skeleton's clips. */
#pragma once

#include <greybox/animation.h>

#include "formats/skeleton.h"

/** GBX_NO_CLIP if it has none of that name. "" is its first. */
int32_t gbx_find_clip(const gbx_skeleton *skeleton, const char *name);
const char *gbx_name_of_clip(const gbx_skeleton *skeleton, int32_t clip);

/** Goes to the clip's start, or to its end for a negative speed, and ends any fade. */
void gbx_playback_start(gbx_playback *playback, const gbx_skeleton *skeleton, int32_t clip,
                        gbx_fixed speed);

/** The same, with a fade from whichever clip shows most. */
void gbx_playback_fade_to(gbx_playback *playback, const gbx_skeleton *skeleton, int32_t clip,
                          gbx_fixed seconds, gbx_fixed speed);

/** Adds to `events`, and returns how many found no room. */
uint32_t gbx_playback_advance(gbx_playback *playback, const gbx_skeleton *skeleton,
                              gbx_fixed seconds, gbx_animation_events *events);

/** The pose as it was `lag` of the last advance ago: 0 for now, and GBX_ONE for before it. */
gbx_pose gbx_playback_pose(const gbx_playback *playback, const gbx_skeleton *skeleton,
                           gbx_fixed lag);
