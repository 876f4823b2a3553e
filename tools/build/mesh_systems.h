/* The parts of the renderer that no symbol reaches: textures, levels of detail, material effects,
 * lamps and stretched normals. */
#pragma once

#include "tools/build/usage.h"
#include "tools/cook/bank.h"

void gbx_add_mesh_systems(gbx_usage *usage, const gbx_bank *bank, const GPtrArray *scripts);
