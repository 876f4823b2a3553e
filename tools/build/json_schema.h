/* A project's components as a JSON Schema, from which text editors complete scene files. */
#pragma once

#include "tools/project/schema.h"

/** NULL if Greybox's own part of it is missing. */
GBytes *gbx_scene_json_schema(const gbx_schema *schema);
