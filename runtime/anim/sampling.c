#include "runtime/anim/sampling.h"

#define HOT GBX_HOT("6_poses")

static HOT void seek(gbx_clip_cursor *cursor, const gbx_skeleton *skeleton, int32_t number,
                     gbx_fixed time)
{
    const gbx_clip *clip = gbx_clip_of(skeleton, number);
    uint32_t place =
        (uint32_t)((uint64_t)(uint32_t)time * clip->rate >> (GBX_CLIP_RATE_BITS - GBX_FIXED_BITS));
    uint32_t row = place >> GBX_FIXED_BITS;
    bool at_end = row >= clip->last_row;
    cursor->tracks = gbx_at(skeleton, clip->tracks_at);
    cursor->constants = gbx_at(skeleton, skeleton->constants_at);
    cursor->row = (const gbx_key *)gbx_at(skeleton, clip->rows_at) +
                  (at_end ? clip->last_row : row) * clip->row_keys;
    cursor->next_row = cursor->row + (at_end ? 0 : clip->row_keys);
    cursor->fraction = (int32_t)(place % GBX_ONE);
}

HOT void gbx_seek_pose(gbx_pose_cursor *cursor, const gbx_skeleton *skeleton, const gbx_pose *pose)
{
    seek(&cursor->now, skeleton, pose->clip, pose->time);
    cursor->old_share = pose->old_share;
    if (pose->old_share) seek(&cursor->old, skeleton, pose->old_clip, pose->old_time);
}

static HOT __attribute__((noinline)) void sample_track(gbx_bone_sample *sample,
                                                       const gbx_clip_cursor *cursor, uint32_t bone)
{
    gbx_sample_track(sample, cursor, bone);
    if (!sample->is_scaled) sample->scale = (gbx_vec3){GBX_ONE, GBX_ONE, GBX_ONE};
}

GBX_INLINE gbx_vec3 blend_vectors(gbx_vec3 from, gbx_vec3 to, gbx_fixed share)
{
    return (gbx_vec3){gbx_between(from.x, to.x, share), gbx_between(from.y, to.y, share),
                      gbx_between(from.z, to.z, share)};
}

HOT void gbx_sample_bone(gbx_bone_sample *sample, const gbx_pose_cursor *cursor, uint32_t bone)
{
    sample_track(sample, &cursor->now, bone);
    const gbx_fixed share = cursor->old_share;
    if (!share) return;
    gbx_bone_sample old;
    sample_track(&old, &cursor->old, bone);
    gbx_quat a = sample->rotation, b = old.rotation;
    /* A quaternion and its negative are one rotation, and the nearer is the short way round. */
    if (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0) b = (gbx_quat){-b.x, -b.y, -b.z, -b.w};
    sample->rotation = (gbx_quat){gbx_between(a.x, b.x, share), gbx_between(a.y, b.y, share),
                                  gbx_between(a.z, b.z, share), gbx_between(a.w, b.w, share)};
    sample->position = blend_vectors(sample->position, old.position, share);
    sample->is_scaled |= old.is_scaled;
    if (sample->is_scaled) sample->scale = blend_vectors(sample->scale, old.scale, share);
}
