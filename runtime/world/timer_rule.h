/* When timers, tweens and sequences take their time to be up. */
#pragma once

#include <greybox/time.h>

/** Ticks differ in length by a step, so waiting for zero would make a tenth of a second six ticks
 *  or seven, depending on when it began. The nearest tick is always the sixth. */
static inline bool gbx_time_is_up(gbx_fixed left)
{
    return left <= gbx_dt() / 2;
}
