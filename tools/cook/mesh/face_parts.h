/* A part is a vertex, a shade or a batch: what a chunk pays for once, however many of its faces
 * have it. */
#pragma once

#include "tools/cook/mesh/chunks.h"

typedef enum { GBX_PART_VERTEX, GBX_PART_SHADE, GBX_PART_BATCH, GBX_PART_KINDS } gbx_part_kind;

typedef struct {
    gbx_part_kind kind;
    GArray *users;   /* the numbers of the faces that have it */
    guint tallies[]; /* the caller's own, from zero */
} gbx_part;

typedef struct {
    gbx_part *each[4 + 4 + 1];
    guint count;
} gbx_face_parts;

/** Returns a table that owns them. */
GHashTable *gbx_new_parts(void);

/** Finds or makes the parts of the face of that number, each with room for so many tallies. */
gbx_face_parts gbx_parts_of_face(GHashTable *parts, const gbx_packed_face *faces, guint number,
                                 guint tallies);

/** Whether a chunk can hold so many of each kind. */
static inline bool gbx_parts_fit(const guint held[GBX_PART_KINDS])
{
    return gbx_chunk_words(held[GBX_PART_VERTEX], held[GBX_PART_SHADE]) <= GBX_SCRATCHPAD_WORDS;
}
