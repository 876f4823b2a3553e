/* The shapes that need no file. */
#pragma once

#include "tools/import/model.h"

#define GBX_BUILTIN_PREFIX "builtin:"

/** With the prefix; ends with NULL. */
extern const char *const gbx_builtin_names[];

/** NULL if there is no such shape. */
gbx_source_model *gbx_builtin_model(const char *name);
