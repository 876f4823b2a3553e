/* Gives meshes what formats/edges.h describes. */
#pragma once

#include "tools/cook/bank.h"

/** Once every scene is cooked: for each mesh that a Wireframe or an Occluder may sit on. It adds to
 *  the scenes' costs. */
void gbx_bank_add_edges(gbx_bank *bank, gbx_report *report);
