/* A scene's lights, as the preview's shader takes them. */
#pragma once

#include "tools/bake/illumination.h"

typedef struct {
    vec4 place; /* with its range; or the way to it, and zero */
    vec4 color;
} gbx_lamp;

typedef struct {
    vec3 ambient;
    GArray *baked;    /* gbx_lamp */
    GArray *realtime; /* gbx_lamp, whose fourth part of `color` is its priority */
} gbx_lamps;

gbx_lamps gbx_lamps_of(const gbx_scene *scene);
void gbx_lamps_clear(gbx_lamps *lamps);

/** The directional and the point light that a realtime mesh takes, both as they shine at its
 *  centre. */
void gbx_lamps_choose(const gbx_lamps *lamps, vec3 center, gbx_lamp chosen[2]);
