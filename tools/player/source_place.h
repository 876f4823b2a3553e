/* Where in the source an address of the game's code is. */
#pragma once

#include <glib.h>

#include "formats/probe.h"

/** `function` and `file` are NULL where nothing is known. */
typedef struct {
    char *function, *file;
    guint line;
} gbx_source_place;

/** One for each address. Where functions were inlined, it is the innermost in a script, or else
 *  the innermost outside a header. `elf` may be NULL. */
GArray *gbx_find_source_places(const char *elf, const gbx_address *addresses, guint count);
