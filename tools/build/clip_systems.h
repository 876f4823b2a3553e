/* No symbol shows which kinds of clip a game plays, so its bank does. */
#pragma once

#include "tools/build/usage.h"
#include "tools/cook/bank.h"

/** Adds the system that plays each kind of clip in the bank, if the game plays any sound. */
void gbx_add_clip_systems(gbx_usage *usage, const gbx_bank *bank);
