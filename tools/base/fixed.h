/* The console's Q12 numbers, to and from the desktop's. */
#pragma once

#include <greybox/types.h>
#include <math.h>

static inline double gbx_from_fixed(gbx_fixed number)
{
    return (double)number / GBX_ONE;
}

/** To the nearest. The number must be in range. */
static inline gbx_fixed gbx_to_fixed(double number)
{
    return (gbx_fixed)lround(number * GBX_ONE);
}
