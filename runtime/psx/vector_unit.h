/* The GTE as the simulation uses it, each operation beside the twin that gives the desktop the same
 * bits. They overwrite the rotation matrix. */
#pragma once

#include "runtime/core/basis.h"
#include "runtime/core/scalar.h"

/** Any 3×3 matrix of 16-bit numbers, laid out as a basis is. */
typedef gbx_basis gbx_matrix;

enum { GBX_FAST_MEMORY_BYTES = 1024 };

#if defined(__mips__) && !__STDC_HOSTED__

#include "runtime/psx/gte.h"
#include "runtime/psx/system.h"

/** Work space for one job that calls no hook. */
#define GBX_FAST_MEMORY ((void *)GBX_SCRATCHPAD)

/** Cycles, for counters. On the desktop they stand still. */
GBX_INLINE uint32_t gbx_stopwatch(void)
{
    return gbx_cycles();
}

/** Of a value from 1 to INT32_MAX. */
GBX_INLINE int gbx_leading_zeros(uint32_t value)
{
    int count;
    __asm__ volatile(GTE_AS_WRITTEN("mtc2 %1, $30\n nop\n nop\n mfc2 %0, $31\n nop")
                     : "=r"(count)
                     : "r"(value));
    return count;
}

GBX_INLINE void gbx_matrix_load(const gbx_matrix *matrix)
{
    /* As one statement, so that no move waits for its own load. */
    const uint32_t *words = matrix->words;
    __asm__ volatile(
        GTE_AS_WRITTEN("ctc2 %z0, $0\n ctc2 %z1, $1\n ctc2 %z2, $2\n ctc2 %z3, $3\n ctc2 %z4, $4")
        :
        : "rJ"(words[0]), "rJ"(words[1]), "rJ"(words[2]), "rJ"(words[3]), "rJ"(words[4]));
}

#define GBX_MULTIPLY_(command, vector)                                                          \
    __extension__({                                                                             \
        gbx_vec3 product_;                                                                      \
        __asm__ volatile(GTE_AS_WRITTEN("mtc2 %z3, $9\n mtc2 %z4, $10\n mtc2 %z5, $11\n nop\n"  \
                                        "nop\n cop2 %6\n mfc2 %0, $25\n mfc2 %1, $26\n"         \
                                        "mfc2 %2, $27\n nop")                                   \
                         : "=r"(product_.x), "=r"(product_.y), "=r"(product_.z)                 \
                         : "rJ"((vector).x), "rJ"((vector).y), "rJ"((vector).z), "i"(command)); \
        product_;                                                                               \
    })

/** The loaded matrix times the low 16 bits of each part, taken as signed. */
GBX_INLINE gbx_vec3 gbx_matrix_times(gbx_vec3 vector)
{
    return GBX_MULTIPLY_(GTE_MULTIPLY_EXACT, vector);
}

/** The same, with 12 bits shifted out. */
GBX_INLINE gbx_vec3 gbx_matrix_times_q12(gbx_vec3 vector)
{
    return GBX_MULTIPLY_(GTE_MULTIPLY, vector);
}

#else

extern gbx_matrix gbx_loaded_matrix;
extern uint64_t gbx_fast_memory[GBX_FAST_MEMORY_BYTES / 8];
#define GBX_FAST_MEMORY ((void *)gbx_fast_memory)

GBX_INLINE uint32_t gbx_stopwatch(void)
{
    return 0;
}

GBX_INLINE int gbx_leading_zeros(uint32_t value)
{
    return __builtin_clz(value);
}

GBX_INLINE void gbx_matrix_load(const gbx_matrix *matrix)
{
    gbx_loaded_matrix = *matrix;
}

GBX_INLINE int32_t gbx_row_times_(int row, gbx_vec3 vector, int shift)
{
    const int16_t *m = gbx_loaded_matrix.m[row];
    return (int32_t)(((int64_t)m[0] * (int16_t)vector.x + (int64_t)m[1] * (int16_t)vector.y +
                      (int64_t)m[2] * (int16_t)vector.z) >>
                     shift);
}

GBX_INLINE gbx_vec3 gbx_matrix_times(gbx_vec3 vector)
{
    return (gbx_vec3){gbx_row_times_(0, vector, 0), gbx_row_times_(1, vector, 0),
                      gbx_row_times_(2, vector, 0)};
}

GBX_INLINE gbx_vec3 gbx_matrix_times_q12(gbx_vec3 vector)
{
    return (gbx_vec3){gbx_row_times_(0, vector, 12), gbx_row_times_(1, vector, 12),
                      gbx_row_times_(2, vector, 12)};
}

#endif

/** gbx_matrix_times_q12 for parts of up to 28 bits, which go through in two halves. */
GBX_INLINE gbx_vec3 gbx_matrix_times_wide(gbx_vec3 vector)
{
    if (((uint32_t)(vector.x + 0x8000) | (uint32_t)(vector.y + 0x8000) |
         (uint32_t)(vector.z + 0x8000)) >>
            16 ==
        0)
        return gbx_matrix_times_q12(vector);
    gbx_vec3 low =
        gbx_matrix_times_q12((gbx_vec3){vector.x & 0xFFF, vector.y & 0xFFF, vector.z & 0xFFF});
    gbx_vec3 high = gbx_matrix_times((gbx_vec3){vector.x >> 12, vector.y >> 12, vector.z >> 12});
    return (gbx_vec3){(int32_t)((uint32_t)high.x + (uint32_t)low.x),
                      (int32_t)((uint32_t)high.y + (uint32_t)low.y),
                      (int32_t)((uint32_t)high.z + (uint32_t)low.z)};
}
