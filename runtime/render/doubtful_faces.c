#include "runtime/render/doubtful_faces.h"

#include "runtime/render/near_faces.h"
#include "runtime/render/screen.h"

/* Keeps the faces that are to be split, at `kept`, and returns their end. */
static const uint32_t **draw_whole_faces(const gbx_chunk_job *job, const uint32_t **face,
                                         const uint32_t **end)
{
    const uint32_t **kept = face;
    for (const gbx_mesh_batch *batch = gbx_at(job->object->mesh, job->chunk->batches_at);
         face != end; batch++) {
        if (!gbx_batch_has(job->object, batch, *face)) continue;
        const gbx_face_source source = gbx_face_source_of(job->object, batch, job->colors);
        const bool quads = source.style & GBX_BATCH_QUADS;
        for (; face != end && (uintptr_t)(*face - source.faces) < source.face_count; face++) {
            gbx_polygon polygon;
            int32_t slot = 0;
            gbx_verdict found = gbx_judge_face(job, **face, &source, polygon.xy, &slot);
            if (found == GBX_FACE_TO_SPLIT) *kept++ = *face;
            if (found == GBX_FACE_FACES_AWAY) gbx_mesh_counters.back_faces += quads ? 2 : 1;
            if (found != GBX_FACE_WHOLE) continue;
            gbx_read_face(&polygon, &source, (uint32_t)(*face - source.faces));
            gbx_draw_polygon((uint32_t)gbx_clamp(slot + source.slot_bias, 0, GBX_DEPTH_SLOTS - 1),
                             source.style, source.texture, &polygon);
        }
    }
    return kept;
}

GBX_HOT("6_doubtful.0")
void gbx_draw_doubtful_faces(const gbx_chunk_job *job, const uint32_t **faces, const uint32_t **end)
{
    if (!job->oversized) end = draw_whole_faces(job, faces, end);
    if (faces != end) gbx_split_faces(job, faces, end);
}
