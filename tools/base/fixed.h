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

static inline void gbx_vector_from_fixed(gbx_vec3 vector, float result[3])
{
    result[0] = (float)gbx_from_fixed(vector.x);
    result[1] = (float)gbx_from_fixed(vector.y);
    result[2] = (float)gbx_from_fixed(vector.z);
}
