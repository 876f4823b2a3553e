/* While a chunk is drawn, the scratchpad holds its projected vertices, and then any lit colours. */
#pragma once

#include "formats/mesh.h"
#include "runtime/psx/system.h"

typedef struct {
    uint32_t xy;
    uint16_t depth;
    uint16_t fog; /* from 0 to GBX_ONE */
} gbx_projected;

#define GBX_PROJECTED ((gbx_projected *)GBX_SCRATCHPAD)

/** The number of a corner's vertex, from a face's word of indices. */
static inline uint32_t gbx_corner_vertex(uint32_t face, int corner)
{
    return gbx_corner_offset(face, corner) / sizeof(gbx_projected);
}
