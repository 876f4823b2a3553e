/** The values that properties hold. Their layouts are shared with the tools:
 *
 *      gbx_vec2   { gbx_fixed x, y; }
 *      gbx_region { int16_t x, y, width, height; }   texels, from an image's top left
 *      gbx_vec3   { gbx_fixed x, y, z; }
 *      gbx_color  { uint8_t r, g, b; }     0 to 255, as displayed
 *      gbx_actor                           a handle, passed by value; zero is no actor
 *      gbx_model, gbx_image_id, gbx_font, gbx_sound, gbx_prefab, gbx_scene_id
 *                 { uint16_t id; }         zero for none
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "formats/schema.h"

/** The console has no floats. A number is 32 bits, 12 of them after the point: it spans
 *  ±524,288 in steps of 1/4096. Add, subtract and compare as usual; use gbx_mul and gbx_div. */
typedef int32_t gbx_fixed;

enum { GBX_FIXED_BITS = 12, GBX_ONE = 1 << GBX_FIXED_BITS };

/** A constant as a gbx_fixed, rounded by the compiler. For a variable use gbx_from_int. */
#define GBX_FX(number) ((gbx_fixed)((number)*4096.0 + ((number) < 0 ? -0.5 : 0.5)))

/** A vector of constants: `GBX_VEC3(0, 1.5, -2)`. */
#define GBX_VEC3(x, y, z) ((gbx_vec3){GBX_FX(x), GBX_FX(y), GBX_FX(z)})
#define GBX_VEC2(x, y) ((gbx_vec2){GBX_FX(x), GBX_FX(y)})

#define GBX_RGB(r, g, b) ((gbx_color){(r), (g), (b)})
#define GBX_WHITE GBX_RGB(255, 255, 255)

/** The default of a property that refers to nothing. */
#define GBX_NONE \
    {            \
        0        \
    }

/** The default of an array property, of up to 16 items: `GBX_LIST(1, 2, 3)`. */
#define GBX_LIST(...)                                                                     \
    {                                                                                     \
        GBX_17TH_(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0), \
        {                                                                                 \
            __VA_ARGS__                                                                   \
        }                                                                                 \
    }
#define GBX_17TH_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) count

#define GBX_NO_ACTOR ((gbx_actor){0})

/** Makes a struct's members from a list of counters. */
#define GBX_COUNTER_MEMBER_(name) uint32_t name;
