/* A product takes 7, 10 or 14 cycles, by the size of its first factor, and the CPU may load and
 * compute meanwhile. GCC knows neither, so where it matters the two halves are written apart. */
#pragma once

#include "runtime/core/scalar.h"

GBX_INLINE int64_t gbx_start_product(int32_t smaller, int32_t larger)
{
    int64_t product;
    __asm__ volatile("mult %1, %2" : "=x"(product) : "d"(smaller), "d"(larger));
    return product;
}

/** No other product may start in the next two instructions, which the assembler sees to. */
GBX_INLINE int32_t gbx_high_half(int64_t product)
{
    int32_t high;
    __asm__ volatile("mfhi %0" : "=d"(high) : "x"(product));
    return high;
}

/** Loads it here, and no sooner or later. */
#define GBX_LOAD_NOW(place) (*(const volatile __typeof__(place) *)&(place))
