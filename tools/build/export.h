/* A project becomes a folder that builds with Make alone. */
#pragma once

#include "tools/base/report.h"

/** `out` must be missing or empty. Its manifest is written last. */
bool gbx_export(const char *folder, const char *out, gbx_report *report);
