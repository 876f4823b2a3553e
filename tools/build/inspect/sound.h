/* What a recording holds and will cost, as JSON. */
#pragma once

#include "tools/base/report.h"

/** As gbx_inspect_file. */
char *gbx_inspect_sound(const char *path, gbx_report *report);
