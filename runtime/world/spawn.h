/* Makes actors: a scene's, a prefab's, or one at a time. */
#pragma once

#include <greybox/component.h>

#include "formats/scene.h"
#include "runtime/core/arena.h"

/** Replaces the world with a scene's actors and components, and runs no hook. `types` are the
 *  game's component types, in the order that the scene numbers them. */
void gbx_world_load(gbx_arena *arena, const gbx_scene_header *scene,
                    gbx_component_type *const *types, uint32_t type_count);
