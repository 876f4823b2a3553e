/* No symbol shows what a game's meshes need of the renderer, so its bank does. */
#pragma once

#include "tools/build/usage.h"
#include "tools/cook/bank.h"

void gbx_add_mesh_systems(gbx_usage *usage, const gbx_bank *bank);
