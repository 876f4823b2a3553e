#include "runtime/render/doubtful_faces.h"

#include "runtime/render/near_faces.h"
#include "runtime/render/screen.h"

typedef enum { HIDDEN, FACES_AWAY, WHOLE, TO_SPLIT } verdict;

GBX_INLINE const gbx_projected *corner_of(uint32_t face, int corner)
{
    return (const void *)((const uint8_t *)GBX_PROJECTED + gbx_corner_offset(face, corner));
}

/* Fills in the positions, and the slot of a face that is whole. */
GBX_INLINE verdict judge(const gbx_chunk_job *job, uint32_t face, const gbx_face_source *source,
                         uint32_t xy[4], int32_t *slot)
{
    const gbx_object *object = job->object;
    const gbx_view *view = object->view;
    const bool quad = source->style & GBX_BATCH_QUADS;
    const gbx_projected *a = corner_of(face, 0), *b = corner_of(face, 1), *c = corner_of(face, 2),
                        *d = quad ? corner_of(face, 3) : c;
    int32_t nearest = gbx_least(a->depth, b->depth, c->depth, d->depth),
            farthest = gbx_greatest(a->depth, b->depth, c->depth, d->depth);
    xy[0] = a->xy, xy[1] = b->xy, xy[2] = c->xy, xy[3] = d->xy;
    if (gbx_off_screen(xy, view->last_pixel) || nearest >= object->far) return HIDDEN;
    if (nearest < job->split_depth) {
        if (farthest < object->near) return HIDDEN;
        uint32_t first = view->guard_first, last = view->guard_last;
        uint32_t outside =
            gbx_outside_box(xy[0], first, last) | gbx_outside_box(xy[1], first, last) |
            gbx_outside_box(xy[2], first, last) | gbx_outside_box(xy[3], first, last);
        if (nearest <= object->nearest_coarse || outside & GBX_BOTH_SIGNS) return TO_SPLIT;
        gbx_warp warp = gbx_warp_of(xy, (int32_t[]){a->depth, b->depth, c->depth, d->depth}, quad);
        if (warp.pixels > GP0_MAX_SPAN_Y ||
            warp.amount > gbx_allowed_warp(nearest, farthest, source->tolerance))
            return TO_SPLIT;
    }
    *slot = (source->decals ? nearest : farthest) >> object->slot_shift;
    return gbx_faces_camera(xy[0], xy[1], xy[2], xy[3], quad, object->mirror) ? WHOLE : FACES_AWAY;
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
            verdict found = judge(job, **face, &source, polygon.xy, &slot);
            if (found == TO_SPLIT) *kept++ = *face;
            if (found == FACES_AWAY) gbx_mesh_counters.back_faces += quads ? 2 : 1;
            if (found != WHOLE) continue;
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
