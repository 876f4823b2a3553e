/* Sound assets, cooked into clips. */
#pragma once

#include "tools/cook/audio/sample.h"
#include "tools/cook/bank.h"
#include "tools/import/sound.h"

gbx_encoded_sample gbx_cook_resident(const gbx_source_sound *sound,
                                     const gbx_asset_settings *settings);

/** The clip's entry number, cooking it the first time; zero if that failed. */
guint16 gbx_bank_sound(gbx_bank *bank, const char *asset, gbx_report *report);

/** After the scenes: adds the sounds that they do not name, and checks that all fit. */
void gbx_bank_finish_sounds(gbx_bank *bank, gbx_report *report);
