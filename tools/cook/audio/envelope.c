#include "tools/cook/audio/envelope.h"

#include <math.h>

#include "formats/sound.h"

enum { SUSTAIN_LEVELS = 16, DECAY_SHIFTS = 16, SHIFTS = 27, STEPS = 4, NEVER = 0x7F };
enum { SUSTAIN_FALLS = 3U << 14, RELEASE_IS_EXPONENTIAL = 1 << 5 };

/* The shift and the step, as two fields side by side, whose change in a sample is nearest to
 * `wanted`, a share of the full level. Each phase has its own largest step. */
static guint32 nearest_rate(double wanted, int largest_step, guint32 shifts, guint32 steps)
{
    guint32 best = 0;
    double least_error = INFINITY;
    for (guint32 shift = 0; shift < shifts; shift++)
        for (guint32 step = 0; step < steps; step++) {
            double rate = ldexp(largest_step - (int)step, 11 - (int)shift) / 0x8000;
            double error = fabs(log(rate / wanted));
            if (error >= least_error) continue;
            least_error = error;
            best = shift * STEPS + step;
        }
    return best;
}

static double samples_in(double seconds)
{
    return MAX(seconds * GBX_SPU_RATE, 1);
}

static guint32 falling_rate(double seconds, guint32 shifts, guint32 steps)
{
    const double whole_fall = 96 * G_LN10 / 20;
    return nearest_rate(whole_fall / samples_in(seconds), 8, shifts, steps);
}

guint32 gbx_fit_envelope(const gbx_zone *zone, guint key)
{
    /* The hardware cannot hold, so a hold slows the decay, to lose about 6 dB in that time. */
    const double decay =
        zone->decay * exp2(zone->decay_cents_a_key * (60.0 - key) / 1200) + 16 * zone->hold;
    /* Its decay stops at a sixteenth, so a note that dies away does that in its sustain. */
    const bool dies = zone->sustain < 0.25 / SUSTAIN_LEVELS;
    const guint32 level =
        dies ? SUSTAIN_LEVELS : (guint32)MAX(lround(zone->sustain * SUSTAIN_LEVELS), 1);
    const double shortest_release = 0.015;
    const guint32 low = nearest_rate(1 / samples_in(zone->attack), 7, SHIFTS, STEPS) << 8 |
                        falling_rate(decay, DECAY_SHIFTS, 1) / STEPS << 4 | (level - 1);
    const guint32 sustain = dies ? falling_rate(decay, SHIFTS, STEPS) : NEVER;
    const guint32 high = SUSTAIN_FALLS | sustain << 6 | RELEASE_IS_EXPONENTIAL |
                         falling_rate(MAX(zone->release, shortest_release), SHIFTS, 1) / STEPS;
    return high << 16 | low;
}
