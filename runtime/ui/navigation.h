/* Which button lies next to which. */
#pragma once

#include "runtime/ui/hud.h"

typedef enum { GBX_NO_WAY, GBX_WAY_UP, GBX_WAY_DOWN, GBX_WAY_LEFT, GBX_WAY_RIGHT } gbx_way;

static inline bool gbx_can_focus(const gbx_hud_node *node)
{
    return node && node->button && node->button->enabled;
}

/** In the same canvas; NULL if there is none that way. The HUD must be laid out. */
gbx_hud_node *gbx_button_towards(const gbx_hud_node *from, gbx_way way);
