/* Animation's part in cooking a scene. */
#pragma once

#include "tools/cook/bank.h"

/** The entry number of the skeleton that a reference's `moving_level` and `moving_node` name. */
guint16 gbx_bank_node_motion(gbx_bank *bank, const gbx_reference *reference, gbx_report *report);

/** Reports the clips and bones that a cooked scene names, and its models lack. */
void gbx_check_animators(gbx_bank *bank, const gbx_scene *scene, gbx_report *report);
