/* Which button has the focus, and how the pad moves it. */
#pragma once

#include <stdint.h>

void gbx_focus_start(void);

/** Before scripts tick. */
void gbx_focus_read_pad(void);

/** After them: finds the focus a button if it has lost its own, and scrolls lists to show it. */
void gbx_focus_settle(void);

uint32_t gbx_focus_hash(uint32_t hash);
