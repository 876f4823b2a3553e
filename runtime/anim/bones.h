/* Single bones, for the simulation. The results are the same on the console and the desktop. */
#pragma once

#include "formats/skeleton.h"
#include "runtime/core/basis.h"

/** In the space of the skeleton's actor. */
typedef struct {
    gbx_vec3 position;
    gbx_basis rotation;
    gbx_vec3 scale; /* the bone's own */
} gbx_bone_place;

/** GBX_NO_BONE if it has none of that name. `guess` is tried first. */
uint32_t gbx_find_bone(const gbx_skeleton *skeleton, const char *name, uint32_t guess);

gbx_bone_place gbx_place_bone(const gbx_skeleton *skeleton, const gbx_pose *pose, uint32_t bone);
