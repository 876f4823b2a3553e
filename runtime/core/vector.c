#include "runtime/core/scalar.h"

static gbx_fixed narrow(int64_t product)
{
    return gbx_saturate((product + GBX_ONE / 2) >> GBX_FIXED_BITS);
}

gbx_fixed gbx_vec3_dot(gbx_vec3 a, gbx_vec3 b)
{
    /* Three full products could overflow even 64 bits; their halves cannot. */
    int64_t half =
        ((int64_t)a.x * b.x >> 1) + ((int64_t)a.y * b.y >> 1) + ((int64_t)a.z * b.z >> 1);
    return gbx_saturate((half + GBX_ONE / 4) >> (GBX_FIXED_BITS - 1));
}

gbx_vec3 gbx_vec3_cross(gbx_vec3 a, gbx_vec3 b)
{
    return (gbx_vec3){narrow((int64_t)a.y * b.z - (int64_t)a.z * b.y),
                      narrow((int64_t)a.z * b.x - (int64_t)a.x * b.z),
                      narrow((int64_t)a.x * b.y - (int64_t)a.y * b.x)};
}

static uint64_t square(int32_t value)
{
    return (uint64_t)((int64_t)value * value);
}

gbx_fixed gbx_vec3_length(gbx_vec3 vector)
{
    return gbx_saturate(gbx_sqrt64(square(vector.x) + square(vector.y) + square(vector.z)));
}

gbx_fixed gbx_vec3_distance(gbx_vec3 a, gbx_vec3 b)
{
    return gbx_vec3_length(gbx_vec3_subtract(a, b));
}

gbx_vec3 gbx_vec3_normalize(gbx_vec3 vector)
{
    uint32_t bits = (uint32_t)(vector.x ^ vector.x >> 31) | (uint32_t)(vector.y ^ vector.y >> 31) |
                    (uint32_t)(vector.z ^ vector.z >> 31);
    /* At 18 bits a short vector keeps its direction, and a long one divides in 32 bits. */
    int spare_bits = __builtin_clz(bits | 1) - 14;
    if (spare_bits > 0) {
        int32_t factor = 1 << spare_bits;
        vector = (gbx_vec3){vector.x * factor, vector.y * factor, vector.z * factor};
    } else {
        vector =
            (gbx_vec3){vector.x >> -spare_bits, vector.y >> -spare_bits, vector.z >> -spare_bits};
    }
    gbx_fixed length = gbx_vec3_length(vector);
    return (gbx_vec3){gbx_div(vector.x, length), gbx_div(vector.y, length),
                      gbx_div(vector.z, length)};
}

gbx_vec3 gbx_vec3_lerp(gbx_vec3 from, gbx_vec3 to, gbx_fixed t)
{
    return gbx_vec3_add(from, gbx_vec3_scale(gbx_vec3_subtract(to, from), t));
}
