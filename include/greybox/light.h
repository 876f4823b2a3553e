/** `Light`. A lit surface shows its colour times
 *
 *      ambient + the sum of light colour × intensity × max(0, N·L) × falloff
 *
 *  A directional light travels along its actor's +Z, and a point light falls off as
 *  (1 - distance / range)². A mesh with realtime lighting takes one of each, as seen from its
 *  centre. Code may add, change and remove lights at any time; what is baked stays as it is. */
#pragma once

#include <greybox/component.h>

enum { GBX_LIGHT_DIRECTIONAL, GBX_LIGHT_POINT };
enum { GBX_LIGHT_BAKED, GBX_LIGHT_REALTIME, GBX_LIGHT_MIXED };

/** How many a scene may author, and how many shine at once: those of the oldest actors. */
enum { GBX_MAX_LIGHTS = 32 };

#define GBX_MAX_LIGHT_INTENSITY GBX_FX(2)
#define GBX_MAX_LIGHT_RANGE GBX_FX(128)

#define gbx_light_FIELDS(PROP, STATE)                                                         \
    PROP(enum, type, GBX_LIGHT_DIRECTIONAL, .choices = "directional,point",                   \
         .tip = "A directional one shines along +Z")                                          \
    PROP(enum, mode, GBX_LIGHT_MIXED, .choices = "baked,realtime,mixed",                      \
         .tip = "Whether it lights baked meshes, realtime ones, or both")                     \
    PROP(color, color, GBX_WHITE, .tip = "As displayed")                                      \
    PROP(fixed, intensity, GBX_FX(1), .min = 0, .max = GBX_MAX_LIGHT_INTENSITY,               \
         .tip = "Multiplies the colour")                                                      \
    PROP(fixed, range, GBX_FX(10), .min = 0, .max = GBX_MAX_LIGHT_RANGE,                      \
         .tip = "How far a point light reaches, in metres")                                   \
    PROP(int, priority, 0, .tip = "A mesh takes the highest, and among equals the strongest") \
    PROP(fixed, softness, 0, .min = 0, .max = GBX_FX(1),                                      \
         .tip = "Blurs its baked shadows: at 1, as from a lamp a metre across")               \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_light);

/** The light that reaches every realtime surface. It starts as the scene's `lighting.ambient`. */
gbx_color gbx_ambient(void);
void gbx_set_ambient(gbx_color color);

/** Whether point lights shine in real time. It starts as the scene's `lighting.point_lights`. */
bool gbx_point_lights(void);
void gbx_set_point_lights(bool shining);

/** What light cost in one frame. */
#define GBX_LIGHT_COUNTERS(COUNTER)                                                 \
    COUNTER(lights_active)                                                          \
    COUNTER(lights_ignored)    /* beyond GBX_MAX_LIGHTS */                          \
    COUNTER(objects_lit)       /* visible, with realtime lighting */                \
    COUNTER(normal_operations) /* normals that the GTE lit */                       \
    COUNTER(baked_vertices)    /* projected, in visible chunks of baked meshes */   \
    COUNTER(blob_triangles)                                                         \
    COUNTER(blobs_dropped) /* beyond GBX_MAX_BLOB_SHADOWS or the triangle budget */ \
    COUNTER(cycles)        /* choosing lights, lighting normals, and blob shadows */

typedef struct {
    GBX_LIGHT_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_light_stats;

/** The counters of the last whole frame. */
gbx_light_stats gbx_light_last_frame(void);
