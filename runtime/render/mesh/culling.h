/* Finds which of an object's chunks are in view, by their boxes. */
#pragma once

/* Offsets, for culling_loop.S. */
#define SIGHTING_CHUNK 0
#define SIGHTING_CACHED 4
#define SIGHTING_NEAREST 8
#define SIGHTING_FARTHEST 12
#define SIGHTING_BYTES 16
#define FRUSTUM_TRANSLATION 0
#define FRUSTUM_NEAR 12
#define FRUSTUM_FAR 16
#define FRUSTUM_SLOPE_X 20
#define FRUSTUM_SLOPE_Y 24
#define FRUSTUM_CACHED_STEP 28

#define CULLING_MARGIN 4 /* units, for all that is rounded */

#ifndef __ASSEMBLER__
#include "runtime/render/mesh/packet_cache.h"

/** A chunk that is to be drawn. */
typedef struct {
    const gbx_mesh_chunk *chunk;
    gbx_cached_chunk *cached;
    int32_t nearest; /* negative if it may reach an edge of the screen, or `far` */
    int32_t farthest;
} gbx_sighting;

/** Tests one or more chunks, with the object's matrix in the GTE, and returns the end of the list.
 *  It overwrites the scratchpad. */
gbx_sighting *gbx_cull_chunks(const gbx_object *object, uint32_t first, uint32_t end,
                              gbx_sighting *seen);
#endif
