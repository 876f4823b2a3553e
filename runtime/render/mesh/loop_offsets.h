/* What the loops in assembly know of C's structures. */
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
#define CHUNK_CENTER_XY 0
#define CHUNK_CENTER_AND_HALF_Z 4
#define CHUNK_HALF_XY 8
#define CHUNK_ORIGIN_XY 12
#define CHUNK_ORIGIN_Z 16
#define CHUNK_LONGEST_EDGE 18
#define CHUNK_COUNTS 20 /* of vertices and shades, its flags, and shades_in_trios */
#define CHUNK_TRIANGLE_COUNT 26
#define CHUNK_VERTICES_AT 28
#define CHUNK_SHADES_AT 32
#define CHUNK_BYTES 40
#define CHUNK_HAS_ORIGIN 2
#define CACHED_RECORDS 0
#define CACHED_SIZE 4
#define CACHED_LOOK 8
#define CACHED_BYTES 12

/* Into gbx_mesh_counters, and gbx_light_counters. */
#define COUNTER_CHUNKS_VISIBLE 12
#define COUNTER_VERTICES 16
#define COUNTER_BACK_FACES 24
#define COUNTER_TRIANGLES_DROPPED 44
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
#define FRAME_CLIP_RESERVE_LEFT 12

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

/* Into gbx_listed_face. */
#define LISTED_WORD 0
#define LISTED_SLOT 4
#define LISTED_RECORD 8
#define LISTED_BYTES 12

#define CORNER_MASK 0x3F8 /* GBX_CORNER_MASK */
#define LAST_SLOT 2047
#define MOST_BATCH_BIAS 512

#ifndef __ASSEMBLER__
#include "runtime/render/frame.h"
#include "runtime/render/mesh/listed_faces.h"
#include "runtime/render/mesh/packet_cache.h"

_Static_assert(offsetof(gbx_object, light_method) == OBJECT_LIGHT_METHOD &&
                   offsetof(gbx_light_stats, cycles) == COUNTER_LIGHT_CYCLES &&
                   offsetof(gbx_mesh_chunk, vertices_at) == CHUNK_VERTICES_AT &&
                   sizeof(gbx_mesh_chunk) == CHUNK_BYTES &&
                   GBX_CHUNK_HAS_ORIGIN == CHUNK_HAS_ORIGIN &&
                   offsetof(gbx_cached_chunk, look) == CACHED_LOOK &&
                   sizeof(gbx_cached_chunk) == CACHED_BYTES &&
                   offsetof(gbx_mesh_stats, back_faces) == COUNTER_BACK_FACES &&
                   offsetof(gbx_mesh_stats, triangles_dropped) == COUNTER_TRIANGLES_DROPPED &&
                   offsetof(gbx_light_stats, baked_vertices) == COUNTER_BAKED_VERTICES &&
                   offsetof(gbx_view, last_pixel) == VIEW_LAST_PIXEL &&
                   offsetof(gbx_frame_state, clip_reserve_left) == FRAME_CLIP_RESERVE_LEFT &&
                   sizeof(gbx_batch_record) == RECORD_BYTES &&
                   sizeof(gbx_listed_face) == LISTED_BYTES &&
                   MOST_BATCH_BIAS == GBX_MOST_BATCH_BIAS && LAST_SLOT == GBX_DEPTH_SLOTS - 1,
               "see the offsets above");
#endif
