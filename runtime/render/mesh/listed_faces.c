#include "runtime/render/near/near_faces.h"

void gbx_draw_whole_face(uint32_t *slot, const gbx_face_source *source, const uint32_t *face)
{
    gbx_polygon polygon;
    const uint32_t indices = *face;
    for (int i = 0; i < 4; i++) polygon.xy[i] = gbx_corner_of(indices, i)->xy;
    gbx_read_face(&polygon, source, (uint32_t)(face - source->faces));
    gbx_draw_polygon(slot, source->style, source->texture, &polygon);
}

void gbx_draw_listed_faces(const gbx_chunk_job *job, gbx_listed_face *first,
                           const gbx_listed_face *end)
{
    gbx_listed_face *to_split = first;
    const gbx_batch_record *record = NULL;
    gbx_face_source source;
    for (const gbx_listed_face *face = first; face != end; face++) {
        if (!face->slot) {
            *to_split++ = *face;
            continue;
        }
        if (face->record != record) {
            record = face->record;
            source = gbx_face_source_of(job->object, gbx_batch_of(job, record), job->colors);
        }
        gbx_draw_whole_face(face->slot, &source, face->word);
    }
    if (to_split != first) gbx_split_faces(job, first, to_split);
}
