/* How much light reaches a place. Colours are factors: one leaves a surface's colour as it is. */
#pragma once

#include <greybox/light.h>

#include "tools/bake/tracer.h"
#include "tools/base/progress.h"
#include "tools/project/scene.h"

typedef struct {
    vec3 place; /* or for a directional light, the way to it */
    vec3 color;
    float range; /* zero for a directional light */
    float softness;
} gbx_bake_light;

/* How wide a light of softness 1 is: in metres from its middle, or as a slope. */
#define GBX_SOFTEST_LAMP_RADIUS 0.5F
#define GBX_SOFTEST_SUN_SLOPE 0.25F

typedef struct {
    gbx_bake_light light;
    bool is_mixed;
    guint number; /* among all of the scene's lights */
} gbx_scene_light;

/** What of a scene's `lighting` shows in baked colours. */
typedef struct {
    vec3 ambient;
    float occlusion_distance, occlusion_strength; /* both zero without occlusion */
} gbx_ambience;

typedef struct {
    gbx_ambience ambience;
    GArray *lights; /* gbx_scene_light: those that are baked or mixed, and shine as it starts */
    gbx_tracer *tracer;
} gbx_illumination;

gbx_bake_light gbx_light_of(const gbx_scene *scene, const gbx_scene_node *actor,
                            const gbx_light *given);

/** With no tracer yet. */
gbx_illumination gbx_illumination_of(const gbx_scene *scene);
void gbx_illumination_clear(gbx_illumination *world);

/** A point just off a surface. `lift` is how far, and the size of what counts as touching. */
typedef struct {
    vec3 at, normal;
    float lift;
} gbx_spot;

void gbx_light_spot(const gbx_illumination *world, gbx_spot *spot, vec3 light);

/** From 0 to 1: how much of the ambient light arrives. */
float gbx_spot_openness(const gbx_illumination *world, gbx_spot *spot);

/** Returns the light's falloff at a point, and gives the way to it and how long that is. */
float gbx_light_reach(const gbx_bake_light *light, vec3 at, vec3 way, float *distance);

/** One of `count` directions that cover a sphere or a disc evenly, as its x and y on a circle. */
void gbx_spiral(guint index, float radius, vec2 point);

/* corners.c */

/** A face of a receiver, in the world. */
typedef struct {
    vec3 corners[4], normals[4];
    guint count;
    float lift;
    vec3 light[4]; /* what is found */
} gbx_patch;

/** False if it was cancelled. */
bool gbx_light_patches(const gbx_illumination *world, GArray *patches, gbx_progress progress);

/* probes.c */

/** A formats/probes.h grid over the box; NULL if it was cancelled. The spacing grows until the
 *  grid is small enough. */
GBytes *gbx_bake_probes(const gbx_illumination *world, vec3 box[2], double spacing,
                        gbx_progress progress);
