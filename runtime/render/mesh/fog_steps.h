/* What fog adds to drawing a chunk that it reaches. fogging.h has them, if fog is linked. */
#pragma once

#include "runtime/render/fog.h"
#include "runtime/render/mesh/listed_faces.h"

typedef struct gbx_fog_steps {
    /* Gives each projected vertex its amount. */
    void (*measure)(const gbx_object *object);
    /* Changes what the batch's packets are built from, and its record's painter and flags. */
    void (*adapt)(const gbx_object *object, const gbx_mesh_batch *batch, gbx_face_source *source,
                  gbx_batch_record *record);
    /* Draws or splits the chunk's listed faces. */
    void (*draw_listed)(gbx_object *object, gbx_listed_face *first, const gbx_listed_face *end);
} gbx_fog_steps;

/** Whether it reaches the job's chunk. */
GBX_INLINE bool gbx_is_fogged(const gbx_object *object)
{
    return object->job.look & GBX_FOG_LOOKS;
}
