/* The faces that the face loops leave to C: those to be split, and those with no prebuilt packet.
 */
#pragma once

#include "runtime/render/mesh/packet.h"
#include "runtime/render/mesh/packet_cache.h"

/** One chunk while it is being drawn. */
typedef struct gbx_chunk_job {
    const gbx_object *object;
    const gbx_mesh_chunk *chunk;
    gbx_vec3 origin;        /* in the object's units */
    const uint32_t *colors; /* by a face's shade index */
    bool fogged;
} gbx_chunk_job;

/** What fog adds to drawing a chunk that it reaches. */
typedef struct gbx_fog_steps {
    /* Gives each projected vertex its amount. */
    void (*measure)(const gbx_object *object, uint32_t vertex_count);
    /* Changes what the batch's packets are built from, and its record's painter and flags. */
    void (*adapt)(const gbx_object *object, const gbx_mesh_batch *batch, gbx_face_source *source,
                  gbx_batch_record *record);
    /* Takes the place of gbx_draw_listed_faces. */
    void (*draw_listed)(const gbx_chunk_job *job, gbx_listed_face *first,
                        const gbx_listed_face *end);
} gbx_fog_steps;

GBX_INLINE const gbx_projected *gbx_corner_of(uint32_t face, int corner)
{
    return (const void *)((const uint8_t *)GBX_PROJECTED + gbx_corner_offset(face, corner));
}

GBX_INLINE const gbx_mesh_batch *gbx_batch_of(const gbx_chunk_job *job,
                                              const gbx_batch_record *record)
{
    return (const gbx_mesh_batch *)gbx_at(job->object->mesh, job->chunk->batches_at) +
           record->batch;
}

/** From the frame's own packet memory, where its corners were projected to. */
void gbx_draw_whole_face(uint32_t *slot, const gbx_face_source *source, const uint32_t *face);

/** It overwrites the list, and the scratchpad. */
void gbx_draw_listed_faces(const gbx_chunk_job *job, gbx_listed_face *first,
                           const gbx_listed_face *end);

/* records.c */

/** Writes the chunk's records and packets, if the cache has room for them. */
void gbx_prebuild_chunk(gbx_cached_chunk *cached, const gbx_chunk_job *job, uint32_t look);

/** Records that list every visible face. They last until the next call. */
const gbx_batch_record *gbx_listing_records(const gbx_chunk_job *job);
