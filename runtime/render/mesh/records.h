/* What the face loops know of a chunk: a record of each batch, followed by its prebuilt packets. */
#pragma once

#include "formats/bank.h"
#include "runtime/render/mesh/object.h"

/** Code that finishes a visible face's packet and links it; see face_assembly.h. For a packet with
 *  a texture window, it is entered two instructions early. */
typedef const uint32_t *gbx_painter;

/** After the last batch's packets comes a word of zero. */
typedef struct gbx_batch_record {
    uint16_t face_bytes; /* of its words of vertex indices */
    int16_t gap; /* to them from the end of the last batch's, or from the chunk's vertices */
    gbx_painter painter;
    uint8_t packet_bytes; /* of each; zero if it has none */
    uint8_t flags;        /* RECORD_, in loop_offsets.h */
    int16_t sort_bias;
    uint16_t shortfall; /* of its longest edge from the chunk's, which no dent changes */
    uint16_t texel_size;
    uint16_t batch, style;
} gbx_batch_record;

/* In a job's look: the depths of its chunk's corners may not fit the GTE's 16 bits, so that every
 * face must be split. */
enum { GBX_LOOK_OVERSIZED = 1 << 30 };

/** Of the job's chunk. */
GBX_INLINE const gbx_mesh_batch *gbx_batch_at(const gbx_object *object, uint32_t number)
{
    return (const gbx_mesh_batch *)gbx_at(object->mesh, object->job.chunk->batches_at) + number;
}

/** chunk_loop.S calls this when the packets of the job's chunk are not simply ready. It may list
 *  the faces itself, and return no record. */
const gbx_batch_record *gbx_find_records(gbx_object *object);
