/* The faces that the face loops could not draw as they are. */
#pragma once

#include "runtime/render/object.h"

typedef struct {
    const gbx_object *object;
    const gbx_mesh_chunk *chunk;
    gbx_vec3 origin;        /* of the chunk, in the object's units */
    const uint32_t *colors; /* not in the scratchpad */
    int32_t tolerance;
    const uint32_t *const *faces; /* in the order of the chunk's batches */
    uint32_t face_count;
} gbx_near_job;

/** Splits, clips and draws them. It overwrites the scratchpad and the GTE's translation. */
void gbx_draw_near_faces(const gbx_near_job *job);
