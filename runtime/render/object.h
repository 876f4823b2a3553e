/* One mesh instance while it is being drawn. */
#pragma once

#include <greybox/mesh.h>

#include "formats/mesh.h"
#include "runtime/render/lighting.h"
#include "runtime/render/view.h"
#include "runtime/world/transform.h"

/* A chunk flag that only objects have: the fog reaches some of it. */
enum { GBX_CHUNK_FOGGED = 1 << 7 };

/* An object's units are depth units times 2^zoom. The zoom is as high as its farthest point and the
 * range of the GTE's matrix allow, so that what is near or small is placed more finely. */
typedef struct gbx_object {
    const gbx_view *view;
    const gbx_mesh_header *mesh;
    struct gbx_actor_slot *actor;
    struct gbx_cached_chunk *cached_chunks; /* or NULL */
    union {
        struct {
            bool lit, baked; /* at most one */
            uint16_t blend;
        };
        uint32_t look;
    };
    uint8_t chunk_flags; /* that all of its chunks have, besides their own */
    bool on_screen;      /* wholly, and nearer than `far` */
    int16_t slot_bias;
    uint32_t tint;
    uint32_t packet_tint; /* what of it prebuilt packets hold */
    int32_t mirror;       /* all ones when its faces run the other way round */
    gbx_fixed size;       /* of its transform */
    bool probed;
    gbx_light_memory *light_memory;
    gbx_object_light light;

    uint32_t matrix[5];
    gbx_vec3 translation; /* of the grid's origin */
    int32_t step;         /* units of depth in a bounds step, at most; Q16 */
    int32_t split_step;   /* how near an edge of one bounds step may need splitting; Q12 */
    int32_t near, far;
    int32_t fog_start;      /* if it is GBX_CHUNK_FOGGED */
    int32_t nearest_coarse; /* up to this depth, a vertex needs projecting finely or clipping */
    int32_t nearest;        /* the least depth of its bounding sphere */
    int32_t slot_shift;     /* from a depth to an ordering table slot; negative for a vast mesh */
} gbx_object;

extern gbx_mesh_stats gbx_mesh_counters;

/** How far ahead of the camera something is, from metres to the object's units. */
int32_t gbx_object_depth(const gbx_object *object, gbx_fixed metres);

/** Culls the object, or fills in where it is. */
bool gbx_object_place(gbx_object *object, const gbx_transform *transform);
