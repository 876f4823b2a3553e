/* MIDI files, cooked into songs. They share their samples, so all are cooked together. */
#pragma once

#include "tools/cook/bank.h"

/** An entry number for the song, which stays empty until gbx_bank_finish_songs. */
guint16 gbx_bank_reserve_song(gbx_bank *bank, const char *asset);

/** After every other sound, as the songs take the sound RAM that is left. */
void gbx_bank_finish_songs(gbx_bank *bank, gbx_report *report);
