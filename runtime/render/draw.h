/* What the parts of <greybox/draw.h> share. */
#pragma once

#include <greybox/draw.h>

#include "runtime/core/system.h"

#define GBX_ASSERT_DRAWING() \
    GBX_ASSERT(gbx_drawing, "nothing can be drawn in a tick; do this in a draw hook")

/** Counts a call as drawn or dropped, and returns `drawn`. */
bool gbx_count_drawing(bool drawn);
