/* A project becomes a folder that builds with Make alone. */
#pragma once

#include "tools/base/report.h"

/** The folder `typed` must be missing or empty, and is left empty if it cannot be filled. Its
 *  manifest is written last. */
bool gbx_export(const char *folder, const char *typed, gbx_report *report);
