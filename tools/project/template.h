/* New projects. */
#pragma once

#include "tools/base/error.h"

#define GBX_DEFAULT_TEMPLATE "default"

GStrv gbx_template_names(void);

/** Copies a template into a folder that is new or empty. */
bool gbx_project_create(const char *folder, const char *template_name, GError **error);
