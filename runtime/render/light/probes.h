/* What the bake found around a point, for the meshes that ask. */
#pragma once

#include "formats/bank.h"
#include "formats/probes.h"
#include "runtime/render/light/lighting.h"

/** NULL if the running scene has none. */
extern const gbx_probe_grid *gbx_scene_probes;

/** Dims the lights that are in shadow at the point, and returns what takes the ambient light's
 *  place there. The scene must have probes. */
gbx_vec3 gbx_probe_light(gbx_vec3 point, gbx_vec3 ambient, gbx_arriving_light lights[3]);
