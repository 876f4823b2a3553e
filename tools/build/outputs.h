/* Puts a build's files in place together. */
#pragma once

#include "tools/base/error.h"

typedef struct {
    const char *extension;
    GBytes *bytes;
} gbx_output;

/** All are written before any replaces its predecessor, so a full disk or a kill leaves the last
 *  build whole. Two builds take turns, so their files do not mix. One that is right already is left
 *  alone. */
bool gbx_write_outputs(const char *stem, const gbx_output *outputs, guint count, GError **error);
