#pragma once

#include "runtime/render/packet_cache.h"

/** Culls and draws a placed object's chunks. `cached` may be NULL. */
void gbx_draw_chunks(const gbx_object *object, gbx_cached_chunk *cached);
