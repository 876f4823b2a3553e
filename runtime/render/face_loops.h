/* The innermost loops, in face_loops.S. They work on the scratchpad, which holds a gbx_projected
 * for each of the chunk's vertices, and then its lit colours. */
#pragma once

/* Offsets into gbx_face_job. */
#define JOB_SLOTS 0
#define JOB_SLOT_SHIFT 4
#define JOB_MIRROR 8
#define JOB_LAST_PIXEL 12
#define JOB_NEAREST_SAFE 16
#define JOB_SAFE_RANGE 20
#define JOB_LONGEST_EDGE 24
#define JOB_NEXT_DOUBTFUL 28

#ifndef __ASSEMBLER__
#include "runtime/psx/system.h"
#include "runtime/render/packet.h"

typedef struct {
    uint32_t xy;
    int32_t depth;
} gbx_projected;

#define GBX_PROJECTED ((gbx_projected *)GBX_SCRATCHPAD)

typedef struct {
    uint32_t *slots;
    int32_t slot_shift, mirror;
    uint32_t last_pixel;
    /* A face whose farthest corner lies within this range of depths is drawn as it is. */
    int32_t nearest_safe, safe_range;
    int32_t longest_edge;
    /* The others are appended here. */
    const uint32_t **next_doubtful;
} gbx_face_job;
_Static_assert(offsetof(gbx_face_job, next_doubtful) == JOB_NEXT_DOUBTFUL, "see the offsets above");

/** Links the prebuilt packets of a batch's visible faces. The result's low half counts them, and
 * its high half those that faced away. */
typedef uint32_t gbx_face_loop(const uint32_t *faces, uint32_t count, uint8_t *packets,
                               gbx_face_job *job, uint32_t layout);

/** By whether the chunk is lit, whether its faces must be checked against the screen's edges and
 *  the safe depths, and whether they are quads. */
extern gbx_face_loop *const gbx_face_loops[2][2][2];

/* Each of these takes a multiple of three, and reads a little past its input. */

void gbx_project_vertices(const gbx_vertex_trio *vertices, uint32_t count);

/** With the light that the GTE holds. The colours follow the normals. */
void gbx_light_one_color(const uint32_t *normals, uint32_t count, uint32_t *lit);
void gbx_light_many_colors(const uint32_t *normals, uint32_t count, uint32_t *lit);
#endif
