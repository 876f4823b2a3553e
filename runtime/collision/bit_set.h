/* Sets of small numbers, visited in order. */
#pragma once

#include "runtime/psx/vector_unit.h"

GBX_INLINE uint32_t gbx_set_words(uint32_t capacity)
{
    return (capacity + 31) / 32;
}

GBX_INLINE void gbx_set_add(uint32_t *set, uint32_t number)
{
    set[number / 32] |= 1U << number % 32;
}

GBX_INLINE void gbx_set_remove(uint32_t *set, uint32_t number)
{
    set[number / 32] &= ~(1U << number % 32);
}

GBX_INLINE bool gbx_set_has(const uint32_t *set, uint32_t number)
{
    return set[number / 32] >> number % 32 & 1;
}

/** Clears the lowest bit of a word that has some, and returns its place. */
GBX_INLINE uint32_t gbx_take_lowest(uint32_t *bits)
{
    uint32_t lowest = *bits & (0U - *bits);
    *bits ^= lowest;
    return lowest >> 31 ? 31 : 31 - (uint32_t)gbx_leading_zeros(lowest);
}

/** `break` leaves only the word that it is in. */
#define GBX_EACH_IN_SET(set, words, number)            \
    for (uint32_t word_ = 0; word_ < (words); word_++) \
        for (uint32_t bits_ = (set)[word_], number;    \
             bits_ && (number = 32 * word_ + gbx_take_lowest(&bits_), true);)
