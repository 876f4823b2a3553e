/* A throwaway project that shows one model, turning, or a level through its own camera. */
#pragma once

#include "tools/build/build.h"

/** Writes the project in `folder` and builds it. A model that is too much for the console is
 *  simplified, and its textures scaled down, with a note. With no `clip`, it plays each in turn. */
bool gbx_build_preview(const char *model_path, const char *clip, const char *folder,
                       gbx_build_result *result, gbx_report *report);
