/* Saving and loading, with all that the player must be told. */
#pragma once

#include <stdbool.h>

/** Asks first. */
void card_dialog_offer_save(void);

/** Travels to the saved level if it finds one. */
void card_dialog_load(void);

bool card_dialog_is_open(void);
