#include "runtime/collision/geometry.h"

/* Of a value from 2^28 up: a tangent, then two Newton steps. */
GBX_INLINE uint32_t root_of_large(uint32_t value)
{
    uint32_t root = value >> 30 ? (value >> 18) * 3 + 21845 : (value >> 17) * 3 + 10923;
    root = (root + value / root) / 2;
    return (root + value / root + 1) / 2;
}

int32_t gbx_quick_root(uint32_t value)
{
    if (value == 0) return 0;
    int half_shift = (gbx_leading_zeros(value) - 1) / 2;
    uint32_t root = root_of_large(value << 2 * half_shift);
    return (int32_t)((root + (1U << half_shift >> 1)) >> half_shift);
}

int32_t gbx_unit_of(gbx_vec3 *unit, int32_t x, int32_t y, int32_t z)
{
    uint32_t bits = (uint32_t)(gbx_abs(x) | gbx_abs(y) | gbx_abs(z));
    if (bits == 0) {
        *unit = GBX_UP;
        return 0;
    }
    /* The largest part gets 15 bits, so that the squares add up within 32. */
    int spare = gbx_leading_zeros(bits) - 17;
    gbx_vec3 scaled = spare >= 0 ? gbx_shifted_up((gbx_vec3){x, y, z}, spare)
                                 : gbx_shifted_down((gbx_vec3){x, y, z}, -spare);
    uint32_t length =
        root_of_large((uint32_t)(scaled.x * scaled.x) + (uint32_t)(scaled.y * scaled.y) +
                      (uint32_t)(scaled.z * scaled.z));
    int32_t inverse = (int32_t)(((1U << (GBX_UNIT_BITS + 16)) + length / 2) / length);
    *unit = gbx_shifted_down((gbx_vec3){scaled.x * inverse, scaled.y * inverse, scaled.z * inverse},
                             16);
    return (int32_t)(spare >= 0 ? (length + (1U << spare >> 1)) >> spare : length << -spare);
}

int32_t gbx_fraction(int64_t part, int64_t whole)
{
    if (part <= 0) return 0;
    if (part >= whole) return GBX_WHOLE;
    /* With 24 bits left in the whole, three 32-bit divisions give eight bits each. */
    for (; whole >> 54; whole >>= 8) part >>= 8;
    uint32_t high = (uint32_t)(whole >> 24), top = (uint32_t)part, bottom = (uint32_t)whole;
    if (high) {
        int excess = 32 - gbx_leading_zeros(high);
        top = top >> excess | (uint32_t)(part >> 32) << (32 - excess);
        bottom = bottom >> excess | (uint32_t)(whole >> 32) << (32 - excess);
    }
    uint32_t fraction = 0;
    for (int digit = 0; digit < 3; digit++) {
        fraction = (fraction << 8) + (top << 8) / bottom;
        top = (top << 8) % bottom;
    }
    return (int32_t)(fraction << (GBX_FRACTION_BITS - 24));
}
