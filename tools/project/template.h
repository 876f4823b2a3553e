/* New projects. */
#pragma once

#include "tools/base/error.h"

#define GBX_DEFAULT_TEMPLATE "default"

GStrv gbx_template_names(void);

/** Copies a template into a folder that is new or empty, and leaves it empty if that fails. */
bool gbx_project_create(const char *typed, const char *template_name, GError **error);
