/* The text that a game may show, so that its fonts can hold the characters. */
#pragma once

#include "tools/project/inventory.h"

/** The string literals of each file under scripts/, by its path in the project; all are UTF-8. */
GHashTable *gbx_script_wording(const gbx_project *project);

/** Those, and every string property of every scene and prefab, run together. */
char *gbx_all_wording(const gbx_project *project, const gbx_inventory *inventory);
