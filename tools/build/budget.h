/* What a built game takes of the console's three memories. */
#pragma once

#include "formats/profile.h"
#include "tools/base/text.h"
#include "tools/cook/store/store.h"

typedef struct {
    const gbx_cooked_entry *entry;
    guint ram_bytes; /* the whole game's, while this scene loads or runs */
    gbx_scene_memory memory;
    bool *uses; /* for each entry number */
} gbx_scene_budget;

/** Of gbx_scene_budget. `ram_bytes` is what the game needs with its largest scene. */
GArray *gbx_scene_budgets(const gbx_bank *bank, const gbx_stored_game *game, guint ram_bytes);

/** Adds the C source of the table that <greybox/budget.h> reads. */
char *gbx_define_scene_memories(const char *definitions, const GArray *budgets);

/** Three lines: RAM, VRAM and sound RAM, each in the scene that takes the most. */
char *gbx_budget_summary(const GArray *budgets);
