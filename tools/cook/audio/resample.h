#pragma once

#include <glib.h>

/** Exactly `new_frames` interleaved frames at `ratio` times the rate; silence follows the input. If
 *  any would clip, all are turned down. */
float *gbx_resample(const float *samples, gsize frames, guint channels, double ratio,
                    gsize new_frames);
