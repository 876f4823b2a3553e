/* Finds the console's RAM among the variables of a core that does not expose it, which spares the
 * player a saved state of several megabytes in every frame. */
#pragma once

#include <glib.h>

/** Where the library that holds `function` has variables equal to all of `contents`. NULL if it has
 *  none, if they could be in two places, or if this system cannot tell. */
guint8 *gbx_core_memory_find(void (*function)(void), const guint8 *contents, gsize size);
