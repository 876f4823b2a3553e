/* What the build generates for each game. */
#pragma once

#include <greybox/component.h>

#include "formats/bank.h"
#include "formats/profile.h"
#include "runtime/core/system.h"

typedef struct {
    uint32_t schema_hash;
    const gbx_bank_header *bank;
    gbx_component_type *const *types;
    uint32_t type_count;
    const gbx_system *const *systems;
    uint32_t system_count;
} gbx_game;

extern const gbx_game gbx_the_game;
extern const gbx_scene_memory gbx_scene_memories[];
