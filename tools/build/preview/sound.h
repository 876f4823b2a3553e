/* A throwaway project that plays one clip. */
#pragma once

#include "tools/build/build.h"

/** Writes the project in `folder` and builds it. */
bool gbx_build_sound_preview(const char *path, const char *folder, gbx_build_result *result,
                             gbx_report *report);
