/* The geometry coprocessor. The assembler knows none of its names. */
#pragma once

#include <greybox/types.h>

#include "runtime/core/scalar.h"

enum gte_data_register {
    GTE_V0_XY,
    GTE_V0_Z,
    GTE_V1_XY,
    GTE_V1_Z,
    GTE_V2_XY,
    GTE_V2_Z,
    GTE_COLOR,
    GTE_AVERAGE_Z,
    GTE_IR0,
    GTE_IR1,
    GTE_IR2,
    GTE_IR3,
    GTE_SCREEN_XY0,
    GTE_SCREEN_XY1,
    GTE_SCREEN_XY2,
    GTE_SCREEN_XY_PUSH,
    GTE_DEPTH0,
    GTE_DEPTH1,
    GTE_DEPTH2,
    GTE_DEPTH3,
    GTE_RGB0,
    GTE_RGB1,
    GTE_RGB2,
    GTE_MAC0 = 24,
    GTE_MAC1,
    GTE_MAC2,
    GTE_MAC3,
    GTE_COUNT_OF = 30,
    GTE_LEADING_BITS,
};

/* A matrix takes five registers and a vector three. */
enum gte_control_register {
    GTE_ROTATION = 0,
    GTE_TRANSLATION = 5,
    GTE_LIGHT_DIRECTIONS = 8,
    GTE_AMBIENT = 13,
    GTE_LIGHT_COLORS = 16,
    GTE_FAR_COLOR = 21,
    GTE_CENTER_X = 24,
    GTE_CENTER_Y,
    GTE_SCREEN_DISTANCE,
    GTE_FOG_SLOPE,
    GTE_FOG_OFFSET,
};

enum gte_command {
    GTE_PROJECT_ONE = 0x180001,   /* RTPS: V0 to SCREEN_XY2 and DEPTH3 */
    GTE_PROJECT_THREE = 0x280030, /* RTPT: V0..2 to SCREEN_XY0..2 and DEPTH1..3 */
    GTE_SCREEN_AREA =
        0x1400006, /* NCLIP: twice that of SCREEN_XY0..2 to MAC0; clockwise is positive */
    GTE_LIGHT_ONE = 0x108041B,          /* NCCS: normal V0 and COLOR to RGB2 */
    GTE_LIGHT_THREE = 0x118043F,        /* NCCT: normals V0..2 and COLOR to RGB0..2 */
    GTE_ROTATE = 0x486012,              /* MVMVA: ROTATION × V0 >> 12 to MAC1..3 */
    GTE_ROTATE_ACCUMULATORS = 0x49E012, /* likewise, for IR1..3 */
    GTE_ROTATE_EXACT = 0x406012,        /* GTE_ROTATE with no shift */
    GTE_LIGHT_EXACT = 0x426012,         /* likewise, by LIGHT_DIRECTIONS */
    GTE_TURN_BY_LIGHTS = 0x4A6012,      /* GTE_ROTATE by LIGHT_DIRECTIONS, to IR1..3 too */
    GTE_SCALE_EXACT = 0x190003D,        /* GTE_SCALE with no shift */
    GTE_SCALE = 0x198003D,              /* GPF: IR1..3 × IR0 >> 12 to MAC1..3 */
    GTE_MODULATE = 0x680029, /* DCPL: COLOR × IR1..3, then IR0 of the way to FAR_COLOR, to RGB2 */
    GTE_FOG = 0x780010,      /* DPCS: COLOR, IR0 of the way to FAR_COLOR, to RGB2 */
    GTE_MULTIPLY = 0x49E012, /* MVMVA: ROTATION × IR1..3 >> 12 to MAC1..3 */
    GTE_MULTIPLY_EXACT = 0x41E012,
};

/* Left to itself, the assembler follows every move to a coprocessor with a nop, and might put a
 * command in a branch's delay slot, where the exception handler could not tell that it had run. */
#define GTE_AS_WRITTEN(code) ".set push\n .set noreorder\n" code "\n .set pop"

#define GTE_SET(number, value) \
    __asm__ volatile(GTE_AS_WRITTEN("mtc2 %z0, $%1") : : "rJ"(value), "i"(number))
#define GTE_CONTROL(number, value) \
    __asm__ volatile(GTE_AS_WRITTEN("ctc2 %z0, $%1") : : "rJ"(value), "i"(number))

/* Reading waits for the running command, so do other work first. */
#define GTE_STORE(number, target) __asm__ volatile("swc2 $%1, %0" : "=m"(target) : "i"(number))

/* The value arrives one instruction late. */
#define GTE_GET(number)                                                      \
    __extension__({                                                          \
        int32_t value_;                                                      \
        __asm__ volatile("mfc2 %0, $%1\n nop" : "=r"(value_) : "i"(number)); \
        value_;                                                              \
    })

/* A write takes two cycles to reach its register. */
#define GTE_RUN(command) __asm__ volatile(GTE_AS_WRITTEN("nop\n nop\n cop2 %0") : : "i"(command))

/* For a command whose inputs the last one made. */
#define GTE_RUN_NEXT(command) __asm__ volatile(GTE_AS_WRITTEN("cop2 %0") : : "i"(command))

#define GTE_SET_MATRIX(first, words)                                                     \
    do {                                                                                 \
        uint32_t w0_ = (words)[0], w1_ = (words)[1], w2_ = (words)[2], w3_ = (words)[3], \
                 w4_ = (words)[4];                                                       \
        /* Loads are quicker in a row. */                                                \
        __asm__("" : "+r"(w0_), "+r"(w1_), "+r"(w2_), "+r"(w3_), "+r"(w4_));             \
        GTE_CONTROL((first), w0_);                                                       \
        GTE_CONTROL((first) + 1, w1_);                                                   \
        GTE_CONTROL((first) + 2, w2_);                                                   \
        GTE_CONTROL((first) + 3, w3_);                                                   \
        GTE_CONTROL((first) + 4, w4_);                                                   \
    } while (0)

#define GTE_GET_MATRIX(first, words)                                                               \
    __asm__ volatile(                                                                              \
        GTE_AS_WRITTEN("cfc2 %0, $%5\n cfc2 %1, $%6\n cfc2 %2, $%7\n cfc2 %3, $%8\n"               \
                       "cfc2 %4, $%9\n nop")                                                       \
        : "=r"((words)[0]), "=r"((words)[1]), "=r"((words)[2]), "=r"((words)[3]), "=r"((words)[4]) \
        : "i"(first), "i"((first) + 1), "i"((first) + 2), "i"((first) + 3), "i"((first) + 4))

GBX_INLINE void gte_set_translation(int32_t x, int32_t y, int32_t z)
{
    GTE_CONTROL(GTE_TRANSLATION, x);
    GTE_CONTROL(GTE_TRANSLATION + 1, y);
    GTE_CONTROL(GTE_TRANSLATION + 2, z);
}

/** Only the low half of `z` counts. */
GBX_INLINE void gte_set_vector(uint32_t xy, uint32_t z)
{
    GTE_SET(GTE_V0_XY, xy);
    GTE_SET(GTE_V0_Z, z);
}

/** Its parts have 16 bits. */
GBX_INLINE void gte_set_accumulators(gbx_vec3 vector)
{
    GTE_SET(GTE_IR1, vector.x);
    GTE_SET(GTE_IR2, vector.y);
    GTE_SET(GTE_IR3, vector.z);
}

GBX_INLINE gbx_vec3 gte_result(void)
{
    gbx_vec3 result;
    __asm__ volatile("mfc2 %0, $%3\n mfc2 %1, $%4\n mfc2 %2, $%5\n nop"
                     : "=r"(result.x), "=r"(result.y), "=r"(result.z)
                     : "i"(GTE_MAC1), "i"(GTE_MAC2), "i"(GTE_MAC3));
    return result;
}

/** Whether the last command saturated a position, a depth or its division. */
GBX_INLINE uint32_t gte_overflows(void)
{
    const uint32_t positions = 7 << 22, depth = 1 << 18, division = 1 << 17, screen = 3 << 13;
    uint32_t flags;
    __asm__ volatile("cfc2 %0, $31\n nop" : "=r"(flags));
    return flags & (positions | depth | division | screen);
}

/** For a value that is not negative. */
GBX_INLINE int gte_leading_zeros(int32_t value)
{
    int32_t count;
    __asm__ volatile(GTE_AS_WRITTEN("mtc2 %1, $%2\n nop\n nop\n nop\n mfc2 %0, $%3\n nop")
                     : "=r"(count)
                     : "r"(value), "i"(GTE_COUNT_OF), "i"(GTE_LEADING_BITS));
    return count;
}

/** The rotation matrix times a 16-bit vector, with every bit of the product. */
GBX_INLINE gbx_vec3 gte_rotate_exact(uint32_t xy, uint32_t z)
{
    gte_set_vector(xy, z);
    GTE_RUN(GTE_ROTATE_EXACT);
    return gte_result();
}

/** The rotation matrix times each column of another, with every bit of the products. */
GBX_INLINE void gte_rotate_axes(gbx_vec3 axes[3], const uint32_t matrix[5])
{
    uint32_t m0 = matrix[0], m1 = matrix[1], m2 = matrix[2], m3 = matrix[3], m4 = matrix[4];
    axes[0] = gte_rotate_exact((m0 & 0xFFFF) | (m1 & 0xFFFF0000), m3);
    axes[1] = gte_rotate_exact(m0 >> 16 | m2 << 16, m3 >> 16);
    axes[2] = gte_rotate_exact((m1 & 0xFFFF) | (m2 & 0xFFFF0000), m4);
}

GBX_INLINE int32_t gte_screen_area(uint32_t a, uint32_t b, uint32_t c)
{
    int32_t area;
    __asm__ volatile(
        GTE_AS_WRITTEN(
            "mtc2 %1, $%4\n mtc2 %2, $%5\n mtc2 %3, $%6\n nop\n nop\n cop2 %7\n mfc2 %0, $%8\n nop")
        : "=r"(area)
        : "r"(a), "r"(b), "r"(c), "i"(GTE_SCREEN_XY0), "i"(GTE_SCREEN_XY1), "i"(GTE_SCREEN_XY2),
          "i"(GTE_SCREEN_AREA), "i"(GTE_MAC0));
    return area;
}
