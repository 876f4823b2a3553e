/* The loops that draw a group's particles, in particle_loops.S. */
#pragma once

/* Offsets into gbx_particle_job. */
#define PARTICLE_JOB_NOW 0
#define PARTICLE_JOB_SIZE 4
#define PARTICLE_JOB_GROWTH 8
#define PARTICLE_JOB_ASPECT 12
#define PARTICLE_JOB_NEAREST 16
#define PARTICLE_JOB_DEPTH_RANGE 20
#define PARTICLE_JOB_SLOT_SHIFT 24
#define PARTICLE_JOB_SLOTS 28
#define PARTICLE_JOB_LAST_PIXEL 32
#define PARTICLE_JOB_MODE 36
#define PARTICLE_JOB_FRAME_COUNT 40
#define PARTICLE_JOB_DROPPED 44
#define PARTICLE_JOB_FRAMES 48

#define PARTICLE_QUAD_BYTES 40
#define PARTICLE_SQUARE_BYTES 20

#ifndef __ASSEMBLER__
#include "runtime/core/basis.h"
#include "runtime/effects/particle_pool.h"
#include "runtime/psx/system.h"

typedef struct {
    uint32_t now;         /* the moment shown: ticks, with 16 bits after the point */
    int32_t size, growth; /* at death, and from then back to birth; in the GTE's units */
    uint32_t aspect;      /* pixels across for each pixel down; 8 bits after the point */
    uint32_t nearest, depth_range;
    int32_t slot_shift;
    uint32_t *slots;
    uint32_t last_pixel;
    uint32_t mode;
    int32_t frame_count;
    uint32_t dropped; /* a result */
    /* Each is a quad's four texel words. The last frame comes first. */
    uint32_t frames[GBX_MAX_PARTICLE_FRAMES][4];
    gbx_basis matrix; /* while it is worked out */
} gbx_particle_job;
_Static_assert(offsetof(gbx_particle_job, frames) == PARTICLE_JOB_FRAMES, "see the offsets above");

#define GBX_PARTICLE_JOB ((gbx_particle_job *)GBX_SCRATCHPAD)

/** The GTE holds the group's space, the colours at death and birth as those of fog, and a fog
 *  offset of zero. Returns how far it has filled the packets. */
typedef uint32_t *gbx_particle_loop(const gbx_particle *pool, uint32_t first, uint32_t *packets,
                                    const uint32_t *packets_end);

gbx_particle_loop gbx_draw_particle_quads, gbx_draw_particle_squares;
#endif
