#pragma once

#include "runtime/render/mesh/object.h"

/** Runs the hooks of objects that are placed and lit, and draws their chunks. */
void gbx_draw_objects(gbx_object *first, const gbx_object *end);
