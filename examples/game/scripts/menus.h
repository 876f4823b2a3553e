/* What the title's menu and the pause menu have in common. */
#pragma once

#include "game.h"

void options_open(void);
bool options_are_open(void);

/** Whether a window is open that a menu should make way for. */
bool menu_is_covered(void);

bool pad_is_missing(void);
