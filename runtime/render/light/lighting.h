/* Realtime lighting on the GTE. Colours here are Q12 factors: one leaves a surface as it is. */
#pragma once

#include <greybox/light.h>

#include "formats/color.h"
#include "formats/mesh.h"
#include "runtime/psx/gte.h"
#include "runtime/world/transform.h"

extern gbx_light_stats gbx_light_counters;

/* light.c: the lights of a frame. */

/** A light that shines in this frame. */
typedef struct {
    gbx_vec3 place; /* or for a directional light, the way to it with GBX_BASIS_BITS */
    gbx_fixed range;
    gbx_vec3 color;
    int32_t priority;
    gbx_actor actor;
    uint32_t probe_bit; /* its bit in a probe's `visible`, or zero if nothing shadows it */
} gbx_lamp;

typedef struct {
    gbx_vec3 ambient;
    gbx_lamp sun; /* black if there is none */
    const gbx_lamp *points, *points_end;
} gbx_lighting;

/** Gathered at the first call of a frame. */
const gbx_lighting *gbx_frame_lighting(void);

bool gbx_light_shines(const gbx_light *light);

/** Fills in its `place` and `color`. */
void gbx_describe_lamp(gbx_lamp *lamp, const gbx_light *light);

struct gbx_object;

/** NULL unless lamps.c is linked. */
extern const struct gbx_lamp_steps {
    void (*gather)(gbx_lighting *lighting); /* all but its `ambient` */
    void (*see)(struct gbx_object *object, const gbx_lighting *lighting);
} * gbx_lamps;

/* light_choice.c: which of them reach a point. */

/** What is remembered between frames, so that the choice neither flickers nor pops. */
typedef struct {
    gbx_actor chosen, leaving;
    uint32_t switched, seen; /* ticks */
} gbx_light_memory;

/** A light as it arrives at one point. */
typedef struct {
    const gbx_lamp *lamp; /* or NULL */
    gbx_fixed share;      /* of its colour */
} gbx_arriving_light;

/** Fills in the chosen lamp, and the one that it is taking over from. With no `point`, they are
 *  directional. `memory` starts as zeros. */
void gbx_choose_lamps(gbx_arriving_light pair[2], gbx_light_memory *memory, const gbx_lamp *first,
                      const gbx_lamp *end, const gbx_vec3 *point);

/** The light on something with no normal, such as a sprite: as if it faced every light. */
gbx_vec3 gbx_light_at(gbx_vec3 point);

/* shading.c: from lights to colours. */

typedef enum {
    GBX_LIGHT_STRETCHED = -1, /* its normals are turned into the world's axes one by one */
    GBX_LIGHT_NEUTRAL, /* its light is halved, and the GTE spared multiplying by GBX_NEUTRAL_COLOR
                        */
    GBX_LIGHT_COLORED,
} gbx_light_method;

/** The light as one object sees it, in the form of the GTE's registers. */
typedef struct {
    uint32_t directions[5], colors[5];
    gbx_vec3 ambient;
} gbx_object_light;

/** Fills in the `light` of those that are lit. */
void gbx_light_objects(struct gbx_object *first, const struct gbx_object *end);

/** From the last lit object's light. When only the way to the sun has changed, the rest is unset.
 */
typedef enum { GBX_LIGHT_UNUSED, GBX_LIGHT_TURNED, GBX_LIGHT_NEW } gbx_light_change;

GBX_INLINE void gbx_lighting_load(const gbx_object_light *light, gbx_light_change change)
{
    if (change == GBX_LIGHT_TURNED) {
        const uint32_t xy = light->directions[0], z = light->directions[1];
        GTE_CONTROL(GTE_LIGHT_DIRECTIONS, xy);
        GTE_CONTROL(GTE_LIGHT_DIRECTIONS + 1, z);
        return;
    }
    const gbx_vec3 ambient = light->ambient;
    GTE_SET_MATRIX(GTE_LIGHT_DIRECTIONS, light->directions);
    GTE_SET_MATRIX(GTE_LIGHT_COLORS, light->colors);
    GTE_CONTROL(GTE_AMBIENT, ambient.x);
    GTE_CONTROL(GTE_AMBIENT + 1, ambient.y);
    GTE_CONTROL(GTE_AMBIENT + 2, ambient.z);
}

/** Lights a chunk by GBX_LIGHT_STRETCHED; NULL unless stretched_normals.c is linked. */
extern void (*gbx_light_stretched)(const struct gbx_object *object, const gbx_mesh_chunk *chunk);

/** Takes colours that were made with the tint `before` to what `tint` would have made. */
void gbx_tint_colors(uint32_t *tinted, const uint32_t *colors, uint32_t count, uint32_t tint,
                     uint32_t before);

enum { GBX_NO_TINT = 0xFFFFFF };
