/* Levels of detail: simpler copies of a finished surface, for when it is small on screen. */
#pragma once

#include "tools/cook/surface/surface.h"

typedef struct {
    gbx_surface *surface;
    double error; /* grid steps by which it may differ from the original */
} gbx_coarse_surface;

/** gbx_coarse_surface, ever simpler; there may be none. The array owns them. */
GArray *gbx_coarser_surfaces(const gbx_surface *surface);
