/* The faces that the face loops cannot draw: those near the camera or at `far`, and all those that
 * have no prebuilt packet. */
#pragma once

#include "runtime/render/face_loops.h"

/** One chunk while it is being drawn. */
typedef struct gbx_chunk_job {
    const gbx_object *object;
    const gbx_mesh_chunk *chunk;
    gbx_vec3 origin;        /* in the object's units */
    const uint32_t *colors; /* by a face's shade index */
    int32_t split_depth;    /* a face that is wholly beyond this needs no splitting */
    bool oversized;         /* its corners' depths may not fit the GTE's 16 bits */
} gbx_chunk_job;

GBX_INLINE const gbx_projected *gbx_corner_of(uint32_t face, int corner)
{
    return (const void *)((const uint8_t *)GBX_PROJECTED + gbx_corner_offset(face, corner));
}

typedef enum {
    GBX_FACE_HIDDEN,
    GBX_FACE_FACES_AWAY,
    GBX_FACE_WHOLE,
    GBX_FACE_TO_SPLIT
} gbx_verdict;

/** Gives the slot of a face that is whole, before any bias. */
gbx_verdict gbx_judge_face(const gbx_chunk_job *job, uint32_t face, const gbx_face_source *source,
                           int32_t *slot);

/** Draws each as it is, or splits it. `faces` are in the order of the chunk's batches, and are
 *  overwritten, as is the scratchpad. */
void gbx_draw_doubtful_faces(const gbx_chunk_job *job, const uint32_t **faces,
                             const uint32_t **end);
