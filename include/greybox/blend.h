/** How a surface mixes with what is drawn behind it. Transparent texels are skipped in every mode.
 */
#pragma once

enum {
    GBX_BLEND_OPAQUE,      /* front */
    GBX_BLEND_AVERAGE,     /* (back + front) / 2: glass, water */
    GBX_BLEND_ADD,         /* back + front: fire, glows */
    GBX_BLEND_SUBTRACT,    /* back - front: shadows, smoke */
    GBX_BLEND_ADD_QUARTER, /* back + front / 4: haze */
};

/** For an enum property's `.choices`. */
#define GBX_BLEND_CHOICES "opaque,average,add,subtract,add_quarter"
