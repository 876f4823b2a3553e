/* A bootable disc for an executable. */
#pragma once

#include <glib.h>

/** The BIN file. `boot_file` is a name like SLUS_123.45. The last two may be NULL. */
GBytes *gbx_game_disc(const char *label, const char *boot_file, GBytes *executable, GBytes *store,
                      GBytes *xa_file);

/** Its SYSTEM.CNF. */
GBytes *gbx_system_configuration(const char *boot_file);

/** The CUE file for a BIN of that name, which holds no quote. */
GBytes *gbx_cue_sheet(const char *bin_name);
