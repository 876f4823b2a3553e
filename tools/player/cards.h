/* Memory cards that are kept between runs, as raw files. Errors name the file. */
#pragma once

#include "tools/player/snapshot.h"

enum { GBX_SLOT_COUNT = 2 };

typedef struct {
    const char *paths[GBX_SLOT_COUNT]; /* NULL for a card that is not kept */
    GBytes *stored[GBX_SLOT_COUNT];    /* what the file held; NULL if there was none */
    GBytes *blank;
} gbx_cards;

void gbx_cards_clear(gbx_cards *cards);

/** Call before the core starts. It looks for the second card in its folder, by the game's name. */
bool gbx_cards_read(gbx_cards *cards, const char *system_folder, const char *content_path,
                    GError **error);

/** Call before its first frame. */
bool gbx_cards_insert(gbx_cards *cards, gbx_emulator *emulator, GError **error);

/** Replaces the slot's file in one step, unless the card is as it was. */
bool gbx_cards_store(const gbx_cards *cards, int slot, const gbx_snapshot *snapshot,
                     GError **error);

/** Where the user's own card for a game is kept, by the name of its executable or cue sheet. */
char *gbx_own_card_path(const char *game, int slot);
