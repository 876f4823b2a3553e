/* The innermost loops, in assembly. They work on the scratchpad, which holds a gbx_projected for
 * each of the chunk's vertices, and then its lit colours. */
#pragma once

/* Offsets into gbx_object. */
#define JOB_SLOTS 0
#define JOB_LEAST_SHORTFALL 4
#define JOB_BIAS_ROOM 8
#define JOB_LONGEST_EDGE 12
#define JOB_LEAST_SAFE 16
#define JOB_SAFE_STEP 20
#define JOB_SPLIT_DEPTH 24
#define JOB_COLORS 28
#define JOB_NEXT_LISTED 32
#define JOB_RECORD 36
#define JOB_RETURN_ADDRESS 40
#define OBJECT_VIEW 44
#define OBJECT_SLOT_SHIFT 48
#define OBJECT_MIRROR 52
#define OBJECT_STEP 56
#define OBJECT_SIZE 60
#define OBJECT_NEAR 64
#define OBJECT_FAR 68
#define OBJECT_NEAREST_COARSE 72

/* Into gbx_view, and gbx_frame. */
#define VIEW_GUARD_FIRST 0
#define VIEW_GUARD_LAST 4
#define VIEW_LAST_PIXEL 8
#define FRAME_SLOTS 0
#define FRAME_NEXT_PACKET 4

/* Into gbx_batch_record, and its flags. */
#define RECORD_PAINTER 4
#define RECORD_SHAPE 8
#define RECORD_FLAGS 9
#define RECORD_SHORTFALL 12
#define RECORD_TEXEL_SIZE 14
#define RECORD_BYTES 20
#define RECORD_DOUBLE_TOLERANCE 0x01
#define RECORD_DECALS 0x02
#define RECORD_FOGGED 0x04
#define RECORD_FADES_TO_BLACK 0x08
#define RECORD_VANISHES 0x10 /* in full fog, a face is a plain polygon of the fog's colour */
#define RECORD_QUADS 0x20

#define LAST_SLOT 2047
#define MOST_BATCH_BIAS 512

/* gbx_link_faces counts triangles that faced away in this many bits, and above them the others that
 * it did not link, less any that it added. */
#define BACK_FACE_BITS 10

#ifndef __ASSEMBLER__
#include "runtime/psx/system.h"
#include "runtime/render/frame.h"
#include "runtime/render/object.h"

_Static_assert(offsetof(gbx_object, nearest_coarse) == OBJECT_NEAREST_COARSE &&
                   offsetof(gbx_view, last_pixel) == VIEW_LAST_PIXEL &&
                   offsetof(gbx_frame_state, next_packet) == FRAME_NEXT_PACKET &&
                   LAST_SLOT == GBX_DEPTH_SLOTS - 1,
               "see the offsets above");

typedef struct {
    uint32_t xy;
    uint16_t depth;
    uint16_t fog; /* from 0 to GBX_ONE */
} gbx_projected;

#define GBX_PROJECTED ((gbx_projected *)GBX_SCRATCHPAD)

/** Code that finishes a visible face's packet and links it; see face_registers.h. For a packet with
 *  a texture window, it is entered one instruction early. */
typedef const uint32_t *gbx_painter;

/** By GBX_BATCH_QUADS, GBX_BATCH_TEXTURED, and then whether it is Gouraud and whether it is lit. */
extern const gbx_painter gbx_painters[16];

/** It lists the face instead. */
extern const uint32_t gbx_listing_painter[];

/** What the loops need to know of a batch. Its packets follow it, and after the last batch's comes
 *  a word of zero. */
typedef struct gbx_batch_record {
    uint16_t face_bytes; /* of its words of vertex indices */
    int16_t gap;         /* to them from the end of the last batch's, or from the chunk's batches */
    gbx_painter painter;
    uint8_t packet_bytes; /* of each; zero if it has none */
    uint8_t flags;
    int16_t sort_bias;
    uint16_t shortfall; /* of its longest edge from the chunk's, which no dent changes */
    uint16_t texel_size;
    uint16_t batch, style;
} gbx_batch_record;
_Static_assert(sizeof(gbx_batch_record) == RECORD_BYTES, "see the offsets above");

/** A face that the loops leave to C. */
typedef struct gbx_listed_face {
    const uint32_t *word; /* of vertex indices */
    uint32_t *slot;       /* NULL if it must be split */
    const gbx_batch_record *record;
} gbx_listed_face;

/** Links or lists the visible faces of the object's `job`, and returns their counts. It saves no
 *  register, so that its caller saves them once for many chunks. */
GBX_INLINE int32_t gbx_link_faces(gbx_object *object, const gbx_batch_record *records,
                                  const gbx_mesh_batch *batches)
{
    register gbx_object *a0 __asm__("$4") = object;
    register const void *a1 __asm__("$5") = records, *a2 __asm__("$6") = batches;
    register int32_t counts __asm__("$2");
    __asm__ volatile("jal gbx_link_batches"
                     : "=r"(counts), "+r"(a1), "+r"(a2)
                     : "r"(a0)
                     : "$3", "$7", "$8", "$9", "$10", "$11", "$12", "$13", "$14", "$15", "$16",
                       "$17", "$18", "$19", "$20", "$21", "$22", "$23", "$24", "$25", "$30", "$31",
                       "hi", "lo", "memory");
    return counts;
}

/* Each of these takes a multiple of three, and reads a little past its input. */

void gbx_project_vertices(const gbx_vertex_trio *vertices, uint32_t count);

/** With the light that the GTE holds. The colours follow the normals. */
void gbx_light_one_color(const uint32_t *normals, uint32_t count, uint32_t *lit);
void gbx_light_many_colors(const uint32_t *normals, uint32_t count, uint32_t *lit);
#endif
