/* A level's mesh is stored unscaled, as its actor has the scale. The steps that measure in metres
 * see it at its real size for as long as they run. */
#pragma once

#include "tools/cook/surface/surface.h"

typedef struct {
    double factors[3];
    int added_bits;
    double rounding; /* how far a length may be off, in stretched steps */
} gbx_stretch;

gbx_stretch gbx_surface_stretch(gbx_surface *surface, const double scale[3]);

/** The points that it had before come back exactly. */
void gbx_surface_unstretch(gbx_surface *surface, const gbx_stretch *stretch);
