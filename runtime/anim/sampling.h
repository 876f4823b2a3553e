/* Reading a bone's place from a skeleton's clips. */
#pragma once

#include "formats/bank.h"
#include "formats/skeleton.h"
#include "runtime/core/scalar.h"

/** A time within a clip. */
typedef struct {
    const gbx_bone_track *tracks;
    const gbx_key *constants, *row, *next_row;
    int32_t fraction; /* of the way between the rows; Q12 */
} gbx_clip_cursor;

/** A time within each of a gbx_pose's clips. */
typedef struct {
    gbx_clip_cursor now, old;
    gbx_fixed old_share;
} gbx_pose_cursor;

/** A bone in its parent's space, in the units of its keys. */
typedef struct {
    gbx_quat rotation; /* a blend is shorter than one */
    gbx_vec3 position, scale;
    bool is_scaled; /* otherwise `scale` is unset */
} gbx_bone_sample;

/** GBX_NO_CLIP gives the resting pose. */
static inline const gbx_clip *gbx_clip_of(const gbx_skeleton *skeleton, int32_t clip)
{
    if (clip == GBX_NO_CLIP) return gbx_at(skeleton, skeleton->rest_at);
    return (const gbx_clip *)gbx_at(skeleton, skeleton->clips_at) + clip;
}

void gbx_seek_pose(gbx_pose_cursor *cursor, const gbx_skeleton *skeleton, const gbx_pose *pose);
void gbx_sample_bone(gbx_bone_sample *sample, const gbx_pose_cursor *cursor, uint32_t bone);

/* The parts of gbx_sample_bone, for the loop that poses meshes. */

GBX_INLINE gbx_quat gbx_unpack_key(const gbx_key *key)
{
    uint32_t xy = key->xy, zw = key->zw;
    return (gbx_quat){(int16_t)xy, (int32_t)xy >> 16, (int16_t)zw, (int32_t)zw >> 16};
}

GBX_INLINE int32_t gbx_between(int32_t from, int32_t to, int32_t fraction)
{
    return from + ((to - from) * fraction >> GBX_FIXED_BITS);
}

GBX_INLINE gbx_quat gbx_read_key(const gbx_clip_cursor *cursor, uint32_t number, int32_t fraction)
{
    if (!(number & GBX_KEY_VARIES)) return gbx_unpack_key(&cursor->constants[number]);
    gbx_quat a = gbx_unpack_key(&cursor->row[number - GBX_KEY_VARIES]),
             b = gbx_unpack_key(&cursor->next_row[number - GBX_KEY_VARIES]);
    return (gbx_quat){gbx_between(a.x, b.x, fraction), gbx_between(a.y, b.y, fraction),
                      gbx_between(a.z, b.z, fraction), gbx_between(a.w, b.w, fraction)};
}

GBX_INLINE gbx_vec3 gbx_read_vector_key(const gbx_clip_cursor *cursor, uint32_t number,
                                        int32_t fraction)
{
    gbx_quat key = gbx_read_key(cursor, number, fraction);
    return (gbx_vec3){key.x, key.y, key.z};
}

GBX_INLINE void gbx_sample_track(gbx_bone_sample *sample, const gbx_clip_cursor *cursor,
                                 uint32_t bone)
{
    /* Two loads, where the fields would take four. */
    const uint32_t *track = (const uint32_t *)&cursor->tracks[bone];
    uint32_t rotation_and_position = track[0], scale_and_smooth = track[1];
    int32_t fraction = cursor->fraction & (int32_t)(scale_and_smooth >> 16);
    sample->rotation = gbx_read_key(cursor, rotation_and_position & 0xFFFF, fraction);
    sample->position = gbx_read_vector_key(cursor, rotation_and_position >> 16, fraction);
    sample->is_scaled = (scale_and_smooth & 0xFFFF) != GBX_KEY_UNSCALED;
    if (sample->is_scaled)
        sample->scale = gbx_read_vector_key(cursor, scale_and_smooth & 0xFFFF, fraction);
}

/** The matrix of a sample's rotation, as its columns, with `bits` after the point. */
GBX_INLINE void gbx_rotation_axes(gbx_vec3 axes[3], gbx_quat q, int bits)
{
    enum { PRODUCT_BITS = 2 * GBX_ROTATION_BITS, UNNOTICED = 1 << (PRODUCT_BITS - 11) };
    int32_t xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    int32_t squared_length = xx + yy + zz + q.w * q.w;
    gbx_vec3 v = {q.x, q.y, q.z};
    if (squared_length < (1 << PRODUCT_BITS) - UNNOTICED) {
        int32_t gain = (1 << PRODUCT_BITS) / ((squared_length >> GBX_ROTATION_BITS) | 1);
        v = (gbx_vec3){v.x * gain >> GBX_ROTATION_BITS, v.y * gain >> GBX_ROTATION_BITS,
                       v.z * gain >> GBX_ROTATION_BITS};
        xx = v.x * q.x, yy = v.y * q.y, zz = v.z * q.z;
    }
    const int shift = PRODUCT_BITS - 1 - bits;
    int32_t xy = v.x * q.y, xz = v.x * q.z, yz = v.y * q.z;
    int32_t wx = v.x * q.w, wy = v.y * q.w, wz = v.z * q.w, one = 1 << bits;
    axes[0] = (gbx_vec3){one - ((yy + zz) >> shift), (xy + wz) >> shift, (xz - wy) >> shift};
    axes[1] = (gbx_vec3){(xy - wz) >> shift, one - ((xx + zz) >> shift), (yz + wx) >> shift};
    axes[2] = (gbx_vec3){(xz + wy) >> shift, (yz - wx) >> shift, one - ((xx + yy) >> shift)};
}
