#include "runtime/core/scalar.h"

gbx_fixed gbx_div(gbx_fixed dividend, gbx_fixed divisor)
{
    bool negative = (dividend < 0) != (divisor < 0);
    uint32_t top = gbx_magnitude(dividend);
    uint32_t bottom = gbx_magnitude(divisor);
    int32_t quotient = INT32_MAX;
    if (top == 0) return 0;
    if (bottom != 0) {
        uint64_t scaled = ((uint64_t)top << GBX_FIXED_BITS) + bottom / 2;
        /* The CPU divides 32 bits by itself; 64 take a library call. */
        quotient =
            gbx_saturate(scaled >> 32 ? (int64_t)(scaled / bottom) : (uint32_t)scaled / bottom);
    }
    return negative ? -quotient : quotient;
}

uint32_t gbx_sqrt32(uint32_t value)
{
    uint32_t root = 0;
    for (uint32_t bit = value >> 16 ? 1U << 30 : 1U << 14; bit; bit >>= 2) {
        uint32_t trial = root + bit;
        root >>= 1;
        if (value >= trial) {
            value -= trial;
            root += bit;
        }
    }
    return root + (value > root);
}

uint32_t gbx_sqrt64(uint64_t value)
{
    if (value >> 32 == 0) return gbx_sqrt32((uint32_t)value);
    /* The root of the top 32 bits is good to 16; one Newton step doubles that. */
    int half_shift = (33 - __builtin_clz((uint32_t)(value >> 32))) / 2;
    uint32_t top_root = gbx_sqrt32((uint32_t)(value >> 2 * half_shift));
    uint32_t guess = (top_root << half_shift) - 1;
    uint64_t root = (guess + value / guess) / 2 + 1;
    if (root > UINT32_MAX) root = UINT32_MAX;
    while (root * root - root >= value) root--;
    return (uint32_t)root;
}

gbx_fixed gbx_sqrt(gbx_fixed value)
{
    return value <= 0 ? 0 : (gbx_fixed)gbx_sqrt64((uint64_t)value << GBX_FIXED_BITS);
}
