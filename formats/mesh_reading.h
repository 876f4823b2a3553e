/* Reading a cooked mesh face by face, for what is too rare to need the renderer's loops. */
#pragma once

#include <stddef.h>

#include "formats/bank.h"
#include "formats/mesh.h"
#include "formats/schema.h"

static inline const gbx_mesh_chunk *gbx_chunk_at(const gbx_mesh_header *mesh, uint32_t index)
{
    return (const gbx_mesh_chunk *)gbx_at(mesh, mesh->chunks_at) + index;
}

/** The next level of detail, or NULL. */
static inline const gbx_mesh_header *gbx_coarser_mesh(const gbx_mesh_header *mesh)
{
    return mesh->coarser_at ? gbx_at(mesh, mesh->coarser_at) : NULL;
}

/** Where a vertex's x and y lie in its mesh. */
static inline uint32_t gbx_vertex_xy_at(const gbx_mesh_chunk *chunk, uint32_t vertex)
{
    return chunk->vertices_at + vertex / 3 * (uint32_t)sizeof(gbx_vertex_trio) + vertex % 3 * 4;
}

static inline uint32_t gbx_vertex_z_at(const gbx_mesh_chunk *chunk, uint32_t vertex)
{
    return gbx_vertex_xy_at(chunk, vertex) + 12 - vertex % 3 * 2;
}

static inline gbx_vec3 gbx_chunk_origin(const gbx_mesh_chunk *chunk)
{
    enum { STEP = 1 << GBX_CHUNK_ORIGIN_SHIFT };
    return (gbx_vec3){(int16_t)chunk->origin_xy * STEP, (int16_t)(chunk->origin_xy >> 16) * STEP,
                      chunk->origin_z * STEP};
}

/** In steps from the mesh's centre. */
static inline gbx_vec3 gbx_chunk_vertex(const gbx_mesh_header *mesh, const gbx_mesh_chunk *chunk,
                                        uint32_t vertex)
{
    const int16_t *xy = gbx_at(mesh, gbx_vertex_xy_at(chunk, vertex)),
                  *z = gbx_at(mesh, gbx_vertex_z_at(chunk, vertex));
    if (!(chunk->flags & GBX_CHUNK_HAS_ORIGIN)) return (gbx_vec3){xy[0], xy[1], *z};
    gbx_vec3 origin = gbx_chunk_origin(chunk);
    return (gbx_vec3){origin.x + xy[0], origin.y + xy[1], origin.z + *z};
}

/** GBX_NORMAL_ONE long. */
static inline gbx_vec3 gbx_unpack_normal(uint32_t word)
{
    return (gbx_vec3){(int16_t)word, (int16_t)(word >> 16), (int16_t)(word << 8)};
}

/** One face. Its corners run round it, clockwise from the front, and a triangle has its last twice.
 */
typedef struct {
    const gbx_mesh_batch *batch;
    const uint32_t *word; /* of vertex indices */
    uint32_t count;
    uint8_t vertices[4], shades[4]; /* numbers within its chunk */
} gbx_mesh_face;

/** Which of the GPU's corners comes that far round a face. */
static inline int gbx_gpu_corner(const gbx_mesh_face *face, int round)
{
    return round < 2 ? round : round == 2 && face->count == 4 ? 3 : 2;
}

/** Moves on to the chunk's next face, or from zeros to its first. False after the last. */
static inline bool gbx_next_face(const gbx_mesh_header *mesh, const gbx_mesh_chunk *chunk,
                                 gbx_mesh_face *face)
{
    const gbx_mesh_batch *batches = gbx_at(mesh, chunk->batches_at), *batch = face->batch;
    if (!batch ||
        ++face->word == (const uint32_t *)gbx_at(mesh, batch->faces_at) + batch->face_count) {
        face->batch = batch = batch ? batch + 1 : batches;
        if (batch == batches + chunk->batch_count) return false;
        face->word = gbx_at(mesh, batch->faces_at);
        face->count = batch->flags & GBX_BATCH_QUADS ? 4 : 3;
    }
    const uint32_t vertices = *face->word, shades = face->word[batch->face_count];
    for (int i = 0; i < 4; i++) {
        int corner = gbx_gpu_corner(face, i);
        face->vertices[i] = (uint8_t)(gbx_corner_offset(vertices, corner) >> GBX_CORNER_SHIFT);
        face->shades[i] = (uint8_t)((shades >> 8 * corner) - gbx_first_shade(chunk));
    }
    return true;
}

#define GBX_EACH_FACE(mesh, chunk, face) \
    for (gbx_mesh_face face = {0}; gbx_next_face(mesh, chunk, &face);)
#define GBX_EACH_CHUNK(mesh, chunk)                           \
    for (const gbx_mesh_chunk *chunk = gbx_chunk_at(mesh, 0); \
         chunk != gbx_chunk_at(mesh, (mesh)->chunk_count); chunk++)
