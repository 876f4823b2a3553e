/* Bones and their clips. A skeleton lies inside the mesh that it poses, or, to move a level's node,
 * is an entry of its own. Offsets count from its header.
 *
 * Lengths are steps of a grid, which for a mesh is the mesh's own. Each bone's space is scaled so
 * that no pose stretches it, which keeps every matrix within the GTE's range. */
#pragma once

#include <stdint.h>

enum {
    GBX_NO_BONE = 0xFFFF,
    GBX_NO_CLIP = -1,
    GBX_ROTATION_BITS = 14,
    GBX_POSE_SLOTS = 12, /* matrices that posing keeps at once; the first is the identity */
};

/** A position in steps, a Q12 scale, or a quaternion with GBX_ROTATION_BITS after the point. */
typedef struct {
    uint32_t xy, zw;
} gbx_key;

enum {
    GBX_KEY_VARIES = 0x8000, /* the rest of the number is a place in a row, not in `constants_at` */
    GBX_KEY_UNSCALED = 0x7FFF,
};

/** Where one bone's keys are, in one clip. */
typedef struct {
    uint16_t rotation, position, scale;
    uint16_t smooth; /* all ones, or zero to jump from key to key */
} gbx_bone_track;

/** Which pose: `clip`, blended from `old_clip`, of which `old_share` (Q12) is left. */
typedef struct {
    int32_t clip, time, old_clip, old_time, old_share;
} gbx_pose;

typedef struct {
    int32_t center[3]; /* of the grid; Q12 metres */
    int32_t grid_bits;
    int32_t size;          /* multiplies a level's node's scale; Q12 */
    uint16_t bone_count;   /* parents come first */
    uint16_t moving_count; /* those at the start, which move the mesh */
    uint16_t clip_count;
    uint8_t is_scaled; /* some moving bone is, so normals need matrices of their own */
    uint8_t holds_lit_pose;
    uint32_t first_clip; /* that plays when none is named */
    uint32_t bones_at, clips_at;
    uint32_t constants_at; /* gbx_key, each stored once */
    uint32_t rest_at;      /* a gbx_clip for the pose that the model was saved in */
    /* Every instance is posed into the mesh's own vertices just before it is drawn. */
    gbx_pose held;
    uint32_t holder; /* the `skeleton_at` of the level of detail that holds it */
} gbx_skeleton;
_Static_assert(sizeof(gbx_skeleton) == 72, "a new layout needs a new GBX_BANK_VERSION");

typedef struct {
    uint32_t name_at;
    uint32_t parent; /* or GBX_NO_BONE */
} gbx_bone;

typedef struct {
    uint32_t name_at;
    int32_t seconds;    /* Q12 */
    uint32_t rate;      /* rows in a Q12 step of time; GBX_CLIP_RATE_BITS after the point */
    uint16_t last_row;  /* the first is at its start, and this one at its end */
    uint16_t row_keys;  /* one for each position, rotation and scale that varies */
    uint32_t tracks_at; /* one for each bone */
    uint32_t rows_at;
    uint32_t marker_count, markers_at; /* earliest first */
} gbx_clip;
_Static_assert(sizeof(gbx_clip) == 32, "a new layout needs a new GBX_BANK_VERSION");

enum { GBX_CLIP_RATE_BITS = 32 };

typedef struct {
    uint32_t name_at;
    int32_t seconds;
} gbx_clip_marker;

/* A mesh's skin has, for each moving bone, a gbx_skin_bone and then a run for each chunk that the
 * bone has a part in. A run is a gbx_skin_run, its gbx_skin_vertex, and its normals. */

typedef struct {
    _Alignas(4) uint8_t slot;
    uint8_t parent_slot;
    uint16_t run_count;
} gbx_skin_bone;

/** Each word has a count in its low byte, and above it an offset into the mesh. */
typedef struct {
    uint32_t vertices, normals;
} gbx_skin_run;

typedef struct {
    int16_t x, y, z; /* in the bone's space */
    /* Twelve bits of offset from the chunk's vertices to its xy, and four from there to its z. */
    uint16_t place;
} gbx_skin_vertex;

/* A normal is packed as in a shade, and has that shade's number in byte 2, which a shade leaves
 * zero. */
