#include "runtime/render/doubtful_faces.h"

#include "runtime/render/near_faces.h"
#include "runtime/render/screen.h"

/* Fills in the positions, and the slot of a face that is whole. */
GBX_INLINE gbx_verdict judge(const gbx_chunk_job *job, uint32_t face, const gbx_face_source *source,
                             uint32_t xy[4], int32_t *slot)
{
    const gbx_object *object = job->object;
    const gbx_view *view = object->view;
    const bool quad = source->style & GBX_BATCH_QUADS;
    const gbx_projected *a = gbx_corner_of(face, 0), *b = gbx_corner_of(face, 1),
                        *c = gbx_corner_of(face, 2), *d = quad ? gbx_corner_of(face, 3) : c;
    int32_t nearest = gbx_least(a->depth, b->depth, c->depth, d->depth),
            farthest = gbx_greatest(a->depth, b->depth, c->depth, d->depth);
    xy[0] = a->xy, xy[1] = b->xy, xy[2] = c->xy, xy[3] = d->xy;
    if (gbx_off_screen(xy, view->last_pixel) || nearest >= object->far) return GBX_FACE_HIDDEN;
    if (nearest < job->split_depth) {
        if (farthest < object->near) return GBX_FACE_HIDDEN;
        uint32_t first = view->guard_first, last = view->guard_last;
        uint32_t outside =
            gbx_outside_box(xy[0], first, last) | gbx_outside_box(xy[1], first, last) |
            gbx_outside_box(xy[2], first, last) | gbx_outside_box(xy[3], first, last);
        if (nearest <= object->nearest_coarse || outside & GBX_BOTH_SIGNS) return GBX_FACE_TO_SPLIT;
        gbx_warp warp = gbx_warp_of(xy, (int32_t[]){a->depth, b->depth, c->depth, d->depth}, quad);
        if (warp.pixels > GP0_MAX_SPAN_Y ||
            warp.amount > gbx_allowed_warp(nearest, farthest, source->tolerance))
            return GBX_FACE_TO_SPLIT;
    }
    *slot = (source->decals ? nearest : farthest) >> object->slot_shift;
    return gbx_faces_camera(xy[0], xy[1], xy[2], xy[3], quad, object->mirror) ? GBX_FACE_WHOLE
                                                                              : GBX_FACE_FACES_AWAY;
}

gbx_verdict gbx_judge_face(const gbx_chunk_job *job, uint32_t face, const gbx_face_source *source,
                           int32_t *slot)
{
    uint32_t xy[4];
    return judge(job, face, source, xy, slot);
}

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
            gbx_verdict found = judge(job, **face, &source, polygon.xy, &slot);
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

void gbx_draw_doubtful_faces(const gbx_chunk_job *job, const uint32_t **faces, const uint32_t **end)
{
    if (!job->oversized) end = draw_whole_faces(job, faces, end);
    if (faces != end) gbx_split_faces(job, faces, end);
}
