/* What an asset holds and will cost, as one JSON object. */
#pragma once

#include "tools/base/report.h"

/** NULL after reporting why not. */
char *gbx_inspect_file(const char *path, gbx_report *report);

/** Builds the project, and says what it takes of the console's memory. */
char *gbx_inspect_project(const char *folder, gbx_report *report);
