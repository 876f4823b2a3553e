/* Linked by --overlay, for a game that never shows the overlay itself. */
#include <greybox/budget.h>

#include "runtime/core/system.h"

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena, (void)settings;
    gbx_show_overlay(true);
}

const gbx_system gbx_overlay_switch_system = {.name = "overlay_switch", .start = start};
