/* Chooses what a game loads from its disc, and how large its page pool is. */
#pragma once

#include "tools/build/usage.h"
#include "tools/cook/store/pages.h"
#include "tools/cook/store/store.h"

typedef struct {
    gbx_store_plan store;
    const gbx_bank *bank;
    gbx_pool_sizes pool;
    GPtrArray *files;
} gbx_storage_plan;

/** It starts with as much in RAM as the settings allow. */
gbx_storage_plan gbx_plan_storage(const gbx_bank *bank, const gbx_usage *usage, gbx_report *report);
void gbx_storage_plan_clear(gbx_storage_plan *plan);

/** Takes one more step to save memory, of which RAM lacks `excess` bytes. False if none is left. */
bool gbx_economise(gbx_storage_plan *plan, guint excess);

/** Lists the systems that read what the game has on its disc. */
void gbx_add_storage_systems(gbx_usage *usage, const gbx_bank *bank, const gbx_stored_game *game);

/** Says what was chosen. */
void gbx_tell_storage_plan(const gbx_storage_plan *plan, gbx_report *report);

/** What else a game that is too large for RAM could do, as the start of a list of remedies. */
char *gbx_storage_advice(const gbx_storage_plan *plan);
