#include "runtime/anim/bones.h"

#include "runtime/anim/sampling.h"
#include "runtime/collision/geometry.h"

static const gbx_bone *bone_at(const gbx_skeleton *skeleton, uint32_t bone)
{
    return (const gbx_bone *)gbx_at(skeleton, skeleton->bones_at) + bone;
}

static bool is_named(const gbx_skeleton *skeleton, uint32_t bone, const char *name)
{
    return __builtin_strcmp(gbx_at(skeleton, bone_at(skeleton, bone)->name_at), name) == 0;
}

uint32_t gbx_find_bone(const gbx_skeleton *skeleton, const char *name, uint32_t guess)
{
    if (guess < skeleton->bone_count && is_named(skeleton, guess, name)) return guess;
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++)
        if (is_named(skeleton, bone, name)) return bone;
    return GBX_NO_BONE;
}

static gbx_basis basis_of(gbx_quat rotation)
{
    gbx_vec3 axes[3];
    gbx_rotation_axes(axes, rotation, GBX_BASIS_BITS);
    gbx_vec3 x = axes[0], y = axes[1], z = axes[2];
    return (gbx_basis){.m = {{(int16_t)x.x, (int16_t)y.x, (int16_t)z.x},
                             {(int16_t)x.y, (int16_t)y.y, (int16_t)z.y},
                             {(int16_t)x.z, (int16_t)y.z, (int16_t)z.z}}};
}

static gbx_fixed to_metres(const gbx_skeleton *skeleton, int axis, int32_t steps)
{
    int excess = skeleton->grid_bits - GBX_FIXED_BITS;
    return skeleton->center[axis] +
           (excess > 0 ? gbx_round_shift(steps, excess) : steps * (1 << -excess));
}

gbx_bone_place gbx_place_bone(const gbx_skeleton *skeleton, const gbx_pose *pose, uint32_t bone)
{
    gbx_pose_cursor cursor;
    gbx_bone_sample sample;
    gbx_seek_pose(&cursor, skeleton, pose);
    gbx_sample_bone(&sample, &cursor, bone);
    gbx_basis rotation = basis_of(sample.rotation);
    gbx_vec3 steps = sample.position, scale = gbx_vec3_scale(sample.scale, skeleton->size);
    while ((bone = bone_at(skeleton, bone)->parent) != GBX_NO_BONE) {
        gbx_sample_bone(&sample, &cursor, bone);
        gbx_basis parent = basis_of(sample.rotation);
        if (sample.is_scaled) steps = gbx_scaled(steps, sample.scale);
        steps = gbx_vec3_add(sample.position, gbx_basis_apply(&parent, steps));
        gbx_basis_multiply(&rotation, &parent, &rotation);
    }
    return (gbx_bone_place){{to_metres(skeleton, 0, steps.x), to_metres(skeleton, 1, steps.y),
                             to_metres(skeleton, 2, steps.z)},
                            rotation,
                            scale};
}
