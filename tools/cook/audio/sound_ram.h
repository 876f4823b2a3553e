/* The layout of sound RAM, which the whole game shares. */
#pragma once

#include "tools/cook/bank.h"

/** The address of these ADPCM blocks, which are added unless the same are there. */
guint32 gbx_bank_add_samples(gbx_bank *bank, const char *name, GBytes *blocks);

/** What the samples so far take, and what they may take beside the project's reverb. */
/** Once every scene is cooked: the least that will do, with all that may be on the disc there. */
guint gbx_sound_ram_used(const gbx_bank *bank);
guint gbx_sound_ram_limit(const gbx_project *project);

/** Once all are added. False after reporting an overflow. */
bool gbx_check_sound_ram(const gbx_bank *bank, gbx_report *report);
