/* The innermost loops, in assembly. They work on the scratchpad, which holds a gbx_projected for
 * each of the chunk's vertices, and then its lit colours. */
#pragma once

/* Offsets into gbx_object. */
#define JOB_SLOTS 0
#define JOB_SAFE_EDGE 4
#define JOB_BIAS_ROOM 8
#define JOB_LONGEST_EDGE 12
#define JOB_LEAST_SHORTFALL 14
#define JOB_LEAST_SPLIT_DEPTH 16
#define JOB_SPLIT_STEPS 20
#define JOB_SPLIT_DEPTH 28
#define JOB_COLORS 32
#define JOB_CHUNK 36
#define JOB_CACHED 40
#define JOB_CHUNKS_LEFT 44
#define JOB_LOOK 48
#define JOB_RECORD 52
#define JOB_RETURN_ADDRESS 56
#define OBJECT_VIEW 60
#define OBJECT_MESH 64
#define OBJECT_LOOK 68
#define OBJECT_SLOT_SHIFT 72
#define OBJECT_MIRROR 76
#define OBJECT_STEP 80
#define OBJECT_SIZE 84
#define OBJECT_NEAR 88
#define OBJECT_FAR 92
#define OBJECT_NEAREST_COARSE 96
#define OBJECT_TRANSLATION 100
#define OBJECT_LIGHT_METHOD 112

/* Into gbx_mesh_chunk, and gbx_cached_chunk. */
#define CHUNK_ORIGIN_XY 8
#define CHUNK_ORIGIN_Z 12
#define CHUNK_LONGEST_EDGE 14
#define CHUNK_COUNTS 16 /* of vertices and shades, its flags, and shades_in_trios */
#define CHUNK_TRIANGLE_COUNT 22
#define CHUNK_VERTICES_AT 24
#define CHUNK_SHADES_AT 28
#define CHUNK_BYTES 36
#define CHUNK_HAS_ORIGIN 2
#define CACHED_RECORDS 0
#define CACHED_SIZE 4
#define CACHED_LOOK 8
#define CACHED_BYTES 12

/* Into gbx_mesh_counters, and gbx_light_counters. */
#define COUNTER_CHUNKS_VISIBLE 12
#define COUNTER_VERTICES 16
#define COUNTER_BACK_FACES 24
#define COUNTER_NORMALS 12
#define COUNTER_BAKED_VERTICES 16
#define COUNTER_LIGHT_CYCLES 28

/* From the scratchpad to the register of psx/stopwatch.h. */
#define CYCLE_COUNTER 0x1120

/* Into gbx_view, and gbx_frame. */
#define VIEW_GUARD_FIRST 0
#define VIEW_GUARD_LAST 4
#define VIEW_LAST_PIXEL 8
#define FRAME_SLOTS 0
#define FRAME_NEXT_PACKET 4
#define FRAME_TRIANGLES_LEFT 8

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

#ifndef __ASSEMBLER__
#include "runtime/psx/system.h"
#include "runtime/render/frame.h"
#include "runtime/render/mesh/packet_cache.h"

_Static_assert(offsetof(gbx_object, light_method) == OBJECT_LIGHT_METHOD &&
                   offsetof(gbx_light_stats, cycles) == COUNTER_LIGHT_CYCLES &&
                   offsetof(gbx_mesh_chunk, vertices_at) == CHUNK_VERTICES_AT &&
                   sizeof(gbx_mesh_chunk) == CHUNK_BYTES &&
                   GBX_CHUNK_HAS_ORIGIN == CHUNK_HAS_ORIGIN &&
                   offsetof(gbx_cached_chunk, look) == CACHED_LOOK &&
                   sizeof(gbx_cached_chunk) == CACHED_BYTES &&
                   offsetof(gbx_mesh_stats, back_faces) == COUNTER_BACK_FACES &&
                   offsetof(gbx_light_stats, baked_vertices) == COUNTER_BAKED_VERTICES &&
                   offsetof(gbx_view, last_pixel) == VIEW_LAST_PIXEL &&
                   offsetof(gbx_frame_state, triangles_left) == FRAME_TRIANGLES_LEFT &&
                   LAST_SLOT == GBX_DEPTH_SLOTS - 1,
               "see the offsets above");

typedef struct {
    uint32_t xy;
    uint16_t depth;
    uint16_t fog; /* from 0 to GBX_ONE */
} gbx_projected;

#define GBX_PROJECTED ((gbx_projected *)GBX_SCRATCHPAD)

/** Code that finishes a visible face's packet and links it; see face_assembly.h. For a packet with
 *  a texture window, it is entered two instructions early. */
typedef const uint32_t *gbx_painter;

/** By GBX_BATCH_QUADS, GBX_BATCH_TEXTURED, and then whether it is Gouraud and whether it is lit.
 *  The last four are for the lit Gouraud faces of a GBX_CHUNK_SMOOTH. */
extern const gbx_painter gbx_painters[20];

/** It lists the face instead. */
extern const uint32_t gbx_listing_painter[];

/** What the loops need to know of a batch. Its packets follow it, and after the last batch's comes
 *  a word of zero. */
typedef struct gbx_batch_record {
    uint16_t face_bytes; /* of its words of vertex indices */
    int16_t gap; /* to them from the end of the last batch's, or from the chunk's vertices */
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

/** Where the loops list the next. */
extern gbx_listed_face *gbx_next_listed;

/** Projects, lights and links the chunks of the object's `job`, with the matrices that the GTE
 *  holds. It saves no register, so that its caller saves them once for many objects. */
GBX_INLINE gbx_object *gbx_run_job(gbx_object *object)
{
    register gbx_object *a0 __asm__("$4") = object;
    __asm__ volatile("jal gbx_draw_chunks"
                     : "+r"(a0)
                     :
                     : "$2", "$3", "$5", "$6", "$7", "$8", "$9", "$10", "$11", "$12", "$13", "$14",
                       "$15", "$16", "$17", "$18", "$19", "$20", "$21", "$22", "$23", "$24", "$25",
                       "$30", "$31", "hi", "lo", "memory");
    return a0;
}

/* It calls these for the job's chunk, in this order, if they are needed. */

/** When the packets are not simply ready. It may list the faces itself, and return no record. */
const gbx_batch_record *gbx_find_records(gbx_object *object);

void gbx_finish_chunk(const gbx_object *object);
#endif
