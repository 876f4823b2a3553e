#pragma once

#include "runtime/render/mesh/object.h"

/* In a job's look: the depths of its chunk's corners may not fit the GTE's 16 bits, so that every
 * face must be split. */
enum { GBX_LOOK_OVERSIZED = 1 << 30 };

/** Runs the hooks of objects that are placed and lit, and draws their chunks. */
void gbx_draw_objects(gbx_object *first, const gbx_object *end);
