/* What the rest of the engine needs of Animators. */
#pragma once

#include <greybox/animation.h>

#include "formats/skeleton.h"

typedef struct {
    GBX_ANIMATION_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_animation_stats;

extern gbx_animation_stats gbx_animation_counters;

/** That of its actor's mesh or node as they are now, or NULL. */
const gbx_skeleton *gbx_animator_skeleton(gbx_animator *animator);

/** The pose that it gives `skeleton` in the frame being drawn. `animator` may be NULL. */
gbx_pose gbx_animator_drawn_pose(const gbx_animator *animator, const gbx_skeleton *skeleton);

/** From now on, meshes are posed before they are drawn. It is in render/mesh/skin.c. */
void gbx_skins_start(void);
