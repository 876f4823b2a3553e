#pragma once

#include "runtime/render/packet_cache.h"

/** Culls and draws a placed object's chunks. */
void gbx_draw_chunks(const gbx_object *object);
