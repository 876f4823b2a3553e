/* The faces that the face loops cannot draw: those near the camera or at `far`, and all those that
 * have no prebuilt packet. */
#pragma once

#include "runtime/render/face_loops.h"
#include "runtime/render/screen.h"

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

/** Fills in the positions, and the slot of a face that is whole, before any bias. */
GBX_INLINE gbx_verdict gbx_judge_face(const gbx_chunk_job *job, uint32_t face,
                                      const gbx_face_source *source, uint32_t xy[4], int32_t *slot)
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

/** Draws each as it is, or splits it. `faces` are in the order of the chunk's batches, and are
 *  overwritten, as is the scratchpad. */
void gbx_draw_doubtful_faces(const gbx_chunk_job *job, const uint32_t **faces,
                             const uint32_t **end);
