/* A throwaway project that plays one clip, and the facts of a sound file. */
#pragma once

#include "tools/build/build.h"

/** Writes the project in `folder` and builds it. */
bool gbx_build_sound_preview(const char *path, const char *folder, gbx_build_result *result,
                             gbx_report *report);

/** As gbx_inspect_file. */
char *gbx_inspect_sound(const char *path, gbx_report *report);
