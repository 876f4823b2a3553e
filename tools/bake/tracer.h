/* Rays against a scene's shadow casters, in the world's metres. Any thread may cast them. */
#pragma once

#include <cglm/cglm.h>

#include "tools/import/model.h"

/** Where light passes through a cut-out texture. */
typedef struct {
    const guint8 *rgba;
    guint32 size[2], alpha_cutoff;
    gbx_wrap wrap[2];
} gbx_shadow_mask;

/** Counter-clockwise from its front. It blocks light from both sides. */
typedef struct {
    vec3 corners[3];
    vec2 uvs[3];
    const gbx_shadow_mask *mask; /* or NULL */
} gbx_caster_triangle;

typedef struct gbx_tracer gbx_tracer;

/** It keeps a reference to the gbx_caster_triangle; their masks must outlive it. */
gbx_tracer *gbx_tracer_new(GArray *triangles, GError **error);
void gbx_tracer_free(gbx_tracer *tracer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_tracer, gbx_tracer_free)

typedef struct {
    float distance;
    vec3 normal;   /* a unit long, on the side that the ray came from */
    bool is_front; /* of the triangle */
} gbx_ray_hit;

/* `direction` is a unit long. */

bool gbx_ray_is_blocked(const gbx_tracer *tracer, vec3 from, vec3 direction, float length);
bool gbx_ray_nearest(const gbx_tracer *tracer, vec3 from, vec3 direction, float length,
                     gbx_ray_hit *hit);
