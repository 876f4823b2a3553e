/* The faces that the face loops leave to C: those to be split, and those with no prebuilt packet.
 */
#pragma once

#include "runtime/render/mesh/face_source.h"
#include "runtime/render/mesh/projected.h"

typedef struct {
    const uint32_t *word; /* of vertex indices */
    uint32_t *slot;       /* NULL if it must be split */
    const gbx_batch_record *record;
} gbx_listed_face;

/** Where the loops list the next. */
extern gbx_listed_face *gbx_next_listed;

/** From the frame's own packet memory, where its corners were projected to, if the budget allows.
 */
void gbx_draw_whole_face(uint32_t *slot, const gbx_face_source *source, const uint32_t *face);

/** chunk_loop.S calls this for a chunk that listed any. It overwrites the scratchpad. */
void gbx_finish_chunk(gbx_object *object);

/** Chunks whose listed faces are still to be split. They wait for the rest of their object, as the
 *  splitter and the face loops would push each other out of the cache. */
extern uint32_t gbx_waiting_chunks;
void gbx_finish_waiting_chunks(gbx_object *object);
