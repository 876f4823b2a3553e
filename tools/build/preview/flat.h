/* A throwaway project that shows one image, or a sample of one font. */
#pragma once

#include "tools/build/build.h"

/** Writes the project in `folder` and builds it. An image is magnified by a whole number, or scaled
 *  down to 640 x 480 with a note. */
bool gbx_build_flat_preview(const char *path, const char *folder, gbx_build_result *result,
                            gbx_report *report);
