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

/** Draws each as it is, or splits it. `faces` are in the order of the chunk's batches, and are
 *  overwritten, as is the scratchpad. */
void gbx_draw_doubtful_faces(const gbx_chunk_job *job, const uint32_t **faces,
                             const uint32_t **end);
