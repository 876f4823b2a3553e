/* One mesh instance while it is being drawn. */
#pragma once

#include <greybox/mesh.h>

#include "formats/mesh.h"
#include "runtime/render/lighting.h"
#include "runtime/render/view.h"
#include "runtime/world/transform.h"

/** The chunk whose faces are being linked. */
typedef struct {
    uint32_t *slots;          /* moved by the object's sort bias */
    uint32_t least_shortfall; /* of a batch that needs no checks; see gbx_batch_record */
    uint32_t bias_room;       /* slots by which such a batch may be sorted deeper */
    /* For the others. A face is safe once its farthest corner is beyond `least_safe`, and beyond
     * its batch's longest edge times `safe_step`, which is Q16. */
    int32_t longest_edge, least_safe, safe_step;
    int32_t split_depth;    /* a face that is wholly beyond this needs no splitting */
    const uint32_t *colors; /* only in fog */
    struct gbx_listed_face *next_listed;
    uint32_t record, return_address; /* the loops' own */
} gbx_link_job;

/* An object's units are depth units times 2^zoom. The zoom is as high as its farthest point and the
 * range of the GTE's matrix allow, so that what is near or small is placed more finely. */
typedef struct gbx_object {
    /* The face loops read these. */
    gbx_link_job job;
    const gbx_view *view;
    int32_t slot_shift; /* from a depth to an ordering table slot; negative for a vast mesh */
    int32_t mirror;     /* all ones when its faces run the other way round */
    int32_t step;       /* units of depth in a bounds step, at most; Q16 */
    gbx_fixed size;     /* of its transform */
    int32_t near, far;
    int32_t nearest_coarse; /* up to this depth, a vertex needs projecting finely or clipping */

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
    bool on_screen; /* wholly, and nearer than `far` */
    bool unusual;   /* mirrored, biased or vast, so that its chunks always need checks */
    bool probed;
    int32_t slot_bias;
    uint32_t tint;
    uint32_t packet_tint; /* what of it prebuilt packets hold */
    gbx_light_memory *light_memory;
    gbx_object_light light;

    uint32_t matrix[5];
    gbx_vec3 translation;      /* of the grid's origin */
    int32_t split_step;        /* how near an edge of one bounds step may need splitting; Q12 */
    int32_t fog_start;         /* INT32_MAX with no fog */
    int32_t nearest, farthest; /* the depths of its bounding sphere */
} gbx_object;

extern gbx_mesh_stats gbx_mesh_counters;

/** How far ahead of the camera something is, from metres to the object's units. */
int32_t gbx_object_depth(const gbx_object *object, gbx_fixed metres);

/** Culls the object, or fills in where it is. */
bool gbx_object_place(gbx_object *object, const gbx_transform *transform);
