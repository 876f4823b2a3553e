#include "tools/cook/audio/resample.h"

#include <math.h>
#include <soxr.h>

float *gbx_resample(const float *samples, gsize frames, guint channels, double ratio,
                    gsize new_frames)
{
    float *result = g_new0(float, new_frames *channels);
    soxr_error_t failure = soxr_oneshot(1, ratio, channels, samples, frames, NULL, result,
                                        new_frames, NULL, NULL, NULL, NULL);
    if (failure) g_error("resampling failed: %s", failure);
    float peak = 1;
    for (gsize i = 0; i < new_frames * channels; i++) peak = fmaxf(peak, fabsf(result[i]));
    for (gsize i = 0; i < new_frames * channels; i++) result[i] /= peak;
    return result;
}
