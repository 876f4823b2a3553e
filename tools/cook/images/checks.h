/* Checks of sprites, particles and the HUD that need their cooked images and fonts. */
#pragma once

#include "tools/cook/bank.h"

/** Reports regions and frames outside their image, and clips that do not exist. */
void gbx_check_regions(gbx_bank *bank, const gbx_scene *scene, gbx_report *report);

/** Reports Rects with no Canvas, missing glyphs, and what exceeds the budgets. */
void gbx_check_hud(gbx_bank *bank, const gbx_scene *scene, gbx_report *report);

/** Once all is cooked: reports characters in scripts that none of the game's fonts has. */
void gbx_check_script_wording(const gbx_bank *bank, gbx_report *report);

/** Whether any of its Texts names no font. */
bool gbx_uses_default_font(const gbx_scene *scene);

/** What a property of that kind refers to in a built-in component, or NULL. */
const gbx_reference *gbx_built_in_reference(const gbx_scene_node *actor, const char *component,
                                            gbx_property_kind kind);
