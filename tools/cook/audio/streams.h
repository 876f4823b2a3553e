/* Streamed clips, and the file of the disc in which they are interleaved. */
#pragma once

#include "tools/cook/bank.h"

/** The clip's entry number, or zero. The entry is not final until gbx_bank_interleave_streams. */
guint16 gbx_bank_add_stream(gbx_bank *bank, const char *asset, const gbx_sound_settings *settings,
                            GError **error);

/** Sets the bank's `xa_file`, if it has streams. */
void gbx_bank_interleave_streams(gbx_bank *bank, gbx_report *report);

void gbx_bank_free_streams(gbx_bank *bank);
