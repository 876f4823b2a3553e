/* Prebuilt packets for the chunks that have been seen lately. Each side of the frame has its own
 * pool; when that is full and mostly unused, the oldest part is given up. A chunk
 * that finds no room has its packets made afresh each frame. */
#pragma once

#include "runtime/core/arena.h"
#include "runtime/render/mesh/object.h"

typedef struct gbx_cached_chunk {
    struct gbx_batch_record *records; /* each followed by its packets */
    uint32_t bytes;
    uint32_t look; /* the tint and the fog that they were built for, or GBX_PACKETS_UNBUILT */
} gbx_cached_chunk;

#define GBX_PACKETS_UNBUILT UINT32_MAX

/** For every chunk of an object that found no room. It never has packets. */
extern gbx_cached_chunk gbx_uncached_chunk;

/* Added to a chunk's look when there is more to do in each frame than to link its packets. */
#define GBX_PACKETS_NEED_CARE 0x80000000U

/** What a mesh instance keeps between frames. Zero is empty. */
typedef struct {
    struct gbx_cached_side {
        uint32_t taken_at; /* its packets were taken later, and so last at least as long */
        const gbx_mesh_header *mesh;
        uint32_t look;
        gbx_cached_chunk *chunks;
    } sides[2];
} gbx_cached_object;

void gbx_packet_cache_start(gbx_arena *arena, uint32_t bytes);

/** Forgets every packet, once the frames that use them have been drawn. */
void gbx_packet_cache_clear(void);
void gbx_packet_cache_begin_frame(void);

/** Of this frame's pool: whatever was taken before this is gone. */
extern uint32_t gbx_packet_cache_oldest;

gbx_cached_chunk *gbx_renew_cached_chunks(struct gbx_cached_side *side, const gbx_mesh_header *mesh,
                                          uint32_t look);

/** An entry for each of the mesh's chunks and then its coarser levels', or NULL when there is no
 * room. */
GBX_INLINE gbx_cached_chunk *gbx_cached_chunks(struct gbx_cached_side *side, uint32_t oldest,
                                               const gbx_mesh_header *mesh, uint32_t look)
{
    if ((side->taken_at - oldest) >> 31 | ((uintptr_t)side->mesh ^ (uintptr_t)mesh) |
        (side->look ^ look))
        return gbx_renew_cached_chunks(side, mesh, look);
    return side->chunks;
}

/** Finds an entry room for its packets, if there is any. */
void gbx_packet_cache_allocate(gbx_cached_chunk *entry, uint32_t bytes);

/** The bytes that this frame has drawn from; the drawing loop adds to it. */
extern uint32_t gbx_packet_cache_used;
