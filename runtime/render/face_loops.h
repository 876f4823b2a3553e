/* The innermost loops: from a batch's projected vertices to linked packets. */
#pragma once

#include "runtime/psx/system.h"
#include "runtime/render/packet.h"

/** The scratchpad holds one for each of the chunk's vertices. */
typedef struct {
    uint32_t xy;
    int32_t depth;
} gbx_projected;

#define GBX_PROJECTED ((gbx_projected *)GBX_SCRATCHPAD)

/** What a chunk's faces must be tested for, besides facing away. Each includes those before. */
typedef enum {
    GBX_TEST_NOTHING,
    GBX_TEST_EDGES, /* of the screen, and `far` */
    GBX_TEST_NEAR,  /* whether they need splitting or clipping */
    GBX_TEST_LEVELS,
} gbx_face_tests;

typedef struct {
    /* For the chunk. */
    const gbx_object *object;
    const uint32_t *colors;
    int32_t split_depth; /* a face that is wholly beyond this needs no splitting */
    int32_t tolerance;

    /* For the batch. */
    const uint32_t *faces;
    uint32_t face_count;
    uint32_t style;
    uint8_t *packets;

    /* The loop appends the faces that need splitting here, and counts those that are out of view.
     */
    const uint32_t **next_near;
    uint32_t out_of_view;
} gbx_face_job;

/** Links the prebuilt packets of the faces that can be drawn as they are. Returns how many. */
uint32_t gbx_link_faces(gbx_face_job *job, gbx_face_tests tests);

/** Likewise with no prebuilt packets: it makes them in the frame's memory. */
uint32_t gbx_draw_faces(gbx_face_job *job, const gbx_face_source *source);
