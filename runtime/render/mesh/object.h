/* One mesh instance while it is being drawn. */
#pragma once

#include <greybox/mesh.h>

#include "formats/mesh.h"
#include "runtime/render/light/lighting.h"
#include "runtime/render/view.h"
#include "runtime/world/transform.h"

enum {
    /* Near the camera, depths and positions have this many bits below an object's unit. */
    GBX_FINE_BITS = 4,
};

/** A run of chunks to draw. */
typedef struct {
    uint32_t *slots;    /* moved by the object's sort bias */
    int32_t safe_edge;  /* the longest of a batch that needs no checks; zero if none needs any */
    uint32_t bias_room; /* slots by which such a batch may be sorted deeper */
    uint16_t longest_edge, least_shortfall; /* the loops' own; see gbx_batch_record */
    /* For the others. A face needs no splitting if it is wholly beyond `least_split_depth`, and
     * beyond its batch's longest edge times one of `split_steps`, which are Q16: the second is for
     * plain faces. */
    int32_t least_split_depth, split_steps[2];
    int32_t split_depth;    /* the loops' own: the greater of those */
    const uint32_t *colors; /* by a face's shade index; see gbx_find_chunk_colors */

    const gbx_mesh_chunk *chunk;
    struct gbx_cached_chunk *cached;
    uint32_t chunks_left;
    uint32_t look;                   /* that their packets must have been built for */
    uint32_t record, return_address; /* the loops' own */
} gbx_draw_job;

/* Why an object's faces may need checks: where it is, or its sort biases and decals. */
enum { GBX_CHECK_PLACE = 1, GBX_CHECK_LAYERS = GBX_CHUNK_LAYERED };

/** What drawing an object takes besides its `job`, in one word to spare two loads. */
typedef union {
    struct {
        uint8_t checks; /* with none, its job is all of its chunks */
        uint8_t light;  /* gbx_light_change */
        bool hooks;
    };
    uint32_t all;
} gbx_object_needs;

/* An object's units are depth units times 2^zoom. The zoom is as high as its farthest point and the
 * range of the GTE's matrix allow, so that what is near or small is placed more finely. */
typedef struct gbx_object {
    /* The loops in assembly read these. */
    gbx_draw_job job;
    const gbx_view *view;
    const gbx_mesh_header *mesh;
    union {
        struct {
            bool lit, baked; /* at most one */
            uint16_t blend;
        };
        uint32_t look;
    };
    int32_t slot_shift;     /* from a depth to an ordering table slot; negative for a vast mesh */
    int32_t mirror;         /* all ones when its faces run the other way round */
    int32_t step;           /* units of depth in a bounds step, at most; Q16 */
    gbx_fixed size;         /* of its transform */
    int32_t near, far;      /* these three are known only if it has checks */
    int32_t nearest_coarse; /* up to this depth, a vertex needs projecting finely or clipping */
    gbx_vec3 translation;   /* of the grid's origin */
    gbx_light_method light_method;

    uint32_t matrix[5];
    gbx_object_needs needs;
    int32_t nearest;    /* the least depth of its bounding sphere */
    gbx_fixed farthest; /* the greatest, in metres */
    bool on_screen;     /* wholly, and nearer than `far` */
    bool probed;
    struct gbx_actor_slot *actor;
    struct gbx_cached_chunk *cached_chunks; /* or NULL */
    int32_t slot_bias;
    uint32_t tint;
    gbx_light_memory *light_memory;
    gbx_object_light light;
} gbx_object;

extern gbx_mesh_stats gbx_mesh_counters;

/** Of a chunk's origin. The GTE must hold the object's matrix. */
GBX_INLINE gbx_vec3 gbx_chunk_translation(const gbx_object *object, const gbx_mesh_chunk *chunk)
{
    return gbx_vec3_add(object->translation,
                        gte_rotate_exact(chunk->origin_xy, (uint32_t)chunk->origin_z));
}

/** How far ahead of the camera something is, from metres to the object's units. */
int32_t gbx_object_depth(const gbx_object *object, gbx_fixed metres);
